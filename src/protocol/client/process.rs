//! An engine's process, talked to without ever blocking on it.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::ProcessGroup;
use crate::agent::Fault;
use crate::notation::lines::{Lines, excerpt};

/// The lines, or batches of commands, that may wait in each direction.
const QUEUE: usize = 64;

/// The lines of stderr that are kept for an error message.
const STDERR_LINES: usize = 10;

/// How long a process that is ending gets to finish.
const EXIT_GRACE: Duration = Duration::from_millis(250);

/// Held while a process starts. On macOS a new pipe is briefly inheritable, so an engine that
/// another thread starts at that moment could keep it open, and its reader would never see it close.
static SPAWNING: Mutex<()> = Mutex::new(());

pub(super) struct Process {
    child: Child,
    commands: SyncSender<String>,
    replies: Receiver<io::Result<String>>,
    stderr: Arc<Mutex<VecDeque<String>>>,
    stderr_reader: JoinHandle<()>,
    _group: ProcessGroup,
}

impl Process {
    /// Starts `command`, with a thread on each of its pipes. They end when the pipes close.
    pub fn start(mut command: Command) -> io::Result<Self> {
        let spawning = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
        let group = ProcessGroup::for_command(&mut command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        drop(spawning);
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };

        let (commands, unsent) = mpsc::sync_channel::<String>(QUEUE);
        spawn(move || drop(unsent.iter().try_for_each(|text| input.write_all(text.as_bytes()))))?;
        let (received, replies) = mpsc::sync_channel(QUEUE);
        spawn(move || drop(lines(output).try_for_each(|line| received.send(line))))?;
        let stderr = Arc::<Mutex<VecDeque<String>>>::default();
        let (tail, engine) = (Arc::clone(&stderr), child.id());
        let stderr_reader = spawn(move || keep_tail(errors, &tail, engine))?;
        Ok(Self { child, commands, replies, stderr, stderr_reader, _group: group })
    }

    /// Queues `commands`, one a line.
    pub fn send(&mut self, commands: &str) -> Result<(), Fault> {
        tracing::trace!(engine = self.child.id(), "> {commands}");
        match self.commands.try_send(format!("{commands}\n")) {
            Ok(()) => Ok(()),
            Err(TrySendError::Full(_)) => Err(Fault::Hang("it does not read its input".into())),
            Err(TrySendError::Disconnected(_)) => Err(self.crash()),
        }
    }

    /// The next line of stdout, if one comes within `timeout`.
    pub fn receive(&mut self, timeout: Duration) -> Result<Option<String>, Fault> {
        match self.replies.recv_timeout(timeout) {
            Ok(Ok(line)) => {
                tracing::trace!(engine = self.child.id(), "< {}", excerpt(&line));
                Ok(Some(line))
            }
            Ok(Err(error)) => Err(Fault::Garbage(error.to_string())),
            Err(RecvTimeoutError::Disconnected) => Err(self.crash()),
            // Something that the engine started may hold the pipe open after its death.
            Err(RecvTimeoutError::Timeout) => match self.child.try_wait() {
                Ok(Some(status)) if !status.success() => Err(self.crash()),
                _ => Ok(None),
            },
        }
    }

    /// `fault`, with the last lines that the engine wrote to stderr.
    pub fn explain(&self, fault: Fault) -> Fault {
        let indented = |tail: &VecDeque<_>| tail.iter().map(|line| format!("\n  {line}")).collect();
        match self.stderr.lock().map_or(String::new(), |tail| indented(&tail)) {
            tail if !tail.is_empty() => fault.with(&format!("; its stderr ends:{tail}")),
            _ if matches!(fault, Fault::Crash(_)) => fault.with("; it wrote nothing to stderr"),
            _ => fault,
        }
    }

    /// Gives the engine a moment to end by itself.
    pub fn quit(mut self) {
        if self.send("quit").is_ok() {
            self.wait_for_exit();
        }
    }

    fn crash(&mut self) -> Fault {
        let status = self.wait_for_exit();
        Fault::Crash(status.map_or("it closed a pipe".into(), |status| status.to_string()))
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() && self.stderr_reader.is_finished() || start.elapsed() > EXIT_GRACE
            {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("engine pipe".into()).spawn(work)
}

fn lines(stream: impl Read) -> impl Iterator<Item = io::Result<String>> {
    Lines::new(BufReader::new(stream))
}

fn keep_tail(stream: impl Read, tail: &Mutex<VecDeque<String>>, engine: u32) {
    for line in lines(stream) {
        let line = match line {
            Ok(line) if !line.trim().is_empty() => excerpt(&line),
            Err(error) if error.kind() != io::ErrorKind::InvalidData => return,
            _ => continue,
        };
        tracing::debug!(engine, "stderr: {line}");
        let Ok(mut tail) = tail.lock() else { return };
        if tail.len() == STDERR_LINES {
            tail.pop_front();
        }
        tail.push_back(line);
    }
}
