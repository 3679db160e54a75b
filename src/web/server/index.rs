//! Where each game of a record file is, kept in step with a file that grows or is replaced.

use crate::arena::record::{Bookmark, GameRecord, Reader};
use crate::arena::{Error, Settings};

#[derive(Default)]
pub(super) struct Index {
    /// By number, each game once.
    games: Vec<Indexed>,
    /// `None` while there are no games.
    last: Option<LastRead>,
}

pub(super) struct Indexed {
    pub number: u64,
    place: Bookmark,
    /// The agent in each seat.
    pub seats: [Option<u8>; 4],
    /// The agent that won.
    pub winner: Option<u8>,
}

/// The last game that was read. If it is still in its place, the file has at most grown.
struct LastRead {
    settings: Settings,
    place: Bookmark,
    record: GameRecord,
}

impl Index {
    pub fn games(&self) -> &[Indexed] {
        &self.games
    }

    /// Takes in the games that a running match has added, or all those of another run.
    /// `reader` has just been opened.
    pub fn refresh(&mut self, reader: &mut Reader) -> Result<(), Error> {
        let start = reader.bookmark();
        let has_only_grown = self.last.as_ref().is_some_and(|last| {
            last.settings == reader.header().settings
                && record_at(reader, last.place).as_ref() == Some(&last.record)
        });
        if !has_only_grown {
            *self = Self::default();
            reader.seek(start)?;
        }
        let known = self.games.len();
        let read = self.read_on(reader);
        if self.games.len() > known {
            self.games.sort_unstable_by_key(|game| (game.number, game.place));
            self.games.dedup_by_key(|game| game.number);
        }
        read
    }

    fn read_on(&mut self, reader: &mut Reader) -> Result<(), Error> {
        loop {
            let place = reader.bookmark();
            let Some(record) = reader.next().transpose()? else { return Ok(()) };
            self.games.push(Indexed {
                number: record.number,
                place,
                seats: std::array::from_fn(|seat| record.seats.get(seat).copied()),
                winner: record.result.winner().map(|player| record.seats[player.index()]),
            });
            let settings = self.last.take().map(|last| last.settings);
            let settings = settings.unwrap_or_else(|| reader.header().settings.clone());
            self.last = Some(LastRead { settings, place, record });
        }
    }

    /// The game with this number. If it has left its place, the next refresh starts afresh.
    pub fn record(&mut self, reader: &mut Reader, number: u64) -> Option<GameRecord> {
        let found = self.games.binary_search_by_key(&number, |game| game.number).ok()?;
        let record = record_at(reader, self.games[found].place);
        let record = record.filter(|record| record.number == number);
        if record.is_none() {
            self.last = None;
        }
        record
    }
}

fn record_at(reader: &mut Reader, place: Bookmark) -> Option<GameRecord> {
    reader.seek(place).ok()?;
    reader.next()?.ok()
}
