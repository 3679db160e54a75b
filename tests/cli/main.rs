//! The command line, end to end.

#![cfg(feature = "cli")]

mod commands;
mod failures;
mod files;

use serde_json::Value;
use snapbox::cmd::Command;

/// The command with these arguments, split as a shell would.
fn quoridor(arguments: &str) -> Command {
    let command = Command::new(env!("CARGO_BIN_EXE_quoridor"));
    command.args(shell_words::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE")
}

fn stdout(arguments: &str) -> String {
    let run = quoridor(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{arguments} --json"))).unwrap()
}
