//! MCTS over an evaluator of your own.
//!
//!     cargo run --release --example custom_evaluator

use std::error::Error;

use quoridor::agent::{Agent, Control, Limits, Mcts, MctsConfig};
use quoridor::board::{Move, MoveKind, Player, Rules};
use quoridor::eval::Evaluator;
use quoridor::game::{Game, Position};
use quoridor::legality::Referee;

/// Likes a lead in the race, and looks first at pawn moves and at walls in the opponent's way.
#[derive(Clone)]
struct RaceLead;

impl Evaluator for RaceLead {
    fn value(&mut self, position: &mut Position, _: &mut Referee, player: Player) -> f32 {
        let opponent = position.board().rules().after(player);
        let lead = f32::from(position.distance(opponent)) - f32::from(position.distance(player));
        0.5 + 0.5 * lead / (4.0 + lead.abs())
    }

    fn rate(
        &mut self,
        position: &mut Position,
        _: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        let opponent = position.board().next_to_move();
        let in_the_way = position.shortest_paths(opponent).edges.cut_by();
        for (mv, logit) in moves.iter().zip(logits) {
            *logit = match mv.kind() {
                MoveKind::Wall(wall) if in_the_way.contains(wall) => 2.0,
                MoveKind::Wall(_) => 0.0,
                MoveKind::Pawn(_) | MoveKind::Pass => 4.0,
            };
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::STANDARD);
    for mv in ["e2", "e8", "e3", "e7", "e4", "e6"] {
        game.play(mv.parse()?)?;
    }

    let config = MctsConfig { limits: Limits::sims(50_000), ..MctsConfig::default() };
    let mut search = Mcts::new(config, RaceLead);
    search.choose(&mut game, &Control::default())?;
    for line in search.lines().iter().take(5) {
        println!(
            "{:4} {:5.1}% {:6} visits  {:?}",
            line.mv,
            100.0 * line.value,
            line.visits,
            line.pv
        );
    }
    Ok(())
}
