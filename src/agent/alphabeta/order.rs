//! The order in which moves are tried.

use arrayvec::ArrayVec;

use crate::agent::greedy::Candidates;
use crate::board::{Move, MoveSet, PerPlayer, Player};

/// The history heuristic: how often, and at what depth, each move has caused a cut-off.
#[derive(Debug)]
pub(super) struct History(PerPlayer<[u32; Move::CODES]>);

impl Default for History {
    fn default() -> Self {
        Self(PerPlayer([[0; Move::CODES]; 4]))
    }
}

impl History {
    /// Leaves room in a sort key for the move's code, and a bit that puts pawn moves first in a tie.
    const MAX: u32 = (1 << 20) - 1;

    #[inline(always)]
    pub fn reward(&mut self, player: Player, mv: Move, depth: u8) {
        let scores = &mut self.0[player];
        let score = &mut scores[usize::from(mv.code())];
        *score += u32::from(depth).pow(2);
        if *score > Self::MAX {
            scores.iter_mut().for_each(|score| *score /= 2);
        }
    }

    /// The sort keys of `moves`, the most successful last.
    #[inline(always)]
    fn sorted(&self, player: Player, moves: MoveSet) -> ArrayVec<u32, { MoveSet::MOST }> {
        let key = |mv: Move| {
            self.0[player][usize::from(mv.code())] << 10
                | u32::from(!mv.is_wall()) << 9
                | u32::from(mv.code())
        };
        let mut keys: ArrayVec<_, { MoveSet::MOST }> = moves.iter().map(key).collect();
        keys.sort_unstable();
        keys
    }
}

/// Yields the transposition table's move, then the active moves, then the idle walls.
/// Each stage is sorted only if it is reached, which in most nodes the last is not.
pub(super) struct MovePicker {
    player: Player,
    hint: Option<Move>,
    stages: std::array::IntoIter<MoveSet, 2>,
    /// The rest of the present stage, the best last.
    keys: ArrayVec<u32, { MoveSet::MOST }>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(player: Player, candidates: &Candidates, hint: Option<Move>) -> Self {
        let mut stages = [candidates.active, candidates.idle.into()];
        // A hint comes from a hash table, so it may belong to another position.
        let hint = hint.filter(|&mv| stages.iter().any(|stage| stage.contains(mv)));
        if let Some(mv) = hint {
            stages.iter_mut().for_each(|stage| stage.remove(mv));
        }
        Self { player, hint, stages: stages.into_iter(), keys: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn next(&mut self, history: &History) -> Option<Move> {
        if self.hint.is_some() {
            return self.hint.take();
        }
        while self.keys.is_empty() {
            self.keys = history.sorted(self.player, self.stages.next()?);
        }
        Move::from_code((self.keys.pop()? % (1 << 9)) as u16)
    }
}
