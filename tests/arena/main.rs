//! The arena: statistics, refereeing, records and the commands on top of them.

#[cfg(feature = "cli")]
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod contests;
mod faults;
mod headlines;
mod records;
mod statistics;
mod tuning;

use std::path::Path;

use quoridor::arena::record::{GameRecord, Reader};
use quoridor::arena::{Contest, Entrant, Error, Format, Output, Session, Summary};
use quoridor::spec::AgentSpec;

fn entrant(spec: &str) -> Entrant {
    spec.parse::<AgentSpec>().unwrap().into()
}

fn contest(format: Format, specs: &[&str], games: u64) -> Contest {
    let entrants = specs.iter().copied().map(entrant).collect();
    Contest { games: Some(games), seed: 5, threads: Some(2), ..Contest::new(format, entrants) }
}

fn run_into(contest: &Contest, output: Output) -> Result<Summary, Error> {
    contest.run_in(Session { output, ..Session::default() })?.into_summary()
}

/// A file's games in schedule order, without their times.
fn games_in(path: &Path) -> Vec<GameRecord> {
    let untimed = |record| GameRecord { time_us: Vec::new(), ..record };
    let mut games = Vec::from_iter(Reader::open(path).unwrap().map(Result::unwrap).map(untimed));
    games.sort_by_key(|record| record.number);
    games
}

fn recorded(contest: &Contest) -> (Summary, Vec<GameRecord>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let summary = run_into(contest, Output::Overwrite(file.path().into())).unwrap();
    (summary, games_in(file.path()))
}

/// What a summary says about the games themselves.
fn results(summary: &Summary) -> String {
    let Summary { games, wins, draws, plies, seats, endings, pairings, sprt, stop, .. } = summary;
    format!("{:?}", (games, wins, draws, plies, seats, endings, pairings, sprt, stop))
}
