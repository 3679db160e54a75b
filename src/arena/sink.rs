//! Where a run's games are written: to the file that was asked for, or to an automatic one.

use std::collections::BTreeSet;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use tempfile::SpooledTempFile;

use super::record::{Header, Reader, Writer};
use super::scoreboard::Scoreboard;
use super::{Error, Format};

/// Games that wait for an autosave stay in memory up to this size, and then go to a temporary file.
const BUFFER_BYTES: usize = 256 << 10;

/// Autosave stops collecting games above this many bytes a second for each thread. Such games take
/// little longer to play again than to store, and they would fill a disk within the hour.
const MAX_AUTOSAVE_RATE: f64 = 2e6;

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
    /// To the file of an earlier session, whose games count and are not played again.
    Resume(PathBuf),
    /// To a fresh file, but only if the run takes long or ends early.
    Autosave {
        /// Where the file is made. If that fails, it is made in the temporary directory.
        directory: PathBuf,
        /// How long a run may take without being saved.
        after: Duration,
    },
}

pub(super) struct RecordSink<'a> {
    output: Output,
    header: &'a Header,
    file: Option<Arc<Writer>>,
    /// The games that wait for an autosave.
    buffer: Option<SpooledTempFile>,
    max_rate: f64,
    /// Whether games are still being recorded.
    pub is_recording: bool,
    /// Whether the file existed before this session.
    existed: bool,
    /// Whether the file still holds the run that this one overwrites.
    holds_old_run: bool,
    started: Instant,
    synced: Instant,
}

impl<'a> RecordSink<'a> {
    pub fn open(output: Output, header: &'a Header, threads: usize) -> Result<Self, Error> {
        let holds_old_run = matches!(&output, Output::Overwrite(path) if path.is_file());
        let existed = holds_old_run || matches!(output, Output::Resume(_));
        let file = match &output {
            Output::None | Output::Autosave { .. } => None,
            Output::Create(path) | Output::Overwrite(path) | Output::Resume(path) => {
                Some(if existed { Writer::reopen(path) } else { Writer::create(path, header) }?)
            }
        };
        let is_autosave = matches!(output, Output::Autosave { .. });
        Ok(Self {
            output,
            header,
            is_recording: is_autosave || file.is_some(),
            file: file.map(Arc::new),
            buffer: is_autosave.then(|| SpooledTempFile::new(BUFFER_BYTES)),
            max_rate: MAX_AUTOSAVE_RATE * threads as f64,
            existed,
            holds_old_run,
            started: Instant::now(),
            synced: Instant::now(),
        })
    }

    /// Adds the games of earlier sessions to `scoreboard`, and returns their numbers.
    pub fn resume(&self, scoreboard: &mut Scoreboard) -> Result<BTreeSet<u64>, Error> {
        let mut played = BTreeSet::new();
        if let (Output::Resume(path), Some(file)) = (&self.output, &self.file) {
            let mut reader = Reader::open(path)?;
            reader.require_run(&self.header.settings)?;
            reader.read_all(&mut played, &mut |_, batch| {
                scoreboard.add(batch);
                Ok(())
            })?;
            file.resume(&reader, self.header)?;
        }
        Ok(played)
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|file| file.path().to_owned())
    }

    pub fn append(&mut self, lines: &[u8]) -> Result<(), Error> {
        match (&self.file, &mut self.buffer) {
            _ if !self.is_recording => {}
            (Some(file), _) => {
                if std::mem::take(&mut self.holds_old_run) {
                    file.begin(self.header)?;
                }
                file.append(lines)?;
            }
            (None, Some(buffer)) => {
                let size = buffer.write_all(lines).and_then(|()| buffer.stream_position());
                let size = size.inspect_err(|error| tracing::warn!("cannot autosave: {error}"));
                let allowed = (self.max_rate * self.started.elapsed().as_secs_f64()) as u64;
                self.is_recording = size.is_ok_and(|size| size < BUFFER_BYTES as u64 / 2 + allowed);
            }
            (None, None) => self.is_recording = false,
        }
        Ok(())
    }

    /// Autosaves a run that has lasted long enough. Returns the file when it is due to be synced.
    pub fn tick(&mut self) -> Option<Arc<Writer>> {
        if matches!(self.output, Output::Autosave { after, .. } if self.started.elapsed() > after) {
            self.autosave();
        }
        if self.synced.elapsed() < SYNC_PERIOD {
            return None;
        }
        self.synced = Instant::now();
        self.file.clone()
    }

    fn autosave(&mut self) {
        let (Output::Autosave { directory, .. }, Some(mut games)) =
            (&self.output, self.buffer.take())
        else {
            return;
        };
        let mut save_in = |directory: &Path| {
            let file = create_autosave(directory, self.header)?;
            file.append_with(|mut file| {
                games.rewind().and_then(|()| io::copy(&mut games, &mut file))
            })?;
            Ok::<_, Error>(Arc::new(file))
        };
        match save_in(directory).or_else(|_| save_in(&std::env::temp_dir())) {
            Ok(file) => self.file = Some(file),
            Err(error) => return tracing::warn!("the games are not being saved: {error}"),
        }
        if !self.is_recording {
            tracing::warn!(
                "Autosave holds only the first games, because they come too fast. \
                 --resume plays the others again; use --out to keep them all."
            );
        }
    }

    /// Returns the file that holds the games. A run that `ended_early` is autosaved.
    pub fn close(mut self, ended_early: bool) -> Option<PathBuf> {
        if ended_early && self.holds_old_run {
            return None;
        }
        let has_games = |buffer: &mut SpooledTempFile| buffer.stream_position().ok() > Some(0);
        if ended_early && self.buffer.as_mut().is_some_and(has_games) {
            self.autosave();
        }
        // A shard without games replaces the old run too.
        let written = self.append(&[]);
        if let Err(error) = written.and(self.file.as_ref().map_or(Ok(()), |file| file.sync())) {
            tracing::warn!("{error}");
        }
        self.path()
    }

    /// Removes a new file that got no game, so that the next attempt can create it again.
    pub fn discard(self) {
        if let Some(file) = self.file.filter(|_| !self.existed) {
            file.remove();
        }
    }
}

/// Creates `quoridor-COMMAND-TIME.jsonl`, with a number after the time if that name is taken.
fn create_autosave(directory: &Path, header: &Header) -> Result<Writer, Error> {
    let command = match header.settings.kind {
        Format::SelfPlay => "selfplay",
        Format::Match => "match",
        Format::RoundRobin | Format::Gauntlet => "tournament",
    };
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
    let mut attempts = (1..).map(|attempt| {
        let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
        Writer::create(&directory.join(format!("quoridor-{command}-{time}{suffix}.jsonl")), header)
    });
    let file = attempts.find(|file| !matches!(file, Err(Error::Exists(_) | Error::Locked(_))));
    file.expect("the attempts never run out")
}
