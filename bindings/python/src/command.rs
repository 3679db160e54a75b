//! The `quoridor` command, and a bot's side of UCI.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::process::ExitCode;

use pyo3::prelude::*;
use quoridor::protocol::Server;

use crate::agent::Agent;
use crate::args;
use crate::host::Host;

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python, args: Vec<OsString>) -> u8 {
    let code = py.detach(|| quoridor::cli::run(args));
    // Rust's own `main` would do this.
    _ = io::stdout().flush();
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}

#[pyfunction]
pub fn set_python(program: String) {
    quoridor::spec::set_python(program);
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Serves the agent that `load` returns. The protocol has its own copies of the standard streams
/// by then, so `load` may point those elsewhere.
#[pyfunction]
pub fn serve_bot(load: &Bound<PyAny>) -> PyResult<()> {
    let (input, output) = (duplicate(io::stdin())?, duplicate(io::stdout())?);
    let (agent, host) = (load.call0()?.cast_into::<Agent>()?.unbind(), Host::new());
    let (caller, seed) = (host.caller().clone(), args::seed(None)?);
    host.run(load.py(), move |_| {
        let mut server = Server::new(|&rules| {
            agent.get().entrant(rules, &caller).build(&rules).map_err(|error| error.to_string())
        });
        server.seed = seed;
        Ok(server.run(BufReader::new(input), output)?)
    })
}
