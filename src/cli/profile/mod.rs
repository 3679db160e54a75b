//! `quoridor profile`

mod tables;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;

use super::exit::{BadInput, agent_failure, bad_input};
use super::files;
use super::flags::{
    AgentFlags, JsonFlag, NotationFlag, RulesFlags, SeedFlag, algorithm_parser, time_up_to,
};
use super::output::{print_json, progress_bar};
use crate::board::Rules;
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::GameReader;
use crate::profile::{Games, Profile, ProfileError, Report, Row};

const MAX_TIME: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Args {
    /// The algorithms to measure, with commas between them [default: all]
    #[arg(long, visible_alias = "legality", value_name = "NAMES", value_delimiter = ',', num_args = 1..)]
    #[arg(value_parser = algorithm_parser(|algorithm| Some(algorithm.idea())), ignore_case = true)]
    algorithms: Vec<Algorithm>,

    /// Measure on the games or positions in this file, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "agent")]
    positions: Option<PathBuf>,

    /// Measure on games that this agent plays against itself
    #[arg(long, value_name = "AGENT", default_value = "random")]
    agent: String,

    /// The number of games [default: enough for 6,000 positions, or the whole file]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Games::MAX_PLIES as i64))]
    games: Option<u32>,

    /// The time to spend on each algorithm, as in 500ms; slow ones may need longer [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = time_up_to(MAX_TIME))]
    time: Option<Duration>,

    /// Also break the cost down by the number of walls on the board
    #[arg(long)]
    by_walls: bool,

    /// Plot the cost by the number of walls into this SVG file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Print the result as CSV, or write it to a file
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    rules: RulesFlags,

    #[command(flatten)]
    notation: NotationFlag,
}

#[derive(Serialize)]
struct Sourced<'a> {
    source: &'a str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: Args) -> Result<()> {
    let (rules, seed) = (args.rules.rules()?, args.seed.or_random());
    let outputs: Vec<_> = args.plot.iter().chain(&args.csv).map(PathBuf::as_path).collect();
    check_outputs(&args, &outputs)?;
    let csv_to_stdout = files::takes_stdout(&outputs, args.json)?;

    let (games, source) = match &args.positions {
        Some(file) => (read_games(&args, file, rules)?, format!("read from {}", file.display())),
        None => play_games(&args, rules, seed)?,
    };
    let profile = profile(&args, seed);
    let bar = progress_bar(Some(profile.steps()), "steps");
    let report = profile.run(&games, || bar.inc(1)).map_err(classify)?;
    drop(bar);

    let mut csv = Vec::new();
    report.write_csv(&mut csv)?;
    // The files come first, in case stdout has closed; their errors come last, to lose no result.
    let saved = [
        args.plot
            .as_deref()
            .map(|file| files::save(file, &mut report.plot().unwrap_or_default().as_bytes())),
        args.csv.as_deref().map(|file| files::save(file, &mut &csv[..])),
    ];
    if args.json.json {
        print_json(&Sourced { source: &source, report: &report })?;
    } else if !csv_to_stdout {
        tables::print_report(&report, &source, args.by_walls)?;
    }
    fail_on_mismatch(&report)?;
    saved.into_iter().flatten().collect()
}

fn profile(args: &Args, seed: u64) -> Profile {
    let mut profile =
        Profile { by_walls: args.by_walls || args.plot.is_some(), seed, ..Profile::default() };
    profile.time = args.time.unwrap_or(profile.time);
    if !args.algorithms.is_empty() {
        profile
            .algorithms
            .retain(|known| args.algorithms.iter().any(|named| named.name() == known.name()));
    }
    profile
}

fn classify(error: ProfileError) -> anyhow::Error {
    match error {
        ProfileError::Agent(fault) => agent_failure(fault),
        ProfileError::IllegalMove(..) => error.into(),
        _ => bad_input!(error),
    }
}

fn read_games(args: &Args, file: &Path, rules: Rules) -> Result<Games> {
    let reader = GameReader::open(file, &Game::new(rules), args.notation.notation).bad_input()?;
    let mut games = Games::new(rules);
    for entry in reader.take(args.games.map_or(usize::MAX, |count| count as usize)) {
        games.push(&entry.bad_input()?.game).map_err(classify)?;
    }
    Ok(games)
}

fn play_games(args: &Args, rules: Rules, seed: u64) -> Result<(Games, String)> {
    let agent = args.agents.spec(&args.agent)?;
    let bar = progress_bar(args.games.map(u64::from), "games");
    let count = args.games.map(|count| count as usize);
    let games = Games::played(&agent, rules, count, seed, || bar.inc(1)).map_err(classify)?;
    Ok((games, format!("played by {}", agent.label())))
}

fn check_outputs(args: &Args, outputs: &[&Path]) -> Result<()> {
    let is_svg = |file: &Path| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    if let Some(file) = args.plot.as_deref().filter(|file| !is_svg(file)) {
        return Err(bad_input!("--plot writes SVG, so {} must end in .svg", file.display()));
    }
    files::check(outputs, args.positions.as_deref().as_slice())
}

fn fail_on_mismatch(report: &Report) -> Result<()> {
    let describe = |row: &Row| {
        Some(format!("{} disagrees with brute {}", row.name, row.first_mismatch.as_ref()?))
    };
    let mismatches: Vec<_> = report.algorithms.iter().filter_map(describe).collect();
    if !mismatches.is_empty() {
        bail!("{}", mismatches.join("\n"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::exit::InputError;
    use super::*;
    use crate::board::{Board, WallSet};
    use crate::legality::{Legality, SearchCounter};

    #[derive(Default)]
    struct Strict;

    impl Legality for Strict {
        type State = ();

        fn stranding(
            &mut self,
            _: &mut (),
            _: &mut Board,
            candidates: WallSet,
            _: &mut impl SearchCounter,
        ) -> WallSet {
            candidates.iter().take(1).collect()
        }
    }

    #[test]
    fn a_mismatch_is_a_failure_that_names_the_position() {
        let mut games = Games::new(Rules::STANDARD);
        games.push(&Game::new(Rules::STANDARD)).unwrap();
        let algorithms = vec![Algorithm::new::<Strict>("strict", "")];
        let profile = Profile { algorithms, time: Duration::ZERO, ..Profile::default() };
        let error = fail_on_mismatch(&profile.run(&games, || ()).unwrap()).unwrap_err();
        assert!(!error.is::<InputError>());
        assert_eq!(
            error.to_string(),
            "strict disagrees with brute in \"/ / e1 e9 / 10 10 / 1\", wrongly refuses a1h"
        );
    }
}
