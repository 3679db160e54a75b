//! Runs long work on another thread, while the caller's thread stays free for Python.
//!
//! Python handles Ctrl-C only on its main thread, and a user's function may rely on the state of
//! the thread that they called from, such as `torch.no_grad()`. So every callback runs there.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use quoridor::agent::Fault;

/// How often the caller's thread looks for signals.
const TICK: Duration = Duration::from_millis(20);
/// Work that has not stopped after this long is left to end by itself.
const PATIENCE: Duration = Duration::from_secs(2);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

type Callback = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

enum Event {
    Call(Callback),
    Done,
}

/// The caller's side. After an error it is spent.
pub struct Host {
    caller: Caller,
    events: Mutex<Receiver<Event>>,
}

/// The work's side.
#[derive(Clone)]
pub struct Caller {
    events: Sender<Event>,
    stop: Arc<AtomicBool>,
}

/// Tells of the work's end, even by a panic.
struct Finishing(Caller);

impl Drop for Finishing {
    fn drop(&mut self) {
        _ = self.0.events.send(Event::Done);
    }
}

impl Host {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { caller: Caller { events: sender, stop: Arc::default() }, events: events.into() }
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    /// Runs `work` without the GIL. An exception in a callback or in a signal's handler raises the
    /// flag that `work` is given, and takes the place of its result.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&AtomicBool) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let finishing = Finishing(self.caller.clone());
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let finishing = finishing;
            work(&finishing.0.stop)
        })?;
        if let Err(error) = self.attend(py) {
            self.caller.stop.store(true, Relaxed);
            let deadline = Instant::now() + PATIENCE;
            while Instant::now() < deadline && !matches!(self.next(py), Some(Event::Done)) {}
            return Err(error);
        }
        py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn attend(&self, py: Python) -> PyResult<()> {
        loop {
            match self.next(py) {
                Some(Event::Done) => return Ok(()),
                Some(Event::Call(callback)) => callback(py)?,
                None => {}
            }
            py.check_signals()?;
        }
    }

    fn next(&self, py: Python) -> Option<Event> {
        py.detach(|| {
            self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(TICK).ok()
        })
    }
}

impl Caller {
    /// Has the caller's thread run `callback`. If it raises, the work is stopped first, so that the
    /// fault is never scored as a forfeit.
    pub fn call<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Fault> {
        let (sender, result) = mpsc::sync_channel(1);
        let callback = move |py: Python| callback(py).map(|value| _ = sender.send(value));
        _ = self.events.send(Event::Call(Box::new(callback)));
        result.recv().map_err(|_| {
            self.stop.store(true, Relaxed);
            Fault::CannotStart("Python raised an exception".into())
        })
    }
}
