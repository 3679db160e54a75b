//! The options that every agent takes, because the arena enforces them.

use std::time::Duration;

use super::{OptionHelp, Refusal, Setting};
use crate::agent::{Clock, Limits};

/// The shortest time that an option takes.
pub(super) const MIN_TIME: Duration = Duration::from_micros(100);
/// The longest time that an option takes.
pub(super) const MAX_TIME: Duration = Duration::from_hours(7 * 24);

/// Refuses a search without any limit, which would never move. The error lists the `choices`.
pub(super) fn require_limit(limits: Limits, choices: &str) -> Result<(), Refusal> {
    if limits == Limits::default() {
        return Err(format!("it needs a limit: {choices}").into());
    }
    Ok(())
}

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
                "how far it may overrun its time without losing",
            ),
        ]
    }

    /// These options, described.
    pub fn options(mut self) -> Vec<OptionHelp> {
        self.settings().into_iter().map(|row| row.about).collect()
    }
}
