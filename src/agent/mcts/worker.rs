//! One thread's simulations: descend, evaluate, back up.

use super::node::{Choice, Edge, Node, NodeId, Span};
use super::proofs::{self, Races};
use super::root::{Root, node_key};
use super::tree::{Full, Tree};
use super::{Score, Tuning};
use crate::board::MoveSet;
use crate::cpu;
use crate::eval::{Evaluator, math};
use crate::game::Position;
use crate::legality::Referee;

/// A node starts with edges for this many moves, and gets four times as many whenever the search
/// reaches the last. Most nodes never need a third.
const FIRST_WIDTH: u16 = 6;

/// A node's score is worked out afresh this often, which undoes rounding and other threads' races.
const REFRESH_EVERY: u32 = 32;

/// One edge that a simulation has followed.
#[derive(Clone, Copy)]
struct Step {
    node: NodeId,
    edge: usize,
    /// Whether the other side moves next.
    flips: bool,
}

pub(super) struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    pub referee: Referee,
    races: Races,
    path: Vec<Step>,
}

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub tree: &'a Tree,
    pub tuning: &'a Tuning,
    pub root: &'a Root,
    pub root_id: NodeId,
}

impl Worker {
    pub fn new(evaluator: Box<dyn Evaluator>) -> Self {
        Self { evaluator, referee: Referee::default(), races: Races::default(), path: Vec::new() }
    }

    /// Finds or makes the root's node, with an edge for every move.
    pub fn plant(&mut self, tree: &Tree, tuning: &Tuning, root: &Root) -> Result<NodeId, Full> {
        let mut position = root.position;
        let id = match tree.find(root.key())? {
            Some(id) => id,
            None => tree.add_leaf(root.key(), self.estimate(root, &mut position))?,
        };
        let node = tree.node(id);
        if !node.span().complete {
            self.widen(tree, tuning, node, &mut position, u16::MAX, root.moves)?;
        }
        let edges = tree.edges(node.span());
        for edge in edges.iter().filter(|edge| !edge.choice().mv().is_wall()) {
            root.mark_repetition(edge);
        }
        // A race's proof names no move, so each pawn move is put to the same test.
        if proofs::may_be_a_race(position.board()) {
            for edge in edges.iter().filter(|edge| !edge.choice().mv().is_wall()) {
                let child = position.after(&mut self.referee, edge.choice().mv());
                let proof = match child.board().winner() {
                    Some(_) => proofs::at_a_glance(child.board(), root.player()),
                    None => self.races.prove(child.board()),
                };
                if let Some(proof) = proof {
                    edge.score.set(proof.flipped_if(true).earlier());
                    edge.visits.set(edge.visits.get().max(1));
                }
            }
        }
        tuning.refresh(node, edges, true);
        Ok(id)
    }

    /// Runs one simulation, through the root's edge `forced` if one is given.
    pub fn simulate(&mut self, shared: Shared, forced: Option<usize>) -> Result<(), Full> {
        cpu::fast(
            #[inline(always)]
            || {
                let leaf = self.descend(shared, forced)?;
                self.back_up(shared, leaf);
                Ok(())
            },
        )
    }

    /// Follows edges until one has news, and returns its child's score and visits.
    #[inline(always)]
    fn descend(&mut self, shared: Shared, mut forced: Option<usize>) -> Result<(Score, u32), Full> {
        let Shared { tree, tuning, root, root_id } = shared;
        let (mut position, mut id) = (root.position, root_id);
        let mut floor = tuning.spread / f32::from(tree.node(id).span().len);
        self.path.clear();
        loop {
            let node = tree.node(id);
            let mut span = node.span();
            let index = match forced.take() {
                Some(index) => index,
                None => tuning.select(node, tree.edges(span), floor),
            };
            if index + 1 >= usize::from(span.len) && !span.complete {
                let width = FIRST_WIDTH.max(4 * span.len);
                span = self.widen(tree, tuning, node, &mut position, width, None)?;
            }
            floor = 0.0;

            // Counting the visit now steers other threads elsewhere.
            let edge = &tree.edges(span)[index];
            let visits = edge.visits.get();
            edge.visits.set(visits.saturating_add(1));
            let was_ours = position.board().to_move() == root.player();
            position.play_unchecked(&mut self.referee, edge.choice().mv());
            let flips = was_ours != (position.board().to_move() == root.player());
            self.path.push(Step { node: id, edge: index, flips });

            id = edge.child.get();
            if id == NodeId::NONE {
                if visits == 0 {
                    edge.score.set(Score(node.score.get().mean() - tuning.fpu));
                }
                id = self.reach(shared, edge, &mut position)?;
            }
            if id == NodeId::REPETITION {
                let is_theirs = position.board().to_move() != root.player();
                return Ok((root.repetition().flipped_if(is_theirs), u32::MAX));
            }
            let child = tree.node(id);
            // A child with more visits than its edge is new, or has been searched by another way.
            let child_visits = child.visits.get();
            if child_visits > visits || child.score.get().is_proven() {
                return Ok((child.score.get(), child_visits));
            }
            if child_visits == tuning.race_visits
                && proofs::may_be_a_race(position.board())
                && let Some(proof) = self.races.prove(position.board())
            {
                child.score.set(proof);
                return Ok((proof, child_visits));
            }
        }
    }

    /// Finds or makes the node at the end of `edge`, and links the edge to it.
    #[inline(always)]
    fn reach(
        &mut self,
        shared: Shared,
        edge: &Edge,
        position: &mut Position,
    ) -> Result<NodeId, Full> {
        let Shared { tree, root, .. } = shared;
        let board_key = position.board().key();
        let key = node_key(board_key, root.ply + self.path.len());
        let proof = proofs::at_a_glance(position.board(), root.player());
        let id = if proof.is_none()
            && !edge.choice().mv().is_wall()
            && self.repeats(shared, board_key)
        {
            NodeId::REPETITION
        } else if let Some(id) = tree.find(key)? {
            id
        } else {
            tree.add_leaf(key, proof.unwrap_or_else(|| self.estimate(root, position)))?
        };
        edge.child.set(id);
        Ok(id)
    }

    /// Whether the board at the end of the path has occurred on it, or before it in the game.
    #[inline(always)]
    fn repeats(&self, Shared { tree, root, .. }: Shared, board_key: u64) -> bool {
        let on_path = self.path.iter().enumerate().any(|(depth, step)| {
            tree.node(step.node).key.load(std::sync::atomic::Ordering::Relaxed)
                == node_key(board_key, root.ply + depth)
        });
        on_path || root.earlier.contains(&board_key)
    }

    #[inline(always)]
    fn estimate(&mut self, root: &Root, position: &mut Position) -> Score {
        let value = self.evaluator.value(position, &mut self.referee, root.player());
        Score::estimate(value).flipped_if(position.board().to_move() != root.player())
    }

    /// Gives `node` edges for its `width` likeliest moves, of all or of `only` these, keeping those
    /// that it has.
    fn widen(
        &mut self,
        tree: &Tree,
        tuning: &Tuning,
        node: &Node,
        position: &mut Position,
        width: u16,
        only: Option<MoveSet>,
    ) -> Result<Span, Full> {
        cpu::fast(
            #[inline(always)]
            || {
                let legal = position.legal_moves(&mut self.referee);
                let moves = only.unwrap_or(legal).to_list();
                // Padding to whole vectors lets the loops below run without a scalar tail.
                let padded = moves.len().next_multiple_of(16);
                let mut priors = [0.0; MoveSet::MOST];
                self.evaluator.rate(
                    position,
                    &mut self.referee,
                    &moves,
                    &mut priors[..moves.len()],
                );
                priors[moves.len()..padded].fill(f32::MIN);
                math::softmax(&mut priors[..padded], 1.0 / tuning.temperature);
                let mut choices = [0; MoveSet::MOST];
                for ((choice, &mv), &prior) in choices.iter_mut().zip(&*moves).zip(&priors) {
                    *choice = Choice::new(mv, prior).0;
                }

                let old = tree.edges(node.span());
                let len = width.min(moves.len() as u16).max(old.len() as u16);
                let span = tree.add_edges(len, usize::from(len) == moves.len())?;
                let (kept, added) = tree.edges(span).split_at(old.len());
                for (edge, old) in kept.iter().zip(old) {
                    edge.copy(old, old.child.get());
                }
                let mut last = old.last().map_or(Choice(u32::MAX), Edge::choice);
                for edge in added {
                    last = likeliest_below(&choices[..padded], last);
                    edge.reset(last);
                }
                node.set_span(span);
                Ok(span)
            },
        )
    }

    #[inline(always)]
    fn back_up(
        &self,
        Shared { tree, tuning, .. }: Shared,
        (mut score, mut child_visits): (Score, u32),
    ) {
        for step in self.path.iter().rev() {
            let node = tree.node(step.node);
            let span = node.span();
            let edges = tree.edges(span);
            // Two threads that widen a node at once may leave it the narrower of their spans.
            let Some(edge) = edges.get(step.edge) else { return };
            let (old, visits) = (edge.score.get(), edge.visits.get());
            let news = score.flipped_if(step.flips).earlier();
            if news.is_proven() || (child_visits >= visits / 2 && !old.is_proven()) {
                edge.score.set(news);
            } else if !old.is_proven() {
                // The child was dropped for room and is growing again, so the edge knows more than it.
                edge.score.set(Score(old.0 + (news.0 - old.0) / visits as f32));
            }
            let node_visits = node.visits.get().saturating_add(1);
            score = node.score.get();
            if news.is_proven() || score.is_proven() || node_visits.is_multiple_of(REFRESH_EVERY) {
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
}

/// The greatest of `choices` that is less than `bound`. A few such scans cost less than a sort.
#[inline(always)]
fn likeliest_below(choices: &[u32], bound: Choice) -> Choice {
    // Wrapping subtraction sends whatever is not below the bound to the bottom.
    let top = choices.iter().fold(0, |top, choice| choice.wrapping_sub(bound.0).max(top));
    Choice(top.wrapping_add(bound.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;
    use crate::eval::PathEvaluator;
    use crate::game::Game;

    #[test]
    fn overlapping_simulations_count_once_each() {
        let (tree, tuning) = (&Tree::new(1 << 22).unwrap(), &Tuning::default());
        let root = &Root::new(&mut Game::new(Rules::STANDARD));
        let mut workers = [(); 3].map(|()| Worker::new(Box::new(PathEvaluator)));
        let root_id = workers[0].plant(tree, tuning, root).unwrap();
        let (shared, node) = (Shared { tree, tuning, root, root_id }, tree.node(root_id));
        for round in 1..=300 {
            let leaves = workers.each_mut().map(|worker| worker.descend(shared, None).unwrap());
            workers.iter().zip(leaves).for_each(|(worker, leaf)| worker.back_up(shared, leaf));
            // A refresh counts the visits still under way, which then count once more.
            assert!(node.visits.get().abs_diff(1 + 3 * round) <= 2, "in round {round}");
            assert!(node.score.get().0.abs() < 0.5, "in round {round}");
        }
        let running = node.score.get().0;
        let exact = tuning.refresh(node, tree.edges(node.span()), true).0;
        assert!((running - exact).abs() < 0.005, "{running} against {exact}");
    }
}
