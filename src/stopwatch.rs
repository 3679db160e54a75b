//! Time that does not count while this process is paused, as by Ctrl-Z or a machine's sleep.
//!
//! An engine that answers during such a pause must not lose on time because we read its answer late.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How often a thread notes that the process is running.
const BEAT: Duration = Duration::from_millis(40);

/// A longer gap between two beats is a pause.
const MIN_PAUSE: Duration = Duration::from_millis(200);

/// The pauses that are remembered.
const MAX_PAUSES: usize = 256;

static HEARTBEAT: LazyLock<Mutex<Heartbeat>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(BEAT);
            HEARTBEAT.lock().unwrap_or_else(PoisonError::into_inner).beat(Instant::now());
        }
    });
    Mutex::new(Heartbeat { last_beat: Instant::now(), pauses: VecDeque::new() })
});

struct Heartbeat {
    last_beat: Instant,
    pauses: VecDeque<Range<Instant>>,
}

impl Heartbeat {
    fn beat(&mut self, now: Instant) {
        if now - self.last_beat > MIN_PAUSE {
            self.pauses.truncate(MAX_PAUSES);
            self.pauses.push_front(self.last_beat..now);
        }
        self.last_beat = now;
    }

    fn paused_since(&self, start: Instant) -> Duration {
        self.pauses.iter().map(|pause| pause.end - pause.start.max(start)).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        LazyLock::force(&HEARTBEAT);
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        // A time this short cannot contain a pause, so it needs no lock.
        let elapsed = self.0.elapsed();
        if elapsed <= MIN_PAUSE {
            return elapsed;
        }
        let mut heartbeat = HEARTBEAT.lock().unwrap_or_else(PoisonError::into_inner);
        // After a pause, this thread may well wake before the one that beats.
        let now = Instant::now();
        heartbeat.beat(now);
        (now - self.0).saturating_sub(heartbeat.paused_since(self.0))
    }
}
