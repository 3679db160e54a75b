//! `quoridor tune`

use std::sync::atomic::Ordering;

use anyhow::Result;
use clap::value_parser;
use serde::Serialize;

use super::contest::{ConditionFlags, print_summary, with_exit_status};
use super::exit::{Interrupted, catch_interrupts};
use super::flags::{AgentFlags, JsonFlag, SeedFlag};
use super::output::{BOLD, outln, print_json, print_table, progress_bar, table};
use crate::arena::tune::{Parameter, Target, Tuned, Tuner};
use crate::arena::{Contest, Format, MAX_GAMES, Summary};

#[derive(clap::Args)]
pub struct Args {
    /// The agent, with the values to start from
    #[arg(default_value = "mcts:sims=200")]
    agent: String,

    /// An option to tune, as in cpuct or cpuct=0.5..3; repeat it, or use commas [default: every
    /// numeric option except budgets such as sims and depth]
    #[arg(long = "param", value_name = "KEY[=LOW..HIGH]", value_delimiter = ',')]
    targets: Vec<Target>,

    /// The number of games to tune with
    #[arg(long, value_name = "N", default_value_t = 4000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,

    /// The pairs of games in each step, which are played in parallel
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=4096))]
    pairs: u32,

    /// The games in a final match of the tuned agent against the original; 0 skips it
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(..=MAX_GAMES))]
    confirm: u64,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    conditions: ConditionFlags,
}

#[derive(Serialize)]
struct Report {
    agent: String,
    parameters: Vec<Parameter>,
    games: u64,
    seed: u64,
    confirmation: Option<Summary>,
}

pub fn run(args: Args) -> Result<()> {
    let seed = args.seed.or_random();
    let mut conditions = Contest { seed, ..Contest::new(Format::Match, Vec::new()) };
    args.conditions.apply(&mut conditions)?;
    let tuner = Tuner {
        agent: args.agents.spec(&args.agent)?,
        targets: args.targets,
        games: args.games,
        pairs_per_step: args.pairs,
        confirmation_games: args.confirm,
        conditions,
    };

    let interrupted = catch_interrupts()?;
    let bar = progress_bar(Some(args.games + args.confirm), "games");
    let tuned = tuner.run(&interrupted, |games, parameters| {
        let shown = |option: &Parameter| format!("{}={:.2}", option.key, option.value);
        let values = Vec::from_iter(parameters.iter().map(shown)).join(" ");
        tracing::info!(games, values);
        bar.set_position(games);
        bar.set_message(values);
    });
    drop(bar);
    let Tuned { agent, parameters, games, confirmation, .. } = with_exit_status(tuned)?;

    if args.json.json {
        print_json(&Report { agent: agent.label(), parameters, games, seed, confirmation })?;
    } else {
        outln!("{BOLD}{}, tuned over {games} games with seed {seed}{BOLD:#}", tuner.agent.label())?;
        let mut values = table(["Option", "Range", "Start", "Tuned"], 1);
        for Parameter { key, start, value, range, .. } in parameters {
            let range = format!("{}..{}", range.start(), range.end());
            values.add_row([key.to_owned(), range, start.to_string(), value.to_string()]);
        }
        print_table(&values)?;
        if let Some(summary) = confirmation {
            outln!()?;
            print_summary(&summary, &summary.headline(), &summary.facts())?;
        }
        outln!("\n{}", agent.label())?;
    }
    if interrupted.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}
