//! Makes the book behind `--openings balanced`: random openings that a search finds level.
//!
//!     cargo run --release --example balanced_openings > book.txt
//!     mv book.txt src/arena/balanced.txt

use std::collections::HashSet;
use std::error::Error;

use quoridor::agent::Control;
use quoridor::arena::Openings;
use quoridor::board::Rules;
use quoridor::notation::Notation;
use quoridor::spec::AgentSpec;

const OPENINGS: usize = 1000;
const PLIES: u32 = 8;
const SEED: u64 = 1;

/// Each search, with how far from an even score it may put an opening. The quick one spares the
/// thorough one most of the work.
const JUDGES: [(&str, f32); 2] = [("mcts:sims=1000", 0.1), ("mcts:sims=20000", 0.05)];

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::STANDARD;
    let mut judges = Vec::new();
    for (spec, tolerance) in JUDGES {
        judges.push((spec.parse::<AgentSpec>()?.build(&rules)?, tolerance));
    }

    println!("# Made by examples/balanced_openings.rs.");
    let mut kept = HashSet::new();
    let candidates = Openings::default().with_random_plies(PLIES);
    'candidates: for mut game in candidates.games(rules, SEED)? {
        for (judge, tolerance) in &mut judges {
            judge.new_game(SEED)?;
            let value = judge.choose(&mut game, &Control::default())?.value;
            if value.is_none_or(|value| (value - 0.5).abs() > *tolerance) {
                continue 'candidates;
            }
        }
        if kept.insert(game.board().key()) {
            println!("{}", Notation::Modern.write_game(&game, false));
        }
        if kept.len() == OPENINGS {
            break;
        }
    }
    Ok(())
}
