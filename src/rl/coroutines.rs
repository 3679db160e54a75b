//! Searches that take turns on one thread, and pause whenever they need the model.
//!
//! A search is ordinary code that calls its evaluator. Giving each a stack of its own lets hundreds
//! wait inside that call, at a hundredth of the price of switching threads.

use std::cell::Cell;
use std::io;
use std::ptr::NonNull;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};

use super::model::Answer;
use crate::board::Board;

/// Only the pages that a search touches take memory.
const STACK_BYTES: usize = 1 << 20;

type Pause = Yielder<Option<Answer>, Board>;

thread_local! {
    /// How to pause the task that is running. An evaluator cannot hold this, as it must be `Send`.
    static RUNNING: Cell<Option<NonNull<Pause>>> = const { Cell::new(None) };
}

/// Clears [`RUNNING`] when a task ends, even by unwinding.
struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.set(None);
    }
}

/// Some work that may call [`ask`]. Dropping it unwinds its stack.
pub(super) struct Task(Coroutine<Option<Answer>, Board, ()>);

impl Task {
    pub fn new(work: impl FnOnce() + 'static) -> io::Result<Self> {
        Ok(Self(Coroutine::with_stack(DefaultStack::new(STACK_BYTES)?, |pause: &Pause, _| {
            let _running = Running;
            RUNNING.set(Some(NonNull::from(pause)));
            work();
        })))
    }

    /// Answers the task's last question, and returns its next, unless it has ended.
    pub fn resume(&mut self, answer: Option<Answer>) -> Option<Board> {
        self.0.resume(answer).as_yield()
    }
}

/// Pauses the running task until `board` has been answered. Outside a task there is no answer.
#[allow(unsafe_code)]
pub(super) fn ask(board: &Board) -> Option<Answer> {
    let pause = RUNNING.take()?;
    // SAFETY: `RUNNING` is set only by a task, to its own yielder, and is cleared whenever that
    // task pauses or ends. No task resumes another. So the yielder is that of the coroutine that we
    // are on, and lives as long as it does.
    let answer = unsafe { pause.as_ref() }.suspend(*board);
    RUNNING.set(Some(pause));
    answer
}
