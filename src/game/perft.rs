//! Counting the move sequences of a given length, which tests and times move generation.

use rayon::prelude::*;

use super::{Game, Position};
use crate::board::Move;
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

/// A perft that is shared among the threads of the current rayon pool.
#[derive(Clone, Copy, Debug)]
pub struct Perft {
    /// The length of the sequences, at least 1.
    pub depth: u8,
    /// The size of all threads' hash tables together; 0 for none.
    pub hash_bytes: usize,
}

/// Why a [`Perft`] has no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PerftError {
    /// The system refused the memory.
    #[error("there is no room for the hash table")]
    NoRoom,
    /// With a hash table and few walls, that takes only a moment.
    #[error("the count does not fit in 64 bits")]
    Overflow,
}

impl Perft {
    /// The number of sequences that start with each legal move. Their sum fits a `u64`.
    pub fn divide(&self, game: &Game) -> Result<Vec<(Move, u64)>, PerftError> {
        let (mut root, algorithm) = (game.position, game.algorithm());
        let moves = root.legal_moves(&mut Referee::new(algorithm)).to_list();
        let threads = rayon::current_num_threads();
        let table = |_| bytemuck::try_zeroed_vec(self.hash_bytes / threads / size_of::<Entry>());
        let tables: Result<Vec<_>, _> = (0..threads).map(table).collect();
        // Each thread takes every n-th move, so that it keeps one table for its whole share.
        let share = |(thread, table)| {
            let mut counter = Counter::new(algorithm, table);
            moves.iter().skip(thread).step_by(threads).map(move |&mv| {
                let mut child = root.after(&mut counter.referee, mv);
                (mv, counter.count(&mut child, self.depth.saturating_sub(1)))
            })
        };
        let tables = tables.map_err(|()| PerftError::NoRoom)?.into_par_iter();
        let mut counts: Vec<_> = tables.enumerate().flat_map_iter(share).collect();
        counts.sort_unstable();
        match counts.iter().fold(0, |total, &(_, count)| u64::saturating_add(total, count)) {
            u64::MAX => Err(PerftError::Overflow),
            _ => Ok(counts),
        }
    }
}

/// A key and its count.
type Entry = [u64; 2];

/// Its counts stop at `u64::MAX`.
struct Counter {
    referee: Referee,
    table: Vec<Entry>,
}

impl Counter {
    fn new(algorithm: Algorithm, table: Vec<Entry>) -> Self {
        Self { referee: Referee::new(algorithm), table }
    }

    fn count(&mut self, position: &mut Position, depth: u8) -> u64 {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn threads_and_a_hash_table_give_the_published_count() {
        let counts = Perft { depth: 4, hash_bytes: 1 << 20 }.divide(&Game::new(Rules::STANDARD));
        assert_eq!(counts.unwrap().iter().map(|(_, count)| count).sum::<u64>(), 247_569_030);
    }

    #[test]
    fn a_count_past_64_bits_is_refused() {
        let race = Game::new(Rules::STANDARD.with_walls(0).unwrap());
        let counts = |depth| Perft { depth, hash_bytes: 1 << 24 }.divide(&race);
        assert!(counts(34).is_ok());
        assert_eq!(counts(35), Err(PerftError::Overflow));
    }
}
