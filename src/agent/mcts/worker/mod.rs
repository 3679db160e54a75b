//! One thread's simulations: descend, evaluate, back up.

mod back_up;
mod expand;

use std::sync::atomic::Ordering::Relaxed;

use super::node::{Edge, Node, NodeId, Span};
use super::proofs::{self, Proof, Races};
use super::puct::Streaks;
use super::root::{Root, node_key};
use super::tree::{Full, Tree};
use super::{Outlook, Score, Tuning};
use crate::cpu;
use crate::eval::Evaluator;
use crate::game::Position;
use crate::legality::Referee;

/// While a simulation is under way, each of its edges looks this much worse in all, over its
/// visits, which steers other threads to other leaves.
const VIRTUAL_LOSS: f32 = 0.5;
/// From this many visits on, a virtual loss would make no difference.
const VIRTUAL_LOSS_VISITS: u32 = 64;

/// A line this long goes round in circles, and is scored as a repetition.
const DEEPEST: usize = 256;

/// Why a simulation was given up. It leaves no trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The tree has no room.
    Full,
    /// Another thread is at work on the same leaf.
    Collision,
}

impl From<Full> for Halt {
    fn from(Full: Full) -> Self {
        Self::Full
    }
}

/// One edge that a simulation has followed.
#[derive(Clone, Copy)]
struct Step {
    node: NodeId,
    edge: usize,
    /// The edge's score before its virtual loss, if it has one.
    true_score: Option<Score>,
}

pub(super) struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    pub referee: Referee,
    pub streaks: Streaks,
    rates_at_once: bool,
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
    pub has_threads: bool,
}

impl Worker {
    pub fn new(evaluator: Box<dyn Evaluator>) -> Self {
        Self {
            rates_at_once: evaluator.rates_best_at_once(),
            evaluator,
            referee: Referee::default(),
            streaks: Streaks::new(),
            races: Races::default(),
            path: Vec::new(),
        }
    }

    /// Finds or makes the root's node, with an edge for every move.
    pub fn prepare_root(
        &mut self,
        tree: &Tree,
        tuning: &Tuning,
        root: &Root,
    ) -> Result<NodeId, Full> {
        let mut position = root.position;
        let id = match tree.find(root.key())? {
            Some(id) => id,
            None => self.add_leaf(tree, root, root.key(), &mut position, None)?,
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
                    Some(_) => Some(Score::win(0)),
                    None => self.races.prove(child.board()).map(|score| score.flipped_if(true)),
                };
                if let Some(proof) = proof {
                    edge.score.set(proof.earlier());
                    edge.visits.set(edge.visits.get().max(1));
                }
            }
        }
        tuning.refresh(node, edges, true);
        Ok(id)
    }

    /// Runs one simulation, through the root's edge `forced` if one is given.
    pub fn simulate(&mut self, shared: Shared, forced: Option<usize>) -> Result<(), Halt> {
        cpu::fast(
            #[inline(always)]
            || {
                let leaf =
                    self.descend(shared, forced).inspect_err(|_| self.retreat(shared.tree))?;
                self.back_up(shared, leaf);
                Ok(())
            },
        )
    }

    /// Descends to a new, proven or transposed node and returns it, or else to a repetition.
    #[inline(always)]
    fn descend(
        &mut self,
        shared: Shared,
        mut forced: Option<usize>,
    ) -> Result<Option<NodeId>, Halt> {
        let Shared { tree, tuning, root, root_id, has_threads } = shared;
        let (mut position, mut id) = (root.position, root_id);
        let mut may_repeat = true;
        self.path.clear();
        loop {
            let node = tree.node(id);
            let mut span = node.span();
            let edges = tree.edges(span);
            let index = match forced.take() {
                Some(index) => index,
                None => self.streaks.select(
                    id,
                    edges,
                    #[inline(always)]
                    || tuning.select(node, edges, id == root_id),
                ),
            };
            if index + 1 >= edges.len() && !span.complete {
                span = self.widen_once(shared, node, span, &mut position)?;
            }

            // Counting the visit now steers other threads elsewhere.
            let edge = tree.edges(span).get(index).ok_or(Halt::Collision)?;
            let (mv, visits, score) = (edge.choice().mv(), edge.visits.get(), edge.score.get());
            let true_score = (has_threads && visits < VIRTUAL_LOSS_VISITS && !score.is_proven())
                .then_some(score);
            edge.visits.set(visits.saturating_add(1));
            if true_score.is_some() {
                let expected = if visits == 0 { node.score.get().mean() } else { score.0 };
                edge.score.set(Score(expected - VIRTUAL_LOSS / (visits + 1) as f32));
            }
            position.play_unchecked(&mut self.referee, mv);
            self.path.push(Step { node: id, edge: index, true_score });

            may_repeat &= !mv.is_wall();
            let repeats = may_repeat && root.history.contains(&position.board().key());
            if (repeats || self.path.len() == DEEPEST)
                && Proof::at_a_glance(position.board()).is_none()
            {
                return Ok(None);
            }
            id = match edge.child.get() {
                NodeId::NONE | NodeId::PENDING => self.reach(shared, edge, &mut position)?,
                id => id,
            };
            let child = tree.node(id);
            // A child with more visits than its edge is new, or has been searched by another way.
            let child_visits = child.visits.get();
            if child_visits > visits || child.score.get().is_proven() {
                if visits == 0
                    && self.rates_at_once
                    && !tree.has_outlooks()
                    && is_promising(node, child)
                {
                    // If there is no room, the next simulation finds that out.
                    _ = self.widen_once(shared, child, Span::default(), &mut position);
                }
                return Ok(Some(id));
            }
            // A proof that another thread has overwritten is found again at the next visit.
            if (1..=child_visits).contains(&tuning.race_visits) && !child.race_is_open.load(Relaxed)
            {
                let board = position.board();
                match proofs::may_be_a_race(board).then(|| self.races.prove(board)).flatten() {
                    Some(proof) => {
                        child.score.set(proof);
                        return Ok(Some(id));
                    }
                    None => child.race_is_open.store(true, Relaxed),
                }
            }
        }
    }

    /// Finds or makes the node at the end of `edge`, and links the edge to it.
    #[inline(always)]
    fn reach(
        &mut self,
        Shared { tree, root, .. }: Shared,
        edge: &Edge,
        position: &mut Position,
    ) -> Result<NodeId, Halt> {
        if !edge.child.claim() {
            return Err(Halt::Collision);
        }
        let key = node_key(position.board().key(), root.ply + self.path.len());
        let id = match tree.find(key) {
            Ok(Some(id)) => Ok(id),
            Ok(None) => {
                self.add_leaf(tree, root, key, position, Proof::at_a_glance(position.board()))
            }
            Err(Full) => Err(Full),
        };
        edge.child.set(id.unwrap_or(NodeId::NONE));
        Ok(id?)
    }

    /// Adds a node for `position`, with this `proof` or else the evaluator's estimate.
    #[inline(always)]
    fn add_leaf(
        &mut self,
        tree: &Tree,
        root: &Root,
        key: u64,
        position: &mut Position,
        proof: Option<Proof>,
    ) -> Result<NodeId, Full> {
        let (mover, referee) = (position.board().to_move(), &mut self.referee);
        if tree.has_outlooks() {
            let estimate = || Outlook::estimate(self.evaluator.values(position, referee));
            return tree.add_outlook(key, proof.map_or_else(estimate, Outlook::proven), mover);
        }
        let score = match proof {
            Some(proof) => proof.score_for(mover),
            None => Score::estimate(self.evaluator.value(position, referee, root.player()))
                .flipped_if(mover != root.player()),
        };
        tree.add_leaf(key, score)
    }
}

/// Whether the search is likely to come back to `leaf`, a new child of `parent` in a game of two.
#[inline(always)]
fn is_promising(parent: &Node, leaf: &Node) -> bool {
    const MARGIN: f32 = 0.05;
    let score = leaf.score.get();
    let gain = -score.0 - parent.score.get().0;
    // A first child sets its parent's score, and good news for the parent is bad news for the move that led there.
    !score.is_proven() && if parent.visits.get() == 1 { gain < MARGIN } else { gain > -MARGIN }
}

#[cfg(test)]
mod tests;
