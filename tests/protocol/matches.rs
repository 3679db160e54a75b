//! Misbehaving engines in whole matches.

use serde_json::Value;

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
    ];
    std::thread::scope(|scope| {
        for (protocol, behaviour, reason) in cases {
            scope.spawn(move || {
                let mock = Mock::new(protocol, behaviour);
                let margin = if behaviour == "late" { "10ms" } else { "1min" };
                let options = format!("time=10ms,margin={margin},timeout=2s");
                let (status, printed, games) = play(&mock, &options, "2");
                assert_eq!((status, games.len()), (Some(0), 2), "{printed}");
                assert!(printed.contains(&reason.replace('_', " ")), "{printed}");
                for game in games {
                    let offender = game["forfeit"]["player"].as_u64().unwrap() as usize;
                    assert_eq!(game["reason"], reason);
                    assert_eq!(game["seats"][offender - 1], 1);
                }
                assert_eq!(mock.processes().len(), 2, "{behaviour}");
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
