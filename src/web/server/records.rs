//! The games of record files, to list and to replay. Each request reads the file as it is now.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use super::index::{Index, Indexed};
use crate::arena::record::{GameRecord, Reader};
use crate::arena::{Error, Settings};
use crate::web::api::{Failure, GameText, parse};

const PAGE: usize = 50;
const OPENING_SHOWN: usize = 6;

/// A record file. Only an index of its games is kept in memory.
pub struct Records {
    path: PathBuf,
    index: Mutex<Index>,
}

impl Records {
    /// Reads and checks every game of the file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut index = Index::default();
        index.refresh(&mut Reader::open(path)?)?;
        Ok(Self { path: path.to_owned(), index: Mutex::new(index) })
    }

    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

pub(super) fn unreadable(reason: impl std::fmt::Display) -> Failure {
    Failure::Conflict(reason.to_string())
}

/// Opens the one of `files` with this name, and brings its index up to date.
fn open<'a>(files: &'a [Records], name: &str) -> Result<(MutexGuard<'a, Index>, Reader), Failure> {
    let records = files.iter().find(|records| records.name() == name);
    let records = records.ok_or_else(|| Failure::NotFound("the server has no such file".into()))?;
    let mut index = records.index.lock().unwrap_or_else(PoisonError::into_inner);
    let mut reader = Reader::open(&records.path).map_err(unreadable)?;
    index.refresh(&mut reader).map_err(unreadable)?;
    Ok((index, reader))
}

#[derive(Deserialize)]
struct ListRequest {
    file: String,
    /// From 0. One past the end gives the last.
    #[serde(default)]
    page: usize,
    /// Only the games that this agent won.
    winner: Option<u8>,
    /// Only the games that nobody won.
    #[serde(default)]
    shared: bool,
}

/// The standings, and one page of the games.
pub(super) fn list(files: &[Records], body: &str) -> Result<Value, Failure> {
    let ListRequest { file, page, winner, shared } = parse(body)?;
    let (mut index, mut reader) = open(files, &file)?;
    let any = winner.is_none() && !shared;
    let matching = index.games().iter().filter(|game| any || game.winner == winner);
    let count = matching.clone().count();
    let page = page.min(count.saturating_sub(1) / PAGE);
    let numbers = Vec::from_iter(matching.skip(page * PAGE).take(PAGE).map(|game| game.number));
    let records: Option<Vec<_>> = numbers.iter().map(|&n| index.record(&mut reader, n)).collect();
    let records = records.ok_or_else(|| unreadable("the file is being rewritten"))?;
    let settings = &reader.header().settings;
    Ok(json!({
        "about": format!("{}, seed {}", settings.rules, settings.seed),
        "games": index.games().len(),
        "agents": standings(index.games(), settings),
        "matching": count,
        "page": page,
        "skipped": page * PAGE,
        "rows": Vec::from_iter(records.iter().map(|record| row(record, settings))),
    }))
}

fn row(record: &GameRecord, settings: &Settings) -> Value {
    json!({
        "number": record.number,
        "names": names(record, settings),
        "winner": record.result.winner(),
        "ending": record.ending(),
        "plies": record.moves.len(),
        "opening": record.moves[..record.moves.len().min(OPENING_SHOWN)],
    })
}

fn names<'a>(record: &GameRecord, settings: &'a Settings) -> Vec<&'a str> {
    record.seats.iter().map(|&seat| &*settings.agents[usize::from(seat)].name).collect()
}

fn standings(games: &[Indexed], settings: &Settings) -> Vec<Value> {
    let agents = &settings.agents;
    let mut counts = vec![(0_u64, 0_u64); agents.len()];
    for Indexed { seats, winner, .. } in games {
        // An agent may have several seats in one game.
        for (seat, agent) in seats.iter().enumerate().filter_map(|(i, a)| Some((i, (*a)?))) {
            if !seats[..seat].contains(&Some(agent)) {
                let (games, wins) = &mut counts[usize::from(agent)];
                *games += 1;
                *wins += u64::from(*winner == Some(agent));
            }
        }
    }
    let standings = agents.iter().zip(counts);
    standings
        .map(|(agent, (games, wins))| json!({ "name": agent.name, "games": games, "wins": wins }))
        .collect()
}

#[derive(Deserialize)]
struct GameRequest {
    file: String,
    number: u64,
}

/// One game, with what its players thought.
pub(super) fn game(files: &[Records], body: &str) -> Result<Value, Failure> {
    let GameRequest { file, number } = parse(body)?;
    let (mut index, mut reader) = open(files, &file)?;
    let missing = || Failure::NotFound(format!("the file has no game {number}"));
    let record = index.record(&mut reader, number).ok_or_else(missing)?;
    let settings = &reader.header().settings;
    Ok(json!({
        "game": GameText::of(&record.replay(settings.rules).map_err(unreadable)?),
        "names": names(&record, settings),
        "winner": record.result.winner(),
        "reason": record.reason.to_string(),
        "ending": record.ending(),
        "forfeit": record.forfeit,
        "opening": record.opening,
        "values": record.values,
        "sims": record.sims,
        "time_us": record.time_us,
    }))
}
