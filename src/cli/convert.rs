//! `quoridor convert`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::exit::BadInput;
use super::flags::{JsonFlag, StartFlags, notation_parser};
use super::output::{note, out, outln};
use crate::game::Game;
use crate::notation::{Entry, GameReader, Notation};

/// Output leaves in pieces of about this many bytes.
const BATCH: usize = 1 << 15;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games, openings or positions [default: --moves, or else standard input]
    files: Vec<PathBuf>,

    /// The notation to write
    #[arg(long, value_name = "NAME", default_value_t, value_parser = notation_parser(), ignore_case = true)]
    to: Notation,

    /// Write move numbers
    #[arg(long, conflicts_with = "json")]
    numbers: bool,

    /// Write the position that each game reaches, in place of its moves
    #[arg(long, conflicts_with_all = ["to", "numbers", "json"])]
    positions: bool,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    start: StartFlags,
}

#[derive(Serialize)]
struct Converted<'a> {
    name: Option<&'a str>,
    start: String,
    moves: Vec<String>,
    position: String,
    winner: Option<u8>,
}

pub fn run(mut args: Args) -> Result<()> {
    let start = args.start.game()?;
    let mut writer = Writer::default();
    if args.files.is_empty() && args.start.is_given() {
        writer.write(&args, &start.into())?;
        return writer.finish(&args);
    }
    if args.files.is_empty() {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note!("Type one game on each line, and end with {end}.");
        }
        args.files.push("-".into());
    }
    for file in &args.files {
        for entry in GameReader::open(file, &start, args.start.notation.notation).bad_input()? {
            if entry.is_err() && !args.json.json {
                writer.flush()?;
            }
            writer.write(&args, &entry.bad_input()?)?;
        }
    }
    writer.finish(&args)
}

#[derive(Default)]
struct Writer {
    pending: String,
    games: u64,
}

impl Writer {
    fn write(&mut self, args: &Args, Entry { name, game, .. }: &Entry) -> Result<()> {
        if args.json.json {
            self.pending += if self.games == 0 { "{\"games\":[" } else { "," };
            self.pending += &serde_json::to_string(&converted(args.to, name.as_deref(), game))?;
        } else {
            self.pending += &match args.positions {
                true => game.board().to_string(),
                false => args.to.write_game(game, args.numbers),
            };
            if let Some(name) = name {
                self.pending += &format!(" # {}", name.replace(char::is_control, " "));
            }
            self.pending.push('\n');
        }
        self.games += 1;
        if self.pending.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        out!("{}", std::mem::take(&mut self.pending))
    }

    fn finish(mut self, args: &Args) -> Result<()> {
        self.flush()?;
        if args.json.json { outln!("]}}") } else { Ok(()) }
    }
}

fn converted<'a>(to: Notation, name: Option<&'a str>, game: &Game) -> Converted<'a> {
    Converted {
        name,
        start: game.start().to_string(),
        moves: game.history().iter().map(|&mv| to.write(mv, &game.rules())).collect(),
        position: game.board().to_string(),
        winner: game.winner().map(|player| player.number()),
    }
}
