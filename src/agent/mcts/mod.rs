//! `mcts`: Monte Carlo tree search with PUCT, over a graph that merges transpositions.
//!
//! With four players, each plays for themselves: see `outlook`.

mod budget;
#[cfg(feature = "full")]
mod endgame;
mod node;
mod outlook;
mod proofs;
mod puct;
mod root;
mod score;
mod search;
mod tree;
mod worker;

use super::{Agent, Control, Decision, Fault, Limits, Line};
use crate::board::{Board, Move, MoveSet};
use crate::eval::Evaluator;
use crate::game::Game;
use crate::legality::Referee;
use budget::{Budget, depth_as_sims};
#[cfg(feature = "full")]
pub use endgame::MctsWithSolver;
pub(crate) use outlook::Outlook;
pub(crate) use proofs::Proof;
pub use puct::Tuning;
pub(crate) use root::Candidate;
use root::Root;
pub(crate) use score::Score;
pub(crate) use search::Search;
use tree::Tree;
use worker::Worker;

/// How an [`Mcts`] searches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MctsConfig {
    /// When a search ends.
    pub limits: Limits,
    /// The threads that share the tree.
    pub threads: usize,
    /// The most bytes that the tree may take.
    pub memory: u64,
    /// The constants of the search's formulas.
    pub tuning: Tuning,
}

impl MctsConfig {
    /// The least memory that a tree takes.
    pub(crate) const LEAST_MEMORY: u64 = 1 << 19;

    /// The bytes that the tree takes: less than `memory` where the simulations cannot fill it.
    pub(crate) fn tree_bytes(&self) -> u64 {
        // Enough for each of the two arenas to hold the searches of several moves.
        const BYTES_PER_SIM: u64 = 1024;
        let wanted = self.limits.sims.map_or(u64::MAX, |sims| sims.saturating_mul(BYTES_PER_SIM));
        wanted.min(self.memory).max(Self::LEAST_MEMORY)
    }
}

impl Default for MctsConfig {
    fn default() -> Self {
        Self {
            limits: Limits::sims(2_000),
            threads: 1,
            memory: 256_000_000,
            tuning: Tuning::default(),
        }
    }
}

/// Monte Carlo tree search over any [`Evaluator`]. It keeps its tree from move to move.
///
/// ```
/// use quoridor::agent::{Agent, Control, Mcts, MctsConfig};
/// use quoridor::{board::Rules, eval::PathEvaluator, game::Game};
///
/// let mut game = Game::new(Rules::new(5, 5, 2)?);
/// let mut agent = Mcts::new(MctsConfig::default(), PathEvaluator);
/// let decision = agent.choose(&mut game, &Control::default())?;
/// game.play(decision.mv)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mcts {
    config: MctsConfig,
    workers: Vec<Worker>,
    scores_repetitions: bool,
    /// The tree and the position last searched, from the first search on.
    state: Option<(Tree, Root)>,
}

impl Mcts {
    /// A search in which each thread has a clone of `evaluator`.
    pub fn new(config: MctsConfig, evaluator: impl Evaluator + Clone + 'static) -> Self {
        let workers =
            (0..config.threads.max(1)).map(|_| Worker::new(Box::new(evaluator.clone()))).collect();
        let mut mcts = Self { config, workers, scores_repetitions: true, state: None };
        mcts.reseed(0);
        mcts
    }

    fn reseed(&mut self, seed: u64) {
        for (thread, worker) in (0..).zip(&mut self.workers) {
            worker.evaluator.reseed(seed.wrapping_add(thread));
        }
    }

    /// The same search, with scores that depend on the position alone and not on the game before it.
    pub(crate) fn ignoring_repetitions(self) -> Self {
        Self { scores_repetitions: false, ..self }
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        &self.config.tuning
    }

    /// The moves that have edges from `board` at `ply`, wherever in the graph it lies.
    pub(crate) fn explored(&self, board: &Board, ply: usize) -> Vec<Candidate> {
        let key = root::node_key(board.key(), ply);
        let edges = self.state.as_ref().and_then(|(tree, _)| tree.peek(key));
        edges.unwrap_or_default().iter().map(Candidate::of).collect()
    }

    /// The outlook after one of the [`explored`](Self::explored) moves.
    pub(crate) fn outlook(&self, board: &Board, ply: usize, candidate: &Candidate) -> Outlook {
        let (tree, _) = self.state.as_ref().expect("a candidate comes from a search");
        candidate.outlook(tree, board, ply)
    }

    /// Makes the game's position the root, keeping whatever the tree knows of it.
    pub(crate) fn start(&mut self, game: &mut Game, limits: Limits) -> Result<Search<'_>, Fault> {
        self.start_within(None, game, limits)
    }

    /// A move's limits, and its budget, whose clock starts now.
    fn budget<'a>(&self, control: &Control<'a>) -> (Limits, Budget<'a>) {
        let limits = depth_as_sims(control.limits.unwrap_or(self.config.limits));
        (limits, Budget::new(limits, control))
    }

    /// Searches for a move. `win` is one that is already known to win.
    fn decide(
        &mut self,
        game: &mut Game,
        control: &Control,
        (limits, budget): (Limits, Budget),
        win: Option<Move>,
    ) -> Result<Decision, Fault> {
        let mut search = self.start_within(control.moves, game, limits)?;
        // The search runs even so, for the sake of the other moves' lines.
        search.run(&budget, control);
        if let Some(mv) = win {
            search.prove(mv);
        }
        let best = search.ranking()[0];
        let score = if best.visits > 0 { best.score } else { search.score() };
        Ok(Decision { mv: best.mv, value: Some(score.expected()), sims: budget.spent() })
    }

    fn start_within(
        &mut self,
        moves: Option<MoveSet>,
        game: &mut Game,
        limits: Limits,
    ) -> Result<Search<'_>, Fault> {
        if game.winner().is_some() {
            return Err(Fault::CannotStart("the game is over".to_owned()));
        }
        let (mut root, bytes) =
            (Root::new(game), MctsConfig { limits, ..self.config }.tree_bytes() as usize);
        root.moves = moves;
        if !self.scores_repetitions {
            root.history.clear();
        }
        let has_outlooks = game.rules().player_count() > 2;
        let tree = match self.state.take() {
            Some((mut tree, last))
                if tree.bytes() >= bytes && tree.has_outlooks() == has_outlooks =>
            {
                if !root.can_follow(&last) {
                    tree.clear();
                }
                tree
            }
            _ => Tree::new(bytes, has_outlooks).ok_or_else(|| Fault::no_room(bytes as u64))?,
        };
        for worker in &mut self.workers {
            if worker.referee.algorithm().name() != game.algorithm().name() {
                worker.referee = Referee::new(game.algorithm());
            }
        }
        let (tree, root) = self.state.insert((tree, root));
        Ok(Search::new(tree, root, &self.config.tuning, &mut self.workers))
    }
}

impl Agent for Mcts {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.reseed(seed);
        if let Some((tree, _)) = &mut self.state {
            tree.clear();
        }
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        self.decide(game, control, self.budget(control), None)
    }

    fn lines(&self) -> Vec<Line> {
        self.state.as_ref().map(|(tree, root)| root.lines(tree)).unwrap_or_default()
    }
}
