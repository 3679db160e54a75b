//! The marks of bad moves.

use serde::{Serialize, Serializer};

/// How bad a bad move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It lost 0.1 or more of the expected score.
    Inaccuracy,
    /// It lost 0.2 or more.
    Mistake,
    /// It lost 0.3 or more.
    Blunder,
}

impl Verdict {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least change of score that a review takes notice of.
    pub(super) const MIN_LOSS: f32 = 0.1;

    pub(super) fn for_loss(loss: f32) -> Option<Self> {
        match loss {
            0.3.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            Self::MIN_LOSS.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// The verdict as a word.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// The sign that follows such a move in annotated games.
    pub const fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
