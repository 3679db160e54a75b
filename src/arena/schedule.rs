//! From a game's number to its seats, opening and seeds. Nothing here depends on other games, so
//! threads, shards and resumed runs all play the same schedule.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// One agent in every seat.
    #[serde(rename = "selfplay")]
    SelfPlay,
    /// Two agents, or four in a game of four.
    Match,
    /// Every agent against every other.
    RoundRobin,
    /// The first agent against each of the others.
    Gauntlet,
}

/// For each player, the index of the agent in that seat.
pub(super) type Seats = ArrayVec<u8, 4>;

/// Games in rounds: a round plays one opening with one lineup, with the seats rotated.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// The groups of agents that meet. Successive rounds take the lineups in turn.
    pub lineups: Vec<Seats>,
    players: usize,
}

/// Where a game stands in the [`Schedule`].
#[derive(Clone, Debug)]
pub(super) struct ScheduledGame {
    pub round: u64,
    /// All lineups play the same openings in the same order.
    pub opening: u64,
    pub seats: Seats,
}

impl Schedule {
    /// `agents` must suit `format`.
    pub fn new(format: Format, agents: usize, players: usize) -> Self {
        let agents = agents as u8;
        let opponents =
            |first| (first + 1..agents).map(move |other| Seats::from_iter([first, other]));
        let lineups = match format {
            Format::SelfPlay | Format::Match => vec![(0..agents).collect()],
            Format::RoundRobin => (0..agents).flat_map(opponents).collect(),
            Format::Gauntlet => opponents(0).collect(),
        };
        Self { lineups, players }
    }

    pub fn games_per_round(&self) -> u64 {
        self.lineups[0].len() as u64
    }

    pub fn lineup_of(&self, round: u64) -> usize {
        (round % self.lineups.len() as u64) as usize
    }

    pub fn game(&self, game: u64) -> ScheduledGame {
        let (round, turn) = (game / self.games_per_round(), game % self.games_per_round());
        let lineup = &self.lineups[self.lineup_of(round)];
        let seats = lineup.iter().copied().cycle().skip(turn as usize).take(self.players).collect();
        ScheduledGame { round, opening: round / self.lineups.len() as u64, seats }
    }

    /// The games that share an opening, in all lineups. A shard takes them together.
    fn games_per_opening(&self) -> u64 {
        self.games_per_round() * self.lineups.len() as u64
    }

    /// The number of the game that `shard` plays after `earlier` others.
    pub fn nth(&self, shard: Shard, earlier: u64) -> u64 {
        let block = self.games_per_opening();
        let opening = earlier / block * u64::from(shard.count) + u64::from(shard.number - 1);
        opening * block + earlier % block
    }

    /// How many of the first `games` games fall to `shard`.
    pub fn share(&self, shard: Shard, games: u64) -> u64 {
        let block = self.games_per_opening();
        let cycle = block * u64::from(shard.count);
        let rest = (games % cycle).saturating_sub(block * u64::from(shard.number - 1));
        games / cycle * block + rest.min(block)
    }
}

/// A seed for one use, unrelated to those derived with other `labels`.
pub(super) fn derive_seed(seed: u64, labels: impl IntoIterator<Item = u64>) -> u64 {
    // One step of SplitMix64.
    let mix = |state: u64| {
        let state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ state >> 31
    };
    labels.into_iter().fold(mix(seed), |state, label| mix(state ^ label))
}

/// One of several disjoint parts of a run, written `I/N` with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    const MAX_COUNT: u32 = 1_000_000;

    /// Part `number` of `count`, if there is one.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        ((1..=count).contains(&number) && count <= Self::MAX_COUNT)
            .then_some(Self { number, count })
    }

    /// Every part of the run that this one belongs to.
    pub fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self })
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| Self::new(number.parse().ok()?, count.parse().ok()?))
            .ok_or("expected I/N, such as 1/4, with I from 1 to N, and N at most 1000000")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_partition_the_games() {
        for (format, agents) in [(Format::SelfPlay, 1), (Format::Match, 2), (Format::RoundRobin, 4)]
        {
            let schedule = &Schedule::new(format, agents, 2);
            for games in 0..80 {
                let games_of =
                    |shard| (0..schedule.share(shard, games)).map(move |n| schedule.nth(shard, n));
                let mut all: Vec<_> =
                    Shard::new(1, 3).unwrap().siblings().flat_map(games_of).collect();
                all.sort_unstable();
                assert_eq!(all, Vec::from_iter(0..games));
            }
        }
    }

    #[test]
    fn a_round_rotates_the_seats() {
        let seats =
            |agents, game| Schedule::new(Format::Match, agents, 4).game(game).seats.to_vec();
        assert_eq!([seats(2, 0), seats(2, 1)], [[0, 1, 0, 1], [1, 0, 1, 0]]);
        assert_eq!([seats(4, 3), seats(4, 4)], [[3, 0, 1, 2], [0, 1, 2, 3]]);
    }
}
