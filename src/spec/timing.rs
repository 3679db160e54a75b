//! The options that every agent takes, because a referee enforces them.

use std::time::Duration;

use super::{OptionHelp, Setting};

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
