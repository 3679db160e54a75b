//! A set of game numbers, held as runs, so that an unbroken million costs as much as one.

use std::collections::BTreeMap;
use std::ops::Range;

/// The end of each run of numbers, by its start.
#[derive(Clone, Debug, Default)]
pub(super) struct GameSet(BTreeMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, game: u64) -> bool {
        self.0.range(..=game).next_back().is_some_and(|(_, &end)| game < end)
    }

    /// Returns whether `game` is new.
    pub fn insert(&mut self, game: u64) -> bool {
        let start = match self.0.range(..=game).next_back() {
            Some((_, &end)) if game < end => return false,
            Some((&start, &end)) if game == end => start,
            _ => game,
        };
        let end = self.0.remove(&(game + 1)).unwrap_or(game + 1);
        self.0.insert(start, end);
        true
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|(start, end)| end - start).sum()
    }

    /// The numbers that are absent, below `limit` or below the largest present.
    pub fn gaps(&self, limit: u64) -> impl Iterator<Item = Range<u64>> {
        let starts = [0].into_iter().chain(self.0.values().copied());
        let ends = self.0.keys().copied().chain([limit]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_and_leave_gaps() {
        let mut set = GameSet::default();
        let new = [3, 1, 2, 2, 7, 1].map(|game| set.insert(game));
        assert_eq!(new, [true, true, true, false, true, false]);
        assert_eq!((set.len(), set.0.len()), (4, 2));
        assert!(set.contains(3) && !set.contains(4));
        assert_eq!(Vec::from_iter(set.gaps(10)), [0..1, 4..7, 8..10]);
    }
}
