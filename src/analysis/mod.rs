//! What an agent thinks of a position, and of each move of a game.

mod review;

use serde::Serialize;
use web_time::Instant;

use crate::agent::{Agent, Control, Fault, Line, Progress};
use crate::board::{Move, PerPlayer, Player};
use crate::game::{Game, IllegalMove};
pub use review::{Judgement, Review, SearchCache, Verdict};

/// What a search found in one position.
///
/// ```
/// use quoridor::{agent::Control, analysis::Analysis, board::Rules, game::Game, spec::AgentSpec};
///
/// let mut game = Game::new(Rules::new(3, 3, 2)?.with_walls(0)?);
/// game.play("b2".parse()?)?;
/// let mut agent = "alphabeta".parse::<AgentSpec>()?.build(&game.rules())?;
/// let analysis = Analysis::of(&mut game, &mut *agent, &Control::default())?;
/// assert_eq!(analysis.best, "b1".parse()?);
/// assert!(analysis.value > Some(0.99));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    /// The move that the agent would play.
    pub best: Move,
    /// The mover's expected score, from 0 to 1, if the agent gives one.
    pub value: Option<f32>,
    /// The simulations run, or the nodes searched.
    pub sims: u64,
    /// How long the search took.
    pub seconds: f64,
    /// The moves looked into, best first.
    pub lines: Vec<Line>,
}

/// Why there is no analysis.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    /// No move is left to find.
    #[error("the game is over: {0} has won")]
    GameOver(Player),
    /// The agent gave no move.
    #[error("the agent failed: {0}")]
    Fault(Fault),
    /// The agent's move breaks the rules.
    #[error("the agent chose {0}, but {1}")]
    Illegal(Move, IllegalMove),
    /// Moves cannot be judged by an agent that gives no values.
    #[error("the agent gives no evaluations, so it cannot judge moves")]
    NoValue,
}

impl Analysis {
    /// Has `agent` search the game's present position.
    pub fn of(
        game: &mut Game,
        agent: &mut dyn Agent,
        control: &Control,
    ) -> Result<Self, AnalysisError> {
        if let Some(winner) = game.winner() {
            return Err(AnalysisError::GameOver(winner));
        }
        let started = Instant::now();
        let decision = agent.choose(game, control).map_err(AnalysisError::Fault)?;
        let (best, seconds) = (decision.mv, started.elapsed().as_secs_f64());
        game.check(best).map_err(|reason| AnalysisError::Illegal(best, reason))?;

        let mut lines = agent.lines();
        if lines.is_empty() {
            lines.extend(decision.value.map(|value| Line::of_move(best, value, decision.sims)));
        }
        Ok(Self { best, value: decision.value, sims: decision.sims, seconds, lines })
    }

    /// Each player's chance to win with best play, in a game of four, if the agent tells them apart.
    pub fn chances(&self) -> Option<PerPlayer<f32>> {
        self.lines.first()?.chances
    }

    /// The analysis of a running search, once it has examined a move.
    pub fn so_far(progress: &Progress) -> Option<Self> {
        let first = progress.lines.first()?;
        Some(Self {
            best: first.mv,
            value: Some(first.value),
            sims: progress.sims,
            seconds: progress.elapsed.as_secs_f64(),
            lines: progress.lines.clone(),
        })
    }
}
