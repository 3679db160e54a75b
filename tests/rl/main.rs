//! Games as arrays, and the search under a model.

mod batch;
mod encoding;
mod models;

use quoridor::board::Rules;
use quoridor::game::Game;
use rand::{RngExt, SeedableRng};

/// Every position of some random games, in which pawns move often enough to meet.
fn positions(rules: Rules, games: u64) -> impl Iterator<Item = Game> {
    (0..games).flat_map(move |seed| {
        let mut rng = quoridor::Rng::seed_from_u64(seed);
        let next = move |game: &Game| {
            let mut game = game.clone();
            let mut moves = game.legal_moves();
            if !moves.pawn.is_empty() && rng.random_bool(0.8) {
                moves = moves.pawn.into();
            }
            game.play(moves.random(&mut rng)).unwrap();
            game.winner().is_none().then_some(game)
        };
        std::iter::successors(Some(Game::new(rules)), next).take(120)
    })
}

fn rules(width: u8, height: u8, players: u8) -> Rules {
    Rules::new(width, height, players).unwrap()
}
