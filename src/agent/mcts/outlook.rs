//! Every player's chances at a node, for games of four.
//!
//! Between two, one score tells both players' chances. Among four, a node's score is still its
//! mover's, so that each player chooses for themselves (the max^n rule), and its outlook tells the
//! nodes above it what that choice means for the others.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::{Zeroable, cast};

use super::Score;
use super::node::{Edge, NodeId};
use super::proofs::Proof;
use super::tree::Tree;
use crate::board::{PerPlayer, Player, Rules};

/// What is known of how a game will end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outlook {
    /// They sum to 1.
    pub chances: PerPlayer<f32>,
    pub proof: Option<Proof>,
}

impl Outlook {
    /// The outlook that an evaluator's `values` stand for, whatever they sum to.
    pub(super) fn estimate(values: PerPlayer<f32>) -> Self {
        let values = values.0.map(|value| Score::estimate(value).expected().max(1e-6));
        let total: f32 = values.iter().sum();
        Self { chances: PerPlayer(values.map(|value| value / total)), proof: None }
    }

    pub fn proven(proof: Proof) -> Self {
        let chances = PerPlayer::from_fn(|player| f32::from(player == proof.winner));
        Self { chances, proof: Some(proof) }
    }

    /// The outlook in which `player` has `score`, and the others share the rest evenly.
    pub(super) fn spread(score: Score, player: Player, rules: Rules) -> Self {
        let mut chances = PerPlayer::default();
        for other in rules.players() {
            chances[other] = (1.0 - score.expected()) / (rules.player_count() - 1) as f32;
        }
        chances[player] = score.expected();
        let winner = rules.players().find(|&winner| chances[winner] == 1.0);
        Self {
            chances,
            proof: winner.zip(score.plies()).map(|(winner, plies)| Proof { winner, plies }),
        }
    }

    pub(super) fn score_for(&self, player: Player) -> Score {
        self.proof.map_or(Score::estimate(self.chances[player]), |proof| proof.score_for(player))
    }
}

/// A node's [`Outlook`], which threads share. Chances are in parts of `u16::MAX`.
#[derive(Debug, Zeroable)]
pub(super) struct SharedOutlook {
    /// What the evaluator said.
    first: AtomicU64,
    mean: AtomicU64,
    /// The winner's number and the plies, or 0. It is apart, so that no lost update can forge it.
    proof: AtomicU32,
}

fn pack(chances: PerPlayer<f32>) -> u64 {
    cast(chances.0.map(|chance| (chance * f32::from(u16::MAX) + 0.5) as u16))
}

fn unpack(bits: u64) -> PerPlayer<f32> {
    PerPlayer(cast::<_, [u16; 4]>(bits).map(|parts| f32::from(parts) / f32::from(u16::MAX)))
}

impl SharedOutlook {
    pub fn get(&self) -> Outlook {
        let [winner, plies]: [u16; 2] = cast(self.proof.load(Relaxed));
        match Player::from_number(winner as u8) {
            Some(winner) => Outlook::proven(Proof { winner, plies }),
            None => Outlook { chances: unpack(self.mean.load(Relaxed)), proof: None },
        }
    }

    /// Makes this the outlook of a new leaf.
    pub fn reset(&self, outlook: Outlook) {
        self.first.store(pack(outlook.chances), Relaxed);
        self.mean.store(pack(outlook.chances), Relaxed);
        self.proof.store(0, Relaxed);
        outlook.proof.inspect(|&proof| self.prove(proof));
    }

    pub fn copy(&self, other: &Self) {
        self.reset(other.get());
        self.first.store(other.first.load(Relaxed), Relaxed);
    }

    fn prove(&self, Proof { winner, plies }: Proof) {
        self.proof.store(cast([u16::from(winner.number()), plies]), Relaxed);
    }
}

/// Works out the outlook of node `id`, at which `mover` moves, from its children's.
pub(super) fn refresh(tree: &Tree, id: NodeId, mover: Player, rules: Rules) {
    let (node, shared) = (tree.node(id), tree.outlook(id));
    let (score, edges) = (node.score.get(), tree.edges(node.span()));
    let after = |edge: &Edge| match edge.child.get() {
        NodeId::NONE | NodeId::PENDING => Outlook::spread(edge.score.get(), mover, rules),
        child => tree.outlook(child).get(),
    };
    if let Some(plies) = score.plies() {
        // A mover who has lost may still choose the winner, and then nobody's win is forced.
        let mut winners = edges.iter().map(|edge| after(edge).proof.map(|proof| proof.winner));
        let winner = match score.is_win() {
            true => Some(mover),
            false => winners.next().flatten().filter(|&first| winners.all(|w| w == Some(first))),
        };
        if let Some(winner) = winner {
            return shared.prove(Proof { winner, plies });
        }
    }

    let mut weight = f32::from(!score.is_proven());
    let mut total = unpack(shared.first.load(Relaxed)).0.map(|chance| weight * chance);
    for edge in edges.iter().filter(|edge| edge.visits.get() > 0) {
        // Nobody plays a move that is proved to lose while they have another.
        let is_refuted = edge.score.get().is_loss() && !score.is_loss();
        let visits = if is_refuted { 1.0 } else { edge.visits.get() as f32 };
        for (total, chance) in total.iter_mut().zip(after(edge).chances.0) {
            *total += visits * chance;
        }
        weight += visits;
    }
    shared.mean.store(pack(PerPlayer(total.map(|total| total / weight))), Relaxed);
}
