//! What the test crates share.

#![allow(dead_code, reason = "each crate uses only some of it")]

use proptest::test_runner::{Config, RngSeed};
use quoridor::agent::{Agent, Control};
use quoridor::arena::DEFAULT_MAX_PLIES;
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::spec::AgentSpec;

/// The program with these arguments, split as a shell would.
#[cfg(feature = "cli")]
pub fn program(arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_quoridor"));
    command.args(shell_words::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command
}

/// The same, with assertions on how it ends.
#[cfg(feature = "cli")]
pub fn quoridor(arguments: &str) -> snapbox::cmd::Command {
    program(arguments).into()
}

/// A property test that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn agent(spec: &str, rules: Rules) -> Box<dyn Agent> {
    spec.parse::<AgentSpec>().unwrap().build(&rules).unwrap()
}

/// Plays `game` until somebody wins or a match would call it a draw.
pub fn play_out(game: Game, specs: &[&str], seed: u64) -> Game {
    play_up_to(game, specs, seed, DEFAULT_MAX_PLIES as usize)
}

/// Plays `game` until somebody wins or it has `plies`, with the agents seated in turn.
pub fn play_up_to(mut game: Game, specs: &[&str], seed: u64, plies: usize) -> Game {
    let rules = game.rules();
    let mut seats = Vec::from_iter(
        specs.iter().cycle().take(rules.player_count()).map(|spec| agent(spec, rules)),
    );
    for (seat, agent) in (0..).zip(&mut seats) {
        agent.new_game(4 * seed + seat).unwrap();
    }
    while game.winner().is_none() && game.history().len() < plies {
        let mover = &mut seats[game.board().to_move().index()];
        let decision = mover.choose(&mut game, &Control::default()).unwrap();
        game.play(decision.mv).unwrap();
    }
    game
}
