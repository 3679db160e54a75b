//! Keeps a run's games: in the file that was asked for, or aside in case the run proves long.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use tempfile::SpooledTempFile;

use super::game_set::GameSet;
use super::record::{Header, Reader, Writer};
use super::tally::Tally;
use super::{Error, Format};

/// Games set aside stay in memory up to this size.
const SPOOL_BYTES: u64 = 256 << 10;

/// Games that come faster than this, in bytes a second and thread, are not kept unasked: playing
/// them again costs little more than storing them, and they would fill a disk within the hour.
const UNASKED_RATE: f64 = 2e6;

/// A power cut loses at most the games of this period.
const SYNC_PERIOD: Duration = Duration::from_secs(5);

/// Where a run's games go.
#[derive(Clone, Debug, Default)]
pub enum Output {
    /// Nowhere.
    #[default]
    None,
    /// To a file that does not exist yet.
    Create(PathBuf),
    /// To a file whose contents are lost, unless the run fails or is stopped before its first game.
    Overwrite(PathBuf),
    /// To the file of an earlier sitting, whose games count and are not played again.
    Resume(PathBuf),
    /// To a fresh file, but only if the run takes long or ends early.
    Autosave {
        /// Where the file is made. If that fails, it is made in the temporary directory.
        directory: PathBuf,
        /// How long a run may take without being saved.
        after: Duration,
    },
}

pub(super) struct Keeper {
    file: Option<Arc<Writer>>,
    spool: Option<Spool>,
    wants_games: bool,
    /// Whether the file was there before this sitting.
    is_older: bool,
    /// The header that is yet to replace the file's contents.
    replacement: Option<Header>,
    synced: Instant,
}

/// The games of a run that has no file yet.
struct Spool {
    header: Header,
    lines: SpooledTempFile,
    bytes: u64,
    bytes_per_second: f64,
    started: Instant,
    directory: PathBuf,
    after: Duration,
}

impl Keeper {
    /// Also returns the games of earlier sittings, having added them to `tally`.
    pub fn open(
        output: &Output,
        header: &Header,
        threads: usize,
        tally: &mut Tally,
    ) -> Result<(Self, GameSet), Error> {
        let (mut played, mut spool, mut replacement) = (GameSet::default(), None, None);
        let file = match output {
            Output::None => None,
            Output::Overwrite(path) if path.is_file() => {
                replacement = Some(header.clone());
                Some(Writer::reopen(path)?)
            }
            Output::Create(path) | Output::Overwrite(path) => Some(Writer::create(path, header)?),
            Output::Resume(path) => {
                let writer = Writer::reopen(path)?;
                let mut reader = Reader::open(path)?;
                reader.require_run(&header.settings)?;
                reader.read_all(&mut played, |_, batch| {
                    tally.add(batch);
                    Ok(())
                })?;
                writer.resume(&reader, header)?;
                Some(writer)
            }
            Output::Autosave { directory, after } => {
                spool = Some(Spool {
                    header: header.clone(),
                    lines: SpooledTempFile::new(SPOOL_BYTES as usize),
                    bytes: 0,
                    bytes_per_second: UNASKED_RATE * threads as f64,
                    started: Instant::now(),
                    directory: directory.clone(),
                    after: *after,
                });
                None
            }
        };
        let keeper = Self {
            wants_games: file.is_some() || spool.is_some(),
            file: file.map(Arc::new),
            spool,
            is_older: replacement.is_some() || matches!(output, Output::Resume(_)),
            replacement,
            synced: Instant::now(),
        };
        Ok((keeper, played))
    }

    pub fn wants_games(&self) -> bool {
        self.wants_games
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|file| file.path().to_owned())
    }

    pub fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.replace_contents()?;
        match (&self.file, &mut self.spool) {
            _ if !self.wants_games => {}
            (Some(file), _) => file.append(lines)?,
            (None, Some(spool)) => self.wants_games = spool.append(lines),
            (None, None) => {}
        }
        Ok(())
    }

    fn replace_contents(&mut self) -> Result<(), Error> {
        let due = self.file.as_ref().zip(self.replacement.take());
        due.map_or(Ok(()), |(file, header)| file.begin(&header))
    }

    /// Saves a run that has lasted long enough. Returns the file when it is due to be synced.
    pub fn tick(&mut self) -> Option<Arc<Writer>> {
        if self.spool.as_ref().is_some_and(|spool| spool.started.elapsed() > spool.after) {
            self.save_spool();
        }
        if self.synced.elapsed() < SYNC_PERIOD {
            return None;
        }
        self.synced = Instant::now();
        self.file.clone()
    }

    fn save_spool(&mut self) {
        let Some(mut spool) = self.spool.take() else { return };
        let directory = spool.directory.clone();
        match spool.save_in(directory).or_else(|_| spool.save_in(std::env::temp_dir())) {
            Ok(file) => self.file = Some(Arc::new(file)),
            Err(error) => return tracing::warn!("the games are not being saved: {error}"),
        }
        if !self.wants_games {
            tracing::warn!(
                "games this quick are not kept unasked: the saved run holds only the first, \
                 and --resume plays the others again; --out keeps them all"
            );
        }
    }

    /// Returns the file that holds the games. Those set aside get one if the run was `cut_short`.
    pub fn close(mut self, cut_short: bool) -> Option<PathBuf> {
        if cut_short && self.replacement.is_some() {
            return None;
        }
        if cut_short && self.spool.as_ref().is_some_and(|spool| spool.bytes > 0) {
            self.save_spool();
        }
        let replaced = self.replace_contents();
        if let Err(error) = replaced.and(self.file.as_ref().map_or(Ok(()), |file| file.sync())) {
            tracing::warn!("{error}");
        }
        self.path()
    }

    /// Removes a new file that got no game, so that it does not stand in the next attempt's way.
    pub fn discard(self) {
        if let Some(file) = self.file.filter(|_| !self.is_older) {
            file.remove();
        }
    }
}

impl Spool {
    /// Returns whether more games are welcome.
    fn append(&mut self, lines: &[u8]) -> bool {
        if let Err(error) = self.lines.write_all(lines) {
            tracing::warn!("cannot set games aside: {error}");
            return false;
        }
        self.bytes += lines.len() as u64;
        let allowance = self.bytes_per_second * self.started.elapsed().as_secs_f64();
        self.bytes < SPOOL_BYTES / 2 + allowance as u64
    }

    fn save_in(&mut self, directory: PathBuf) -> Result<Writer, Error> {
        let command = match self.header.settings.kind {
            Format::SelfPlay => "selfplay",
            Format::Match => "match",
            Format::RoundRobin | Format::Gauntlet => "tournament",
        };
        let time =
            humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
        let mut attempts = (1..).map(|attempt| {
            let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let path = directory.join(format!("quoridor-{command}-{time}{suffix}.jsonl"));
            Writer::create(&path, &self.header)
        });
        let file = attempts.find(|file| !matches!(file, Err(Error::Exists(_))));
        let file = file.expect("the attempts never run out")?;
        let lines = &mut self.lines;
        file.append_with(|mut file| {
            lines.rewind()?;
            io::copy(&mut lines.take(self.bytes), &mut file).map(drop)
        })?;
        Ok(file)
    }
}
