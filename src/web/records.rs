//! The games of record files, to list and to replay.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use axum::extract::{self, Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure::Failure;
use super::games::GameText;
use super::{Shared, Site};
use crate::arena::Error;
use crate::arena::record::{Bookmark, GameRecord, Reader};

const PAGE: usize = 50;
const OPENING_SHOWN: usize = 6;

/// An open record file. Only an index of its games is kept in memory.
pub struct Records {
    name: String,
    index: Mutex<Index>,
}

struct Index {
    reader: Reader,
    /// By number, each game once.
    games: Vec<Indexed>,
    /// Where the last whole game ends.
    end: Bookmark,
}

struct Indexed {
    number: u64,
    place: Bookmark,
    /// The agent in each seat.
    seats: [Option<u8>; 4],
    /// The agent that won.
    winner: Option<u8>,
}

impl Records {
    /// Reads and checks every game of the file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let reader = Reader::open(path)?;
        let mut index = Index { end: reader.bookmark(), reader, games: Vec::new() };
        index.catch_up()?;
        Ok(Self { name: path.display().to_string(), index: Mutex::new(index) })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

impl Index {
    /// Takes in the games that a running match has added.
    fn catch_up(&mut self) -> Result<(), Error> {
        let known = self.games.len();
        self.reader.seek(self.end)?;
        let read = self.read_on();
        if self.games.len() > known {
            self.games.sort_by_key(|game| game.number);
            self.games.dedup_by_key(|game| game.number);
        }
        read
    }

    fn read_on(&mut self) -> Result<(), Error> {
        while let Some(GameRecord { number, seats, result, .. }) = self.reader.next().transpose()? {
            self.games.push(Indexed {
                number,
                place: std::mem::replace(&mut self.end, self.reader.bookmark()),
                seats: std::array::from_fn(|seat| seats.get(seat).copied()),
                winner: result.winner().map(|player| seats[player.index()]),
            });
        }
        Ok(())
    }

    fn record(&mut self, number: u64) -> Result<GameRecord, Failure> {
        let found = self.games.binary_search_by_key(&number, |game| game.number);
        let found = found.map_err(|_| Failure::not_found("the file has no such game"))?;
        self.reader.seek(self.games[found].place).map_err(unreadable)?;
        let record = self.reader.next().transpose().map_err(unreadable)?;
        let record = record.filter(|record| record.number == number);
        record.ok_or_else(|| unreadable("the file has been rewritten: start the server again"))
    }

    fn row(&mut self, number: u64) -> Result<Value, Failure> {
        let record = self.record(number)?;
        let agents = &self.reader.header().settings.agents;
        Ok(json!({
            "number": number,
            "names": Vec::from_iter(record.seats.iter().map(|&seat| &agents[usize::from(seat)].name)),
            "winner": record.result.winner(),
            "ending": record.ending(),
            "plies": record.moves.len(),
            "opening": record.moves[..record.moves.len().min(OPENING_SHOWN)],
        }))
    }

    fn standings(&self) -> Vec<Value> {
        let agents = &self.reader.header().settings.agents;
        let mut counts = vec![(0_u64, 0_u64); agents.len()];
        for Indexed { seats, winner, .. } in &self.games {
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
}

fn unreadable(reason: impl std::fmt::Display) -> Failure {
    Failure::new(StatusCode::CONFLICT, reason)
}

/// Runs `work` on a file's index, away from the thread that serves the other requests.
async fn with_index(
    site: Arc<Site>,
    file: usize,
    work: impl FnOnce(&mut Index) -> Result<Value, Failure> + Send + 'static,
) -> Result<Json<Value>, Failure> {
    let task = tokio::task::spawn_blocking(move || {
        let records = site.records.get(file);
        let records = records.ok_or_else(|| Failure::not_found("the server has no such file"))?;
        work(&mut records.index.lock().unwrap_or_else(PoisonError::into_inner))
    });
    task.await.map_err(|error| Failure::new(StatusCode::INTERNAL_SERVER_ERROR, error))?.map(Json)
}

#[derive(Deserialize)]
pub(super) struct Filter {
    #[serde(default)]
    skip: usize,
    /// Only the games that this agent won.
    winner: Option<u8>,
    /// Only the games that nobody won.
    #[serde(default)]
    shared: bool,
}

/// The standings, and one page of the games.
pub(super) async fn list(
    State(site): Shared,
    extract::Path(file): extract::Path<usize>,
    Query(filter): Query<Filter>,
) -> Result<Json<Value>, Failure> {
    with_index(site, file, move |index| {
        index.catch_up().map_err(unreadable)?;
        let any = filter.winner.is_none() && !filter.shared;
        let matching = index.games.iter().filter(|game| any || game.winner == filter.winner);
        let count = matching.clone().count();
        let page: Vec<_> = matching.skip(filter.skip).take(PAGE).map(|game| game.number).collect();
        let rows =
            page.into_iter().map(|number| index.row(number)).collect::<Result<Vec<_>, _>>()?;
        let settings = &index.reader.header().settings;
        Ok(json!({
            "about": format!("{}, seed {}", settings.rules, settings.seed),
            "games": index.games.len(),
            "agents": index.standings(),
            "matching": count,
            "page": PAGE,
            "rows": rows,
        }))
    })
    .await
}

/// One game, with what its players thought.
pub(super) async fn game(
    State(site): Shared,
    extract::Path((file, number)): extract::Path<(usize, u64)>,
) -> Result<Json<Value>, Failure> {
    with_index(site, file, move |index| {
        let record = index.record(number)?;
        let game = record.replay(index.reader.header().settings.rules).map_err(unreadable)?;
        Ok(json!({
            "game": GameText::of(&game),
            "ending": record.ending(),
            "forfeit": record.forfeit,
            "opening": record.opening,
            "values": record.values,
            "sims": record.sims,
            "time_us": record.time_us,
        }))
    })
    .await
}
