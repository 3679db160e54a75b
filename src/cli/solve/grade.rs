//! `quoridor solve --grade`: the share of won positions that an agent keeps won.

use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;

use super::{Args, Job};
use crate::agent::Grade;
use crate::board::Board;
use crate::cli::exit::{BadInput, Interrupted, agent_failure};
use crate::cli::flags::{AgentFlags, SeedFlag};
use crate::cli::output::{outln, print_json, progress_bar};

#[derive(clap::Args)]
#[group(id = "grading")]
pub struct Flags {
    /// Measure how often this agent's move in a won position keeps the win
    #[arg(long, value_name = "AGENT", help_heading = "Grading")]
    pub grade: Option<String>,

    /// The number of games to sample positions from; each gives at most one
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1000,
        requires = "grade",
        help_heading = "Grading"
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    agents: AgentFlags,
}

#[derive(Serialize)]
struct Report {
    agent: String,
    #[serde(flatten)]
    grade: Grade,
    seed: u64,
    seconds: f64,
}

pub fn run(args: &Args, job: &Job, start: &Board, agent: &str) -> Result<()> {
    let Flags { games, seed, agents, .. } = &args.grading;
    let (spec, seed) = (agents.spec(agent)?, seed.or_random());
    let started = Instant::now();
    let tablebase =
        job.run(|solver| solver.tablebase(start)).map_err(|error| job.failure(error))?;
    let mut agent = spec.build(&start.rules()).bad_input()?;

    let mut grade = Grade::default();
    for game in progress_bar(Some(*games), "positions").wrap_iter(0..*games) {
        if job.stop.load(Ordering::Relaxed) {
            return Err(Interrupted.into());
        }
        let seed = Grade::seed_of(seed, game);
        grade
            .examine(&mut *agent, &tablebase, start, seed)
            .map_err(agent_failure)
            .with_context(|| spec.label())?;
    }
    if args.json.json {
        let seconds = started.elapsed().as_secs_f64();
        return print_json(&Report { agent: spec.to_string(), grade, seed, seconds });
    }
    let Grade { won, kept, critical } = grade;
    let share = |of: u64| {
        let part = of.saturating_sub(won - kept);
        if of == 0 {
            "none".to_owned()
        } else {
            format!("{part} of {of} ({:.1}%)", 100.0 * part as f64 / of as f64)
        }
    };
    outln!("{} on {}, seed {seed}", spec.label(), start.rules())?;
    outln!("won positions kept won: {}", share(won))?;
    outln!("where some move loses the win: {}", share(critical))
}
