//! Reads a record file, game by game or all at once, and trusts nothing in it.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use super::lines::{Line, Lines};
use super::{Bookmark, GameRecord, Header};
use crate::arena::outcome::Batch;
use crate::arena::schedule::Schedule;
use crate::arena::{Error, Settings, Shard};
use crate::board::Board;
use crate::notation::lines::describe_json_error;

/// Lines are parsed in parallel, about this many bytes at a time.
const CHUNK_BYTES: usize = 1 << 20;

type BatchHandler<'a> = dyn FnMut(&[GameRecord], &Batch) -> Result<(), Error> + 'a;

/// The games of a record file, in the order in which they were written, each checked by replay.
///
/// A last line that was only partly written is skipped, even if another header follows it.
/// So are further headers of the same run, so the files of a run can be concatenated.
pub struct Reader {
    lines: Lines,
    header: Header,
    schedule: Schedule,
    shards: Vec<Shard>,
    /// Where the last whole game or header ends.
    valid_bytes: u64,
    header_bytes: u64,
    is_torn: bool,
}

#[expect(clippy::large_enum_variant, reason = "nearly every entry is a game")]
enum Entry {
    Game(GameRecord, Board),
    Header(Header),
    Torn,
}

impl Reader {
    /// Opens a file and reads its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(Lines::raw(path.as_ref())?)
    }

    /// The same for one pass over a file in any encoding, or over standard input for `-`.
    pub(in crate::arena) fn open_decoded(path: &Path) -> Result<Self, Error> {
        Self::new(Lines::decoded(path)?)
    }

    fn new(mut lines: Lines) -> Result<Self, Error> {
        let header = match lines.next()? {
            None => Err("the file is empty".to_owned()),
            Some(line) => Header::parse(&line.text).unwrap_or_else(|| {
                Err("this is not the header of a record file, as --out writes it in UTF-8"
                    .to_owned())
            }),
        };
        let header = header.map_err(|reason| lines.error_at(lines.read, reason))?;
        Ok(Self {
            schedule: header.settings.schedule(),
            shards: vec![header.shard],
            header,
            valid_bytes: lines.read.bytes,
            header_bytes: lines.read.bytes,
            is_torn: false,
            lines,
        })
    }

    /// The file's header, with the most games that any header read so far has announced.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The place of the next game.
    pub fn bookmark(&self) -> Bookmark {
        self.lines.read
    }

    /// Continues from a place in the same file.
    pub fn seek(&mut self, place: Bookmark) -> Result<(), Error> {
        self.lines.seek(place)
    }

    /// Whether the last line was found cut off.
    pub fn is_torn(&self) -> bool {
        self.is_torn
    }

    pub(in crate::arena) fn shards(&self) -> &[Shard] {
        &self.shards
    }

    /// Where the first header ends, and where the last valid line does.
    pub(super) fn extents(&self) -> (u64, u64) {
        (self.header_bytes, self.valid_bytes)
    }

    /// Checks that the file's games were played under `settings`.
    pub(in crate::arena) fn require_run(&self, settings: &Settings) -> Result<(), Error> {
        match settings.difference(&self.header.settings) {
            Some(difference) => Err(Error::OtherRun { path: self.lines.path.clone(), difference }),
            None => Ok(()),
        }
    }

    /// Hands the games that are not in `seen` to `take`, many at a time, and adds them to `seen`.
    /// Returns how many were there already.
    pub(in crate::arena) fn read_all(
        &mut self,
        seen: &mut BTreeSet<u64>,
        take: &mut BatchHandler,
    ) -> Result<u64, Error> {
        let mut repeated = 0;
        loop {
            let (mut lines, mut bytes) = (Vec::new(), 0);
            while bytes < CHUNK_BYTES
                && let Some(line) = self.lines.next()?
            {
                bytes += line.text.len();
                lines.push(line);
            }
            if lines.is_empty() {
                return Ok(repeated);
            }
            let entries: Vec<_> = lines.par_iter().map(|line| self.parse(line)).collect();
            let (mut records, mut batch) = (Vec::new(), Batch::new(&self.header.settings));
            for (line, entry) in lines.iter().zip(entries) {
                match self.accept(line, entry)? {
                    Some((record, opened)) if seen.insert(record.number) => {
                        batch.add(&self.header.settings, &record, &opened);
                        records.push(record);
                    }
                    Some(_) => repeated += 1,
                    None => {}
                }
            }
            take(&records, &batch)?;
        }
    }

    fn parse(&self, line: &Line) -> Result<Entry, String> {
        match serde_json::from_slice::<GameRecord>(&line.text) {
            Ok(record) => {
                let opened = record.verify(self.header.settings.rules, &self.schedule)?;
                Ok(Entry::Game(record, opened))
            }
            Err(error) => match Header::parse(&line.text) {
                Some(header) => header.map(Entry::Header),
                None if !line.text.ends_with(b"\n") => Ok(Entry::Torn),
                None => Err(describe_json_error(&error)),
            },
        }
    }

    fn accept(
        &mut self,
        line: &Line,
        entry: Result<Entry, String>,
    ) -> Result<Option<(GameRecord, Board)>, Error> {
        let game = match entry.map_err(|reason| self.lines.error_at(line.end, reason))? {
            Entry::Game(record, opened) => Some((record, opened)),
            Entry::Header(header) => {
                if let Some(difference) = self.header.settings.difference(&header.settings) {
                    return Err(self
                        .lines
                        .error_at(line.end, format!("a different run begins here: {difference}")));
                }
                self.header.games = self.header.games.zip(header.games).map(|(a, b)| a.max(b));
                self.shards.push(header.shard);
                None
            }
            Entry::Torn => {
                self.is_torn = true;
                return Ok(None);
            }
        };
        self.valid_bytes = line.end.bytes;
        Ok(game)
    }

    fn next_game(&mut self) -> Result<Option<GameRecord>, Error> {
        while let Some(line) = self.lines.next()? {
            if let Some((record, _)) = self.accept(&line, self.parse(&line))? {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }
}

impl Iterator for Reader {
    type Item = Result<GameRecord, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}
