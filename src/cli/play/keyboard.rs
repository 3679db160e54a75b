//! Lines from standard input, in a wait that Ctrl-C can end.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::exit::{BadInput, Interrupted};
use crate::notation::lines::Lines;

const POLL_PERIOD: Duration = Duration::from_millis(50);

pub struct Keyboard(Receiver<io::Result<String>>);

impl Keyboard {
    pub fn new() -> Self {
        let (sender, lines) = sync_channel(0);
        std::thread::spawn(move || {
            Lines::new(io::stdin().lock()).try_for_each(|line| sender.send(line))
        });
        Self(lines)
    }

    /// The next line, or `None` at the end of the input.
    pub fn line(&self, stop: &AtomicBool) -> Result<Option<String>> {
        while !stop.load(Ordering::Relaxed) {
            match self.0.recv_timeout(POLL_PERIOD) {
                Ok(line) => return line.map(Some).context("standard input").bad_input(),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Interrupted.into())
    }
}
