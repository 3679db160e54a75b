//! How a command ends: status 0 when done, 2 for bad input, 130 when interrupted, 1 otherwise.

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use signal_hook::consts::signal;
use signal_hook::flag::register_conditional_shutdown;

use super::output::{OutputClosed, note};
use crate::agent::Fault;
use crate::analysis::AnalysisError;
use crate::disk;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Signals this close together are one request: `timeout` and a closing terminal send theirs twice.
const DEBOUNCE: Duration = Duration::from_millis(250);

/// A command that is waiting for input, or solving tables, may take longer than this to stop.
const SLOW_STOP: Duration = Duration::from_secs(1);

/// An error in the user's input. It displays exactly as the error inside.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct InputError(pub anyhow::Error);

/// The run was stopped by a signal, and has already reported that.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Marks a failure as bad input, or as a request past a limit.
pub trait BadInput<T> {
    fn bad_input(self) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> BadInput<T> for Result<T, E> {
    fn bad_input(self) -> Result<T> {
        self.map_err(|error| InputError(error.into()).into())
    }
}

/// Formats an error that is marked as bad input.
macro_rules! bad_input {
    ($($message:tt)*) => {
        anyhow::Error::from($crate::cli::exit::InputError(anyhow::anyhow!($($message)*)))
    };
}
pub(super) use bad_input;

/// An agent's fault, which is bad input where the agent was never able to play.
pub fn agent_failure(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::CannotStart(_) => bad_input!("the agent {fault}"),
        _ => anyhow::anyhow!("the agent {fault}"),
    }
}

/// An analysis's error, marked as bad input where the choice of agent is to blame.
pub fn analysis_failure(error: AnalysisError) -> anyhow::Error {
    match error {
        AnalysisError::Fault(fault) => agent_failure(fault),
        AnalysisError::NoValue => bad_input!(error),
        _ => error.into(),
    }
}

/// Reports a command's result, and turns it into an exit status.
pub fn status(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if error.is::<OutputClosed>() {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        return INTERRUPTED.into();
    }
    let style = AnsiColor::Red.on_default().bold();
    note!("{style}error:{style:#} {error:#}");
    let is_full_disk =
        |cause: &(dyn Error + 'static)| cause.downcast_ref().is_some_and(disk::is_full);
    match error.downcast_ref() {
        Some(InputError(error)) if !error.chain().any(is_full_disk) => BAD_INPUT.into(),
        _ => FAILED.into(),
    }
}

/// Returns a flag that is set by Ctrl-C and similar signals, so that a command can stop cleanly.
/// Another signal, a moment later, ends the process at once.
pub fn catch_interrupts() -> Result<Arc<AtomicBool>> {
    let [raised, armed] = [false; 2].map(|flag| Arc::new(AtomicBool::new(flag)));
    let signals = [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
        #[cfg(windows)]
        signal::SIGBREAK,
    ];
    for signal in signals {
        signal_hook::flag::register(signal, raised.clone())
            .and_then(|_| register_conditional_shutdown(signal, INTERRUPTED.into(), armed.clone()))
            .context("cannot catch signals")?;
    }
    let seen = raised.clone();
    std::thread::spawn(move || {
        while !seen.load(Ordering::Relaxed) {
            std::thread::sleep(DEBOUNCE);
        }
        std::thread::sleep(DEBOUNCE);
        armed.store(true, Ordering::Relaxed);
        std::thread::sleep(SLOW_STOP);
        note!("Still stopping; interrupt again to quit at once.");
    });
    Ok(raised)
}
