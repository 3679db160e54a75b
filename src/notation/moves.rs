//! Squares, walls and moves as text: `e2`, `e3h`, `pass`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::board::{Move, MoveKind, Orientation, Square, Wall};

/// Text that is not a move on any board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a move: write a square such as e2, a wall such as e3h or c6v, or pass")]
pub struct ParseMoveError(String);

impl ParseMoveError {
    fn new(text: &str) -> Self {
        Self(text.chars().take(24).flat_map(char::escape_debug).collect())
    }
}

/// The square that `text` starts with, and the rest of it.
pub(super) fn split_square(text: &[u8]) -> Option<(Square, &[u8])> {
    let (file, rank, rest) = match text {
        [file, b'1', units @ b'0'..=b'1', rest @ ..] => (file, 9 + (units - b'0'), rest),
        [file, rank @ b'1'..=b'9', rest @ ..] => (file, rank - b'1', rest),
        _ => return None,
    };
    Some((Square::new(file.to_ascii_lowercase().checked_sub(b'a')?, rank)?, rest))
}

fn parse_move(text: &[u8]) -> Option<Move> {
    let wall = |letter: u8, slot| match letter.to_ascii_lowercase() {
        b'h' => Some(Move::wall(Wall { orientation: Orientation::Horizontal, slot })),
        b'v' => Some(Move::wall(Wall { orientation: Orientation::Vertical, slot })),
        _ => None,
    };
    match split_square(text) {
        Some((square, [])) => Some(Move::pawn(square)),
        Some((slot, &[letter])) => wall(letter, slot),
        Some(_) => None,
        None if text.eq_ignore_ascii_case(b"pass") => Some(Move::PASS),
        None => match split_square(text.get(1..)?)? {
            (slot, []) => wall(text[0], slot),
            _ => None,
        },
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    /// Takes either letter case, and a wall's orientation last (`e3h`) or first (`he3`).
    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        parse_move(text.as_bytes()).ok_or_else(|| ParseMoveError::new(text))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Move::pawn(*self).fmt(f)
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Move::wall(*self).fmt(f)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const RANKS: [&str; 11] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"];
        let (square, suffix) = match self.kind() {
            MoveKind::Pawn(square) => (square, ""),
            MoveKind::Wall(Wall { slot, orientation: Orientation::Horizontal }) => (slot, "h"),
            MoveKind::Wall(Wall { slot, orientation: Orientation::Vertical }) => (slot, "v"),
            MoveKind::Pass => return f.pad("pass"),
        };
        let mut text = arrayvec::ArrayString::<4>::new();
        text.push(char::from(b'a' + square.file()));
        text.push_str(RANKS[usize::from(square.rank())]);
        text.push_str(suffix);
        f.pad(&text)
    }
}

macro_rules! debug_as_display {
    ($($type:ty),+) => {$(
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )+};
}

debug_as_display!(Square, Wall, Move);

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;

        impl de::Visitor<'_> for Text {
            type Value = Move;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a move such as e2 or e3h")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Move, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_str(Text)
    }
}
