//! The result of perfect play.

use std::fmt;

use serde::Serialize;

/// How a position ends for the player to move, if both sides play perfectly. Better is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Each side can keep the other from winning for ever.
    Draw,
    /// The mover can force a win.
    Win,
}

impl Outcome {
    /// The same result, as the other player sees it.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// 0 for a loss, a half for a draw and 1 for a win.
    pub const fn score(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// An [`Outcome`] with the number of plies to the end, when the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RaceOutcome {
    /// The mover wins, with the last of this odd number of plies.
    Win(u16),
    /// The mover loses after this even number of plies, which is 0 in a finished game.
    Loss(u16),
    /// The pawns block each other for ever.
    Draw,
}

impl From<RaceOutcome> for Outcome {
    fn from(race: RaceOutcome) -> Self {
        match race {
            RaceOutcome::Win(_) => Self::Win,
            RaceOutcome::Loss(_) => Self::Loss,
            RaceOutcome::Draw => Self::Draw,
        }
    }
}
