//! What the commands print when all goes well.

use quoridor::legality::Algorithm;
use serde_json::json;
use snapbox::str;

use crate::{json, quoridor, stdout};

#[test]
fn show_draws_the_board_and_explains_moves() {
    let arguments = "show --board 4 --moves 'b1 b2h' --explain b2v a2h c3v d1h b2";
    quoridor(arguments).assert().success().stderr_eq("").stdout_eq(str![[r#"
   ┌───────────────┐
 4 │ ¹   ·  (2)  · │
   │               │
 3 │ ¹   ·   ²   ² │
   │    ═══════    │
 2 │ ¹   ·   ·   ² │
   │               │
 1 │ ¹  (1)  ·   ² │
   └───────────────┘
     a   b   c   d
Player 1 on b1: 2 walls left, 4 steps to go, to move
  ¹ best path: a1 a2 a3 a4
Player 2 on c4: 1 wall left, 4 steps to go
  ² best path: c3 d3 d2 d1

Position: b2 / / b1 c4 / 2 1 / 1
Legal moves: 17 (walls: 14; pawn: a1 c1 b2)
b2v is illegal: it crosses b2h
a2h is illegal: it overlaps b2h
c3v is legal: the distances go from 4 4 to 4 5
d1h is illegal: it is off the board
b2 is legal: the distances go from 4 4 to 3 4

"#]]);
}

#[test]
fn show_as_json() {
    let report = json("show --moves 'e2 e8 e3h'");
    assert_eq!(report["position"], "e3 / / e2 e8 / 9 10 / 2");
    assert_eq!(report["distances"], json!([8, 8]));
    assert_eq!(report["winner"], json!(null));
    assert_eq!(report["legal"].as_array().unwrap().len(), 4 + 128 - 4);
    assert_eq!(report["paths"][0].as_array().unwrap().len(), 8);
}

#[test]
fn show_names_everyone_whom_a_wall_strands() {
    let arguments = "show --board 4 --position 'a2 / / c1 c4 / 1 2 / 2' --wall c2h";
    assert_eq!(json(arguments)["explained"][0]["strands"], json!([1, 2]));
    assert_eq!(json(arguments)["stranding"], json!(["c2h"]));
    assert!(
        stdout(arguments).contains("c2h is illegal: it would leave player 1 and player 2 no path")
    );
}

#[test]
fn show_takes_a_finished_game() {
    let report = json("show --board 3 --moves 'b2 b1'");
    assert_eq!((&report["winner"], &report["legal"]), (&json!(2), &json!([])));
}

#[test]
fn moves_are_played_from_the_position() {
    let report =
        json("show --players 4 --position '/ / e1 a5 e9 i5 / 1 2 3 4 / 4' --moves 'h5 a1v'");
    assert_eq!(report["position"], "/ a1 / e1 a5 e9 h5 / 0 2 3 4 / 2");
}

#[test]
fn colour_appears_only_when_asked_for_off_a_terminal() {
    let coloured =
        |command: snapbox::cmd::Command| command.output().unwrap().stdout.contains(&0x1b);
    let forced = || quoridor("show").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert!(!coloured(quoridor("show")));
    assert!(coloured(forced()));
    assert!(!coloured(forced().env("NO_COLOR", "1")));
}

#[test]
fn perft_counts_alike_however_it_is_run() {
    for flags in ["", "--threads 1", "--threads 5", "--hash", "--hash 64kB"] {
        assert_eq!(json(&format!("perft 3 {flags}"))["nodes"], 2_062_264, "{flags}");
    }
    for algorithm in Algorithm::ALL {
        assert_eq!(json(&format!("perft 2 --legality {algorithm}"))["nodes"], 16_677);
    }
    let portable = quoridor("perft 3").env("QUORIDOR_PORTABLE", "1");
    portable.assert().success().stdout_eq("perft 3: 2062264 nodes in [..]\n");
}

#[test]
fn perft_divides_by_the_first_move() {
    let report = json("perft 2 --divide --board 3 --walls 0");
    assert_eq!(report["divide"], json!({"a1": 3, "c1": 3, "b2": 3}));
    assert_eq!(report["nodes"], 9);
}

#[test]
fn perft_at_its_edges() {
    assert_eq!(json("perft 0")["nodes"], 1);
    assert_eq!(json("perft 3 --board 3 --moves 'b2 b1'")["nodes"], 0);
}

#[test]
fn agents_lists_each_agent_with_its_options() {
    let listing = stdout("agents");
    for word in
        ["random", "greedy", "hill-climb", "lookahead", "dijkstra", "alphabeta", "250000", "clock"]
    {
        assert!(listing.contains(word), "{word}");
    }
    let resolved = json("agents alphabeta:time=0.5s");
    assert_eq!(resolved["agents"][0]["spec"], "alphabeta:time=500ms,memory=16MB,reduce=true");
}

#[test]
fn completions_know_the_commands_and_the_algorithms() {
    for shell in ["bash", "zsh", "fish"] {
        let script = stdout(&format!("completions {shell}"));
        assert!(script.contains("perft") && script.contains("parity"), "{shell}");
    }
}

#[test]
fn bench_times_the_workloads_that_are_named() {
    let report = json("bench move-list mcts-rollout --time 1ms");
    let [lists, sims] = &report["workloads"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&lists["name"], &lists["units"]), (&json!("move-list"), &json!(4117)));
    assert_eq!((&sims["name"], &sims["units"]), (&json!("mcts-rollout"), &json!(10_000)));
    assert_eq!(report["signature"], json!(null));
}

#[test]
fn searches_decide_alike_on_any_cpu_and_under_another_legality_algorithm() {
    let signature = stdout("bench signature");
    assert_eq!(stdout("bench signature --legality parity"), signature);
    quoridor("bench signature")
        .env("QUORIDOR_PORTABLE", "1")
        .assert()
        .success()
        .stdout_eq(signature);
}
