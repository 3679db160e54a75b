use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use quoridor::eval::net::Net;
use rand::{RngExt, SeedableRng};
use safetensors::SafeTensors;
use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};

use crate::common::program;

const BUILT_IN: &str = "src/eval/net/standard.safetensors";

fn command(folder: &Path, flags: &str) -> std::process::Command {
    let mut command = program(&format!("train --json {flags} --out"));
    command.arg(folder);
    command
}

fn train(folder: &Path, flags: &str) -> OutputAssert {
    Command::from(command(folder, flags)).assert()
}

fn start(folder: &Path, flags: &str) -> Child {
    command(folder, flags).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn generations(run: OutputAssert) -> Vec<Value> {
    let report: Value = serde_json::from_slice(&run.success().get_output().stdout).unwrap();
    report["generations"].as_array().unwrap().clone()
}

fn refused(run: OutputAssert, reason: &str) {
    let stderr = String::from_utf8_lossy(&run.code(2).get_output().stderr).into_owned();
    assert!(stderr.contains(reason), "{stderr}");
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Replaces a file with random bytes of the same length.
fn scramble(path: &Path) {
    let (mut bytes, mut rng) = (fs::read(path).unwrap(), quoridor::Rng::seed_from_u64(1));
    rng.fill(&mut bytes[..]);
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_run_learns_resumes_and_notices_damage() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = generations(train(folder, "--games 100 --sims 16 --seed 1 --width 128"));
    assert_eq!(first.len(), 1);
    assert!(fs::read_to_string(folder.join("progress.svg")).unwrap().contains("Value loss"));
    assert_eq!(generations(train(folder, "")), first);

    fs::remove_dir_all(folder.join("games/00001")).unwrap();
    let both = generations(train(folder, "--games 120 --width 256"));
    assert_eq!(
        (&both[0], &both[1]["games"], &both[1]["sims"]),
        (&first[0], &20.into(), &16.into())
    );
    assert!(both[1]["policy_loss"].as_f64() < both[0]["policy_loss"].as_f64());
    Net::load(&folder.join("latest.safetensors")).unwrap();

    let games = &files(&folder.join("games/00002"))[0];
    scramble(games);
    refused(train(folder, "--games 140"), &format!("{} is damaged", games.display()));
    fs::write(folder.join("training.json"), r#"{"version": 3}"#).unwrap();
    refused(train(folder, ""), "format version 3");
}

#[test]
fn a_seed_repeats_a_run_to_the_byte_and_a_lost_gate_has_no_elo() {
    let [first, second] = [(); 2].map(|()| {
        let folder = tempfile::tempdir().unwrap();
        let run = generations(train(folder.path(), "--games 20 --sims 16 --seed 1 --threads 1"));
        assert_eq!((&run[0]["gate_score"], &run[0]["elo"]), (&0.0.into(), &Value::Null));
        fs::read(folder.path().join("latest.safetensors")).unwrap()
    });
    assert!(first == second);
}

#[test]
fn a_tiny_learning_rate_leaves_a_net_as_it_was() {
    let changed_bytes = |rate| {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("--games 4 --sims 16 --seed 1 --from {BUILT_IN} --rate {rate}");
        generations(train(folder.path(), &format!("{flags} --stages play,fit")));
        let read = |name| fs::read(folder.path().join(name)).unwrap();
        let [before, after] = ["net.safetensors", "latest.safetensors"].map(read);
        let tensor = |file| SafeTensors::deserialize(file).unwrap().tensor("value_out").unwrap();
        let (before, after) = (tensor(&before), tensor(&after));
        before.data().iter().zip(after.data()).filter(|(a, b)| a != b).count()
    };
    assert!(changed_bytes("1e-30") == 0 && changed_bytes("0.01") > 0);
    refused(train(Path::new("unused"), "--rate 3"), "at most 0.1");
}

#[test]
fn a_run_that_has_lost_its_log_keeps_its_weights() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, latest) = (folder.path(), folder.path().join("latest.safetensors"));
    generations(train(folder, "--games 4 --sims 16 --width 128"));
    let trained = fs::read(&latest).unwrap();
    fs::remove_file(folder.join("training.json")).unwrap();
    for flags in ["--games 4", &format!("--games 4 --from {BUILT_IN}")] {
        refused(train(folder, flags), "lost its training.json");
    }
    assert!(fs::read(&latest).unwrap() == trained);
}

#[test]
fn a_run_can_begin_from_a_net_and_resumes_only_with_that_one() {
    let folder = tempfile::tempdir().unwrap();
    let flags = &format!("--games 4 --sims 16 --seed 1 --from {BUILT_IN}");
    let run = generations(train(folder.path(), flags));
    assert!(run[0]["policy_loss"].as_f64().unwrap() < 1.0);
    assert_eq!(generations(train(folder.path(), flags)), run);
    let other = format!("--from {}", folder.path().join("latest.safetensors").display());
    refused(train(folder.path(), &other), "has begun");
}

#[test]
fn a_run_trains_for_the_games_that_it_is_given_and_keeps_to_them() {
    for (flags, variants) in [
        ("--board 4x7", "4x7, 2 players, 3 walls each"),
        ("--board 5 --walls any --players 4", "5x5, 4 players, any walls"),
        ("--board any", "any board, 2 players, any walls"),
        ("--board any --walls 0", "any board, 2 players, 0 walls each"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        generations(train(folder, &format!("--games 20 --sims 16 --width 128 --seed 1 {flags}")));
        assert_eq!(generations(train(folder, "--games 24")).len(), 2);
        let net = Net::load(&folder.join("latest.safetensors")).unwrap();
        assert_eq!(net.variants().to_string(), variants);
        refused(train(folder, "--board 9"), &format!("the run trains for {variants}"));
    }
}

#[test]
fn a_net_can_be_specialised_but_not_to_other_players() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, flags) = (folder.path(), format!("--games 4 --sims 16 --from {BUILT_IN}"));
    refused(
        train(folder, &format!("{flags} --players 4")),
        "for 2 players cannot be trained for 4",
    );
    refused(train(folder, &format!("{flags} --players 4 --board 6")), "odd size");
    refused(train(folder, &format!("{flags} --walls many")), "or write `any`");
    generations(train(folder, &format!("{flags} --board 7")));
    let net = Net::load(&folder.join("net.safetensors")).unwrap();
    assert_eq!(net.variants().to_string(), "7x7, 2 players, 6 walls each");
}

#[test]
fn games_that_were_played_before_the_run_was_set_up_are_left_out() {
    let folder = tempfile::tempdir().unwrap();
    generations(train(folder.path(), "--stages play --games 4 --sims 16 --width 128"));
    let run = generations(train(folder.path(), "--games 10 --players 4 --board 5"));
    assert_eq!(run.iter().map(|generation| generation["games"].as_u64().unwrap()).sum::<u64>(), 10);
}

#[test]
fn the_stages_can_run_one_after_another() {
    let folder = tempfile::tempdir().unwrap();
    let stage = |flags: &str| generations(train(folder.path(), &format!("--stages {flags}")));
    assert!(stage("play --games 10 --sims 16 --width 128").is_empty());
    let fitted = stage("fit");
    assert_eq!((&fitted[0]["games"], &fitted[0]["gate_score"]), (&10.into(), &Value::Null));
    assert!(stage("gate")[0]["gate_score"].is_number());
}

#[test]
fn players_that_join_and_die_feed_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, recipe) = (folder.path(), "--games 500 --sims 16 --width 128 --threads 1");
    let [fitter, gate] =
        ["fit", "gate"].map(|stage| start(folder, &format!("{recipe} --stages {stage}")));
    let mut doomed = start(folder, &format!("{recipe} --stages play"));
    let has_games = || {
        files(&folder.join("games/new"))
            .iter()
            .any(|file| file.extension() == Some("games".as_ref()))
    };
    while !has_games() && doomed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();

    let players = [(); 2].map(|()| start(folder, "--stages play --threads 1"));
    for mut process in players.into_iter().chain([fitter, gate]) {
        assert!(process.wait().unwrap().success());
    }
    let run = generations(train(folder, ""));
    let games = run[0]["games"].as_u64().unwrap();
    assert!(run.len() == 1 && games >= 500 && run[0]["gate_score"].is_number(), "{run:?}");
    assert_eq!(250 * files(&folder.join("games/00001")).len() as u64, games);
}

#[test]
fn only_one_process_fits() {
    let folder = tempfile::tempdir().unwrap();
    let mut fitter = start(folder.path(), "--stages fit --games 4 --sims 16 --width 128");
    while !folder.path().join("training.json").exists() && fitter.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    let second = train(folder.path(), "");
    generations(train(folder.path(), "--stages play"));
    assert!(fitter.wait().unwrap().success());
    refused(second, "another process is running the fit stage");
}

#[test]
fn a_folder_of_format_version_1_opens_whole_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("samples")).unwrap();
    for name in ["training.json", "latest.safetensors", "samples/00001.bin"] {
        fs::copy(Path::new("tests/data/version_1").join(name), folder.join(name)).unwrap();
    }
    let old = generations(train(folder, ""));
    assert_eq!((&old[0]["samples"], &old[0]["elo"]), (&252.into(), &Value::Null));
    let new = generations(train(folder, "--games 8"));
    assert_eq!((new.len(), &new[0]), (2, &old[0]));
    // The log's first loss is that of random weights.
    assert!(
        new[1]["policy_loss"].as_f64().unwrap() < 0.7 * old[0]["policy_loss"].as_f64().unwrap(),
        "{new:?}"
    );

    scramble(&folder.join("samples/00001.bin"));
    refused(train(folder, "--games 12"), "00001.bin is damaged");
}

#[test]
fn a_folder_with_other_files_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("net.safetensors"), "precious").unwrap();
    refused(train(folder.path(), "--games 1"), "not empty");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
