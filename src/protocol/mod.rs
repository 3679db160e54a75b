//! Engine protocols. As a client, another program becomes an [`Engine`], which is an agent. As a
//! [`Server`], any agent becomes a program for other people's runners.

mod client;
mod server;

pub use client::{Engine, EngineConfig, Protocol};
pub use server::{Resources, Server, ServerProtocol};

use crate::board::Player;

/// The centipawns that multiply the odds of winning by e. Scores are comparable only roughly,
/// since each engine has a scale of its own.
const CENTIPAWN_SCALE: f32 = 400.0;

fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWN_SCALE).exp())
}

fn centipawns(expected_score: f32) -> i32 {
    let score = expected_score.clamp(0.001, 0.999);
    (CENTIPAWN_SCALE * (score / (1.0 - score)).ln()).round() as i32
}

/// What QTP calls a player. Black moves first.
fn colour(player: Player) -> &'static str {
    if player == Player::One { "black" } else { "white" }
}

/// What UCI calls a player's time and increment. White is player 1, and of four also player 3.
fn clock_words(player: Player) -> (&'static str, &'static str) {
    if player.index().is_multiple_of(2) { ("wtime", "winc") } else { ("btime", "binc") }
}

/// A line's first word, and the rest.
fn keyword(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}
