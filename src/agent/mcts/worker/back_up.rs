//! Bringing a simulation's result back to the root.

use super::{Shared, Worker};
use crate::agent::mcts::Score;
use crate::agent::mcts::tree::Tree;

/// A node's score is worked out afresh this often, which undoes rounding and other threads' races.
const REFRESH_EVERY: u32 = 32;

impl Worker {
    /// Updates the path from its end, given the score and visits of the node that it reached.
    #[inline(always)]
    pub(super) fn back_up(
        &self,
        Shared { tree, tuning, .. }: Shared,
        (mut score, mut child_visits): (Score, u32),
    ) {
        for step in self.path.iter().rev() {
            let node = tree.node(step.node);
            let span = node.span();
            let edges = tree.edges(span);
            let edge = &edges[step.edge];
            let (old, visits) = (edge.score.get(), edge.visits.get().max(1));
            let result = score.flipped_if(step.flips).earlier();
            if result.is_proven() || (child_visits >= visits / 2 && !old.is_proven()) {
                edge.score.set(result);
            } else if !old.is_proven() {
                // The child was dropped for room and is growing again, so the edge knows more than it.
                let old = step.true_score.unwrap_or(old);
                edge.score.set(Score(old.0 + (result.0 - old.0) / visits as f32));
            }
            let node_visits = node.visits.get().saturating_add(1);
            score = node.score.get();
            if score.is_proven() {
                // Another thread has proved it meanwhile, perhaps by a race, which its edges do not show.
            } else if result.is_proven()
                || step.true_score.is_some()
                || node_visits.is_multiple_of(REFRESH_EVERY)
            {
                score = tuning.refresh(node, edges, span.complete);
            } else {
                // Only this visit is added: any others since the descent are other threads' to add.
                let gain =
                    visits as f32 * edge.score.get().mean() - (visits as f32 - 1.0) * old.mean();
                score = Score(score.0 + (gain - score.0) / node_visits as f32);
                node.visits.set(node_visits);
                node.score.set(score);
            }
            child_visits = node.visits.get();
        }
    }

    /// Takes back the visits and virtual losses of a simulation that is given up.
    #[cold]
    pub(super) fn retreat(&self, tree: &Tree) {
        for step in &self.path {
            let edge = &tree.edges(tree.node(step.node).span())[step.edge];
            edge.visits.set(edge.visits.get().saturating_sub(1));
            if let Some(score) = step.true_score.filter(|_| !edge.score.get().is_proven()) {
                edge.score.set(score);
            }
        }
    }
}
