use std::fs;
use std::path::Path;

use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert, cargo_bin};

fn train(folder: &Path, flags: &str) -> OutputAssert {
    let command = Command::new(cargo_bin!("quoridor")).args(["train", "--json", "--out"]);
    command.arg(folder).args(flags.split_whitespace()).assert()
}

fn generations(run: OutputAssert) -> Vec<Value> {
    let report: Value = serde_json::from_slice(&run.success().get_output().stdout).unwrap();
    report["generations"].as_array().unwrap().clone()
}

fn refused(run: OutputAssert, reason: &str) {
    let stderr = String::from_utf8_lossy(&run.code(2).get_output().stderr).into_owned();
    assert!(stderr.contains(reason), "{stderr}");
}

#[test]
fn a_run_learns_resumes_and_notices_damage() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = generations(train(folder, "--games 40 --sims 16 --seed 1"));
    assert_eq!(first.len(), 1);
    assert!(fs::read_to_string(folder.join("progress.svg")).unwrap().contains("Value loss"));
    assert_eq!(generations(train(folder, "")), first);

    fs::remove_file(folder.join("samples/00001.bin")).unwrap();
    let both = generations(train(folder, "--games 60"));
    assert_eq!(
        (&both[0], &both[1]["games"], &both[1]["sims"]),
        (&first[0], &20.into(), &16.into())
    );
    assert!(both[1]["policy_loss"].as_f64() < both[0]["policy_loss"].as_f64());
    quoridor::eval::net::Net::load(&folder.join("latest.safetensors")).unwrap();

    fs::write(folder.join("samples/00002.bin"), "cut short").unwrap();
    refused(train(folder, "--games 80"), "00002.bin is damaged");
    fs::write(folder.join("training.json"), r#"{"version": 2}"#).unwrap();
    refused(train(folder, ""), "format version 2");
}

#[test]
fn a_run_can_begin_from_a_net_and_resumes_only_with_that_one() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--games 4 --sims 16 --seed 1 --from src/eval/net/standard.safetensors";
    let run = generations(train(folder.path(), flags));
    assert!(run[0]["policy_loss"].as_f64().unwrap() < 1.0);
    assert_eq!(generations(train(folder.path(), flags)), run);
    let other = format!("--from {}", folder.path().join("latest.safetensors").display());
    refused(train(folder.path(), &other), "has begun");
}

#[test]
fn a_folder_with_other_files_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("net.safetensors"), "precious").unwrap();
    refused(train(folder.path(), "--games 1"), "not empty");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
