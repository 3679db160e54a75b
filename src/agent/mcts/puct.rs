//! The search's formulas: which edge to follow, and what a node is worth.

use super::Score;
use super::node::{Edge, Node};
use crate::eval::math::rough_log2;

/// The constants of the search's formulas. Scores run from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The weight of exploration.
    pub cpuct: f32,
    /// How much that weight grows each time the visits double, from about a thousand.
    pub growth: f32,
    /// How far below its parent's score an untried move is taken to be.
    pub fpu: f32,
    /// How much less is explored where the game is all but decided, from 0 to 1.
    pub calm: f32,
    /// How far a node's score leans from the mean of its moves to the most visited, from 0 to 1.
    pub lean: f32,
    /// Above 1, it flattens the priors.
    pub temperature: f32,
    /// The share of the root's priors that is spread evenly, so that no move is overlooked.
    pub spread: f32,
    /// The visits after which a node's pawn race is solved exactly; 0 for never.
    pub race_visits: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            cpuct: 1.2,
            growth: 0.15,
            fpu: 0.3,
            calm: 0.5,
            lean: 0.0,
            temperature: 1.0,
            spread: 0.1,
            race_visits: 4,
        }
    }
}

const GROWTH_FROM: f32 = 1000.0;

impl Tuning {
    #[inline(always)]
    fn exploration(&self, visits: f32, score: f32) -> f32 {
        let weight = self.cpuct + self.growth * rough_log2(1.0 + visits / GROWTH_FROM);
        weight * (1.0 - self.calm * score * score) * visits.sqrt()
    }

    /// What an untried move is taken to be worth, when the tried ones have this share of the prior.
    #[inline(always)]
    fn first_play(&self, score: f32, tried_prior: f32) -> f32 {
        score - self.fpu * tried_prior.sqrt()
    }

    /// The index of the edge to follow, with `floor` added to every prior.
    ///
    /// Edges are opened likeliest first, so the scan stops at the first that is untried.
    #[inline(always)]
    pub(super) fn select(&self, node: &Node, edges: &[Edge], floor: f32) -> usize {
        let score = node.score.get().mean();
        let exploration = self.exploration(node.visits.get() as f32, score);
        let (mut best, mut best_urge, mut tried_prior) = (0, f32::MIN, 0.0);
        for (index, edge) in edges.iter().enumerate() {
            let (visits, prior) = (edge.visits.get(), edge.choice().prior());
            let bonus = exploration * (prior + floor);
            if visits == 0 {
                return if self.first_play(score, tried_prior) + bonus > best_urge {
                    index
                } else {
                    best
                };
            }
            let urge = edge.score.get().0 + bonus / (1.0 + visits as f32);
            best = std::hint::select_unpredictable(urge > best_urge, index, best);
            best_urge = if urge > best_urge { urge } else { best_urge };
            tried_prior += prior;
        }
        best
    }

    /// Works `node`'s visits and score out from its edges, and returns the score.
    ///
    /// A running mean would go stale whenever a child is visited by way of another parent.
    #[inline(always)]
    pub(super) fn refresh(&self, node: &Node, edges: &[Edge], complete: bool) -> Score {
        let (mut visits, mut total) = (1u32, node.first_score.get().mean());
        let (mut best, mut all_tried) = (f32::MIN, complete);
        let (mut most, mut favourite) = (0, 0.0);
        for edge in edges {
            let (count, score) = (edge.visits.get(), edge.score.get());
            if count == 0 {
                all_tried = false;
                break;
            }
            visits = visits.saturating_add(count);
            total += count as f32 * score.mean();
            best = if score.0 > best { score.0 } else { best };
            if count > most {
                (most, favourite) = (count, score.mean());
            }
        }
        let best = Score(best);
        let score = if best.is_win() || (all_tried && best.is_loss()) {
            best
        } else {
            let mean = total / visits as f32;
            Score(mean + self.lean * (favourite - mean).max(0.0))
        };
        node.visits.set(visits);
        node.score.set(score);
        score
    }
}
