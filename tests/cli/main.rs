//! The command line, end to end.

#![cfg(feature = "cli")]

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod failures;
mod files;

use serde_json::Value;

use common::quoridor;

fn stdout(arguments: &str) -> String {
    let run = quoridor(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{arguments} --json"))).unwrap()
}
