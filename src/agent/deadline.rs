//! The moment at which a search must end.

use std::time::Duration;

use web_time::Instant;

use super::{Control, Limits};

/// The end of a move's time, or the caller's wish to stop, whichever comes first.
pub(super) struct Deadline<'a> {
    control: Control<'a>,
    started: Instant,
    time: Option<Duration>,
}

impl<'a> Deadline<'a> {
    /// Starts the clock.
    pub fn start(limits: Limits, control: &Control<'a>) -> Self {
        Self { control: *control, started: Instant::now(), time: limits.time_for_move() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_past(&self) -> bool {
        self.control.stopped() || self.time.is_some_and(|time| self.elapsed() >= time)
    }
}
