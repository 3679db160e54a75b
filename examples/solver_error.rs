//! Measures how far the built-in net's values are from the truth, on boards that the solver can settle.
//!
//!     cargo run --release --example solver_error

use std::error::Error;

use quoridor::agent::{Agent, Control, Limits, Mcts, MctsConfig};
use quoridor::board::Rules;
use quoridor::eval::net::Net;
use quoridor::eval::{Evaluator, PathEvaluator};
use quoridor::game::Game;
use quoridor::solve::Solver;
use rand::{RngExt, SeedableRng};

const GAMES: usize = 500;
const MAX_PLIES: usize = 60;
/// The share of moves that are random, so that the games differ.
const RANDOM_MOVES: f64 = 0.2;

fn main() -> Result<(), Box<dyn Error>> {
    println!("Mean error of the value:   net   path  positions");
    for (width, height, walls) in [(3, 7, 3), (4, 5, 3), (6, 4, 3), (5, 5, 4)] {
        let rules = Rules::new(width, height, 2)?.with_walls(walls)?;
        let tablebase = Solver::default().tablebase(Game::new(rules).board())?;
        let mut net = Net::built_in_for(rules);
        let config = MctsConfig { limits: Limits::sims(100), ..MctsConfig::default() };
        let (mut mcts, mut rng) = (Mcts::new(config, net.clone()), quoridor::Rng::seed_from_u64(1));
        let (mut errors, mut positions) = ([0.0; 2], 0u32);
        for _ in 0..GAMES {
            let mut game = Game::new(rules);
            // Races are left out, since the search solves them without the net.
            while game.winner().is_none()
                && !game.board().is_race()
                && game.history().len() < MAX_PLIES
            {
                let truth = tablebase.outcome(game.board()).ok_or("the tables lack a position")?;
                let (mut position, referee) = game.explore();
                let mover = position.board().to_move();
                let evaluators: [&mut dyn Evaluator; 2] = [&mut net, &mut PathEvaluator];
                for (error, evaluator) in errors.iter_mut().zip(evaluators) {
                    *error +=
                        (evaluator.value(&mut position, referee, mover) - truth.score()).abs();
                }
                positions += 1;
                let mv = match rng.random_bool(RANDOM_MOVES) {
                    true => game.legal_moves().random(&mut rng),
                    false => mcts.choose(&mut game, &Control::default())?.mv,
                };
                game.play(mv)?;
            }
        }
        let [net, path] = errors.map(|error| error / positions as f32);
        println!("{width}x{height} with {walls} walls each    {net:.3}  {path:.3}  {positions:9}");
    }
    Ok(())
}
