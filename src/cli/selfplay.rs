//! `quoridor selfplay`

use anyhow::Result;

use super::contest::ContestFlags;
use super::output::note;
use crate::arena::Format;

#[derive(clap::Args)]
pub struct Args {
    /// The agent in every seat; `quoridor agents` lists them
    #[arg(default_value = "mcts:sims=1000")]
    agent: String,

    #[command(flatten)]
    contest: ContestFlags,
}

pub fn run(args: Args) -> Result<()> {
    args.contest.play(Format::SelfPlay, &[args.agent], None)?;
    if args.contest.is_unwatched() {
        note!("\nAdd --watch to see the games as they are played.");
    }
    Ok(())
}
