use serde_json::{Value, json};
use snapbox::cmd::Command;

fn solve(arguments: &str) -> Command {
    crate::common::quoridor(&format!("solve {arguments}"))
}

fn report(command: Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

#[test]
fn it_names_the_winner_and_judges_each_move() {
    solve("--board 3x3 --walls 1 --moves a1v").assert().success().stdout_eq(
        "3x3, 2 players, 1 wall each: player [..] wins\n\nMoves of player 2:\n...\npositions: [..]\n",
    );
    let draw =
        report(solve("--board 5 --walls 4 --position 'a1d2a3c3 / b1a4b4 / a2 b2 / 0 0 / 1'"));
    assert_eq!(draw["winner"], Value::Null);
    assert_eq!(draw["moves"][0]["result"], "draw");
}

#[test]
fn the_portable_code_gives_the_same_answer() {
    let arguments = "--board 4x4 --walls 3 --moves 'a1h c3'";
    let (fast, portable) =
        (report(solve(arguments)), report(solve(arguments).env("QUORIDOR_PORTABLE", "1")));
    for key in ["winner", "moves", "positions"] {
        assert!(!fast[key].is_null() && fast[key] == portable[key], "{key}");
    }
}

#[test]
fn the_table_has_a_row_for_each_board_as_far_as_memory_allows() {
    let rows = json!([{ "board": "3x5", "winners": [2, 2, 2, 1, 2] }]);
    assert_eq!(report(solve("--table --board 3x5 --walls 4"))["boards"], rows);
    solve("--table --squares 9 --walls 1")
        .assert()
        .success()
        .stdout_eq("walls  0  1\n2x3    2  1\n3x3    2  2\n2x4  [..]\n\n[..]\n");
    solve("--table --board 9 --walls 2 --memory 20MB --threads 1")
        .assert()
        .success()
        .stdout_eq("[..]\n9x9    2  ?  ?\n...");
}

#[test]
fn grading_repeats_with_its_seed() {
    let grade = || report(solve("--board 3x5 --walls 2 --grade random --games 50 --seed 1"));
    let (first, second) = (grade(), grade());
    assert_eq!((&first["won"], &first["kept"]), (&json!(50), &second["kept"]));
}

#[test]
fn requests_past_a_limit_are_bad_input() {
    for (arguments, reason) in [
        ("--board 9", "needs more than 18.4 EB of memory"),
        ("--board 4x7 --walls 10 --memory 1GB", "GB of memory, and the limit is 1.0 GB"),
        ("--players 4", "two players"),
        ("--board 3 --moves 'b2 a3 b3'", "the game is over"),
        ("--board 3 --checkpoint Cargo.toml/layers", "cannot use the checkpoint"),
    ] {
        solve(arguments).assert().code(2).stderr_eq(format!("error: [..]{reason}[..]\n"));
    }
}
