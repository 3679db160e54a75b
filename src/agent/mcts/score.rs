//! Estimates and proofs on one scale.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;

/// What a position is worth to one side: an estimate from -1 to 1, or a proof far outside that range.
///
/// So a plain comparison prefers any win, a faster win, anything to a loss, and a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Score(pub f32);

/// The score of a win in no plies.
const WON: f32 = 100_000.0;
const LEAST_PROOF: f32 = 1_000.0;

impl Score {
    pub const DRAW: Self = Self(0.0);
    /// A win that the solver has found. Any win of a known length is preferred to it.
    pub const WIN_OF_UNKNOWN_LENGTH: Self = Self(WON - 10_000.0);

    /// A win that takes at most `plies`.
    pub fn win(plies: u16) -> Self {
        Self(WON - f32::from(plies))
    }

    /// The estimate for an expected score from 0 to 1.
    #[inline(always)]
    pub fn estimate(expected: f32) -> Self {
        // A faulty evaluator must not be able to forge a proof.
        Self(if expected.is_nan() { 0.0 } else { 2.0 * expected.clamp(0.0, 1.0) - 1.0 })
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > LEAST_PROOF
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 < -LEAST_PROOF
    }

    #[inline(always)]
    pub fn is_proven(self) -> bool {
        self.0.abs() > LEAST_PROOF
    }

    /// The length of a proven win or loss.
    pub fn plies(self) -> Option<u16> {
        self.is_proven().then(|| (WON - self.0.abs()) as u16)
    }

    /// From -1 to 1, proofs included.
    #[inline(always)]
    pub fn mean(self) -> f32 {
        self.0.clamp(-1.0, 1.0)
    }

    /// From 0 to 1, proofs included.
    pub fn expected(self) -> f32 {
        0.5 + 0.5 * self.mean()
    }

    /// The same score for the other side, if `flip`.
    #[inline(always)]
    pub fn flipped_if(self, flip: bool) -> Self {
        if flip { Self(-self.0) } else { self }
    }

    /// The score as seen one ply before: a proof takes one ply longer.
    #[inline(always)]
    pub fn earlier(self) -> Self {
        if self.is_proven() { Self(self.0 - self.0.signum()) } else { self }
    }
}

/// A [`Score`] that threads share.
#[derive(Debug, Zeroable)]
pub(super) struct SharedScore(AtomicU32);

impl SharedScore {
    #[inline(always)]
    pub fn get(&self) -> Score {
        Score(f32::from_bits(self.0.load(Relaxed)))
    }

    #[inline(always)]
    pub fn set(&self, score: Score) {
        self.0.store(score.0.to_bits(), Relaxed);
    }
}
