//! Measures how well an agent judges the hard positions in `examples/hard_positions.tsv`.
//!
//!     cargo run --release --example value_error -- mcts:sims=20000

use std::error::Error;

use quoridor::agent::Control;
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;
use quoridor::spec::AgentSpec;

const POSITIONS: &str = include_str!("hard_positions.tsv");

fn main() -> Result<(), Box<dyn Error>> {
    let spec = std::env::args().nth(1).unwrap_or_else(|| "mcts:sims=20000".to_owned());
    let mut agent = spec.parse::<AgentSpec>()?.build(&Rules::STANDARD)?;
    let mut errors = Vec::new();
    for line in POSITIONS.lines().filter(|line| !line.starts_with('#')) {
        let (position, label) = line.split_once('\t').ok_or("a line has no label")?;
        let mut game =
            Game::from_board(parse_position(position, Rules::STANDARD)?, Algorithm::PATH);
        agent.new_game(0)?;
        let value = agent.choose(&mut game, &Control::default())?.value;
        errors.push((value.ok_or("the agent gives no value")? - label.parse::<f32>()?).abs());
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    println!("{spec} is off by {mean:.3} on average, over {} positions", errors.len());
    Ok(())
}
