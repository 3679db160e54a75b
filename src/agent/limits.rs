//! How long an agent may think.

use std::time::Duration;

/// A search ends at the first of these that it reaches. With none, it runs until it is stopped
/// or has proved the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Simulations, or nodes, for this move.
    pub sims: Option<u64>,
    /// Time for this move.
    pub time: Option<Duration>,
    /// The mover's clock, from which the agent takes a share.
    pub clock: Option<Clock>,
    /// Plies to look ahead. To MCTS, each ply is twice the simulations, from 32 for one.
    pub depth: Option<u8>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left for the rest of the game.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl Clock {
    /// The time to spend on one move.
    ///
    /// A game is decided in about fifteen moves and the race that follows takes no thought, so
    /// the share is generous. Half the clock is always kept against delays.
    pub fn share(self) -> Duration {
        (self.remaining / 14).saturating_add(self.increment / 4 * 3).min(self.remaining / 2)
    }
}

impl Limits {
    /// At most `sims` simulations.
    pub const fn sims(sims: u64) -> Self {
        Self { sims: Some(sims), time: None, clock: None, depth: None }
    }

    /// At most `time`.
    pub const fn time(time: Duration) -> Self {
        Self { sims: None, time: Some(time), clock: None, depth: None }
    }

    /// The time that this move may take, if it is limited.
    pub fn time_for_move(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.map(Clock::share)).min()
    }
}
