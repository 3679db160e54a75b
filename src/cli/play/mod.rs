//! `quoridor play`

mod command;
mod game;
mod keyboard;
mod save;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::exit::{BadInput, bad_input, catch_interrupts};
use super::flags::{AgentFlags, SeedFlag, StartFlags};
use super::output::{DIM, outln};
use crate::game::Game;
use crate::notation::GameReader;
use crate::spec::Level;
use game::{Seat, TerminalGame};

const HUMAN: &str = "human";

#[derive(clap::Args)]
pub struct Args {
    /// The players in order: human, an agent, or a level (beginner, easy, medium, hard, expert,
    /// champion, or level:n=1 to level:n=12). If only one is named, you move first and it takes the other seats [default: medium]
    #[arg(value_name = "PLAYER", num_args = 0..=4)]
    seats: Vec<String>,

    /// Continue the game in this file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    start: StartFlags,
}

pub fn run(args: Args) -> Result<()> {
    let game = match &args.load {
        Some(path) => load(path, &args.start)?,
        None => args.start.unfinished_game()?,
    };
    let (rules, seed) = (game.rules(), args.seed.or_random());
    let mut seats = Vec::new();
    for (player, name) in rules.players().zip(seating(&args.seats, rules.player_count())?) {
        if name.eq_ignore_ascii_case(HUMAN) {
            seats.push(Seat::Human);
            continue;
        }
        let spec = args.agents.spec(name)?;
        let mut agent = spec.build(&rules).bad_input()?;
        agent.new_game(seed.wrapping_add(player.index() as u64))?;
        let level = Level::named(name).filter(|_| !spec.is_external());
        let about = level.map(|level| format!(" ({})", level.about())).unwrap_or_default();
        outln!("Player {} is {}{about}.", player.number(), spec.label_with_evaluator())?;
        seats.push(Seat::Agent(agent));
    }
    outln!("{DIM}{rules}; seed {seed}. Type a move such as e2 or e3h, or help.{DIM:#}")?;
    TerminalGame::new(game, seats, catch_interrupts()?).play()
}

/// A name for each of the `players` seats.
fn seating(given: &[String], players: usize) -> Result<Vec<&str>> {
    let names: Vec<&str> = match given {
        [] | [_] => {
            let others = given.first().map_or(Level::USUAL.name, String::as_str);
            [HUMAN, others, others, others][..players].to_vec()
        }
        _ if players.is_multiple_of(given.len()) => {
            given.iter().map(String::as_str).cycle().take(players).collect()
        }
        _ => {
            return Err(bad_input!(
                "{} players are named, but the game has {players}",
                given.len()
            ));
        }
    };
    if !names.iter().any(|name| name.eq_ignore_ascii_case(HUMAN)) {
        return Err(bad_input!(
            "no seat is `human`; to see agents play each other, use `quoridor match --watch`"
        ));
    }
    Ok(names)
}

fn load(path: &Path, flags: &StartFlags) -> Result<Game> {
    let entries = GameReader::open(path, &flags.game()?, flags.notation.notation).bad_input()?;
    let mut entries = entries.take(2).collect::<Result<Vec<_>, _>>().bad_input()?;
    match (entries.pop(), entries.is_empty()) {
        (Some(only), true) => Ok(only.game),
        _ => Err(bad_input!("{} holds more than one game", path.display())),
    }
}
