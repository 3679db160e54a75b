//! `cycle`: a wall can strand a player only if it closes a loop in the graph of walls.

use bytemuck::{Pod, Zeroable};
use petgraph::unionfind::UnionFind;

use super::SearchCounter;
use super::filtered::Filter;
use super::touch::touching_twice;
use crate::board::{Board, PerPlayer, Square, SquareSet, Wall, WallSet};

/// The components of the posts. They are too large to copy with each position, so they describe the
/// last board that was seen.
pub(super) struct ClosesLoop {
    components: UnionFind<u8>,
    /// The slots of that board, which tell its size.
    slots: SquareSet,
    walls: WallSet,
}

/// What is known of a position's loops.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Closing {
    /// The walls that close a loop, as they will for the rest of the game.
    closing: WallSet,
    /// The walls that do not, until the next wall is placed.
    cleared: WallSet,
    /// The slots that were taken when those were cleared.
    taken: SquareSet,
}

/// The whole border is one post.
const BORDER: u8 = Square::COUNT as u8;

impl Default for ClosesLoop {
    fn default() -> Self {
        let components = UnionFind::new(usize::from(BORDER) + 1);
        Self { components, slots: SquareSet::EMPTY, walls: WallSet::EMPTY }
    }
}

impl ClosesLoop {
    #[inline(always)]
    fn posts(&self, wall: Wall) -> [u8; 3] {
        let end = |side| {
            let post = SquareSet::of(wall.slot).shifted(side) & self.slots;
            post.first().map_or(BORDER, |post| post.index() as u8)
        };
        let [near, far] = wall.orientation.ends();
        [end(near), wall.slot.index() as u8, end(far)]
    }

    /// A union cannot be undone, so a board that lacks one of the known walls starts afresh.
    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        let slots = board.geometry().slots;
        if !(self.walls - board.walls()).is_empty()
            || (self.slots != slots && !self.walls.is_empty())
        {
            *self = Self::default();
        }
        self.slots = slots;
        for wall in (board.walls() - self.walls).iter() {
            let [near, middle, far] = self.posts(wall);
            self.components.union(near, middle);
            self.components.union(middle, far);
        }
        self.walls = board.walls();
    }

    #[inline(always)]
    fn closes_loop(&self, wall: Wall) -> bool {
        let [near, middle, far] = self.posts(wall).map(|post| self.components.find(post));
        (near == middle) | (middle == far) | (near == far)
    }
}

impl Filter for ClosesLoop {
    type State = Closing;

    #[inline(always)]
    fn suspects(
        &mut self,
        known: &mut Closing,
        board: &mut Board,
        candidates: WallSet,
        _: &mut impl SearchCounter,
    ) -> PerPlayer<WallSet> {
        if known.taken != board.walls().slots() {
            (known.taken, known.cleared) = (board.walls().slots(), WallSet::EMPTY);
        }
        let unknown = (candidates & touching_twice(board)) - known.closing - known.cleared;
        if !unknown.is_empty() {
            self.catch_up(board);
            for wall in unknown.iter() {
                if self.closes_loop(wall) {
                    known.closing |= WallSet::of(wall);
                }
            }
            known.cleared |= unknown - known.closing;
        }
        PerPlayer([known.closing; 4])
    }
}
