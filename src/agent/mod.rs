//! Players of the game, behind one trait.

mod alphabeta;
mod budget;
mod deadline;
mod dijkstra;
mod fallible;
#[cfg(feature = "full")]
mod grade;
mod greedy;
mod hill_climb;
mod limits;
mod lookahead;
pub(crate) mod mcts;
#[cfg(feature = "full")]
mod perfect;
mod random;
#[cfg(test)]
mod testing;
mod variety;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;

use crate::board::{Move, MoveSet, PerPlayer};
use crate::game::Game;
pub use alphabeta::{AlphaBeta, AlphaBetaConfig};
pub use dijkstra::{Dijkstra, DijkstraConfig, OpponentModel};
pub(crate) use fallible::{Fallible, Skill};
#[cfg(feature = "full")]
pub use grade::Grade;
pub use greedy::Greedy;
pub use hill_climb::HillClimb;
pub use limits::{Clock, Limits};
pub use lookahead::{Lookahead, LookaheadConfig};
#[cfg(feature = "full")]
pub use mcts::MctsWithSolver;
pub use mcts::{Mcts, MctsConfig, Tuning};
#[cfg(feature = "full")]
pub use perfect::{Perfect, PerfectConfig};
pub use random::Random;
pub(crate) use variety::varied;

/// Something that chooses moves. It may be asked for any player's move, in any position.
///
/// ```
/// use quoridor::agent::{Agent, Control, Decision, Fault};
/// use quoridor::board::{Move, Rules};
/// use quoridor::game::Game;
///
/// /// Heads for its goal, and never places a wall.
/// struct Runner;
///
/// impl Agent for Runner {
///     fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
///         let board = game.board();
///         let distance = |&to: &_| board.distance_from(to, board.to_move());
///         let step = board.pawn_moves().into_iter().min_by_key(distance).map(Move::pawn);
///         Ok(step.unwrap_or_else(|| game.legal_moves().nth(0)).into())
///     }
/// }
///
/// let decision = Runner.choose(&mut Game::new(Rules::STANDARD), &Control::default())?;
/// assert_eq!(decision.mv.to_string(), "e2");
/// # Ok::<(), Fault>(())
/// ```
pub trait Agent: Send {
    /// Forgets earlier games, and takes the seed for this one's random choices.
    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// Chooses a move in a game that is not over.
    ///
    /// `game` is mutable for the sake of its caches: the agent must leave its moves as they are.
    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault>;

    /// The moves that the last [`choose`](Self::choose) looked into, best first.
    fn lines(&self) -> Vec<Line> {
        Vec::new()
    }
}

/// What the caller of [`Agent::choose`] may impose on it, and ask of it.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    /// Limits that take the place of the agent's own.
    pub limits: Option<Limits>,
    /// Legal moves, at least one, to which a search should keep. Not every agent can.
    pub moves: Option<MoveSet>,
    /// The clock of the player who moves next.
    pub rival_clock: Option<Clock>,
    /// Ends the search as soon as it is set.
    pub stop: Option<&'a AtomicBool>,
    /// Is called several times a second during a long search.
    pub progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
}

impl Control<'_> {
    /// Whether the caller wants the move now.
    pub fn stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }
}

/// An agent's move, with what it thought of the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// The move to play.
    pub mv: Move,
    /// The mover's expected score, from 0 to 1.
    pub value: Option<f32>,
    /// The simulations run, or the nodes searched.
    pub sims: u64,
}

impl From<Move> for Decision {
    #[inline(always)]
    fn from(mv: Move) -> Self {
        Self { mv, value: None, sims: 0 }
    }
}

/// What a search found for one move.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Line {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The mover's expected score after it, from 0 to 1.
    pub value: f32,
    /// The simulations that went through it.
    pub visits: u64,
    /// Whether the value is a proven win or loss.
    pub proven: bool,
    /// The expected play, starting with the move.
    pub pv: Vec<Move>,
    /// Each player's chance to win after it, in a game of four, if the search tells them apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<PerPlayer<f32>>,
}

impl Line {
    /// A line of one move, with nothing known about it but its value.
    pub(crate) fn of_move(mv: Move, value: f32, visits: u64) -> Self {
        Self { mv, value, visits, proven: false, pv: vec![mv], chances: None }
    }
}

/// The state of a running search.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The time spent.
    pub elapsed: Duration,
    /// The simulations run, or the nodes searched.
    pub sims: u64,
    /// The moves looked into, best first.
    pub lines: Vec<Line>,
}

/// Why an agent gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It cannot play at all, which is not a result of any game.
    #[error("cannot start: {0}")]
    CannotStart(String),
    /// Its process ended.
    #[error("crashed: {0}")]
    Crash(String),
    /// It did not answer by the deadline.
    #[error("hung: {0}")]
    Hang(String),
    /// Its answer made no sense.
    #[error("answered with garbage: {0}")]
    Garbage(String),
    /// It wrote only lines that are no part of its protocol, and no answer.
    #[error("wrote only garbage: {0}")]
    Noise(String),
}

impl Fault {
    /// The same fault, with `more` after its reason.
    pub(crate) fn with(mut self, more: &str) -> Self {
        use Fault::{CannotStart, Crash, Garbage, Hang, Noise};
        let (CannotStart(why) | Crash(why) | Hang(why) | Garbage(why) | Noise(why)) = &mut self;
        why.push_str(more);
        self
    }

    fn no_room(bytes: u64) -> Self {
        Self::CannotStart(format!("cannot allocate {} of memory", ByteSize(bytes).display().si()))
    }
}
