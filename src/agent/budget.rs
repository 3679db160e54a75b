//! Counts a search's nodes, and tells it when to stop.

use super::deadline::Deadline;
use super::{Control, Limits};

/// What a search on one thread has spent of its limits.
pub(super) struct Budget<'a> {
    pub deadline: Deadline<'a>,
    max_nodes: u64,
    nodes: u64,
    /// The node count at which the limits are next looked at.
    next_check: u64,
    exhausted: bool,
}

impl<'a> Budget<'a> {
    /// About 30 microseconds of search, against 25 nanoseconds to read the clock.
    const NODES_BETWEEN_CHECKS: u64 = 256;

    /// Starts the clock. Limits in `control` take the place of the agent's `own`.
    pub fn start(own: Limits, control: &Control<'a>) -> Self {
        let limits = control.limits.unwrap_or(own);
        Self {
            deadline: Deadline::start(limits, control),
            max_nodes: limits.sims.unwrap_or(u64::MAX),
            nodes: 0,
            next_check: 0,
            exhausted: false,
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.nodes >= self.next_check {
            self.check();
        }
    }

    #[cold]
    fn check(&mut self) {
        self.next_check = self.max_nodes.min(self.nodes + Self::NODES_BETWEEN_CHECKS);
        self.exhausted |= self.nodes >= self.max_nodes || self.deadline.is_past();
    }

    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
