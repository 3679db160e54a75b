//! UCI's input and output, which stay alive during a search.
//!
//! One thread reads commands and one searches. Both report to the thread that writes.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::tolerating_length;
use crate::protocol::keyword;

/// How often a wait for the search looks at the time.
const TICK: Duration = Duration::from_millis(50);

/// How long searches go on after the input has ended, so that a piped script gets its answers.
const LAST_SEARCH: Duration = Duration::from_secs(2);

/// The commands that may wait for a search. Any more end it.
const MAX_WAITING: usize = 256;

pub(super) enum Event {
    /// A command, or `None` for a line that was too long.
    Command(Option<String>),
    EndOfInput,
    Info(String),
    /// The lines that end a search.
    Done(String),
}

pub(super) struct Link<W> {
    events: Receiver<Event>,
    output: W,
    /// The commands that came during a search.
    waiting: VecDeque<Option<String>>,
    /// When the input ended.
    ended: Option<Instant>,
}

impl<W: Write> Link<W> {
    /// Starts to read `lines`. The sender is for searches.
    pub fn open(
        lines: impl Iterator<Item = io::Result<String>> + Send + 'static,
        output: W,
    ) -> io::Result<(Self, SyncSender<Event>)> {
        let (sender, events) = mpsc::sync_channel(16);
        let reader = sender.clone();
        // Not joined: after `quit` it may be waiting for input that never comes.
        thread::Builder::new().spawn(move || {
            let commands = lines.map_while(|line| tolerating_length(line).ok()).map(Event::Command);
            let _ = commands.chain([Event::EndOfInput]).try_for_each(|event| reader.send(event));
        })?;
        Ok((Self { events, output, waiting: VecDeque::new(), ended: None }, sender))
    }

    pub fn say(&mut self, lines: &str) -> io::Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        self.output.write_all(format!("{lines}\n").as_bytes())?;
        self.output.flush()
    }

    /// The next command, until the input ends.
    pub fn next_command(&mut self) -> Option<Option<String>> {
        while self.waiting.is_empty() && self.ended.is_none() {
            match self.events.recv().ok()? {
                Event::Command(command) => return Some(command),
                Event::EndOfInput => return None,
                Event::Info(_) | Event::Done(_) => {}
            }
        }
        self.waiting.pop_front()
    }

    /// Looks after the input and the output until a search is done, and returns its last lines.
    pub fn attend(
        &mut self,
        stop: &AtomicBool,
        infinite: bool,
        has_ended: impl Fn() -> bool,
    ) -> io::Result<String> {
        let (mut ending, mut written) = (None, Ok(()));
        loop {
            if written.is_err() || self.should_stop(infinite) {
                stop.store(true, Ordering::Relaxed);
            }
            if let Some(ending) = ending.take_if(|_| !infinite || stop.load(Ordering::Relaxed)) {
                return written.map(|()| ending);
            }
            let had_ended = has_ended();
            match self.events.recv_timeout(TICK) {
                Ok(Event::Command(Some(line)))
                    if line.trim() == "isready" && self.waiting.is_empty() =>
                {
                    written = written.and(self.say("readyok"));
                }
                Ok(Event::Command(command)) => self.waiting.push_back(command),
                Ok(Event::EndOfInput) => self.ended = Some(Instant::now()),
                Ok(Event::Info(line)) => written = written.and(self.say(&line)),
                Ok(Event::Done(lines)) => ending = Some(lines),
                Err(_) if had_ended && ending.is_none() => {
                    return Err(io::Error::other("the search panicked"));
                }
                Err(_) => {}
            }
        }
    }

    /// Commands wait for a search that will end by itself, but end one that will not.
    fn should_stop(&self, infinite: bool) -> bool {
        let is_stop = |line: &String| matches!(keyword(line.trim()).0, "stop" | "quit");
        let patience = if infinite { Duration::ZERO } else { LAST_SEARCH };
        self.waiting.len() > if infinite { 0 } else { MAX_WAITING }
            || self.waiting.iter().flatten().any(is_stop)
            || self.ended.is_some_and(|ended| ended.elapsed() >= patience)
    }
}
