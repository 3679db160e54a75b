//! `quoridor match`

use anyhow::Result;

use super::contest::ContestFlags;
use crate::arena::Format;
use crate::arena::stats::{Sprt, SprtModel};

const HEADING: &str = "Sequential test";

#[derive(clap::Args)]
pub struct Args {
    /// Two agents, or four with --players 4; `quoridor agents` lists them
    #[arg(value_name = "AGENT", default_values = ["mcts", "greedy"])]
    agents: Vec<String>,

    #[command(flatten)]
    contest: ContestFlags,

    /// Run an SPRT: play until it is clear whether the first agent's lead is ELO0 or ELO1, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, help_heading = HEADING)]
    sprt: Option<Sprt>,

    /// The scale of ELO0 and ELO1
    #[arg(long, value_name = "MODEL", requires = "sprt", help_heading = HEADING)]
    #[arg(value_enum, default_value_t)]
    sprt_model: SprtModel,

    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = 0.05, help_heading = HEADING)]
    alpha: f64,

    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", requires = "sprt", default_value_t = 0.05, help_heading = HEADING)]
    beta: f64,
}

pub fn run(args: Args) -> Result<()> {
    let Args { sprt_model: model, alpha, beta, .. } = args;
    let sprt = args.sprt.map(|bounds| Sprt { model, alpha, beta, ..bounds });
    args.contest.play(Format::Match, &args.agents, sprt)
}
