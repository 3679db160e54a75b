//! Fixed pieces of work that track the engine's speed, for `quoridor bench` and `cargo bench`.

mod moves;
mod search;

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use crate::arena::{Contest, Format};
use crate::board::{Board, Rules};
use crate::game::{Game, perft};
use crate::legality::Algorithm;
use crate::notation::Notation;
use crate::spec::AgentSpec;
pub use search::signature;

/// Games that stay as they are when the agents change, so that figures stay comparable.
const GAMES: &str = include_str!("games.txt");

/// The walls on the board in what counts as a middlegame.
const MIDDLEGAME_WALLS: RangeInclusive<usize> = 8..=19;

/// Does a workload's work once, and returns how many of its units that was.
pub type Pass = Box<dyn FnMut() -> u64>;

/// A piece of work on the standard game, which is the same on every pass.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// The name that picks it.
    pub name: &'static str,
    /// What it counts.
    pub unit: &'static str,
    /// What it does, in a line.
    pub about: &'static str,
    prepare: fn(Algorithm) -> Pass,
}

/// How fast a [`Workload`] ran.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measurement {
    /// The workload's name.
    pub name: &'static str,
    /// What it counts.
    pub unit: &'static str,
    /// The units in one pass.
    pub units: u64,
    /// The passes timed.
    pub passes: usize,
    /// The time of the fastest pass, which is the one that other programs disturbed the least.
    pub seconds: f64,
    /// The time of the median pass.
    pub median_seconds: f64,
    /// Units a second in the fastest pass.
    pub per_second: f64,
}

impl Workload {
    /// The search with the net, which is also timed in WebAssembly.
    pub const MCTS: Self = Self {
        name: "mcts",
        unit: "sims",
        about: "mcts with its default evaluator in middlegames",
        prepare: |algorithm| search::in_middlegames("mcts:sims=10000", algorithm),
    };

    /// Every workload.
    pub const ALL: &[Self] = &[
        Self {
            name: "move-list",
            unit: "lists",
            about: "play a middlegame move, then list the legal moves",
            prepare: moves::in_play,
        },
        Self {
            name: "move-list-again",
            unit: "lists",
            about: "list them again, with nothing to bring up to date",
            prepare: moves::again,
        },
        Self {
            name: "move-list-fresh",
            unit: "lists",
            about: "list them on a bare board, with nothing cached",
            prepare: moves::fresh,
        },
        Self {
            name: "perft",
            unit: "runs",
            about: "perft 4 from the start, with no hash table",
            prepare: perft_4,
        },
        Self {
            name: "random-games",
            unit: "games",
            about: "selfplay random --max-plies 0",
            prepare: |algorithm| random_games(algorithm, 1),
        },
        Self {
            name: "random-games-2",
            unit: "games",
            about: "the same on two threads",
            prepare: |algorithm| random_games(algorithm, 2),
        },
        Self {
            name: "mcts-random",
            unit: "sims",
            about: "mcts:eval=random from the start",
            prepare: |algorithm| search::from_the_start("mcts:eval=random,sims=10000", algorithm),
        },
        Self {
            name: "mcts-rollout",
            unit: "sims",
            about: "mcts:eval=rollout from the start",
            prepare: |algorithm| search::from_the_start("mcts:eval=rollout,sims=10000", algorithm),
        },
        Self {
            name: "mcts-path",
            unit: "sims",
            about: "mcts:eval=path in middlegames",
            prepare: |algorithm| search::in_middlegames("mcts:eval=path,sims=10000", algorithm),
        },
        Self::MCTS,
        Self {
            name: "alphabeta",
            unit: "nodes",
            about: "alphabeta in middlegames",
            prepare: |algorithm| search::in_middlegames("alphabeta:nodes=100000", algorithm),
        },
    ];

    /// Sets the work up, with walls judged by `algorithm`.
    pub fn prepare(&self, algorithm: Algorithm) -> Pass {
        (self.prepare)(algorithm)
    }

    /// Times passes until `time` has gone by, and at least one.
    pub fn measure(&self, algorithm: Algorithm, time: Duration) -> Measurement {
        let mut pass = self.prepare(algorithm);
        let (started, mut times) = (Instant::now(), Vec::new());
        let units = loop {
            let pass_started = Instant::now();
            let units = pass();
            times.push(pass_started.elapsed());
            if started.elapsed() >= time {
                break units;
            }
        };
        times.sort_unstable();
        let seconds = times[0].as_secs_f64();
        Measurement {
            name: self.name,
            unit: self.unit,
            units,
            passes: times.len(),
            seconds,
            median_seconds: times[times.len() / 2].as_secs_f64(),
            per_second: units as f64 / seconds,
        }
    }
}

fn new_game(algorithm: Algorithm) -> Game {
    Game::from_board(Board::new(Rules::STANDARD), algorithm)
}

/// Each of the built-in games, played to its end.
fn games(algorithm: Algorithm) -> impl Iterator<Item = Game> {
    GAMES.lines().filter(|line| !line.starts_with('#')).map(move |line| {
        let mut game = new_game(algorithm);
        Notation::default().play(&mut game, line).expect("the built-in games are legal");
        game
    })
}

fn is_middlegame(board: &Board) -> bool {
    MIDDLEGAME_WALLS.contains(&board.walls().len())
}

fn spec(text: &str) -> AgentSpec {
    text.parse().expect("the built-in specs are valid")
}

fn perft_4(algorithm: Algorithm) -> Pass {
    let game = new_game(algorithm);
    Box::new(move || {
        assert_eq!(perft(&game, 4), 247_569_030);
        1
    })
}

fn random_games(legality: Algorithm, threads: usize) -> Pass {
    let contest = Contest {
        games: Some(20_000 * threads as u64),
        max_plies: 0,
        threads: Some(threads),
        legality,
        ..Contest::new(Format::SelfPlay, vec![spec("random").into()])
    };
    Box::new(move || contest.run().expect("random self-play cannot fail").games)
}
