//! UCI's input and output, which stay alive during a search.
//!
//! One thread reads commands and one searches. Both report to the thread that writes.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::command::Command;
use super::skip_if_too_long;

/// How often a wait for the search looks at the time.
const TICK: Duration = Duration::from_millis(50);

/// How long searches go on after the input has ended, so that a piped script gets its answers.
const END_OF_INPUT_GRACE: Duration = Duration::from_secs(2);

/// The commands that may wait for a search. Any more end it.
const MAX_WAITING: usize = 256;

pub(super) enum Event {
    Command(Command),
    EndOfInput,
    Info(String),
    /// The lines that end a search.
    Done(String),
}

/// What a search's move waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Done,
    Stop,
    /// `ponderhit`, or else `stop`.
    PonderHit,
}

pub(super) struct Connection<W> {
    events: Receiver<Event>,
    output: W,
    /// The commands that came during a search.
    waiting: VecDeque<Command>,
    /// When the input ended.
    ended: Option<Instant>,
}

impl<W: Write> Connection<W> {
    /// Starts to read `lines`. The sender is for searches.
    pub fn open(
        lines: impl Iterator<Item = io::Result<String>> + Send + 'static,
        output: W,
    ) -> io::Result<(Self, SyncSender<Event>)> {
        let (sender, events) = mpsc::sync_channel(16);
        let reader = sender.clone();
        // Not joined: after `quit` it may be waiting for input that never comes.
        thread::Builder::new().spawn(move || {
            let too_long = || Command::Invalid("the line is too long".into());
            let commands = lines
                .map_while(|line| skip_if_too_long(line).ok())
                .map(|line| Event::Command(line.as_deref().map_or_else(too_long, Command::parse)));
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
    pub fn next_command(&mut self) -> Option<Command> {
        while self.waiting.is_empty() && self.ended.is_none() {
            match self.events.recv().ok()? {
                Event::Command(command) => return Some(command),
                Event::EndOfInput => return None,
                Event::Info(_) | Event::Done(_) => {}
            }
        }
        self.waiting.pop_front()
    }

    /// Handles the input and the output until a search is done, and returns its last lines.
    pub fn wait_for_search(
        &mut self,
        stop: &AtomicBool,
        until: Until,
        has_ended: impl Fn() -> bool,
    ) -> io::Result<String> {
        let (mut ending, mut written) = (None, Ok(()));
        loop {
            if written.is_err() || self.should_stop(until) {
                stop.store(true, Ordering::Relaxed);
            }
            let is_stopping = stop.load(Ordering::Relaxed);
            // A search that is stopping answers at once, so its move can go first.
            while !is_stopping && self.take(|command| *command == Command::IsReady) {
                written = written.and(self.say("readyok"));
            }
            if let Some(ending) = ending.take_if(|_| until == Until::Done || is_stopping) {
                return written.map(|()| ending);
            }
            let had_ended = has_ended();
            match self.events.recv_timeout(TICK) {
                Ok(Event::Command(Command::Ignored)) => {}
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

    /// Whether it was `ponderhit` that ended the pondering. If so, that command is used up.
    pub fn take_ponder_hit(&mut self) -> bool {
        let ending = self.waiting.iter().find(|command| ends(command, Until::PonderHit));
        ending == Some(&Command::PonderHit) && self.take(|command| *command == Command::PonderHit)
    }

    /// Removes the first such command from those that wait, if there is one.
    fn take(&mut self, wanted: impl Fn(&Command) -> bool) -> bool {
        self.waiting.iter().position(wanted).and_then(|index| self.waiting.remove(index)).is_some()
    }

    fn should_stop(&self, until: Until) -> bool {
        let patience = if until == Until::Done { END_OF_INPUT_GRACE } else { Duration::ZERO };
        self.waiting.len() > MAX_WAITING
            || self.waiting.iter().any(|command| ends(command, until))
            || self.ended.is_some_and(|ended| ended.elapsed() >= patience)
    }
}

/// Commands wait for a search, except that a new search ends an unlimited one.
fn ends(command: &Command, until: Until) -> bool {
    match command {
        Command::Stop | Command::Quit => true,
        Command::Go(_) => until != Until::Done,
        Command::PonderHit => until == Until::PonderHit,
        _ => false,
    }
}
