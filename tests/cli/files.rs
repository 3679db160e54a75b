//! No slip on the command line costs a file.

use std::fs;

use tempfile::TempDir;

use crate::quoridor;

const MATCH: &str = "match greedy random --games 4";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    quoridor(&format!("{MATCH} --out games")).current_dir(&folder).assert().success();
    fs::write(folder.path().join("book"), "e2 e8\n").unwrap();
    let later = "\u{feff}{\"format\":\"quoridor-games\",\"version\":2}".encode_utf16();
    fs::write(folder.path().join("later"), Vec::from_iter(later.flat_map(u16::to_le_bytes)))
        .unwrap();
    folder
}

#[test]
fn a_refused_command_leaves_every_file_as_it_was() {
    let folder = folder();
    let contents = || {
        let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let mut files = Vec::from_iter(paths.map(|path| (fs::read(&path).unwrap(), path)));
        files.sort();
        files
    };
    let before = contents();
    for (arguments, reason) in [
        ("match greedy engine:protocol=uci,cmd=nobody --out games --overwrite", "cannot start"),
        ("match greedy perfect --out games --overwrite", "memory"),
        (&format!("{MATCH} --openings book --out ./book --overwrite"), "named twice"),
        (&format!("{MATCH} --out -"), "needs a file"),
        ("report nothing --csv book", "cannot open nothing"),
        ("report games --csv ./same --html same", "named twice"),
        ("report games --csv - --json", "share stdout"),
        ("report games --html later", "holds games"),
        ("show --svg games", "holds games"),
        ("show --svg book/picture.svg", "cannot write"),
        ("show --svg pictures/", "is a directory"),
        ("profile --csv games", "holds games"),
        ("profile --positions book --csv book", "named twice"),
        ("profile --agent perfect", "memory"),
        ("play perfect human", "memory"),
        ("train --out book", "ot a directory"),
        ("solve --board 3 --checkpoint book", "ot a directory"),
    ] {
        let output = quoridor(arguments).current_dir(&folder).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && message.contains(reason),
            "{arguments}: {message}"
        );
        assert!(contents() == before, "{arguments}");
    }
}

#[test]
fn overwriting_replaces_a_longer_record_whole() {
    let folder = folder();
    let again = "selfplay greedy --games 1 --out games --overwrite";
    quoridor(again).current_dir(&folder).assert().success();
    let text = fs::read_to_string(folder.path().join("games")).unwrap();
    assert!(text.lines().count() == 2 && text.contains("selfplay"), "{text}");
}

#[cfg(unix)]
#[test]
fn a_record_is_reported_from_a_pipe_but_not_resumed_from_one() {
    let games = fs::read(folder().path().join("games")).unwrap();
    let rows = quoridor("report - --csv -").stdin(&games[..]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(rows).unwrap().lines().count(), 5);
    quoridor(&format!("{MATCH} --resume /dev/stdin")).stdin(games).assert().code(2);
}

#[cfg(unix)]
#[test]
fn a_link_or_a_device_is_written_through() {
    let folder = folder();
    for (name, arguments) in [("rows", "report games --csv"), ("more", &format!("{MATCH} --out"))] {
        let link = folder.path().join(format!("to-{name}"));
        std::os::unix::fs::symlink(name, &link).unwrap();
        quoridor(arguments).arg(link).current_dir(&folder).assert().success();
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap().lines().count(), 5);
    }
    quoridor("report games --csv /dev/null --html /dev/null")
        .current_dir(&folder)
        .assert()
        .success();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_no_fault_of_the_input() {
    let folder = folder();
    for arguments in ["report games --html", "report games --csv", "show --svg"] {
        quoridor(&format!("{arguments} /dev/full")).current_dir(&folder).assert().code(1);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = folder();
    let outputs = ["report games --csv book", "report games --html book", "show --svg book"];
    for arguments in outputs.into_iter().chain(["solve --board 4 --walls 2 --checkpoint ."]) {
        // With its signal ignored, a limit on the size of files fails a write as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
        let shell = snapbox::cmd::Command::new("sh").current_dir(&folder);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_quoridor")]).assert().code(1);
        assert_eq!(fs::read_to_string(folder.path().join("book")).unwrap(), "e2 e8\n");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "{arguments}");
    }
}
