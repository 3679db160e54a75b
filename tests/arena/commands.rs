//! The commands, end to end.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

fn quoridor(directory: &TempDir, arguments: &str) -> Command {
    let mut command = crate::common::program(arguments);
    command.current_dir(directory);
    command
}

fn texts(output: &Output) -> [&str; 2] {
    [&output.stdout, &output.stderr].map(|bytes| str::from_utf8(bytes).unwrap())
}

fn json(directory: &TempDir, arguments: &str) -> Value {
    let output = quoridor(directory, arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments}: {:?}", texts(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_match_is_played_resumed_and_reported() {
    let directory = &TempDir::new().unwrap();
    fs::write(directory.path().join("book"), "1. e2 e8\nd1, he3\n").unwrap();
    let command = "match greedy random --openings book --out games";
    let first = json(directory, &format!("{command} --games 4"));
    assert_eq!(
        [&first["games"], &first["wins"], &first["draws"]],
        [&json!(4), &json!([4, 0]), &json!(0)]
    );
    assert!(first["games_per_second"].as_f64() > Some(0.0) && first["elo"]["low"].is_f64());

    let resumed = json(directory, &format!("{command} --resume --games 12"));
    let report = json(directory, "report games --html page --csv rows");
    assert_eq!([&resumed["seed"], &report["games"]], [&first["seed"], &json!(12)]);
    assert_eq!(report["plies"], resumed["plies"]);
    assert!(fs::read_to_string(directory.path().join("page")).unwrap().contains("d1 e3h"));
    let text = quoridor(directory, "report games").output().unwrap();
    assert!(texts(&text)[0].contains("greedy is stronger than random."));
}

#[test]
fn bad_requests_end_with_status_2_and_the_reason() {
    let directory = &TempDir::new().unwrap();
    json(directory, "selfplay random --games 1 --out games");
    fs::write(directory.path().join("empty"), "").unwrap();
    fs::write(directory.path().join("illegal"), "e2 e8\ne2 e2\n").unwrap();
    for (arguments, reason) in [
        ("selfplay --games 0", "--games must be"),
        ("selfplay --max-plies 100001", "--max-plies"),
        ("selfplay --repetition 1", "--repetition"),
        ("selfplay --adjudicate NaN", "--adjudicate"),
        ("selfplay --opening-plies 400", "games end at ply 400"),
        ("selfplay --openings illegal", "line 2"),
        ("selfplay --openings empty", "empty"),
        ("selfplay --openings balanced --board 5", "is for 9x9"),
        ("selfplay --position '/ / e9 a5 / 1 1 / 2'", "the game is over"),
        ("selfplay --out games", "exists"),
        ("selfplay --out no/such/folder", "cannot open"),
        ("selfplay --resume empty", "the file is empty"),
        ("selfplay --shard 1/2", "--seed"),
        ("selfplay --shard 0/2 --seed 1", "from 1 to N"),
        ("match greedy", "two agents"),
        ("match greedy nobody", "nobody"),
        ("match greedy alphabeta --players 4", "alphabeta"),
        ("match --sprt 5,0", "ELO0 < ELO1"),
        ("match --sprt 0,5 --alpha 0", "error rate"),
        ("match --sprt -5,0 --players 4", "two players"),
        ("match --sprt 0,5 --shard 1/2 --seed 1", "--games"),
        ("tournament --games 3", "even"),
        ("report illegal", "header"),
        ("report games --html games", "holds games"),
        ("tune greedy", "no option"),
    ] {
        let output = quoridor(directory, arguments).output().unwrap();
        let [_, stderr] = texts(&output);
        assert!(
            output.status.code() == Some(2) && stderr.contains(reason),
            "{arguments}: {stderr}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_signal_loses_no_game_and_names_the_way_on() {
    use std::process::Stdio;

    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let directory = &TempDir::new().unwrap();
        let path = directory.path().join("games");
        let arguments = "match mcts:sims=50,eval=path greedy --games 1000000 --out games --json";
        let mut command = quoridor(directory, arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while fs::read_to_string(&path).map_or(0, |text| text.lines().count()) < 4 {
            assert_eq!(child.try_wait().unwrap(), None, "the match ended by itself");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        // Twice, as `timeout` sends it.
        let kill = format!("kill -{signal} {0}; sleep 0.005; kill -{signal} {0}; true", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();

        let report = json(directory, "report games");
        assert!(report["games"].as_u64() >= Some(2) && report["missing_games"].as_u64() > Some(0));
        if signal != "KILL" {
            let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!((output.status.code(), &summary["games"]), (Some(130), &report["games"]));
            assert!(texts(&output)[1].contains("--out games --json --resume"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_scores_only_the_games_that_were_saved() {
    let directory = &TempDir::new().unwrap();
    // With its signal ignored, a limit on the size of files fails a write as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 40; exec \"$0\" match greedy random --games 1000 --out games --json";
    let mut command = Command::new("sh");
    command.current_dir(directory).args(["-c", script, env!("CARGO_BIN_EXE_quoridor")]);
    let output = command.output().unwrap();
    assert!(output.status.code() == Some(1) && texts(&output)[1].contains("cannot write games"));
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json(directory, "report games")["games"], summary["games"]);
    assert_eq!(json(directory, "match greedy random --resume games")["games"], 1000);
}

#[cfg(unix)]
#[test]
fn a_changed_engine_is_not_resumed() {
    let directory = &TempDir::new().unwrap();
    let program = shell_words::quote(env!("CARGO_BIN_EXE_quoridor"));
    let install = |agent| {
        let script = format!("exec {program} engine --protocol qtp {agent}");
        fs::write(directory.path().join("engine.sh"), script).unwrap();
    };
    let command = "match 'engine:protocol=qtp,cmd=sh engine.sh' greedy --out games";
    install("greedy");
    json(directory, &format!("{command} --games 2"));
    install("random");
    let output = quoridor(directory, &format!("{command} --games 4 --resume")).output().unwrap();
    assert!(output.status.code() == Some(2) && texts(&output)[1].contains("agents[0].hash"));
}
