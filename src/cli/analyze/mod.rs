//! `quoridor analyze`

mod file;
mod game;
mod pick;
mod position;
mod totals;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

use super::exit::{BadInput, Interrupted, bad_input, catch_interrupts};
use super::flags::{AgentFlags, JsonFlag, SeedFlag, StartFlags, ThreadsFlag, parse_time};
use crate::agent::{Agent, Control, Limits};
use crate::board::Rules;
use crate::notation::GameReader;
use crate::spec::AgentSpec;

// A wide spread gives the moves after the best enough visits for their scores to mean something.
const FOR_ONE_POSITION: &str = "mcts:time=2s,spread=4";
const FOR_MANY_POSITIONS: &str = "mcts:sims=20000,spread=4";

#[derive(clap::Args)]
pub struct Args {
    /// The agent that searches [default: mcts:spread=4, with time=2s for one position and sims=20000 for many]
    agent: Option<String>,

    /// Review every move of the game in --moves, or of each game in FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    game: Option<Option<PathBuf>>,

    #[command(flatten)]
    pick: pick::Flags,

    /// Rank the moves of each position or opening in FILE; - is standard input
    #[arg(long, visible_alias = "openings", value_name = "FILE", conflicts_with = "game")]
    positions: Option<PathBuf>,

    /// Print a table even when the output is a file or a pipe, where the default is JSON Lines
    #[arg(long, requires = "positions", conflicts_with = "json")]
    table: bool,

    /// The time for each position, in place of the agent's limits
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,

    /// The simulations for each position, in place of the agent's limits
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sims: Option<u32>,

    /// How many moves to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    start: StartFlags,
}

/// What the three kinds of analysis share.
struct Job {
    spec: AgentSpec,
    limits: Option<Limits>,
    seed: u64,
    top: usize,
    json: bool,
    stop: Arc<AtomicBool>,
}

pub fn run(args: Args) -> Result<()> {
    let start = args.start.game()?;
    let mut job = Job::new(&args)?;
    let open = |path| GameReader::open(path, &start, args.start.notation.notation).bad_input();
    if let Some(path) = &args.positions {
        job.json |= !args.table && !io::stdout().is_terminal();
        return file::rank(&job, open(path)?, args.threads.count());
    }

    if let Some(threads) = args.threads.given().filter(|&threads| threads != job.spec.threads()) {
        job.spec.set("threads", &threads.to_string()).bad_input()?;
    }
    job.stop = catch_interrupts()?;
    match (&args.game, start.winner()) {
        (Some(Some(path)), _) => {
            game::review_all(&job, open(path)?.map(BadInput::bad_input), &args.pick)
        }
        (Some(None), _) if start.history().is_empty() => {
            Err(bad_input!("--game needs a file, or the game's --moves"))
        }
        (Some(None), _) => game::review_all(&job, [Ok(start.into())], &args.pick),
        (None, Some(winner)) => {
            Err(bad_input!("the game is over: {winner} has won; add --game to review its moves"))
        }
        (None, None) => position::analyze(&job, start),
    }
}

impl Job {
    fn new(args: &Args) -> Result<Self> {
        let many = args.game.is_some() || args.positions.is_some();
        let limits =
            Limits { sims: args.sims.map(u64::from), time: args.time, ..Limits::default() };
        let limits = (limits != Limits::default()).then_some(limits);
        let usual = match limits {
            Some(_) => "mcts:spread=4",
            None if many => FOR_MANY_POSITIONS,
            None => FOR_ONE_POSITION,
        };
        let text = args.agent.as_deref().unwrap_or(usual);
        let spec = args.agents.spec(text).map_err(|error| match Path::new(text).is_file() {
            true => bad_input!("`{text}` is a file, not an agent: put --game or --positions first"),
            false => error,
        })?;
        Ok(Self {
            spec,
            limits,
            seed: args.seed.or_random(),
            top: args.top as usize,
            json: args.json.json,
            stop: Arc::default(),
        })
    }

    fn agent(&self, rules: Rules) -> Result<Box<dyn Agent>> {
        let mut agent = self.spec.build(&rules).bad_input()?;
        agent.new_game(self.seed)?;
        Ok(agent)
    }

    /// The agent, with the limits that it will search under.
    fn agent_name(&self) -> String {
        let Limits { sims, time, .. } = self.limits.unwrap_or_default();
        let sims = sims.map(|sims| format!(" --sims {sims}"));
        let time = time.map(|time| format!(" --time {}", humantime::format_duration(time)));
        [Some(self.spec.label_with_evaluator()), sims, time].into_iter().flatten().collect()
    }

    fn control(&self) -> Control<'_> {
        Control { limits: self.limits, stop: Some(&self.stop), ..Control::default() }
    }

    /// How a command ends once it has printed what it found.
    fn finish(&self) -> Result<()> {
        if self.control().stopped() { Err(Interrupted.into()) } else { Ok(()) }
    }
}

fn percent(value: f32) -> String {
    format!("{:.1}%", 100.0 * value)
}
