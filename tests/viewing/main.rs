//! Playing, analysing and watching: the library, the terminal and the server behind the page.
//! The page itself is tested in a browser, from `tests/browser`.

#![cfg(all(feature = "cli", feature = "web"))]

mod analyze;
#[path = "../common/mod.rs"]
mod common;
mod play;
mod records;
mod review;
mod server;

use snapbox::cmd::Command;

use common::quoridor;

fn stdout(command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// Checks that the command is refused as bad input, for this reason.
#[track_caller]
fn assert_refused(command: Command, reason: &str) {
    let run = command.assert().code(2);
    assert_has(&String::from_utf8_lossy(&run.get_output().stderr), reason);
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// A race on 3x4 that player 1 leads, until the third move, a step back, gives it away.
const RACE: &str = "--board 3x4 --walls 0 --position '/ / a1 c4 / 0 0 / 1'";
const THROWN_AWAY: &str = "a2 c3 a1 c2 a2 c1";
