//! `mcts`: Monte Carlo tree search with PUCT, over a graph that merges transpositions.
//!
//! With four players it is paranoid: the searching player is one side, and all the others are the other.

mod budget;
mod node;
mod proofs;
mod puct;
mod root;
mod score;
mod tree;
mod worker;

use std::time::Duration;

use super::{Agent, Control, Decision, Fault, Limits, Line, Progress};
use crate::board::{Player, Rules};
use crate::eval::Evaluator;
use crate::game::Game;
use crate::legality::Referee;
use budget::Budget;
use node::NodeId;
pub use puct::Tuning;
pub(crate) use root::Candidate;
use root::Root;
pub(crate) use score::Score;
use tree::{Full, Tree};
use worker::{Shared, Worker};

const PROGRESS_EVERY: Duration = Duration::from_millis(150);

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
    pub const LEAST_MEMORY: u64 = 1 << 19;

    /// The bytes that the tree takes: less than `memory` where the simulations cannot fill it.
    pub fn tree_bytes(&self) -> u64 {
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
    /// The tree and the position last searched, from the first search on.
    state: Option<(Tree, Root)>,
}

impl Mcts {
    /// A search in which each thread has a clone of `evaluator`.
    pub fn new(config: MctsConfig, evaluator: impl Evaluator + Clone + 'static) -> Self {
        let workers =
            (0..config.threads.max(1)).map(|_| Worker::new(Box::new(evaluator.clone()))).collect();
        let mut mcts = Self { config, workers, state: None };
        mcts.reseed(0);
        mcts
    }

    fn reseed(&mut self, seed: u64) {
        for (thread, worker) in (0..).zip(&mut self.workers) {
            worker.evaluator.reseed(seed.wrapping_add(thread));
        }
    }

    /// Makes the game's position the root, keeping whatever the tree knows of it.
    pub(crate) fn start(&mut self, game: &mut Game, limits: Limits) -> Result<Search<'_>, Fault> {
        if game.winner().is_some() {
            return Err(Fault::CannotStart("the game is over".to_owned()));
        }
        let (root, bytes) =
            (Root::new(game), MctsConfig { limits, ..self.config }.tree_bytes() as usize);
        let tree = match self.state.take() {
            Some((mut tree, last)) if tree.bytes() >= bytes => {
                if viewpoint(&last) != viewpoint(&root) || root.ply < last.ply {
                    tree.clear();
                }
                tree
            }
            _ => Tree::new(bytes).ok_or_else(|| {
                Fault::CannotStart(format!("no room for a tree of {bytes} bytes"))
            })?,
        };
        for worker in &mut self.workers {
            if worker.referee.algorithm().name() != game.algorithm().name() {
                worker.referee = Referee::new(game.algorithm());
            }
        }
        let (tree, root) = self.state.insert((tree, root));
        let mut search = Search {
            tree,
            root,
            root_id: NodeId::NONE,
            tuning: &self.config.tuning,
            workers: &mut self.workers,
        };
        search.plant();
        Ok(search)
    }
}

/// What a tree's scores depend on besides the position: with four players, who is searching.
fn viewpoint(root: &Root) -> (Rules, Option<Player>) {
    let rules = root.position.board().rules();
    (rules, (rules.player_count() > 2).then(|| root.player()))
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
        let limits = control.limits.unwrap_or(self.config.limits);
        let budget = Budget::new(limits, control);
        let mut search = self.start(game, limits)?;
        while search.run(&budget, control).is_err() {
            search.make_room();
        }
        let best = search.ranking()[0];
        let score = if best.visits > 0 { best.score } else { search.score() };
        Ok(Decision { mv: best.mv, value: Some(score.expected()), sims: budget.spent() })
    }

    fn lines(&self) -> Vec<Line> {
        self.state.as_ref().map(|(tree, root)| root.lines(tree)).unwrap_or_default()
    }
}

/// A search of one position.
pub(crate) struct Search<'a> {
    tree: &'a mut Tree,
    root: &'a Root,
    root_id: NodeId,
    tuning: &'a Tuning,
    workers: &'a mut [Worker],
}

impl Search<'_> {
    fn plant(&mut self) {
        match self.workers[0].plant(self.tree, self.tuning, self.root) {
            Ok(id) => self.root_id = id,
            Err(Full) => self.make_room(),
        }
    }

    fn make_room(&mut self) {
        self.tree.flip();
        self.plant();
    }

    /// The root's score for the mover.
    pub fn score(&self) -> Score {
        self.tree.node(self.root_id).score.get()
    }

    /// The root's moves, best first.
    pub fn ranking(&self) -> Vec<Candidate> {
        self.root.ranking(self.tree)
    }

    /// The root's moves, likeliest first.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate> {
        self.tree.edges(self.tree.node(self.root_id).span()).iter().map(Candidate::of)
    }

    /// Runs `sims` simulations through the move at `index` among the [`candidates`](Self::candidates).
    pub fn probe(&mut self, index: usize, sims: u64) {
        for _ in 0..sims {
            let shared = Shared {
                tree: self.tree,
                tuning: self.tuning,
                root: self.root,
                root_id: self.root_id,
            };
            if self.workers[0].simulate(shared, Some(index)).is_err() {
                self.make_room();
            }
        }
    }

    /// Searches on all threads until the budget is spent, the result is known or the tree is full.
    fn run(&mut self, budget: &Budget, control: &Control) -> Result<(), Full> {
        let shared =
            Shared { tree: self.tree, tuning: self.tuning, root: self.root, root_id: self.root_id };
        let (first, others) = self.workers.split_first_mut().expect("a search has a thread");
        let mut due = budget.elapsed() + PROGRESS_EVERY;
        let report = || {
            let Some(progress) = control.progress else { return };
            let elapsed = budget.elapsed();
            if elapsed >= due {
                due = elapsed + PROGRESS_EVERY;
                progress(&Progress {
                    elapsed,
                    sims: budget.spent(),
                    lines: shared.root.lines(shared.tree),
                });
            }
        };
        std::thread::scope(|scope| {
            let spawn = |worker| scope.spawn(move || work(worker, shared, budget, || ()));
            let others: Vec<_> = others.iter_mut().map(spawn).collect();
            let result = work(first, shared, budget, report);
            others.into_iter().fold(result, |result, other| {
                result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

/// One thread's share of a search. A full tree stops each thread at its next new node.
fn work(
    worker: &mut Worker,
    shared: Shared,
    budget: &Budget,
    mut between_batches: impl FnMut(),
) -> Result<(), Full> {
    let root = shared.tree.node(shared.root_id);
    let is_forced = root.span().len == 1;
    loop {
        let batch = budget.claim();
        for done in 0..batch {
            if root.score.get().is_proven() {
                budget.refund(batch - done);
                return Ok(());
            }
            worker.simulate(shared, None).inspect_err(|Full| budget.refund(batch - done - 1))?;
        }
        if batch == 0 || is_forced {
            return Ok(());
        }
        between_batches();
    }
}
