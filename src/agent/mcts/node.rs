//! Nodes and edges.
//!
//! Scores and visits are atomics that are read and written plainly. Threads may overwrite each
//! other's updates, which does no harm: a node's figures are often worked out afresh. Only the
//! costly steps, valuing a leaf and rating a node's moves, are claimed by one thread.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI16, AtomicU32, AtomicU64};

use bytemuck::Zeroable;

use super::score::{Score, SharedScore};
use crate::board::Move;

/// A node's place in its arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(pub u32);

impl NodeId {
    /// The child of an edge that has not been followed in this arena.
    pub const NONE: Self = Self(0);
    /// The child of an edge whose position a thread is valuing.
    pub const PENDING: Self = Self(u32::MAX);
}

/// A [`NodeId`] through which a finished node is shown to other threads.
#[derive(Debug, Zeroable)]
pub(super) struct Link(AtomicU32);

impl Link {
    #[inline(always)]
    pub fn get(&self) -> NodeId {
        NodeId(self.0.load(Acquire))
    }

    #[inline(always)]
    pub fn set(&self, id: NodeId) {
        self.0.store(id.0, Release);
    }

    /// Turns [`NodeId::NONE`] into [`NodeId::PENDING`], unless another thread is first.
    #[inline(always)]
    pub fn claim(&self) -> bool {
        self.0.compare_exchange(NodeId::NONE.0, NodeId::PENDING.0, Relaxed, Relaxed).is_ok()
    }
}

/// A number of visits.
#[derive(Debug, Zeroable)]
pub(super) struct Visits(AtomicU32);

impl Visits {
    #[inline(always)]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    pub fn set(&self, visits: u32) {
        self.0.store(visits, Relaxed);
    }
}

/// A position at one ply of the game, however it was reached.
#[derive(Debug, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub key: AtomicU64,
    span: AtomicU64,
    pub visits: Visits,
    /// For the side to move: the mean of `first_score` and the edges' scores by their visits, or a proof.
    pub score: SharedScore,
    /// What the evaluator said, in parts of `i16::MAX`.
    first_score: AtomicI16,
    /// Whether a thread is giving it more edges.
    pub is_widening: AtomicBool,
    /// Whether its pawn race has been solved, and proves nothing.
    pub race_is_open: AtomicBool,
    /// The next node in the same slot of the arena's index.
    pub next: Link,
}

/// Where a node's edges are. They are those of its likeliest moves, likeliest first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u16,
    /// Whether every legal move has an edge.
    pub complete: bool,
}

impl Node {
    #[inline(always)]
    pub fn first_score(&self) -> f32 {
        f32::from(self.first_score.load(Relaxed)) * (1.0 / f32::from(i16::MAX))
    }

    /// Overwrites all that the node knows.
    #[inline(always)]
    pub fn reset(&self, span: Span, visits: u32, score: Score, first_score: f32) {
        self.set_span(span);
        self.visits.set(visits);
        self.score.set(score);
        self.first_score.store((first_score * f32::from(i16::MAX)) as i16, Relaxed);
        self.is_widening.store(false, Relaxed);
        self.race_is_open.store(false, Relaxed);
    }

    #[inline(always)]
    pub fn span(&self) -> Span {
        let bits = self.span.load(Acquire);
        Span { start: bits as u32, len: (bits >> 32) as u16, complete: bits >> 48 != 0 }
    }

    #[inline(always)]
    pub fn set_span(&self, Span { start, len, complete }: Span) {
        self.span
            .store(u64::from(start) | u64::from(len) << 32 | u64::from(complete) << 48, Release);
    }
}

/// A prior with a move in the low bits of its mantissa, so that sorting the one sorts the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(pub u32);

impl Choice {
    const MOVE_BITS: u32 = Move::CODES.next_power_of_two() as u32 - 1;

    #[inline(always)]
    pub fn new(mv: Move, prior: f32) -> Self {
        Self(prior.to_bits() & !Self::MOVE_BITS | u32::from(mv.code()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_code((self.0 & Self::MOVE_BITS) as u16).expect("a choice is made from a move")
    }

    #[inline(always)]
    pub fn prior(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// A move from a node. It keeps a copy of its child's score, so that choosing reads no child.
#[derive(Debug, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    choice: AtomicU32,
    pub visits: Visits,
    /// For the side that makes the move.
    pub score: SharedScore,
    pub child: Link,
}

impl Edge {
    #[inline(always)]
    pub fn choice(&self) -> Choice {
        Choice(self.choice.load(Relaxed))
    }

    /// Makes this an edge that has never been followed.
    #[inline(always)]
    pub fn reset(&self, choice: Choice) {
        self.choice.store(choice.0, Relaxed);
        self.visits.set(0);
        self.score.set(Score::DRAW);
        self.child.set(NodeId::NONE);
    }

    /// Makes this a copy of `other` that leads to `child`.
    #[inline(always)]
    pub fn copy(&self, other: &Self, child: NodeId) {
        self.choice.store(other.choice().0, Relaxed);
        self.visits.set(other.visits.get());
        self.score.set(other.score.get());
        self.child.set(child);
    }
}
