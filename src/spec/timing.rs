//! The options that every agent takes, because a referee enforces them.

use std::time::Duration;

use super::{OptionHelp, Refusal, Setting};
use crate::agent::{Clock, Limits};

/// The shortest time that an option takes.
pub(super) const MIN_TIME: Duration = Duration::from_micros(100);
/// The longest time that an option takes.
pub(super) const MAX_TIME: Duration = Duration::from_hours(7 * 24);

/// An agent's clock in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// The time for a whole game.
    pub clock: Option<Duration>,
    /// The time added to the clock with each move.
    pub increment: Duration,
    /// How far a move may overrun its time before the game is lost.
    pub margin: Option<Duration>,
}

impl Timing {
    /// The clock as it stands before the first move.
    pub fn full_clock(self) -> Option<Clock> {
        self.clock.map(|remaining| Clock { remaining, increment: self.increment })
    }

    /// Gives a search its clock, which it goes by where no referee keeps one. A search with no
    /// limit at all would never move, and is refused with the `choices`.
    pub(super) fn bound(self, limits: &mut Limits, choices: &str) -> Result<(), Refusal> {
        limits.clock = self.full_clock();
        if *limits == Limits::default() {
            return Err(format!("it needs a limit: {choices}").into());
        }
        Ok(())
    }

    pub(super) fn settings(&mut self) -> Vec<Setting<'_>> {
        vec![
            Setting::optional(
                "clock",
                &mut self.clock,
                MIN_TIME..=MAX_TIME,
                "time for the whole game",
            )
            .limit(),
            Setting::number(
                "inc",
                &mut self.increment,
                Duration::ZERO..=MAX_TIME,
                "time added to the clock with each move",
            ),
            Setting::optional(
                "margin",
                &mut self.margin,
                Duration::ZERO..=MAX_TIME,
                "overrun allowed before a loss on time",
            ),
        ]
    }

    /// These options, described.
    pub fn options(mut self) -> Vec<OptionHelp> {
        self.settings().into_iter().map(|row| row.about).collect()
    }
}
