//! Flags that mean the same in every command that takes them.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::exit::{BadInput, bad_input};
use crate::board::{Board, Rules};
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::{Notation, parse_position};
use crate::spec::{AgentSpec, Engines, MAX_THREADS};

/// A board's size as people write it, which need not be playable.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct BoardSize {
    pub width: u8,
    pub height: u8,
}

impl FromStr for BoardSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Self { width, height }),
            _ => Err("write a width and a height from 2x3 to 11x11, or one number for both"),
        }
    }
}

// The groups have no doc comments, which clap would take for their command's help.

#[derive(Args, Clone, Debug)]
pub struct RulesFlags {
    /// The board's width and height, from 2x3 to 11x11; one number for a square [default: 9]
    #[arg(long, value_name = "WxH", help_heading = "Game")]
    board: Option<BoardSize>,

    /// The walls that each player starts with [default: squares / 8, halved for four players]
    #[arg(long, value_name = "N", help_heading = "Game")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Rules::MAX_WALLS)))]
    walls: Option<u8>,

    /// The number of players [default: 2]
    #[arg(long, value_name = "2|4", help_heading = "Game")]
    #[arg(value_parser = |text: &str| text.parse::<u8>().map_err(|_| "a game has 2 or 4 players"))]
    players: Option<u8>,
}

impl RulesFlags {
    pub fn rules(&self) -> Result<Rules> {
        let standard =
            BoardSize { width: Rules::STANDARD.width(), height: Rules::STANDARD.height() };
        let BoardSize { width, height } = self.board.unwrap_or(standard);
        let rules = Rules::new(width, height, self.players.unwrap_or(2)).bad_input()?;
        rules.with_walls(self.walls.unwrap_or(rules.walls())).bad_input()
    }

    /// Whether the user gave `--board`.
    pub fn has_board(&self) -> bool {
        self.board.is_some()
    }

    /// Whether the user gave `--walls`.
    pub fn has_walls(&self) -> bool {
        self.walls.is_some()
    }
}

#[derive(Args, Clone, Debug)]
pub struct StartFlags {
    #[command(flatten)]
    pub rules: RulesFlags,

    /// Start from this position: horizontal walls / vertical walls / pawns / walls left / player
    /// to move, as in "e3 / c6 / e2 e8 / 9 9 / 1"
    #[arg(long, value_name = "POSITION", help_heading = "Game")]
    position: Option<String>,

    /// Play these moves first, as in "e2 e8 e3h"
    #[arg(long, value_name = "MOVES", help_heading = "Game")]
    moves: Option<String>,

    #[command(flatten)]
    pub notation: NotationFlag,

    #[command(flatten)]
    pub legality: LegalityFlag,
}

impl StartFlags {
    /// The game after `--position` and `--moves`, which may be over.
    pub fn game(&self) -> Result<Game> {
        let rules = self.rules.rules()?;
        let board = match &self.position {
            Some(text) => parse_position(text, rules).context("--position").bad_input()?,
            None => Board::new(rules),
        };
        let mut game = Game::from_board(board, self.legality.algorithm);
        if let Some(moves) = &self.moves {
            self.notation.notation.play(&mut game, moves).context("--moves").bad_input()?;
        }
        Ok(game)
    }

    /// The same, for commands that need a move to be left.
    pub fn unfinished_game(&self) -> Result<Game> {
        let game = self.game()?;
        match game.winner() {
            Some(winner) => Err(bad_input!("the game is over: {winner} has won")),
            None => Ok(game),
        }
    }

    /// Whether the user gave `--position` or `--moves`.
    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.moves.is_some()
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub struct NotationFlag {
    /// The notation of the input; modern and barricade are both read by default
    #[arg(long, visible_alias = "from", value_name = "NAME", help_heading = "Game")]
    #[arg(default_value_t, value_parser = notation_parser(), ignore_case = true)]
    pub notation: Notation,
}

pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.map(Notation::name)).try_map(Notation::try_from)
}

#[derive(Args, Clone, Copy, Debug)]
pub struct LegalityFlag {
    /// The algorithm that decides which walls are legal; they differ only in speed
    #[arg(long = "legality", value_name = "NAME", help_heading = "Game")]
    #[arg(default_value_t, value_parser = algorithm_parser(|_| None), ignore_case = true)]
    pub algorithm: Algorithm,
}

/// Reads an algorithm's name, and lists the choices with any `help` for each.
pub fn algorithm_parser(
    help: fn(&Algorithm) -> Option<&'static str>,
) -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::ALL.iter().map(|one| match help(one) {
        Some(help) => PossibleValue::new(one.name()).help(help),
        None => PossibleValue::new(one.name()),
    });
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}

/// Reads a time from a millisecond to `longest`.
pub fn time_up_to(longest: Duration) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let allowed = Duration::from_millis(1)..=longest;
        let time = humantime::parse_duration(text).ok().filter(|time| allowed.contains(time));
        let longest = humantime::format_duration(longest);
        time.ok_or_else(|| format!("give a time with its unit, from 1ms to {longest}"))
    }
}

/// Reads the time that a search may take.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    time_up_to(Duration::from_hours(24))(text)
}

#[derive(Args, Clone, Copy, Debug)]
pub struct ThreadsFlag {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn given(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn count(&self) -> usize {
        self.given().unwrap_or_else(crate::cpu::cores)
    }

    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).build();
        pool.context("cannot start the threads")
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub struct SeedFlag {
    /// The seed of all random choices [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedFlag {
    pub fn given(&self) -> Option<u64> {
        self.seed
    }

    /// A random seed has 32 bits: it is short to type, and no JSON reader rounds it.
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub struct JsonFlag {
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Debug)]
pub struct AgentFlags {
    /// A TOML file of external engines, whose names can then be used as agents
    #[arg(long, value_name = "FILE")]
    engines: Option<PathBuf>,

    // The file is read once, since it may be a pipe.
    #[arg(skip)]
    loaded: OnceLock<Engines>,
}

impl AgentFlags {
    pub fn file(&self) -> Option<&Path> {
        self.engines.as_deref()
    }

    pub fn spec(&self, text: &str) -> Result<AgentSpec> {
        self.engines()?.spec(text).with_context(|| format!("agent `{text}`")).bad_input()
    }

    pub fn engines(&self) -> Result<&Engines> {
        if let Some(engines) = self.loaded.get() {
            return Ok(engines);
        }
        let engines = self.engines.as_deref().map(Engines::load).transpose().bad_input()?;
        Ok(self.loaded.get_or_init(|| engines.unwrap_or_default()))
    }
}
