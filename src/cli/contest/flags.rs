//! The flags that set a contest's conditions, and say where its games go.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::arena::{Adjudication, Contest, DEFAULT_MAX_PLIES, Openings, Output, Shard};
use crate::cli::exit::{BadInput, bad_input};
use crate::cli::files;
use crate::cli::flags::{StartFlags, ThreadsFlag};
use crate::notation::GameReader;

/// A book is held in memory, so an endless file must be refused.
const MAX_OPENINGS: usize = 5_000_000;

#[derive(clap::Args)]
pub struct ConditionFlags {
    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    start: StartFlags,

    /// A file of openings, played in order; or `balanced`, `random` or `none` [default: random;
    /// none after --position or --moves, and in random self-play]
    #[arg(long, value_name = "FILE", help_heading = "Conditions")]
    pub openings: Option<PathBuf>,

    /// Play the file's openings in an order that the seed decides
    #[arg(long, requires = "openings", help_heading = "Conditions")]
    shuffle: bool,

    /// The number of random plies added to each opening [default: up to 3 for each player with
    /// random openings, otherwise 0]
    #[arg(long, value_name = "N", help_heading = "Conditions")]
    opening_plies: Option<u32>,

    /// For this many plies after the opening, pick at random among a search's best moves
    #[arg(long, value_name = "PLIES", default_value_t = 0, help_heading = "Conditions")]
    vary: u32,

    /// Call a game a draw at this ply; with 0, it is stopped as unfinished at ply 100,000
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLIES, help_heading = "Conditions")]
    max_plies: u32,

    /// Call a game a draw when a position occurs N times
    #[arg(long, value_name = "N", help_heading = "Conditions")]
    repetition: Option<u32>,

    /// End a game once both agents give one player an expected score of VALUE, such as 0.98, for
    /// PLIES plies in a row (default 6)
    #[arg(long, value_name = "VALUE[,PLIES]", help_heading = "Conditions")]
    adjudicate: Option<Adjudication>,
}

impl ConditionFlags {
    pub fn apply(&self, contest: &mut Contest) -> Result<()> {
        let start = self.start.unfinished_game()?;
        let from_the_start = Openings::from_iter(self.start.is_given().then(|| start.clone()));
        let openings = &mut contest.openings;
        match self.openings.as_deref().map(|path| (path, path.to_str())) {
            None if self.start.is_given() => *openings = from_the_start,
            None => {}
            Some((_, Some("none"))) => *openings = from_the_start.with_random_plies(0),
            Some((_, Some("random"))) => {
                let plies = Openings::usual_random_plies(start.rules(), self.max_plies);
                *openings = from_the_start.with_random_plies(plies);
            }
            Some((_, Some("balanced"))) if self.start.is_given() => {
                return Err(bad_input!(
                    "the balanced openings cannot be combined with --position or --moves"
                ));
            }
            Some((_, Some("balanced"))) => *openings = Openings::balanced(),
            Some((path, _)) => {
                let entries = GameReader::open(path, &start, self.start.notation.notation);
                let games = (1..).zip(entries.bad_input()?).map(|(count, entry)| {
                    let entry = entry.bad_input()?;
                    let place = || format!("{}, line {}", path.display(), entry.line);
                    match entry.game.winner() {
                        Some(winner) => Err(bad_input!("{}: {winner} has already won", place())),
                        None if count > MAX_OPENINGS => {
                            Err(bad_input!("{}: more than {MAX_OPENINGS} openings", place()))
                        }
                        None => Ok(entry),
                    }
                });
                *openings = games.collect::<Result<_>>()?;
            }
        }
        openings.shuffle |= self.shuffle;
        openings.random_plies = self.opening_plies.or(openings.random_plies);
        contest.rules = start.rules();
        contest.legality = start.algorithm();
        contest.threads = self.threads.given();
        contest.vary = self.vary;
        contest.max_plies = self.max_plies;
        contest.repetition = self.repetition;
        contest.adjudication = self.adjudicate;
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct RecordFlags {
    /// Write each game to this file as it ends, as JSON Lines
    #[arg(long, value_name = "FILE", help_heading = "Records")]
    pub out: Option<PathBuf>,

    /// Replace the file if it exists
    #[arg(long, requires = "out", conflicts_with = "resume", help_heading = "Records")]
    overwrite: bool,

    /// Continue the run in FILE, or in the --out file; repeat the other arguments as they were
    #[arg(long, value_name = "FILE", help_heading = "Records")]
    pub resume: Option<Option<PathBuf>>,

    /// Record the search's visit counts for every move, including visits reused from earlier moves
    #[arg(long, help_heading = "Records")]
    pub visits: bool,

    /// Play only part I of N, counted from 1; `quoridor report` merges the parts
    #[arg(long, value_name = "I/N", help_heading = "Records")]
    pub shard: Option<Shard>,
}

impl RecordFlags {
    pub fn output(&self, autosave_after: Duration) -> Result<Output> {
        Ok(match (self.resume.clone(), self.out.clone()) {
            (_, Some(out)) if files::is_stdout(&out) => {
                return Err(bad_input!(
                    "--out needs a file, because the summary is printed to stdout"
                ));
            }
            (Some(Some(path)), Some(out)) if path != out => {
                return Err(bad_input!(
                    "a resumed run continues in its own file, so leave out --out"
                ));
            }
            (Some(Some(path)), _) | (Some(None), Some(path)) => Output::Resume(path),
            (Some(None), None) => return Err(bad_input!("--resume needs a file, or --out FILE")),
            (None, Some(path)) if self.overwrite => Output::Overwrite(path),
            (None, Some(path)) => Output::Create(path),
            (None, None) => Output::Autosave { directory: PathBuf::new(), after: autosave_after },
        })
    }
}
