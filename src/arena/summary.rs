//! The results of a run.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::record::{Points, Reason};
use super::stats::{Elo, Hypothesis, Pentanomial, Share, Sprt, Strength};
use super::{Format, Profile, Usage};
use crate::board::Rules;

/// The results of a run. `--json` prints exactly this.
///
/// Counts cover all games. Intervals, Elo and the test cover whole rounds that differ from every
/// earlier one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Who played whom.
    pub kind: Format,
    /// The seed that repeats the run.
    pub seed: u64,
    /// The variant played.
    pub rules: Rules,
    /// Where the games started.
    pub openings: String,
    /// The games counted.
    pub games: u64,
    /// The wins of each agent, or in self-play of each seat.
    pub wins: Vec<u64>,
    /// The games that ended without one winner.
    pub draws: u64,
    /// The games that reached the safety limit. They are not among the draws, but score as draws.
    pub unfinished: u64,
    /// The plies of all games, with their openings.
    pub plies: u64,
    /// The simulations, or nodes, of all agents.
    pub sims: u64,
    /// The time that this session took, or 0 for results that were read from records.
    pub seconds: f64,
    /// The speed of this session.
    pub games_per_second: f64,
    /// The same in simulations.
    pub sims_per_second: f64,
    /// Why the run ended.
    pub stop: Stop,
    /// The results of each seat, whoever sat there.
    pub seats: Vec<Score>,
    /// How the games ended.
    pub endings: BTreeMap<Reason, u64>,
    /// The whole rounds that differ from every earlier one. In self-play a round is one game,
    /// and those of `random` are not compared.
    pub distinct_rounds: u64,
    /// The whole rounds that repeat an earlier one move for move.
    pub duplicate_rounds: u64,
    /// In a match of two agents, the first one's strength against the second.
    #[serde(flatten)]
    pub strength: Option<Strength>,
    /// How the sequential test stands.
    pub sprt: Option<Test>,
    /// The results of each agent.
    pub agents: Vec<Standing>,
    /// The results between each two agents that met.
    pub pairings: Vec<Duel>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// All its games were played.
    Complete,
    /// The sequential test decided.
    Decided,
    /// The test could not go on, because new pairs only repeated earlier ones.
    PairsExhausted,
    /// It was asked to stop.
    Interrupted,
    /// An agent or the record file failed.
    Failed,
    /// Its records lack games.
    Incomplete,
}

/// Wins, draws, losses and points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// The games that scored the whole point.
    pub wins: u64,
    /// The games that scored a part of it.
    pub draws: u64,
    /// The games that scored nothing.
    pub losses: u64,
    /// The points.
    pub points: f64,
}

/// One agent's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Who it is.
    #[serde(flatten)]
    pub profile: Profile,
    /// All its games.
    #[serde(flatten)]
    pub score: Score,
    /// The games that nobody forfeited.
    pub without_forfeits: Score,
    /// Its games by the seat that it had: the earlier one, where it had two.
    pub by_seat: Vec<Score>,
    /// Its share of the points, with an interval over rounds.
    pub share: Option<Share>,
    /// In a tournament, its Elo above the average of the field.
    pub rating: Option<Elo>,
    /// The games that it forfeited.
    pub faults: BTreeMap<Reason, u64>,
    /// The number of the first of those games, and what it did there.
    #[serde(skip)]
    pub first_fault: Option<(u64, String)>,
    /// Its use of time and simulations.
    pub usage: Usage,
}

/// The results between two agents, as the first sees them.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Duel {
    /// The agents' indices.
    pub agents: [usize; 2],
    /// All their games.
    #[serde(flatten)]
    pub score: Score,
    /// Their distinct pairs of games.
    pub pentanomial: Pentanomial,
    /// Those of them without a forfeit.
    pub without_forfeits: Pentanomial,
}

/// How a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Test {
    /// The test.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The pairs that it has seen: the distinct ones, up to the first that is missing.
    pub pairs: Pentanomial,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which H0 and H1 are accepted.
    pub bounds: (f64, f64),
    /// The hypothesis accepted.
    pub accepted: Option<Hypothesis>,
}

impl Score {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, if there was a game.
    pub fn share(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points / self.games() as f64)
    }

    /// The same games as the only opponent sees them.
    pub fn reversed(self) -> Self {
        let points = self.games() as f64 - self.points;
        Self { wins: self.losses, losses: self.wins, points, ..self }
    }

    /// Adds a game that scored `parts` of [`Points::PARTS`].
    pub(super) fn add(&mut self, parts: u8) {
        match parts {
            0 => self.losses += 1,
            Points::PARTS => self.wins += 1,
            _ => self.draws += 1,
        }
        self.points += f64::from(parts) / f64::from(Points::PARTS);
    }
}

/// The share of the points, then wins, draws and losses: `62.5% (+12 =1 -7)`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { wins, draws, losses, .. } = self;
        match self.share() {
            Some(share) => write!(f, "{:.1}% (+{wins} ={draws} -{losses})", 100.0 * share),
            None => f.write_str("no games"),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { sprt, llr, bounds: (lower, upper), .. } = self;
        let verdict = match self.accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        };
        let pairs = self.pairs.pairs();
        write!(f, "{sprt}: {verdict} after {pairs} pairs, LLR {llr:.2} ({lower:.2}, {upper:.2})")
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Complete => "all games were played",
            Self::Decided => "the test decided",
            Self::PairsExhausted => {
                "new pairs only repeated earlier ones; use more openings or --vary"
            }
            Self::Interrupted => "interrupted; the games in progress were not scored",
            Self::Failed => "the run failed; the games in progress were not scored",
            Self::Incomplete => "the records lack games",
        })
    }
}
