//! Misbehaving engines in whole matches.

use serde_json::Value;

use crate::common::program;
use crate::mock::Mock;
use crate::quoridor;

/// The exit status, all that was printed, and the games recorded.
fn play(mock: &Mock, options: &str, games: &str) -> (Option<i32>, String, Vec<Value>) {
    let dir = tempfile::tempdir().unwrap();
    let (out, spec) = (dir.path().join("games.jsonl"), format!("{},{options}", mock.spec));
    let args = ["match", "greedy", &spec, "--games", games, "--threads", "1", "--seed", "1"];
    let output = quoridor(&args).arg("--out").arg(&out).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let records = std::fs::read_to_string(out).unwrap_or_default();
    let games = records.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!mock.has_survivors());
    (output.status.code(), printed, games)
}

#[test]
fn each_fault_is_a_loss_with_its_own_verdict() {
    let cases = [
        ("qtp", "crash", "crash"),
        ("uci", "hang", "hang"),
        ("titanium", "late", "time_loss"),
        ("zquoridor", "illegal", "illegal_move"),
        ("uci", "garbage", "garbage"),
        ("uci", "resigns", "time_loss"),
    ];
    std::thread::scope(|scope| {
        for (protocol, behaviour, reason) in cases {
            scope.spawn(move || {
                let mock = Mock::new(protocol, behaviour);
                let margin = if reason == "time_loss" { "10ms" } else { "1min" };
                let options = format!("time=10ms,margin={margin},timeout=2s");
                let (status, printed, games) = play(&mock, &options, "2");
                assert_eq!((status, games.len()), (Some(0), 2), "{printed}");
                assert!(printed.contains(&reason.replace('_', " ")), "{printed}");
                for game in games {
                    let offender = game["forfeit"]["player"].as_u64().unwrap() as usize;
                    assert_eq!(game["reason"], reason);
                    assert_eq!(game["seats"][offender - 1], 1);
                }
                // A process that fails its warm-up is replaced as well.
                let warms_up = ["late", "illegal"].contains(&behaviour);
                assert_eq!(mock.processes().len(), 3 - usize::from(warms_up), "{behaviour}");
                let cause = match behaviour {
                    "crash" => {
                        "in game 0, crashed: exit status: 3; its stderr ends:\n  out of cheese"
                    }
                    "illegal" => "in game 0, played a5, but the pawn on",
                    _ => "in game 0, ",
                };
                assert!(printed.contains(cause), "{printed}");
            });
        }
    });
}

#[test]
fn an_honest_engine_plays_every_game_in_one_process() {
    let mock = Mock::new("qtp", "honest");
    let (status, printed, games) = play(&mock, "", "4");
    assert_eq!((status, games.len(), mock.processes().len()), (Some(0), 4, 1), "{printed}");
    assert!(games.iter().all(|game| game["forfeit"].is_null()));
}

#[test]
fn ten_faults_in_a_row_stop_the_run() {
    let (status, printed, games) = play(&Mock::new("qtp", "garbage"), "", "100");
    assert_eq!((status, games.len()), (Some(1), 10), "{printed}");
}

#[test]
fn an_engine_that_cannot_start_is_never_scored() {
    let (status, printed, games) = play(&Mock::new("uci", "stillborn"), "", "2");
    assert!(status != Some(0) && games.is_empty(), "{printed}");
    assert!(printed.contains("weights.bin is missing"), "{printed}");
}

#[test]
fn a_slow_first_search_is_off_the_clock() {
    for protocol in ["uci", "qtp"] {
        let mock = Mock::new(protocol, "cold");
        let (_, printed, games) = play(&mock, "time=100ms", "2");
        assert!(
            games.len() == 2 && games.iter().all(|game| game["forfeit"].is_null()),
            "{printed}"
        );
    }
}

#[test]
fn a_uci_engine_is_told_both_clocks() {
    let mock = Mock::new("uci", "honest");
    let engine = format!("{},clock=2h", mock.spec);
    let flags = "--games 2 --threads 1 --openings none --max-plies 2";
    quoridor(&["match", &engine, "greedy:clock=1h"]).args(flags.split(' ')).assert().success();
    let log = mock.log();
    assert!(log.contains("go wtime 7200000 btime 3600000 "), "{log}");
    assert!(log.contains("go wtime 359") && log.contains(" btime 7200000 "), "{log}");
}

#[test]
fn a_pause_of_the_runner_costs_the_engine_no_time() {
    let mock = Mock::new("uci", "late");
    let mut runner = program("match --games 1 --openings none --max-plies 8 --json greedy");
    let runner = runner.arg(format!("{},time=500ms,timeout=1500ms", mock.spec));
    let runner = runner.stdout(std::process::Stdio::piped()).spawn().unwrap();
    crate::client::eventually("the game starts", || mock.log().contains("go movetime 500"));
    let pause = format!("kill -STOP {0}; sleep 2.5; kill -CONT {0}", runner.id());
    assert!(std::process::Command::new("sh").args(["-c", &pause]).status().unwrap().success());
    let summary: Value =
        serde_json::from_slice(&runner.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(summary["endings"], serde_json::json!({ "max_plies": 1 }));
}

#[test]
fn an_engines_stderr_is_logged_on_request() {
    let mock = Mock::new("qtp", "crash");
    let output =
        quoridor(&["match", "-v", "--json", "--games", "1", "greedy", &mock.spec]).output();
    assert!(String::from_utf8(output.unwrap().stderr).unwrap().contains("stderr: out of cheese"));
}
