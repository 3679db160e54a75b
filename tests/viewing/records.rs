//! Watching a run, and browsing its records.

use std::fs;
use std::io::Write;

use quoridor::web::{Records, Settings};
use serde_json::Value;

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

#[test]
fn a_file_is_listed_filtered_and_followed_as_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let command = "match greedy random --board 5 --games 60 --seed 1 --threads 1 --out games";
    stdout(quoridor(command).current_dir(&folder));
    let path = folder.path().join("games");
    let text = fs::read_to_string(&path).unwrap();
    let (written, to_come) = text.split_at(text.len() - 20);
    fs::write(&path, written).unwrap();

    let records = vec![Records::open(&path).unwrap()];
    let server = Server::start(Settings { records, ..Settings::default() });
    assert_eq!(server.json("/api/records/0", "")["games"], 59);
    fs::File::options().append(true).open(&path).unwrap().write_all(to_come.as_bytes()).unwrap();
    let page = server.json("/api/records/0?skip=50", "");
    assert_eq!(page["rows"].as_array().unwrap().len(), 10);

    let matching = |query| server.json(&format!("/api/records/0?{query}"), "")["matching"].take();
    let counts = ["winner=0", "winner=1", "shared=true"].map(|query| matching(query).as_u64());
    assert_eq!(counts.into_iter().sum::<Option<u64>>(), Some(60));
    assert!(counts[0] > counts[1] && counts[0] == page["agents"][0]["wins"].as_u64());

    let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    let replayed = server.json(&format!("/api/records/0/{}", last["game"]), "");
    assert_eq!(replayed["game"]["moves"], last["moves"]);
    assert_eq!(
        [server.call("/api/records/0/60", "").0, server.call("/api/records/1", "").0],
        [404; 2]
    );
}

#[test]
fn a_file_that_is_no_record_stops_the_server_from_starting() {
    assert_refused(quoridor("serve Cargo.toml"), "Cargo.toml");
}
