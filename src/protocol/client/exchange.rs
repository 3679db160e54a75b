//! Commands and their replies, under one deadline.

use std::time::Duration;

use super::process::Process;
use crate::agent::{Control, Fault};
use crate::notation::lines::excerpt;
use crate::stopwatch::Stopwatch;

/// How often a wait looks at the stop flag.
const TICK: Duration = Duration::from_millis(20);

/// How long an engine that was told to stop may take to answer.
const STOP_GRACE: Duration = Duration::from_secs(1);

/// The most lines outside the protocol that one exchange tolerates.
const MAX_NOISE: usize = 10_000;

pub(super) struct Exchange<'a> {
    process: &'a mut Process,
    pub control: Control<'a>,
    start: Stopwatch,
    allowed: Duration,
    /// The command that ends a search early, in a protocol that has one.
    pub stop_command: Option<&'static str>,
    last_command: String,
    first_noise: Option<String>,
    noise: usize,
}

impl<'a> Exchange<'a> {
    pub fn new(process: &'a mut Process, allowed: Duration, control: Control<'a>) -> Self {
        Self {
            process,
            control,
            start: Stopwatch::start(),
            allowed,
            stop_command: None,
            last_command: String::new(),
            first_noise: None,
            noise: 0,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Sends one command, or several on lines of their own.
    pub fn send(&mut self, commands: &str) -> Result<(), Fault> {
        commands.lines().last().unwrap_or_default().clone_into(&mut self.last_command);
        self.process.send(commands)
    }

    /// The next line, trimmed.
    pub fn receive(&mut self) -> Result<String, Fault> {
        loop {
            if self.control.stopped() {
                self.stop()?;
            }
            let Some(left) = self.allowed.checked_sub(self.elapsed()) else {
                return Err(self.silence());
            };
            if let Some(line) = self.process.receive(left.min(TICK))? {
                return Ok(line.trim().into());
            }
        }
    }

    fn silence(&self) -> Fault {
        let (command, waited) = (excerpt(&self.last_command), self.allowed.as_secs_f64());
        let silence = format!("no answer to `{command}` in {waited:.1} s");
        match &self.first_noise {
            Some(noise) => Fault::Noise(format!("`{}`, and {silence}", excerpt(noise))),
            None => Fault::Hang(silence),
        }
    }

    fn stop(&mut self) -> Result<(), Fault> {
        let command = self.stop_command.ok_or_else(|| Fault::Hang("it was interrupted".into()))?;
        self.control.stop = None;
        self.allowed = self.allowed.min(self.elapsed() + STOP_GRACE);
        self.send(command)
    }

    /// Skips a line that is not part of the protocol. Engines print banners and debugging
    /// output, so it counts as their answer only if nothing better follows.
    pub fn skip(&mut self, line: &str) -> Result<(), Fault> {
        if !line.is_empty() {
            self.first_noise.get_or_insert_with(|| line.into());
        }
        self.noise += 1;
        if self.noise > MAX_NOISE {
            let first = excerpt(self.first_noise.as_deref().unwrap_or(line));
            return Err(Fault::Noise(format!("`{first}`, and {MAX_NOISE} lines more")));
        }
        Ok(())
    }

    /// The fault of answering the last command with `reply`.
    pub fn garbage(&self, reply: &str) -> Fault {
        garbage(reply, &self.last_command)
    }
}

pub(super) fn garbage(reply: &str, command: &str) -> Fault {
    Fault::Garbage(format!("`{}` after `{}`", excerpt(reply), excerpt(command)))
}
