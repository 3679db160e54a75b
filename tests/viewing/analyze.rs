//! `analyze` and `show --svg`.

use serde_json::{Value, json};

use crate::{RACE, THROWN_AWAY, assert_has, assert_refused, quoridor, stdout};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_position_gets_its_top_moves() {
    let report =
        &json_lines(&stdout(quoridor("analyze mcts:eval=path --sims 300 --top 2 --json")))[0];
    assert!((1..=300).contains(&report["sims"].as_u64().unwrap()));
    assert!((0.0..=1.0).contains(&report["value"].as_f64().unwrap()) && report["seconds"].is_f64());
    assert_eq!(report["lines"].as_array().unwrap().len(), 2);
    assert_eq!(report["best"], report["lines"][0]["pv"][0]);

    let text = stdout(quoridor(&format!("analyze {RACE}")));
    assert_has(&text, "mcts:time=2s,eval=net");
    assert_has(&text, "Best: a2, 100.0% for player 1");
    assert!(!text.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn with_four_players_it_gives_everybodys_chances() {
    let start =
        "analyze --sims 200 --players 4 --board 5 --position '/ / b2 d2 c5 e4 / 0 0 0 0 / 1'";
    let text = stdout(quoridor(start));
    assert_has(&text, "Chances: player 1 0.0%, player 2 100.0%, player 3 0.0%, player 4 0.0%");
    let review = format!("{start} --game --moves 'b3 d1 c4'");
    assert_has(&stdout(quoridor(&review)), "  0% 100%   0%   0%");
    let plies = &json_lines(&stdout(quoridor(&format!("{review} --json"))))[0]["plies"];
    assert_eq!(plies[0]["chances"], json!([0.0, 1.0, 0.0, 0.0]));
}

#[test]
fn a_game_has_its_blunder_marked_with_the_better_move() {
    let text = stdout(quoridor(&format!("analyze {RACE} --game --moves '{THROWN_AWAY}'")));
    let marked: Vec<_> = text.lines().filter(|line| line.contains('?')).collect();
    assert_eq!(marked.len(), 1);
    assert_has(marked[0], "a1??");
    assert_has(marked[0], "blunder; better: a3");

    let from_file = quoridor(&format!("analyze {RACE} --json --game -")).stdin(THROWN_AWAY);
    assert_eq!(json_lines(&stdout(from_file))[0]["plies"][2]["verdict"], "blunder");
}

#[test]
fn a_file_gives_a_line_for_each_position_whatever_the_threads() {
    let file = "e2 e8\r\n\r\n/ / e8 a7 / 9 9 / 1\n/ / e9 a7 / 9 9 / 2\ne3h\n";
    let ranked = |threads: u8| {
        let command = format!("analyze --positions - --sims 200 --seed 1 --threads {threads}");
        let mut lines = json_lines(&stdout(quoridor(&command).stdin(file)));
        lines.iter_mut().for_each(|line| line["seconds"] = json!(0));
        lines
    };
    let lines = ranked(1);
    assert_eq!(lines.iter().map(|line| &line["line"]).collect::<Vec<_>>(), [1, 3, 4, 5]);
    assert_eq!((&lines[1]["best"], &lines[2]["winner"]), (&json!("e9"), &json!(1)));
    assert_eq!(lines, ranked(3));
}

#[test]
fn a_record_is_judged_after_its_openings_and_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| quoridor(arguments).current_dir(&folder);
    stdout(run("match greedy hill-climb --board 5 --games 4 --seed 1 --threads 1 --out games"));
    let judge = "analyze --sims 50 --game games";
    let games = json_lines(&stdout(run(&format!("{judge} --pick 1,3-9 --by Greedy --json"))));
    assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(games[0]["players"], json!(["hill-climb", "greedy"]));
    let plies = games[0]["plies"].as_array().unwrap();
    assert!(plies[0]["ply"] == 6 && plies.iter().all(|ply| ply["player"] == 2));

    let text = stdout(run(&format!("{judge} --pick 1,3 --by greedy")));
    assert_has(&text, "Game 1: hill-climb v greedy");
    let moves: usize = games.iter().map(|game| game["plies"].as_array().unwrap().len()).sum();
    let total = text.split_once("All 2 games").unwrap().1.trim_end().lines().last().unwrap();
    assert_eq!(
        total.split_whitespace().take(2).collect::<Vec<_>>(),
        ["greedy", &moves.to_string()]
    );
    assert_refused(run(&format!("{judge} --by nobody")), "0 to 3, and its players are `greedy`");
}

#[test]
fn a_file_of_positions_can_be_a_table() {
    let command = quoridor("analyze --positions - --table --sims 50 --top 1");
    let text = stdout(command.stdin("Won: / / e8 a7 / 9 9 / 1\n/ / e9 a7 / 9 9 / 2\n"));
    assert_has(&text, "   1       1  e9       win  Won\n");
    assert_has(&text, "/ / e9 a7 / 9 9 / 2; player 1 has won\n");
}

#[test]
fn bad_requests_name_their_cause() {
    assert_refused(quoridor(&format!("analyze {RACE} --moves '{THROWN_AWAY}'")), "add --game");
    assert_refused(quoridor("analyze --game"), "needs a file");
    assert_refused(quoridor("analyze random --game --moves e2"), "no evaluations");
    assert_refused(quoridor("analyze --time 0s"), "from 1ms");
    assert_refused(quoridor("analyze Cargo.toml"), "is a file, not an agent");
    assert_refused(quoridor("analyze --positions -").stdin(""), "holds no game");
    assert_refused(quoridor("analyze --sims 9 --positions -").stdin("e2\ne5\n"), "line 2");
}

#[test]
fn the_image_has_each_wall_where_it_lies_in_its_owners_colour() {
    let image = stdout(quoridor("show --svg --board 3 --moves 'a1h a2v'"));
    assert!(image.starts_with("<svg xmlns=") && image.ends_with("</svg>\n"));
    assert_has(&image, r##"x="58" y="236" width="180" height="20" rx="6" fill="#2a7fdb""##);
    assert_has(&image, r##"x="138" y="56" width="20" height="180" rx="6" fill="#ec6434""##);
    assert_refused(quoridor("show --svg no/such/folder.svg"), "cannot write");
}
