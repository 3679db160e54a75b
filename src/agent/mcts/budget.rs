//! Shares a search's simulations among its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::agent::deadline::Deadline;
use crate::agent::{Control, Limits};

/// Threads take simulations this many at a time, and look at the clock in between.
const BATCH: u64 = 16;

/// Visits are counted in 32 bits.
const MOST_SIMS: u64 = 4_000_000_000;

pub(super) struct Budget<'a> {
    pub deadline: Deadline<'a>,
    sims: u64,
    claimed: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, control: &Control<'a>) -> Self {
        Self {
            deadline: Deadline::start(limits, control),
            sims: limits.sims.map_or(MOST_SIMS, |sims| sims.clamp(1, MOST_SIMS)),
            claimed: AtomicU64::new(0),
        }
    }

    /// The simulations that have been run, or are being run.
    pub fn spent(&self) -> u64 {
        self.claimed.load(Relaxed)
    }

    /// The number of simulations that the caller may run next: 0 once the search is over.
    /// The first batch is always granted, so that there is a move to play.
    pub fn claim(&self) -> u64 {
        if self.spent() > 0 && self.deadline.is_past() {
            return 0;
        }
        let mut granted = 0;
        self.claimed.update(Relaxed, Relaxed, |claimed| {
            granted = (self.sims - claimed).min(BATCH);
            claimed + granted
        });
        granted
    }

    /// Returns simulations that were claimed and not run.
    pub fn refund(&self, sims: u64) {
        self.claimed.fetch_sub(sims, Relaxed);
    }
}

/// `limits`, with a depth counted in simulations: twice as many for each ply.
///
/// The length of the best line would not do, since the net gives it nine plies in one batch.
pub(super) fn depth_as_sims(limits: Limits) -> Limits {
    let for_depth = limits.depth.map(|depth| BATCH << depth.min(32));
    Limits { sims: limits.sims.into_iter().chain(for_depth).min(), ..limits }
}
