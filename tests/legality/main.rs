//! The legality algorithms, the graph view that some of them use, and their profiler.

mod against_brute;
#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod graph;
mod profile;
mod same_games;

use quoridor::board::{Board, Move, MoveSet, Rules};
use quoridor::notation::parse_position;
use rand::RngExt;

/// Every board size with every number of players that it allows, and walls enough to fill it.
fn all_rules() -> impl Iterator<Item = Rules> {
    let sizes = (2..=11).flat_map(|width| (3..=11).map(move |height| (width, height)));
    let variants =
        sizes.flat_map(|(width, height)| [2, 4].map(|players| Rules::new(width, height, players)));
    variants.flatten().map(|rules| rules.with_walls(Rules::MAX_WALLS).unwrap())
}

/// A pawn move about as often as a wall. Uniform choice would leave the pawns at home.
fn mixed_move(moves: MoveSet, rng: &mut quoridor::Rng) -> Move {
    let pawn_only = MoveSet { pawn: moves.pawn, ..MoveSet::default() };
    if !pawn_only.is_empty() && rng.random() { pawn_only.random(rng) } else { moves.random(rng) }
}

fn standard(position: &str) -> Board {
    parse_position(position, Rules::STANDARD).unwrap()
}
