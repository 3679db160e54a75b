//! Players, and a value for each of them.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A player, by place in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Moves first, from rank 1.
    #[default]
    One,
    /// Moves second.
    Two,
    /// Moves third, in a game of four.
    Three,
    /// Moves last, in a game of four.
    Four,
}

impl Player {
    /// The players of the largest game, in the order of play.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// The place in the order of play, from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The number that people call this player by, from 1.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The inverse of [`number`](Self::number).
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "player {}", self.number())
    }
}

/// A player is written as their [`number`](Player::number).
impl serde::Serialize for Player {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

/// One value for each player. A game of two leaves the last two unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct PerPlayer<T>(pub [T; 4]);

impl<T> PerPlayer<T> {
    /// The value that `value` gives for each player.
    #[inline(always)]
    pub fn from_fn(value: impl FnMut(Player) -> T) -> Self {
        Self(Player::ALL.map(value))
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, player: Player) -> &T {
        &self.0[player.index()]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    #[inline(always)]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player.index()]
    }
}
