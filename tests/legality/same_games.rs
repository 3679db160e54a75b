//! The algorithm changes how fast a game is played, and nothing else.

use quoridor::board::{Board, Move, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;

fn play(agent: &str, rules: Rules, algorithm: Algorithm, seed: u64, plies: usize) -> Vec<Move> {
    let game = Game::from_board(Board::new(rules), algorithm);
    crate::common::play_up_to(game, &[agent], seed, plies).history().to_vec()
}

fn assert_same_games(agent: &str, variants: &[(u8, u8, u8)], plies: usize) {
    for (&(width, height, players), seed) in variants.iter().zip(1..) {
        let rules = Rules::new(width, height, players).unwrap();
        let expected = play(agent, rules, Algorithm::BRUTE, seed, plies);
        assert!(expected.iter().any(|mv| mv.is_wall()), "{agent} placed no wall on {rules}");
        for &algorithm in Algorithm::ALL {
            let game = play(agent, rules, algorithm, seed, plies);
            assert_eq!(game, expected, "{agent} under {algorithm} on {rules}");
        }
    }
}

#[test]
fn random() {
    assert_same_games("random", &[(9, 9, 2), (9, 9, 4), (11, 11, 2), (2, 9, 2), (5, 5, 4)], 400);
}

#[test]
fn mcts() {
    for eval in ["random", "rollout", "path"] {
        assert_same_games(&format!("mcts:eval={eval},sims=40"), &[(5, 5, 2), (5, 5, 4)], 16);
    }
    assert_same_games("mcts:eval=path,sims=30", &[(9, 9, 2)], 20);
}
