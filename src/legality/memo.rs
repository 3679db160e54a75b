//! `memo`: verdicts carried from ply to ply, and kept in a table for positions that come again.
//!
//! A pawn move changes the verdict only on a wall across its trail. A new wall never makes another
//! legal, and makes one illegal only by a loop through both, so that one touches its component.

use bytemuck::{Pod, Zeroable};

use super::filtered::Search;
use super::flood::Flood;
use super::loops::{links, touching};
use super::touch::touching_twice;
use super::{Legality, SearchCounter};
use crate::Memo;
use crate::board::{Board, Move, MoveKind, Setup, SquareSet, WallSet};

/// The walls that strand each player.
type Stranding = [WallSet; 4];

/// The table is emptied at this size, which keeps it within a core's cache.
const MAX_ENTRIES: usize = 3500;

#[derive(Default)]
pub(super) struct Memoised {
    /// By the board's key. The pieces are kept too, since keys can collide.
    table: Memo<u64, (Setup, Stranding)>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Verdicts {
    stranding: Stranding,
    /// The walls that a pawn has moved across since the verdicts were given.
    crossed: WallSet,
    /// The slots that were taken then.
    taken: SquareSet,
}

impl Verdicts {
    /// Those of `candidates` whose verdict may have changed.
    #[inline(always)]
    fn stale(&self, board: &Board, candidates: WallSet) -> WallSet {
        let new_walls = board.walls().slots() - self.taken;
        let [near, middle, far] = touching(links(board.walls(), board.geometry()).flood(new_walls));
        (self.crossed | near | middle | far) & touching_twice(board) & candidates
    }

    /// The verdicts, with those on the `stale` walls given again.
    #[inline(always)]
    fn revised(
        &self,
        board: &Board,
        stale: WallSet,
        counter: &mut impl SearchCounter,
    ) -> Stranding {
        let mut revised = self.stranding;
        for player in board.rules().players() {
            let standing = self.stranding[player.index()] - self.crossed;
            revised[player.index()] =
                standing | Flood::stranding(board, player, stale - standing, counter);
        }
        revised
    }
}

impl Memoised {
    /// The verdicts on all free walls.
    #[inline(always)]
    fn look_up_or_revise(
        &mut self,
        old: &Verdicts,
        board: &Board,
        counter: &mut impl SearchCounter,
    ) -> Stranding {
        let stale = old.stale(board, board.free_walls());
        // A look-up costs about as much as the searches for one wall.
        if stale.len() <= 1 {
            return old.revised(board, stale, counter);
        }
        let (key, setup) = (board.key(), board.setup());
        if let Some((_, known)) = self.table.get(&key).filter(|(pieces, _)| *pieces == setup) {
            return *known;
        }
        if self.table.len() == MAX_ENTRIES {
            self.table.clear();
        }
        let stranding = old.revised(board, stale, counter);
        self.table.insert(key, (setup, stranding));
        stranding
    }
}

impl Legality for Memoised {
    type State = Verdicts;

    fn start(&mut self, board: &mut Board) -> Verdicts {
        // Nothing is known of any wall, just as if pawns had crossed them all.
        Verdicts { crossed: board.free_walls(), taken: board.walls().slots(), ..Verdicts::zeroed() }
    }

    fn before_move(&mut self, verdicts: &mut Verdicts, board: &mut Board, mv: Move) {
        if let MoveKind::Pawn(to) = mv.kind() {
            verdicts.crossed |= board.open().trail(board.pawn(board.to_move()), to).0.cut_by();
        }
    }

    #[inline(always)]
    fn stranding(
        &mut self,
        verdicts: &mut Verdicts,
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let stranding = if candidates == board.free_walls() {
            let stranding = self.look_up_or_revise(verdicts, board, counter);
            *verdicts =
                Verdicts { stranding, crossed: WallSet::EMPTY, taken: board.walls().slots() };
            stranding
        } else {
            // Verdicts on only some of the walls cannot be kept.
            verdicts.revised(board, verdicts.stale(board, candidates), counter)
        };
        stranding.into_iter().fold(WallSet::EMPTY, |all, walls| all | walls) & candidates
    }
}
