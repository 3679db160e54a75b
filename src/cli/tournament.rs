//! `quoridor tournament`

use anyhow::Result;

use super::contest::ContestFlags;
use crate::arena::Format;

#[derive(clap::Args)]
pub struct Args {
    /// The agents; `quoridor agents` lists them
    #[arg(value_name = "AGENT")]
    #[arg(default_values = ["mcts:sims=100", "lookahead", "greedy", "hill-climb", "random"])]
    agents: Vec<String>,

    /// Play only the first agent against each of the others
    #[arg(long)]
    gauntlet: bool,

    #[command(flatten)]
    contest: ContestFlags,
}

pub fn run(args: Args) -> Result<()> {
    let format = if args.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
    args.contest.play(format, &args.agents, None)
}
