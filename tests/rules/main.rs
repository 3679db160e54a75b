//! The rules of the game, case by case and against outside sources.

#[path = "../common/mod.rs"]
mod common;
mod history;
mod notation;
mod pawns;
mod vectors;
mod walls;

use quoridor::board::{Move, Rules};
use quoridor::game::{Game, IllegalMove};
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;

fn rules(width: u8, height: u8, players: u8) -> Rules {
    Rules::new(width, height, players).unwrap()
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

/// The game that starts at `position`, once for each legality algorithm.
fn games_at(rules: Rules, position: &str) -> impl Iterator<Item = Game> {
    let board = parse_position(position, rules).unwrap();
    Algorithm::ALL.iter().map(move |&algorithm| Game::from_board(board, algorithm))
}

fn game_at(rules: Rules, position: &str) -> Game {
    Game::from_board(parse_position(position, rules).unwrap(), Algorithm::default())
}

/// Holds every algorithm's check and move list to the same verdict.
#[track_caller]
fn assert_verdict(rules: Rules, position: &str, text: &str, verdict: Result<(), IllegalMove>) {
    for mut game in games_at(rules, position) {
        let algorithm = game.algorithm();
        assert_eq!(game.check(mv(text)), verdict, "{text} under {algorithm}");
        assert_eq!(
            game.legal_moves().contains(mv(text)),
            verdict.is_ok(),
            "{text} under {algorithm}"
        );
    }
}

/// The moves' names in alphabetical order.
fn names(moves: impl Iterator<Item = Move>) -> String {
    let mut names: Vec<_> = moves.map(|mv| mv.to_string()).collect();
    names.sort();
    names.join(" ")
}
