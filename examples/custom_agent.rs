//! An agent of your own, in one game against `greedy`.
//!
//!     cargo run --example custom_agent

use std::error::Error;

use quoridor::agent::{Agent, Control, Decision, Fault};
use quoridor::board::{Move, Rules};
use quoridor::game::Game;
use quoridor::notation::Diagram;
use quoridor::spec::AgentSpec;

/// Runs while it leads the race, and otherwise takes the move that gains the most on its opponent.
struct FrontRunner;

impl Agent for FrontRunner {
    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        let (mut position, referee) = game.explore();
        let (me, opponent) = (position.board().to_move(), position.board().next_to_move());
        let mut moves = position.legal_moves(referee);
        if position.distance(me) <= position.distance(opponent) && !moves.pawn.is_empty() {
            moves = moves.pawn.into();
        }
        let lead = |&mv: &Move| {
            // A position is `Copy`, so trying a move needs no undo.
            let mut next = position.after(referee, mv);
            (i32::from(next.distance(opponent)) - i32::from(next.distance(me)), !mv.is_wall())
        };
        Ok(moves.iter().max_by_key(lead).expect("the game is not over").into())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::STANDARD;
    let greedy = "greedy".parse::<AgentSpec>()?.build(&rules)?;
    let mut agents = [Box::new(FrontRunner), greedy];

    let mut game = Game::new(rules);
    while game.winner().is_none() && game.history().len() < 400 {
        let agent = &mut agents[game.board().to_move().index()];
        let decision = agent.choose(&mut game, &Control::default())?;
        game.play(decision.mv)?;
    }
    println!("{}", Diagram::new(game.board()));
    Ok(())
}
