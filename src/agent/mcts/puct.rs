//! The search's formulas: which edge to follow, and what a node is worth.

use super::Score;
use super::node::{Edge, Node, NodeId};
use crate::eval::math::rough_log2;

/// The constants of the search's formulas. Scores run from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The weight of exploration.
    pub cpuct: f32,
    /// How much that weight grows each time the visits double, from about a thousand.
    pub growth: f32,
    /// How far below its parent's score an untried move is taken to be, except at the root.
    pub fpu: f32,
    /// How much less is explored where the game is all but decided, from 0 to 1.
    pub calm: f32,
    /// Above 1, it flattens the priors.
    pub temperature: f32,
    /// Extra prior that is spread evenly over the root's moves, so that no move is overlooked.
    pub spread: f32,
    /// The visits after which a node's pawn race is solved exactly; with 0, only the root's is.
    pub race_visits: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            cpuct: 2.0,
            growth: 0.15,
            fpu: 0.17,
            calm: 0.5,
            temperature: 1.45,
            spread: 0.1,
            race_visits: 4,
        }
    }
}

const GROWTH_FROM: f32 = 1000.0;

/// One thread's last choice at each of some much visited nodes.
///
/// One more visit changes little for a much visited edge, so it is followed several times for one scan.
pub(super) struct Streaks(Box<[Streak; 256]>);

#[derive(Clone, Copy, Default)]
struct Streak {
    node: u32,
    edge: u16,
    visits_left: u16,
}

impl Streaks {
    pub fn new() -> Self {
        Self(Box::new([Streak::default(); 256]))
    }

    /// Forgets them all, as is needed whenever nodes' ids may have lapsed.
    pub fn clear(&mut self) {
        self.0.fill(Streak::default());
    }

    /// The edge of the streak at node `id`, or else the one that `scan` picks, which may begin a streak.
    #[inline(always)]
    pub fn select(&mut self, id: NodeId, edges: &[Edge], scan: impl FnOnce() -> usize) -> usize {
        let streak = &mut self.0[id.0 as usize % 256];
        if streak.node == id.0
            && streak.visits_left > 0
            && !edges[usize::from(streak.edge)].score.get().is_proven()
        {
            streak.visits_left -= 1;
            return streak.edge.into();
        }
        let edge = scan();
        // A streak adds at most a sixteenth to its edge's visits.
        let length = edges.get(edge).map_or(0, |edge| (edge.visits.get() / 16).min(16));
        if length > 1 {
            *streak = Streak { node: id.0, edge: edge as u16, visits_left: length as u16 - 1 };
        }
        edge
    }
}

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

    /// The index of the edge to follow. At the root, untried moves are not held back, so that
    /// any search of some thousand simulations has a score for every move.
    ///
    /// Edges are opened likeliest first, so the scan stops at the first that is untried.
    #[inline(always)]
    pub(super) fn select(&self, node: &Node, edges: &[Edge], is_root: bool) -> usize {
        let floor = if is_root { self.spread / edges.len() as f32 } else { 0.0 };
        let score = node.score.get().mean();
        let exploration = self.exploration(node.visits.get() as f32, score);
        let (mut best, mut best_puct, mut tried_prior) = (0, f32::MIN, 0.0);
        for (index, edge) in edges.iter().enumerate() {
            let (visits, prior) = (edge.visits.get(), edge.choice().prior());
            let bonus = exploration * (prior + floor);
            if visits == 0 {
                let untried = if is_root { score } else { self.first_play(score, tried_prior) };
                return if untried + bonus > best_puct { index } else { best };
            }
            let puct = edge.score.get().0 + bonus / (1.0 + visits as f32);
            best = std::hint::select_unpredictable(puct > best_puct, index, best);
            best_puct = if puct > best_puct { puct } else { best_puct };
            tried_prior += prior;
        }
        best
    }

    /// Works `node`'s visits and score out from its edges, and returns the score.
    #[inline(always)]
    pub(super) fn refresh(&self, node: &Node, edges: &[Edge], complete: bool) -> Score {
        let (mut visits, mut total) = (1u32, node.first_score());
        let (mut best, mut all_tried) = (f32::MIN, complete);
        for edge in edges {
            let (count, score) = (edge.visits.get(), edge.score.get());
            // The root's edges may be tried in any order.
            if count == 0 {
                all_tried = false;
                continue;
            }
            visits = visits.saturating_add(count);
            total += count as f32 * score.mean();
            best = if score.0 > best { score.0 } else { best };
        }
        let best = Score(best);
        let score = if best.is_win() || (all_tried && best.is_loss()) {
            best
        } else {
            Score(total / visits as f32)
        };
        node.visits.set(visits);
        node.score.set(score);
        score
    }
}
