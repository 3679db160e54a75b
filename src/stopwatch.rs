//! Time that does not count while this process is paused, as by Ctrl-Z or a machine's sleep.
//!
//! An engine answers in time all the same, but nobody is there to see it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How often a thread notes that the process is running.
const BEAT: Duration = Duration::from_millis(40);

/// A longer gap between two beats is a pause.
const LEAST_PAUSE: Duration = Duration::from_millis(200);

/// The pauses that are remembered.
const MAX_PAUSES: usize = 256;

static PULSE: LazyLock<Mutex<Pulse>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(BEAT);
            PULSE.lock().unwrap_or_else(PoisonError::into_inner).beat(Instant::now());
        }
    });
    Mutex::new(Pulse { last_beat: Instant::now(), pauses: VecDeque::new() })
});

struct Pulse {
    last_beat: Instant,
    pauses: VecDeque<Range<Instant>>,
}

impl Pulse {
    fn beat(&mut self, now: Instant) {
        if now - self.last_beat > LEAST_PAUSE {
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
        LazyLock::force(&PULSE);
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        // Quick moves are spared the lock.
        let elapsed = self.0.elapsed();
        if elapsed <= LEAST_PAUSE {
            return elapsed;
        }
        let mut pulse = PULSE.lock().unwrap_or_else(PoisonError::into_inner);
        // After a pause, this thread may well wake before the one that beats.
        let now = Instant::now();
        pulse.beat(now);
        (now - self.0).saturating_sub(pulse.paused_since(self.0))
    }
}
