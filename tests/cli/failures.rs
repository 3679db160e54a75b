//! Exit statuses and messages.

use std::process::{Command, Stdio};

use crate::quoridor;

#[test]
fn bad_input_gets_status_2_and_names_the_item_and_the_reason() {
    for (arguments, words) in [
        ("show --moves 'e2 e8 e4'", &["--moves", "e4", "cannot reach"][..]),
        ("show --moves 'e3h e3v'", &["e3v", "crosses e3h"]),
        ("show --moves 'd1v f1v e2h'", &["e2h", "player 1 no path"]),
        ("show --moves 'e2 z9'", &["z9", "not a move"]),
        ("show --board 3 --moves 'b2 b1 b3'", &["b3", "the game is over"]),
        ("show --position 'a2 / b1 / a1 e9 / 9 9 / 1'", &["--position", "player 1 has no path"]),
        ("show --position ''", &["--position", "5 fields"]),
        ("show --explain e3x", &["e3x", "not a move"]),
        ("show --board 12", &["12x12", "2 to 11"]),
        ("show --board 0x0", &["0x0"]),
        ("show --board 9x", &["--board", "9x"]),
        ("show --board 999", &["--board", "11x11"]),
        ("show --walls 31", &["--walls", "30"]),
        ("show --walls=-1", &["--walls", "-1"]),
        ("show --players 3", &["2 or 4 players"]),
        ("show --players 4 --board 8", &["odd size", "8x8"]),
        ("show --legality quick", &["quick", "parity"]),
        ("perft 999", &["999"]),
        ("perft 1 --threads 0", &["--threads", "0"]),
        ("perft 1 --threads 100000", &["--threads", "1024"]),
        ("perft 1 --hash 256", &["--hash", "unit"]),
        ("perft 1 --hash 1EB", &["--hash", "free memory"]),
        ("perft 40 --walls 0 --hash 16MB", &["64 bits"]),
        ("train --time 10M", &["--time", "30days"]),
        ("agents gredy", &["gredy", "greedy"]),
        ("agents dijkstra:queue=0", &["dijkstra:queue=0", "from 2 to"]),
        ("completions cmd", &["cmd", "bash"]),
    ] {
        let output = quoridor(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments}");
    }
}

fn run_with_stdout(arguments: &str, stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let output = crate::common::program(arguments).stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in ["show", "show --json", "perft 2 --divide", "agents", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(run_with_stdout(arguments, writer), (Some(0), String::new()), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gets_status_1() {
    let (status, message) = run_with_stdout("show", std::fs::File::create("/dev/full").unwrap());
    assert_eq!(status, Some(1));
    assert!(message.contains("cannot write to stdout"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_gets_status_2() {
    for arguments in [
        "analyze alphabeta:memory=900MB",
        "analyze mcts:time=1s,memory=900MB",
        "perft 2 --hash 900MB --threads 1",
    ] {
        let script = format!("ulimit -v 600000; exec \"$0\" {arguments}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_quoridor")])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}: {output:?}");
    }
}
