//! A match from code: an agent built by hand against one from a spec, until a sequential test
//! decides.
//!
//!     cargo run --release --example match_from_code

use quoridor::agent::{Limits, Mcts, MctsConfig};
use quoridor::arena::stats::Sprt;
use quoridor::arena::{Contest, Entrant, Format, Openings};
use quoridor::eval::PathEvaluator;
use quoridor::spec::AgentSpec;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let config = MctsConfig { limits: Limits::sims(200), ..MctsConfig::default() };
    // Each thread calls the closure for an agent of its own.
    let challenger = Entrant::new("challenger", move || Mcts::new(config, PathEvaluator));
    let baseline = Entrant::from("alphabeta:depth=2".parse::<AgentSpec>()?);

    let contest = Contest {
        games: Some(2000),
        seed: 1,
        openings: Openings::balanced(),
        sprt: Some(Sprt::new(0.0, 30.0)),
        ..Contest::new(Format::Match, vec![challenger, baseline])
    };
    let summary = contest.run()?;

    println!("{}: {}", summary.title(), summary.agents[0].score);
    if let (Some(strength), Some(test)) = (summary.strength, summary.sprt) {
        println!("Elo {}\nSPRT {test}", strength.elo);
    }
    Ok(())
}
