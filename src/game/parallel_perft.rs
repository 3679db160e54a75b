//! Perft on all threads, with hash tables and a count for each first move.

use rayon::prelude::*;

use super::Game;
use super::perft::{Counter, Entry};
use crate::board::Move;
use crate::legality::Referee;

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
