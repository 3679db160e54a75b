//! The transposition table.

use bytemuck::{Pod, Zeroable};

use crate::agent::Fault;
use crate::board::Move;

/// What a search proved about a position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// The result of one search of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: u8,
    pub best: Move,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    key: u64,
    score: i32,
    best: u16,
    depth: u8,
    bound: u8,
}

/// The newest entry for each slot. Nothing is allocated until the first search.
#[derive(Debug, Default)]
pub(super) struct TranspositionTable {
    slots: Vec<Slot>,
    /// Mixed into the stored keys, so that changing it empties the table without a write.
    epoch: u64,
}

impl TranspositionTable {
    /// Makes sure of a table of `bytes`, and keeps what it holds.
    pub fn reserve(&mut self, bytes: u64) -> Result<(), Fault> {
        if self.slots.is_empty() {
            // Zeroed pages cost nothing until they are touched.
            self.slots = bytemuck::try_zeroed_vec((bytes as usize / size_of::<Slot>()).max(1))
                .map_err(|()| Fault::no_room(bytes))?;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.epoch += 1;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.slots.get(self.index(key)).filter(|slot| slot.key == key ^ self.epoch)?;
        let bound = [Bound::Exact, Bound::AtLeast, Bound::AtMost][usize::from(slot.bound)];
        Some(Entry {
            score: slot.score,
            bound,
            depth: slot.depth,
            best: Move::from_code(slot.best)?,
        })
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, Entry { score, bound, depth, best }: Entry) {
        let index = self.index(key);
        self.slots[index] =
            Slot { key: key ^ self.epoch, score, best: best.code(), depth, bound: bound as u8 };
    }
}
