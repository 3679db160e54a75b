//! One position's search, on one thread or several.

use std::time::Duration;

use super::budget::Budget;
use super::node::NodeId;
use super::root::Root;
use super::tree::{Full, Tree};
use super::worker::{Halt, Shared, Worker};
use super::{Candidate, Score, Tuning};
use crate::agent::{Control, Progress};
use crate::board::Move;

const PROGRESS_EVERY: Duration = Duration::from_millis(150);

/// A search of one position.
pub(crate) struct Search<'a> {
    tree: &'a mut Tree,
    root: &'a Root,
    root_id: NodeId,
    tuning: &'a Tuning,
    workers: &'a mut [Worker],
}

impl<'a> Search<'a> {
    pub(super) fn new(
        tree: &'a mut Tree,
        root: &'a Root,
        tuning: &'a Tuning,
        workers: &'a mut [Worker],
    ) -> Self {
        let mut search = Self { tree, root, root_id: NodeId::NONE, tuning, workers };
        search.prepare_root();
        search
    }

    fn prepare_root(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.streaks.clear());
        match self.workers[0].prepare_root(self.tree, self.tuning, self.root) {
            Ok(id) => self.root_id = id,
            Err(Full) => self.make_room(),
        }
    }

    fn make_room(&mut self) {
        self.tree.flip();
        self.prepare_root();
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

    /// Records that `mv` wins, if it is among the root's moves.
    pub(super) fn prove(&mut self, mv: Move) {
        let root = self.tree.node(self.root_id);
        let edges = self.tree.edges(root.span());
        for edge in edges.iter().filter(|edge| edge.choice().mv() == mv) {
            if !edge.score.get().is_win() {
                edge.score.set(Score::WIN_OF_UNKNOWN_LENGTH);
            }
            edge.visits.set(edge.visits.get().max(1));
        }
        self.tuning.refresh(root, edges, true);
    }

    /// Runs `sims` simulations through the move at `index` among the [`candidates`](Self::candidates).
    pub fn probe(&mut self, index: usize, sims: u64) {
        for _ in 0..sims {
            let shared = Shared {
                tree: self.tree,
                tuning: self.tuning,
                root: self.root,
                root_id: self.root_id,
                has_threads: false,
            };
            if self.workers[0].simulate(shared, Some(index)).is_err() {
                self.make_room();
            }
        }
    }

    /// Searches on all threads until the budget is spent or the result is known.
    pub(super) fn run(&mut self, budget: &Budget, control: &Control) {
        while self.run_until_full(budget, control).is_err() {
            self.make_room();
        }
    }

    fn run_until_full(&mut self, budget: &Budget, control: &Control) -> Result<(), Full> {
        let shared = Shared {
            tree: self.tree,
            tuning: self.tuning,
            root: self.root,
            root_id: self.root_id,
            has_threads: self.workers.len() > 1,
        };
        let (first, others) = self.workers.split_first_mut().expect("a search has a thread");
        let mut due = budget.deadline.elapsed() + PROGRESS_EVERY;
        let report = || {
            let Some(progress) = control.progress else { return };
            let elapsed = budget.deadline.elapsed();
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
    let is_forced = root.span().len == 1 && shared.root.moves.is_none();
    loop {
        let batch = budget.claim();
        for done in 0..batch {
            if root.score.get().is_proven() {
                budget.refund(batch - done);
                return Ok(());
            }
            match worker.simulate(shared, None) {
                Ok(()) => {}
                Err(Halt::Collision) => {
                    budget.refund(1);
                    std::thread::yield_now();
                }
                Err(Halt::Full) => {
                    budget.refund(batch - done - 1);
                    return Err(Full);
                }
            }
        }
        if batch == 0 || is_forced {
            return Ok(());
        }
        between_batches();
    }
}
