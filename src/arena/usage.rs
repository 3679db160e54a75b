//! How much an agent thought, against how much it was allowed.

use serde::Serialize;

use super::Profile;

/// An agent's thinking over a run. Times are in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// The moves that it chose.
    pub moves: u64,
    /// Its simulations, or nodes.
    pub sims: u64,
    /// The time that it took.
    pub used_us: u64,
    /// The time that it had, or 0 if there was no limit.
    pub allowed_us: u64,
    /// Its slowest move.
    pub longest_us: u64,
    /// The moves that took less than a tenth of the time for a move.
    pub hasty_moves: u64,
    /// The moves that overran the time for a move by more than a tenth, and 2 ms.
    pub late_moves: u64,
}

impl Usage {
    /// The share of its time that it used, if that was limited.
    pub fn share_used(&self) -> Option<f64> {
        (self.allowed_us > 0).then(|| self.used_us as f64 / self.allowed_us as f64)
    }

    /// Adds one seat's `(time, simulations)` for each move of a game.
    pub(super) fn add_game(&mut self, agent: &Profile, moves: impl Iterator<Item = (u64, u64)>) {
        let mut game = Self::default();
        for (time, sims) in moves {
            game.moves += 1;
            game.sims = game.sims.saturating_add(sims);
            game.used_us = game.used_us.saturating_add(time);
            game.longest_us = game.longest_us.max(time);
            if let Some(allowed) = agent.time_us {
                game.hasty_moves += u64::from(time < allowed / 10);
                game.late_moves += u64::from(time.saturating_sub(allowed) > 2000.max(allowed / 10));
            }
        }
        let by_move = agent.time_us.map(|time| time.saturating_mul(game.moves));
        let increments = agent.increment_us.saturating_mul(game.moves);
        let by_clock = agent.clock_us.map(|clock| clock.saturating_add(increments));
        game.allowed_us = by_move.into_iter().chain(by_clock).min().unwrap_or(0);
        self.add(&game);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.moves += other.moves;
        self.sims = self.sims.saturating_add(other.sims);
        self.used_us = self.used_us.saturating_add(other.used_us);
        self.allowed_us = self.allowed_us.saturating_add(other.allowed_us);
        self.longest_us = self.longest_us.max(other.longest_us);
        self.hasty_moves += other.hasty_moves;
        self.late_moves += other.late_moves;
    }
}
