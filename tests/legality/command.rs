//! `quoridor profile`, end to end.

use std::fs;
use std::path::Path;

use quoridor::legality::Algorithm;
use serde_json::Value;

/// The exit status, stdout and stderr of a quick profile that is run in `folder`.
fn profile(folder: &Path, flags: &str) -> (i32, String, String) {
    let mut command = crate::common::program(&format!("profile {flags}"));
    command.current_dir(folder);
    if !flags.contains("--time") {
        command.args(["--time", "1ms"]);
    }
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn succeeds(folder: &Path, flags: &str) -> String {
    let (status, stdout, stderr) = profile(folder, flags);
    assert_eq!((status, stderr.as_str()), (0, ""), "{flags}");
    stdout
}

#[test]
fn json_lists_every_algorithm_fastest_first() {
    let stdout = succeeds(Path::new("."), "--board 5 --players 4 --games 5 --seed 3 --json");
    let report: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((&report["games"], &report["seed"]), (&5.into(), &3.into()));
    let rows = report["algorithms"].as_array().unwrap();
    assert_eq!(rows.len(), Algorithm::ALL.len());
    assert!(rows.iter().map(|row| row["ns_per_position"].as_f64().unwrap()).is_sorted());
    assert!(rows.iter().all(|row| row["mismatches"] == 0));
    assert_eq!(rows.iter().find(|row| row["name"] == "brute").unwrap()["speedup"], 1.0);
}

#[test]
fn a_file_of_games_and_positions_gives_a_table_a_plot_and_csv() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("mine.txt"), "1. e2 e8 2. e3h\r\nd4f4 / a1 / e2 e8 / 8 9 / 2\r\n")
        .unwrap();
    let flags = "--positions mine.txt --algorithms touch,PATH,touch --by-walls --plot cost.svg --csv cost.csv";
    let stdout = succeeds(folder.path(), flags);
    assert!(stdout.contains("5 positions with a wall to place, in 2 games"), "{stdout}");
    assert!(stdout.contains("by the walls on the board"), "{stdout}");

    let (csv, svg) = (read("cost.csv"), read("cost.svg"));
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines.len(), 3, "{csv}");
    assert!(lines[0].starts_with("name,ns_per_position,"), "{csv}");
    assert!(lines[0].ends_with(",mismatches,ns_at_0_walls,ns_at_1_walls,ns_at_3_walls"), "{csv}");
    assert!(svg.starts_with("<svg") && svg.contains("touch") && !svg.contains("NaN"));
}

#[test]
fn an_agent_can_play_the_games() {
    let stdout = succeeds(
        Path::new("."),
        "--agent mcts:sims=20 --board 5 --games 2 --algorithms path --csv",
    );
    assert!(stdout.lines().nth(1).unwrap().starts_with("path,"), "{stdout}");
}

#[test]
fn bad_input_is_named_and_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("good.csv", "e2 e8\n"), ("empty.txt", ""), ("illegal.txt", "e2 e8\ne2 e5\n")];
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    for (flags, cause) in [
        ("--algorithms path,quick", "quick"),
        ("--games 0", "--games"),
        ("--time 0s", "1ms to 10m\n"),
        ("--time NaN", "1ms to 10m\n"),
        ("--walls 0 --plot new.svg", "no wall to judge"),
        ("--agent nobody", "nobody"),
        ("--positions missing.txt", "missing.txt"),
        ("--positions empty.txt --csv good.csv", "empty.txt"),
        ("--positions illegal.txt", "e5"),
        ("--positions good.csv --csv ./good.csv", "overwritten"),
        ("--plot cost.png", ".svg"),
        ("--plot no/such/folder.svg", "cannot write"),
        ("--json --csv", "stdout"),
    ] {
        let (status, stdout, stderr) = profile(folder.path(), flags);
        assert_eq!((status, stdout.as_str()), (2, ""), "{flags}: {stderr}");
        assert!(stderr.contains(cause), "{flags}: {stderr}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
    assert_eq!(fs::read_to_string(folder.path().join("good.csv")).unwrap(), files[0].1);
}
