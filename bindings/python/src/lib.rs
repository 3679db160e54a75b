//! The native half of `quoridor_engine`. It only converts: the logic is the `quoridor` crate's.
//!
//! Results that are plain data cross as JSON, which the Python half turns into dataclasses.

mod agent;
mod args;
mod arrays;
mod batch;
mod command;
mod contest;
mod game;
mod host;
mod model;
mod records;
mod solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        agent::Agent,
        arrays::Encoding,
        batch::Batch,
        command::{run_command, serve_bot, set_python},
        contest::{play_match, report},
        game::Game,
        model::self_play,
        records::{Records, read_games, read_samples},
        solver::{Tablebase, solve},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
