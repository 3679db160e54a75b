//! `bridge`: Tarjan's bridge finding, completed for the two edges that a wall removes.
//!
//! In a depth-first tree, each edge outside the tree *covers* the tree edges on the cycle that it
//! closes. Tarjan's bridges are the tree edges that nothing covers. Two edges can also be a cut
//! together though neither is a bridge, which is so exactly when they have the same covers. So
//! where Tarjan keeps a subtree's highest cover, this keeps them all, one bit each.
//!
//! Not every cut matters. One more cover, an imagined edge from pawn to goal, picks out those that
//! do: a cut parts the two exactly when that edge would be the only one left across it.

use arrayvec::ArrayVec;
use petgraph::visit::{IntoNeighbors, VisitMap, Visitable};

use super::{Legality, SearchCounter};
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
    #[inline(always)]
    fn record(&mut self, a: Node, b: Node, covers: Covers) {
        // No wall removes an edge to the goal node.
        if a.max(b) != Node::GOAL {
            let leads_east = a.index().abs_diff(b.index()) == EAST;
            self.covers[a.min(b).index()][usize::from(leads_east)] = covers;
        }
    }

    /// Finds the covers of every edge that `player`'s goal is connected to.
    ///
    /// petgraph's own search is slower, as it tests each neighbour with a branch.
    #[inline(always)]
    fn cover(&mut self, board: &Board, player: Player) {
        self.covers.fill([0; 2]);
        // The covers with one end in each node's subtree; one with both ends there cancels out.
        let mut leaving = [0; Node::COUNT];
        leaving[board.pawn(player).index()] = PAWN_TO_GOAL;
        let mut newest = PAWN_TO_GOAL;

        let graph = &board.graph(player);
        let mut seen = graph.visit_map();
        seen.visit(Node::GOAL);
        let mut tree = ArrayVec::<_, { Node::COUNT }>::new();
        let mut stack = ArrayVec::<_, { Node::COUNT }>::new();
        stack.push((Node::GOAL, graph.neighbors(Node::GOAL)));
        while let Some((parent, around)) = stack.last().cloned() {
            let Some(node) = around.split(&seen).1.next() else {
                stack.pop();
                continue;
            };
            // The neighbours that were seen before a node are its ancestors.
            let (mut ancestors, unseen) = graph.neighbors(node).split(&seen);
            ancestors.unvisit(parent);
            for ancestor in ancestors {
                newest <<= 1;
                leaving[node.index()] ^= newest;
                leaving[ancestor.index()] ^= newest;
                self.record(node, ancestor, newest);
            }
            seen.visit(node);
            tree.push((node, parent));
            stack.push((node, unseen));
        }
        for &(node, parent) in tree.iter().rev() {
            leaving[parent.index()] ^= leaving[node.index()];
            self.record(node, parent, leaving[node.index()]);
        }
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
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            counter.search();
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
