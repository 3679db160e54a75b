//! `bridge`: Tarjan's bridge finding, completed for the two edges that a wall removes.
//!
//! In a depth-first tree, each edge outside the tree *covers* the tree edges on the cycle that it
//! closes. Tarjan's bridges are the tree edges that nothing covers. Two edges can also be a cut
//! together though neither is a bridge, which is so exactly when they have the same covers. So
//! where Tarjan keeps a subtree's highest cover, this keeps them all, one bit each.
//!
//! Not every cut matters. One more cover, an imagined edge from pawn to goal, picks out those that
//! do: a cut parts the two exactly when that edge would be the only one left across it.

use petgraph::visit::{DfsEvent, depth_first_search};

use super::{Legality, Tally};
use crate::board::{Board, Node, Orientation, Player, Square, Wall, WallSet};

/// A set of covers. The largest board has 110, and the imagined one.
type Covers = u128;

const PAWN_TO_GOAL: Covers = 1;

/// The difference of the indices at the ends of an edge that leads north, and one that leads east.
const NORTH: usize = Square::at(0, 1).index();
const EAST: usize = Square::at(1, 0).index();

pub(super) struct Bridge {
    /// The covers of the edges north and east of each square. An edge outside the tree covers itself.
    covers: [[Covers; 2]; Node::COUNT],
}

impl Default for Bridge {
    fn default() -> Self {
        Self { covers: [[0; 2]; Node::COUNT] }
    }
}

impl Bridge {
    /// Finds the covers of every edge that `player`'s goal is connected to.
    #[inline(always)]
    fn cover(&mut self, board: &Board, player: Player) {
        self.covers.fill([0; 2]);
        let mut record = |a: Node, b: Node, covers| {
            // No wall removes an edge to the goal node.
            if a.max(b) != Node::GOAL {
                let leads_east = a.index().abs_diff(b.index()) == EAST;
                self.covers[a.min(b).index()][usize::from(leads_east)] = covers;
            }
        };
        let mut parents = [Node::GOAL; Node::COUNT];
        // The covers with one end in each node's subtree; one with both ends there cancels out.
        let mut leaving = [0; Node::COUNT];
        leaving[board.pawn(player).index()] = PAWN_TO_GOAL;
        let mut last = PAWN_TO_GOAL;
        depth_first_search(&board.graph(player), [Node::GOAL], |event| match event {
            DfsEvent::TreeEdge(parent, child) => parents[child.index()] = parent,
            DfsEvent::BackEdge(node, ancestor) if ancestor != parents[node.index()] => {
                last <<= 1;
                leaving[node.index()] ^= last;
                leaving[ancestor.index()] ^= last;
                record(node, ancestor, last);
            }
            DfsEvent::Finish(node, _) => {
                let (parent, covers) = (parents[node.index()], leaving[node.index()]);
                leaving[parent.index()] ^= covers;
                record(node, parent, covers);
            }
            _ => {}
        });
    }

    /// The covers of the two edges that `wall` removes.
    #[inline(always)]
    fn under(&self, wall: Wall) -> [Covers; 2] {
        let slot = wall.slot.index();
        match wall.orientation {
            Orientation::Horizontal => [self.covers[slot][0], self.covers[slot + EAST][0]],
            Orientation::Vertical => [self.covers[slot][1], self.covers[slot + NORTH][1]],
        }
    }
}

impl Legality for Bridge {
    type State = ();

    #[inline(always)]
    fn stranding(
        &mut self,
        _: &mut (),
        board: &mut Board,
        candidates: WallSet,
        tally: &mut impl Tally,
    ) -> WallSet {
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            tally.search();
            self.cover(board, player);
            candidates.iter().for_each(|wall| {
                let [near, far] = self.under(wall);
                if near == PAWN_TO_GOAL || far == PAWN_TO_GOAL || near ^ far == PAWN_TO_GOAL {
                    stranding |= WallSet::of(wall);
                }
            });
        }
        stranding
    }
}
