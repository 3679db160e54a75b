//! Who scored in a game, and why it ended.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{Player, Rules};

/// The players who share a game's one point: `1-0`, `1/2-1/2`, `0-0-1-0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Points {
    /// A bit for each player who scores; never empty.
    sharers: u8,
    players: u8,
}

impl Points {
    /// A point has this many parts, so that any number of players can share it.
    pub const PARTS: u8 = 12;

    /// The point goes to the players for whom `scores` holds, of whom there must be one.
    pub(in crate::arena) fn to(rules: Rules, scores: impl Fn(Player) -> bool) -> Self {
        let sharers = rules.players().filter(|&player| scores(player));
        let sharers = sharers.map(|player| 1 << player.index()).sum();
        Self { sharers, players: rules.player_count() as u8 }
    }

    /// The player who has the whole point.
    pub fn winner(self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.parts(player) == Self::PARTS)
    }

    /// How many of the [`PARTS`](Self::PARTS) go to `player`.
    pub fn parts(self, player: Player) -> u8 {
        (self.sharers >> player.index() & 1) * Self::PARTS / self.sharers.count_ones() as u8
    }

    pub(in crate::arena) fn bits(self) -> u8 {
        self.sharers
    }

    pub(super) fn players(self) -> usize {
        self.players.into()
    }

    fn shares(self) -> impl Iterator<Item = &'static str> {
        let share = ["1", "1/2", "1/3", "1/4"][self.sharers.count_ones() as usize - 1];
        (0..self.players).map(move |seat| if self.sharers >> seat & 1 == 1 { share } else { "0" })
    }
}

/// A draw between two.
impl Default for Points {
    fn default() -> Self {
        Self::to(Rules::STANDARD, |_| true)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

impl FromStr for Points {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shares = || text.split('-').take(5);
        let scoring = shares().enumerate().filter(|&(_, share)| share != "0");
        let sharers = scoring.map(|(seat, _)| 1 << seat).sum();
        let points = Self { sharers, players: shares().count() as u8 };
        let is_result =
            matches!(points.players, 2 | 4) && sharers > 0 && points.shares().eq(shares());
        is_result.then_some(points).ok_or("expected a result such as 1-0, 1/2-1/2 or 0-0-1-0")
    }
}

impl TryFrom<String> for Points {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Points> for String {
    fn from(points: Points) -> Self {
        Vec::from_iter(points.shares()).join("-")
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A pawn reached its goal.
    Goal,
    /// Both agents agreed on the winner.
    Adjudication,
    /// It was drawn at the ply limit.
    MaxPlies,
    /// It was drawn by repetition.
    Repetition,
    /// It had no ply limit, and reached the safety limit.
    #[default]
    Unfinished,
    /// An engine's process ended.
    Crash,
    /// An engine did not answer.
    Hang,
    /// An agent answered too late.
    TimeLoss,
    /// An agent played an illegal move.
    IllegalMove,
    /// An engine's answer made no sense.
    Garbage,
}

impl Reason {
    /// Whether an agent forfeited the game.
    pub fn is_fault(self) -> bool {
        self >= Self::Crash
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Goal => "goal reached",
            Self::Adjudication => "adjudicated",
            Self::MaxPlies => "ply limit",
            Self::Repetition => "repetition",
            Self::Unfinished => "unfinished",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::TimeLoss => "time loss",
            Self::IllegalMove => "illegal move",
            Self::Garbage => "garbage",
        })
    }
}
