//! Record files: resuming, shards, reports, and files that are damaged.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use quoridor::arena::record::Reader;
use quoridor::arena::stats::Sprt;
use quoridor::arena::{Contest, Error, Format, Openings, Output, Report, Session, Shard, Stop};
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::notation::{GameReader, Notation};
use tempfile::TempDir;

use crate::{contest, games_in, recorded, results, run_into};

fn plan(games: u64) -> Contest {
    contest(Format::Match, &["greedy", "hill-climb"], games)
}

fn write(contest: &Contest, directory: &TempDir, name: &str) -> PathBuf {
    let path = directory.path().join(name);
    run_into(contest, Output::Create(path.clone())).unwrap();
    path
}

fn refusal(contest: &Contest, output: Output) -> String {
    run_into(contest, output).unwrap_err().to_string()
}

#[test]
fn a_run_cut_off_anywhere_resumes_to_the_same_games() {
    let directory = TempDir::new().unwrap();
    let path = write(&plan(6), &directory, "games");
    let (whole, (summary, games)) = (fs::read(&path).unwrap(), recorded(&plan(10)));
    let line_ends = Vec::from_iter((0..whole.len()).filter(|&at| whole[at] == b'\n'));
    for cut in line_ends.iter().flat_map(|&end| [end, end + 1, end + 2, end + 99]) {
        fs::write(&path, &whole[..cut.min(whole.len())]).unwrap();
        let resumed = run_into(&plan(10), Output::Resume(path.clone())).unwrap();
        assert_eq!((results(&resumed), &games_in(&path)), (results(&summary), &games));
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 11);
        assert_eq!(Reader::open(&path).unwrap().header().games, Some(10));
    }
}

#[test]
fn a_record_from_before_varied_play_is_resumed() {
    let directory = TempDir::new().unwrap();
    let path = write(&plan(2), &directory, "games");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(",\"vary\":0"));
    fs::write(&path, text.replace(",\"vary\":0", "")).unwrap();
    assert!(
        refusal(&Contest { vary: 4, ..plan(4) }, Output::Resume(path.clone())).contains("vary")
    );
    assert_eq!(run_into(&plan(4), Output::Resume(path)).unwrap().games, 4);
}

/// The record files in this folder were written by release 0.1.0.
const RELEASED: &str = "tests/data/version_1";

#[test]
fn a_record_of_the_first_release_opens_whole() {
    let path = Path::new(RELEASED).join("mcts.jsonl");
    let written_again = |record| serde_json::to_string(&Result::unwrap(record)).unwrap();
    let games = Vec::from_iter(Reader::open(&path).unwrap().map(written_again));
    assert_eq!(games, Vec::from_iter(fs::read_to_string(&path).unwrap().lines().skip(1)));

    // These are the figures that the release printed.
    let summary = Report::read(&[path]).unwrap().summary;
    assert_eq!((summary.games, summary.plies, summary.sims), (4, 78, 329));
    assert_eq!(
        (summary.stop, summary.pairings[0].pentanomial.0),
        (Stop::Complete, [1, 0, 0, 0, 1])
    );
}

#[test]
fn a_run_of_the_first_release_resumes_to_the_same_games() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("games");
    fs::copy(Path::new(RELEASED).join("alphabeta.jsonl"), &path).unwrap();
    let plan = Contest {
        rules: Rules::new(5, 5, 2).unwrap(),
        seed: 1,
        ..contest(Format::Match, &["alphabeta:depth=2", "greedy"], 6)
    };
    run_into(&plan, Output::Resume(path.clone())).unwrap();
    assert_eq!(games_in(&path), recorded(&plan).1);
}

#[test]
fn a_file_is_kept_from_other_runs() {
    let directory = TempDir::new().unwrap();
    let path = write(&plan(4), &directory, "games");
    let before = fs::read(&path).unwrap();
    assert!(refusal(&plan(4), Output::Create(path.clone())).contains("exists"));
    for (other, complaint) in [
        (Contest { seed: 6, ..plan(4) }, "it has seed 5, not 6"),
        (Contest { max_plies: 50, ..plan(4) }, "max_plies 400, not 50"),
        (Contest { openings: Openings::balanced(), ..plan(4) }, "openings"),
        (Contest { shard: Shard::new(1, 2).unwrap(), ..plan(4) }, "shard 1/1, not 1/2"),
        (contest(Format::Match, &["greedy", "random"], 4), "agent hill-climb, not random"),
        (plan(2), "not lowered"),
    ] {
        let refusal = refusal(&other, Output::Resume(path.clone()));
        assert!(refusal.contains(complaint), "{refusal}");
    }
    let writer = fs::File::options().write(true).open(&path).unwrap();
    writer.lock().unwrap();
    for output in [Output::Create, Output::Overwrite, Output::Resume] {
        assert!(matches!(run_into(&plan(4), output(path.clone())), Err(Error::Locked(_))));
    }
    drop(writer);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_run_that_is_stopped_before_its_first_game_overwrites_nothing() {
    let directory = TempDir::new().unwrap();
    let path = write(&plan(4), &directory, "games");
    let (before, stop) = (fs::read(&path).unwrap(), true.into());
    let session = Session {
        output: Output::Overwrite(path.clone()),
        stop: Some(&stop),
        ..Session::default()
    };
    let finished = contest(Format::SelfPlay, &["alphabeta:time=1h"], 1).run_in(session).unwrap();
    assert_eq!((finished.summary.stop, finished.file), (Stop::Interrupted, None));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn shards_merge_into_the_whole_run() {
    let directory = TempDir::new().unwrap();
    let tournament = contest(Format::RoundRobin, &["greedy", "hill-climb", "random"], 8);
    let part = |shard: Shard| {
        let name = shard.to_string().replace('/', "-of-");
        write(&Contest { shard, ..tournament.clone() }, &directory, &name)
    };
    let parts = Vec::from_iter(Shard::new(1, 3).unwrap().siblings().map(part));

    let merged = Report::read(&[&parts[2], &parts[0], &parts[1], &parts[0]]).unwrap();
    assert_eq!(results(&merged.summary), results(&tournament.run().unwrap()));
    assert_eq!((merged.repeated_games, merged.missing_games), (12, 0));

    let joined = directory.path().join("joined");
    fs::write(&joined, [0, 2].map(|index| fs::read(&parts[index]).unwrap()).concat()).unwrap();
    let partial = Report::read(&[joined]).unwrap();
    assert_eq!((partial.summary.stop, partial.missing.first()), (Stop::Incomplete, Some(&(6..12))));
    assert_eq!(partial.missing_shards, [Shard::new(2, 3).unwrap()]);

    let stranger = write(&plan(2), &directory, "stranger");
    assert!(matches!(Report::read(&[&parts[0], &stranger]), Err(Error::OtherRun { .. })));
}

#[test]
fn a_shard_that_was_cut_off_anywhere_can_be_joined_to_the_next() {
    let directory = TempDir::new().unwrap();
    let [first, second] = [1, 2].map(|part| {
        let shard = Contest { shard: Shard::new(part, 2).unwrap(), max_plies: 8, ..plan(8) };
        fs::read_to_string(write(&shard, &directory, &part.to_string())).unwrap()
    });
    let (joined, start) = (directory.path().join("joined"), Game::new(Rules::STANDARD));
    let last_line = first.trim_end().rfind('\n').unwrap() + 1;
    for cut in last_line..first.len() {
        fs::write(&joined, [&first[..cut], &second].concat()).unwrap();
        let games = if cut + 1 == first.len() { 8 } else { 7 };
        let report = Report::read(&[&joined]).unwrap();
        assert_eq!(report.summary.games, games);
        assert_eq!(report.torn_files.len(), usize::from(games == 7 && cut > last_line));
        let entries = GameReader::open(&joined, &start, Notation::Modern).unwrap();
        assert_eq!(entries.map(Result::unwrap).count() as u64, games);
    }
}

#[test]
fn a_report_runs_the_test_over_all_shards() {
    let directory = TempDir::new().unwrap();
    let sprt = Some(Sprt::new(0.0, 50.0));
    let plan = Contest { sprt, ..contest(Format::Match, &["greedy", "random"], 200) };
    let part = |n| {
        write(
            &Contest { shard: Shard::new(n, 2).unwrap(), ..plan.clone() },
            &directory,
            &n.to_string(),
        )
    };
    let parts = [2, 1].map(part);
    let (report, live) = (Report::read(&parts).unwrap(), plan.run().unwrap());
    assert_eq!((live.stop, results(&report.summary)), (Stop::Decided, results(&live)));
    assert_eq!(report.surplus_games, 200 - live.games);
    assert_eq!(Report::read(&parts[1..]).unwrap().summary.sprt.unwrap().pairs.pairs(), 1);
}

#[test]
fn records_hold_the_thought_behind_each_move() {
    let plan = Contest { visits: true, ..contest(Format::SelfPlay, &["mcts:sims=50"], 1) };
    let game = recorded(&plan).1.remove(0);
    let first = game.opening;
    assert!(
        game.values[first - 1].is_none() && game.values[first].is_some() && game.sims[first] > 0
    );
    assert!(game.visits[first].iter().any(|&(mv, visits)| mv == game.moves[first] && visits > 0));
}

#[test]
fn a_bookmark_finds_its_game_again() {
    let directory = TempDir::new().unwrap();
    let mut reader = Reader::open(write(&plan(4), &directory, "games")).unwrap();
    reader.next();
    let (place, second) = (reader.bookmark(), reader.next().unwrap().unwrap());
    assert_eq!(reader.by_ref().count(), 2);
    reader.seek(place).unwrap();
    assert_eq!(reader.next().unwrap().unwrap(), second);
}

fn read_edited(path: &Path, edit: impl Fn(String) -> String) -> Result<Report, Error> {
    let copy = path.with_extension("edited");
    fs::write(&copy, edit(fs::read_to_string(path).unwrap())).unwrap();
    Report::read(&[copy])
}

#[test]
fn an_edited_file_is_read_or_refused_by_line() {
    let directory = TempDir::new().unwrap();
    let path = write(&Contest { threads: Some(1), ..plan(4) }, &directory, "games");
    let saved_on_windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    assert_eq!(read_edited(&path, saved_on_windows).unwrap().summary.games, 4);
    let utf16 = format!("\u{feff}{}", fs::read_to_string(&path).unwrap());
    let copy = directory.path().join("utf16");
    fs::write(&copy, Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(Report::read(&[&copy]).unwrap().summary.games, 4);
    assert!(refusal(&plan(4), Output::Resume(copy)).contains("UTF-8"));
    for (from, to, complaint) in [
        ("\"version\":1", "\"version\":2", "line 1: the format has version 2"),
        ("\"moves\":[\"", "\"moves\":[\"z", "line 2: `z"),
        ("\"seats\":[1,0]", "\"seats\":[0,7]", "line 3: the seats"),
        ("\"reason\":\"goal\"", "\"reason\":\"crash\"", "line 2: the result does not fit"),
        ("\"opening\":6", "\"start\":\"/ / a1 a9 / 1 1 / 1\",\"opening\":6", "line 2: move 1, "),
    ] {
        let error = read_edited(&path, |text| text.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn names_stay_text_in_pages_and_spreadsheets() {
    let directory = TempDir::new().unwrap();
    let mut plan = Contest { sprt: Some(Sprt::new(0.0, 5.0)), ..plan(20) };
    plan.entrants[0].name = "=1+1,</td><script>alert(1)</script>".into();
    let (path, mut csv) = (write(&plan, &directory, "games"), Vec::new());
    let page = Report::read_with_csv(&[&path], Some((&path, &mut csv))).unwrap().html();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert_eq!(page.matches("<svg").count(), 3);
    let csv = String::from_utf8(csv).unwrap();
    assert_eq!((csv.lines().count(), csv.matches(",\"'=1+1,").count()), (21, 20));
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let directory = TempDir::new().unwrap();
    let sprt = Some(Sprt::new(0.0, 5.0));
    let path =
        write(&Contest { sprt, max_plies: 12, threads: Some(1), ..plan(4) }, &directory, "games");
    let scraps = [
        "0",
        "1",
        "7",
        "-1",
        "1e999",
        "18446744073709551615",
        "null",
        "[]",
        "\"\"",
        "a1h",
        "\n",
        "",
    ];
    let damage = (any::<prop::sample::Index>(), prop::sample::select(scraps.to_vec()));
    proptest!(crate::common::seeded(1000), |(damages in prop::collection::vec(damage, 1..3))| {
        let damaged = |text: String| {
            let mut words = Vec::from_iter(text.split_inclusive([':', ',', '[', ']', '}']).map(String::from));
            for (index, scrap) in &damages {
                let word = index.get_mut(&mut words);
                word.replace_range(..word.len() - usize::from(!word.is_empty()), scrap);
            }
            words.concat()
        };
        match read_edited(&path, damaged) {
            Ok(report) => prop_assert!(report.summary.games <= 4 && !report.html().contains("NaN")),
            Err(error) => prop_assert!(error.to_string().contains(", line ")),
        }
    });
}
