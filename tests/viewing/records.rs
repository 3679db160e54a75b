//! Watching a run, and browsing its records.

use std::fs;
use std::io::Write;
use std::path::Path;

use quoridor::web::{Records, Settings};
use serde_json::{Value, json};

use crate::server::Server;
use crate::{assert_has, assert_refused, quoridor, stdout};

#[test]
fn watching_draws_every_move_and_changes_no_game() {
    let command = "match greedy random --board 5 --games 4 --seed 3 --json";
    let run = quoridor(&format!("{command} --watch")).assert().success();
    let watched: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let plain: Value = serde_json::from_str(&stdout(quoridor(command))).unwrap();
    assert_eq!((&watched["wins"], &watched["plies"]), (&plain["wins"], &plain["plies"]));

    let frames = String::from_utf8_lossy(&run.get_output().stderr);
    assert_has(&frames, "Game 1, random v greedy: ply ");
    assert_eq!((frames.matches("has won").count(), frames.matches(" wins, after").count()), (4, 4));
    assert!(!frames.contains('\x1b'));
}

/// A server with one record file.
struct Served {
    server: Server,
    file: Value,
}

impl Served {
    fn new(path: &Path) -> Self {
        let records = vec![Records::open(path).unwrap()];
        let server = Server::start(Settings { records, ..Settings::default() });
        Self { file: server.json("/api/menu", "")["files"][0].take(), server }
    }

    fn body(&self, mut request: Value) -> String {
        request["file"] = self.file.clone();
        request.to_string()
    }

    fn list(&self, filter: Value) -> Value {
        self.server.json("/api/records", &self.body(filter))
    }
}

#[test]
fn a_file_is_listed_filtered_and_followed_as_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let command = "match greedy random --board 5 --games 60 --seed 1 --threads 1 --out games";
    stdout(quoridor(command).current_dir(&folder));
    let path = folder.path().join("games");
    let text = fs::read_to_string(&path).unwrap();
    let (written, to_come) = text.split_at(text.len() - 20);
    fs::write(&path, written).unwrap();

    let served = Served::new(&path);
    assert_eq!(served.list(json!({}))["games"], 59);
    fs::File::options().append(true).open(&path).unwrap().write_all(to_come.as_bytes()).unwrap();
    let page = served.list(json!({ "page": 9 }));
    assert_eq!((&page["page"], page["rows"].as_array().unwrap().len()), (&json!(1), 10));

    let filters = [json!({ "winner": 0 }), json!({ "winner": 1 }), json!({ "shared": true })];
    let counts = filters.map(|filter| served.list(filter)["matching"].as_u64());
    assert_eq!(counts.into_iter().sum::<Option<u64>>(), Some(60));
    assert!(counts[0] > counts[1] && counts[0] == page["agents"][0]["wins"].as_u64());

    let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    let replayed =
        served.server.json("/api/record", &served.body(json!({ "number": last["game"] })));
    assert_eq!(replayed["game"]["moves"], last["moves"]);
    assert_eq!(served.server.call("/api/record", &served.body(json!({ "number": 60 }))).0, 404);
    assert_eq!(served.server.call("/api/records", r#"{"file": "Cargo.toml"}"#).0, 404);
}

#[test]
fn a_file_that_is_replaced_is_read_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let play = |run: &str| {
        let command = format!("match {run} --board 5 --threads 1 --out games --overwrite");
        stdout(quoridor(&command).current_dir(&folder));
    };
    play("greedy random --games 4 --seed 1");
    let served = Served::new(&path);
    for run in [
        "greedy random --games 8 --seed 2",
        "greedy random --games 2 --seed 2",
        "random greedy --games 6 --seed 2",
    ] {
        play(run);
        assert_eq!(served.list(json!({})), Served::new(&path).list(json!({})), "{run}");
    }

    fs::remove_file(&path).unwrap();
    assert_eq!(served.server.call("/api/records", &served.body(json!({}))).0, 409);
    play("hill-climb random --games 2 --seed 2");
    assert_eq!(served.list(json!({}))["agents"][0]["name"], "hill-climb");
}

#[test]
fn a_file_that_is_no_record_stops_the_server_from_starting() {
    assert_refused(quoridor("serve Cargo.toml"), "Cargo.toml");
}
