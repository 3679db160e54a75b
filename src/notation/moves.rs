//! Squares, walls and moves as text: `e2`, `e3h`, `pass`.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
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

impl Move {
    /// The move in our notation. Files hold millions of moves, so they bypass the formatter.
    pub(super) fn text(self) -> ArrayString<4> {
        let (square, letter) = match self.kind() {
            MoveKind::Pawn(square) => (square, None),
            MoveKind::Wall(Wall { slot, orientation }) => (slot, Some(orientation.letter())),
            MoveKind::Pass => return ArrayString::from("pass").expect("it has four letters"),
        };
        let mut text = ArrayString::new();
        text.push(char::from(b'a' + square.file()));
        let rank = square.rank() + 1;
        if rank >= 10 {
            text.push('1');
        }
        text.push(char::from(b'0' + rank % 10));
        letter.into_iter().for_each(|letter| text.push(letter));
        text
    }
}

impl Orientation {
    pub(super) fn letter(self) -> char {
        match self {
            Self::Horizontal => 'h',
            Self::Vertical => 'v',
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text())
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
        serializer.serialize_str(&self.text())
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
