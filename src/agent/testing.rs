//! Positions for the agents' unit tests.

use rand::{RngExt, SeedableRng};

use crate::Rng;
use crate::board::Rules;
use crate::game::Game;

/// Unfinished games of random moves, on small and large boards, with two players and with four.
pub fn sample_games() -> Vec<Game> {
    let mut rng = Rng::seed_from_u64(1);
    let mut games = Vec::new();
    for (width, height, players) in
        [(2, 5, 2), (4, 4, 2), (5, 5, 4), (9, 9, 2), (9, 9, 4), (11, 11, 2)]
    {
        for _ in 0..8 {
            let mut game = Game::new(Rules::new(width, height, players).unwrap());
            while game.winner().is_none() && game.history().len() < 60 {
                games.push(game.clone());
                let mut moves = game.legal_moves();
                // Uniform play would spend every wall before a pawn has moved.
                if !moves.pawn.is_empty() && rng.random_ratio(2, 3) {
                    moves = moves.pawn.into();
                }
                game.play(moves.random(&mut rng)).unwrap();
            }
        }
    }
    games
}
