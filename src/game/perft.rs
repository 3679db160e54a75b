//! Counting the move sequences of a given length, which tests and times move generation.

use super::{Game, Position};
use crate::cpu;
use crate::legality::{Algorithm, Referee};

/// The number of move sequences of length `depth` from the game's position, on one thread.
///
/// ```
/// # use quoridor::{board::Rules, game::{Game, perft}};
/// assert_eq!(perft(&Game::new(Rules::STANDARD), 2), 16_677);
/// ```
pub fn perft(game: &Game, depth: u8) -> u64 {
    Counter::new(game.algorithm(), Vec::new()).count(&mut { game.position }, depth)
}

/// A key and its count.
pub(super) type Entry = [u64; 2];

/// Counts move sequences on one thread. A count that would overflow stays at `u64::MAX`.
pub(super) struct Counter {
    pub referee: Referee,
    table: Vec<Entry>,
}

impl Counter {
    pub fn new(algorithm: Algorithm, table: Vec<Entry>) -> Self {
        Self { referee: Referee::new(algorithm), table }
    }

    pub fn count(&mut self, position: &mut Position, depth: u8) -> u64 {
        if depth < 2 || self.table.is_empty() {
            return self.expand(position, depth);
        }
        let key = position.board().key().wrapping_add(depth.into());
        let slot = (key % self.table.len() as u64) as usize;
        if self.table[slot][0] != key {
            self.table[slot] = [key, self.expand(position, depth)];
        }
        self.table[slot][1]
    }

    fn expand(&mut self, position: &mut Position, depth: u8) -> u64 {
        cpu::fast(
            #[inline(always)]
            || {
                let moves = position.legal_moves(&mut self.referee);
                if depth < 2 {
                    return if depth == 0 { 1 } else { moves.len() as u64 };
                }
                // The children inherit these paths, so only a wall that cuts one causes a search.
                for player in position.board().rules().players() {
                    position.distance(player);
                }
                let mut total = 0u64;
                for &mv in moves.to_list().iter() {
                    let mut child = *position;
                    child.play_unchecked(&mut self.referee, mv);
                    total = total.saturating_add(match depth {
                        2 => child.legal_moves(&mut self.referee).len() as u64,
                        _ => self.count(&mut child, depth - 1),
                    });
                }
                total
            },
        )
    }
}
