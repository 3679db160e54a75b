//! Bringing a simulation's result back to the root.

use super::{Shared, Worker};
use crate::agent::mcts::node::NodeId;
use crate::agent::mcts::tree::Tree;
use crate::agent::mcts::{Score, outlook};
use crate::board::Player;

/// A node's score is worked out afresh this often, which undoes rounding and other threads' races.
const REFRESH_EVERY: u32 = 32;
/// A node's outlook takes longer to work out, and from this many visits on one more hardly moves it.
const SETTLED: u32 = 64;
const REFRESH_SETTLED_EVERY: u32 = 8;

impl Worker {
    /// Updates the path from its end, given the node that it reached, unless that was a repetition.
    #[inline(always)]
    pub(super) fn back_up(&self, shared: Shared, leaf: Option<NodeId>) {
        let Shared { tree, tuning, root, .. } = shared;
        // What the last move is worth to its player, and how well that is known.
        let (mut result, mut child_visits) = match leaf {
            Some(id) => {
                let node = tree.node(id);
                (result_of(shared, id, self.path.len(), node.score.get()), node.visits.get())
            }
            None => (root.repetition(), u32::MAX),
        };
        for (depth, step) in self.path.iter().enumerate().rev() {
            let node = tree.node(step.node);
            let span = node.span();
            let edges = tree.edges(span);
            let edge = &edges[step.edge];
            let (old, visits) = (edge.score.get(), edge.visits.get().max(1));
            if result.is_proven() || (child_visits >= visits / 2 && !old.is_proven()) {
                edge.score.set(result);
            } else if !old.is_proven() {
                // The child was dropped for room and is growing again, so the edge knows more than it.
                let old = step.true_score.unwrap_or(old);
                edge.score.set(Score(old.0 + (result.0 - old.0) / visits as f32));
            }
            let node_visits = node.visits.get().saturating_add(1);
            let mut score = node.score.get();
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
            if tree.has_outlooks()
                && (result.is_proven()
                    || child_visits < SETTLED
                    || child_visits.is_multiple_of(REFRESH_SETTLED_EVERY))
            {
                let rules = root.position.board().rules();
                outlook::refresh(tree, step.node, mover_at(shared, depth), rules);
            }
            result = result_of(shared, step.node, depth, score);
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

/// What node `id`, with this `depth` and `score`, is worth to the player who moves into it.
#[inline(always)]
fn result_of(shared: Shared, id: NodeId, depth: usize, score: Score) -> Score {
    if shared.tree.has_outlooks() {
        shared.tree.outlook(id).get().score_for(mover_at(shared, depth + 3)).earlier()
    } else {
        score.flipped_if(true).earlier()
    }
}

/// Who moves `depth` plies after the root, in a game of four.
fn mover_at(shared: Shared, depth: usize) -> Player {
    Player::ALL[(shared.root.player().index() + depth) % 4]
}
