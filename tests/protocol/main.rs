//! Notations, files of games, our engine and other people's.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod client;
#[path = "../common/mod.rs"]
mod common;
mod convert;
mod engines_file;
mod games;
#[cfg(unix)]
mod matches;
#[cfg(unix)]
mod mock;
mod notations;
mod server;
mod typos;
mod uci;

use quoridor::board::Rules;
use quoridor::game::Game;
use rand::SeedableRng;
use snapbox::cmd::{Command, cargo_bin};

use common::seeded;

fn quoridor(args: &[&str]) -> Command {
    Command::new(cargo_bin!("quoridor")).args(args)
}

/// Stdout of a command that must succeed.
fn output(command: Command) -> String {
    String::from_utf8_lossy(&command.assert().success().get_output().stdout).into_owned()
}

/// Stderr of a command that must refuse its input.
fn refusal(command: Command) -> String {
    String::from_utf8_lossy(&command.assert().code(2).get_output().stderr).into_owned()
}

fn random_game(rules: Rules, plies: usize, seed: u64) -> Game {
    let mut rng = quoridor::Rng::seed_from_u64(seed);
    let mut game = Game::new(rules);
    while game.winner().is_none() && game.history().len() < plies {
        let mv = game.legal_moves().random(&mut rng);
        game.play(mv).unwrap();
    }
    game
}
