//! How one four-bit number answers every split of the walls that remain.
//!
//! Placing a wall is optional, so moving a wall from the defender's hand to the attacker's never
//! hurts the attacker. A position with the split left open therefore has a *threshold*: the fewest
//! of the remaining walls that the attacker must hold to force a win.

/// The largest code. It always reads as "no split wins".
pub(super) const NEVER: u8 = 15;

/// Maps the thresholds that one layer can tell apart to and from the codes `0..=NEVER`.
#[derive(Clone, Copy, Debug)]
pub(super) struct ThresholdScale {
    /// The fewest walls that the attacker can hold in this layer.
    fewest: u8,
    /// The most walls that the attacker can hold.
    most: u8,
    /// Both sides hold more walls than the board has room for in the splits from `plenty` to
    /// `plenty + gap`. They play alike, so no threshold lies among them and they share a code.
    plenty: u8,
    gap: u8,
}

impl ThresholdScale {
    /// The scale once `placed` walls have left `hands` (the attacker's first), when `room` more
    /// fit at most.
    pub fn new(hands: [u8; 2], placed: u8, room: u8) -> Self {
        let remaining = hands[0] + hands[1] - placed;
        let fewest = hands[0].saturating_sub(placed);
        let most = hands[0].min(remaining);
        let plenty = room.max(fewest);
        let gap = remaining.saturating_sub(room).min(most).saturating_sub(plenty);
        Self { fewest, most, plenty, gap }
    }

    /// Whether four bits hold every threshold.
    pub fn fits(self) -> bool {
        self.splits() - self.gap <= NEVER
    }

    /// How many splits of the remaining walls can arise.
    pub fn splits(self) -> u8 {
        self.most + 1 - self.fewest
    }

    #[inline(always)]
    pub fn encode(self, threshold: u8) -> u8 {
        let threshold = threshold.max(self.fewest).min(self.most + 1);
        threshold - self.fewest - if threshold > self.plenty { self.gap } else { 0 }
    }

    #[inline(always)]
    pub fn decode(self, code: u8) -> u8 {
        let threshold = code + self.fewest;
        threshold + if threshold > self.plenty { self.gap } else { 0 }
    }
}
