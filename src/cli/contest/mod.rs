//! What `selfplay`, `match` and `tournament` share: running a contest and showing its results.

mod flags;
mod watch;

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::exit::{BadInput, Interrupted, bad_input, catch_interrupts};
use super::files;
use super::flags::{AgentFlags, JsonFlag, SeedFlag, parse_time};
use super::output::{
    BOLD, DIM, OutputClosed, command_line, note, outln, print_json, print_table, progress_bar,
    table,
};
use crate::arena::record::{Header, Reader};
use crate::arena::stats::Sprt;
use crate::arena::{
    self, Contest, Entrant, Format, Output, Progress, Session, Shard, Stop, Summary,
};
pub use flags::ConditionFlags;
use flags::RecordFlags;
use watch::Watcher;

/// A run without `--out` that takes longer than this is saved.
const AUTOSAVE_AFTER: Duration = Duration::from_mins(1);

#[derive(clap::Args)]
pub struct ContestFlags {
    /// The number of games; in a tournament, for each pairing of two agents [default: 100; with --sprt, no limit]
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// Show the games, one at a time, with this pause after each move [default: 300ms]
    #[arg(long, value_name = "PAUSE", num_args = 0..=1, require_equals = true)]
    #[arg(value_parser = parse_time)]
    watch: Option<Option<Duration>>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    conditions: ConditionFlags,

    #[command(flatten)]
    records: RecordFlags,
}

/// Marks an arena error as bad input or as a failure, which decides the exit status.
pub fn with_exit_status<T>(result: Result<T, arena::Error>) -> Result<T> {
    match result {
        Err(arena::Error::Write { reason, .. }) if reason.kind() == ErrorKind::BrokenPipe => {
            Err(OutputClosed.into())
        }
        Err(error) if !error.is_bad_input() => Err(error.into()),
        result => result.bad_input(),
    }
}

impl ContestFlags {
    /// Plays the contest, and prints its results.
    pub fn play(&self, format: Format, agents: &[String], sprt: Option<Sprt>) -> Result<()> {
        let output = self.records.output(AUTOSAVE_AFTER)?;
        let earlier = match &output {
            Output::Resume(path) => Some(with_exit_status(Reader::open(path))?.header().clone()),
            _ => None,
        };
        let contest = self.contest(format, agents, sprt, earlier.as_ref())?;
        let inputs = [self.conditions.openings.as_deref(), self.agents.file()];
        let inputs: Vec<_> = inputs.into_iter().flatten().collect();
        files::require_distinct(self.records.out.as_deref().as_slice(), &inputs)?;

        let interrupted = catch_interrupts()?;
        let watcher = self.watch.map(|pause| Watcher::new(pause, &interrupted));
        let bar = match watcher {
            Some(_) => indicatif::ProgressBar::hidden(),
            None => progress_bar(contest.games, "games"),
        };
        let mut is_announced = !matches!(output, Output::Autosave { .. });
        let mut show_progress = |progress: &Progress| {
            progress.total.inspect(|&total| bar.set_length(total));
            bar.set_position(progress.games);
            if let Some(pairs) = progress.pairs.filter(|_| !bar.is_hidden()) {
                let elo = pairs.strength().map(|strength| format!("Elo {}", strength.elo));
                let llr = sprt.map(|test| format!(", LLR {:.2}", test.llr(&pairs)));
                bar.set_message(elo.into_iter().chain(llr).collect::<String>());
            }
            if let Some(file) = progress.file.as_ref().filter(|_| !is_announced) {
                bar.suspend(|| {
                    note!(
                        "This run is taking a while, so its games are being saved to {}",
                        file.display()
                    )
                });
                is_announced = true;
            }
        };
        let finished = contest.run_in(Session {
            output,
            stop: Some(&interrupted),
            observer: watcher.as_ref().map(|watcher| watcher as _),
            progress: Some(&mut show_progress),
        });
        drop((bar, watcher));
        let finished = with_exit_status(finished)?;

        let summary = &finished.summary;
        // After a hang-up there may be nowhere to print, which must not hide how the run ended.
        let printed = match self.json.json {
            true => print_json(summary),
            false => print_summary(summary, &summary.headline(), &summary.facts()),
        };
        match (&finished.file, summary.stop) {
            (Some(file), Stop::Interrupted | Stop::Failed) if file.is_file() => {
                note!("To resume: {}", self.resume_command(file));
            }
            (Some(file), _) => note!("The games are in {}", file.display()),
            (None, _) => {}
        }
        match with_exit_status(finished.into_summary())?.stop {
            Stop::Interrupted => Err(Interrupted.into()),
            _ => printed,
        }
    }

    /// Whether a person is reading the results, and has not seen the games.
    pub fn is_unwatched(&self) -> bool {
        self.watch.is_none() && !self.json.json
    }

    /// A resumed run takes its seed, its length and its shard from the `earlier` session.
    fn contest(
        &self,
        format: Format,
        agents: &[String],
        sprt: Option<Sprt>,
        earlier: Option<&Header>,
    ) -> Result<Contest> {
        let entrants = agents.iter().map(|text| self.agents.spec(text).map(Entrant::from));
        let mut contest = Contest::new(format, entrants.collect::<Result<_>>()?);
        self.conditions.apply(&mut contest)?;
        let seed = self.seed.given().or(earlier.map(|header| header.settings.seed));
        if seed.is_none() && self.records.shard.is_some() {
            return Err(bad_input!("--shard needs --seed, the same for every shard"));
        }
        let usual_games = contest.games.filter(|_| sprt.is_none());
        Ok(Contest {
            games: self.games.or(earlier.map_or(usual_games, Header::games_per_pairing)),
            seed: seed.unwrap_or_else(|| self.seed.or_random()),
            shard: self
                .records
                .shard
                .or(earlier.map(|header| header.shard))
                .unwrap_or(Shard::WHOLE),
            visits: self.records.visits,
            threads: self.watch.map_or(contest.threads, |_| Some(1)),
            sprt,
            ..contest
        })
    }

    /// This process's command line, changed to resume `file`.
    fn resume_command(&self, file: &Path) -> String {
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<_> = words.filter(|word| word != "--overwrite").collect();
        if self.records.resume.is_none() {
            words.push("--resume".to_owned());
            words.extend(self.records.out.is_none().then(|| file.display().to_string()));
        }
        command_line(&words)
    }
}

/// Prints what happened, then the tables, and the conditions and statistics last.
pub fn print_summary(
    summary: &Summary,
    headline: &[String],
    facts: &[(String, String)],
) -> Result<()> {
    outln!("{BOLD}{}{BOLD:#}", headline.join("\n"))?;
    for results in summary.tables() {
        outln!()?;
        let mut shown = table(results.header, 1);
        print_table(shown.add_rows(results.rows))?;
    }
    for fault in summary.first_faults() {
        outln!("\n{DIM}First fault:{DIM:#} {fault}")?;
    }
    outln!()?;
    let width = facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    facts.iter().try_for_each(|(label, text)| outln!("{DIM}{label:width$}{DIM:#}  {text}"))
}
