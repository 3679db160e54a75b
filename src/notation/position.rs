//! Positions as text: `e3 / c6 / e2 e8 / 9 9 / 1`.

use std::fmt;

use super::moves::split_square;
use crate::board::{
    Board, Orientation, Player, Rules, Setup, SetupError, Square, SquareSet, WallSet,
};

/// Why some text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePositionError {
    /// It has too few or too many fields.
    #[error(
        "a position has 5 fields (horizontal walls / vertical walls / pawns / walls left / player to move), not {0}"
    )]
    Fields(usize),
    /// One field cannot be read.
    #[error("cannot read the {field} in `{text}`: expected {expected}")]
    Field {
        /// The field's name.
        field: &'static str,
        /// The start of its text.
        text: String,
        /// What it should hold.
        expected: String,
    },
    /// A wall is listed twice.
    #[error("the wall at {0} is listed twice")]
    RepeatedWall(Square),
    /// The pieces break the rules.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

/// Reads a position: horizontal walls, vertical walls, pawns, walls left and the player to move.
///
/// ```
/// # use quoridor::{board::Rules, notation::parse_position};
/// let board = parse_position("d4F4 / / e2 e8 / 9 9 / 1", Rules::STANDARD)?;
/// assert_eq!(board.to_string(), "d4f4 / / e2 e8 / 9 9 / 1");
/// # Ok::<(), quoridor::notation::ParsePositionError>(())
/// ```
pub fn parse_position(text: &str, rules: Rules) -> Result<Board, ParsePositionError> {
    let fields: Vec<_> = text.split('/').map(str::trim).collect();
    let &[horizontal, vertical, pawns, walls_left, to_move] = fields.as_slice() else {
        return Err(ParsePositionError::Fields(fields.len()));
    };
    let players = rules.player_count();
    let mut setup = Setup::new(rules);
    setup.walls = WallSet {
        horizontal: slots("horizontal walls", horizontal, Orientation::Horizontal)?,
        vertical: slots("vertical walls", vertical, Orientation::Vertical)?,
    };

    let squares = squares(pawns, None).filter(|squares| squares.len() == players);
    let squares =
        squares.ok_or_else(|| unreadable("pawns", pawns, format!("{players} squares")))?;
    setup.pawns.0[..players].copy_from_slice(&squares);

    let counts: Option<Vec<u8>> = words(walls_left).map(|count| count.parse::<u8>().ok()).collect();
    let counts = counts.filter(|counts| counts.len() == players).ok_or_else(|| {
        unreadable(
            "walls left",
            walls_left,
            format!("{players} numbers from 0 to {}", rules.walls()),
        )
    })?;
    setup.walls_left.0[..players].copy_from_slice(&counts);

    let mover = to_move.parse().ok().and_then(Player::from_number);
    setup.to_move =
        mover.ok_or_else(|| unreadable("player to move", to_move, format!("1 to {players}")))?;
    Ok(setup.validate()?)
}

fn unreadable(field: &'static str, text: &str, expected: String) -> ParsePositionError {
    ParsePositionError::Field {
        field,
        text: text.chars().take(60).flat_map(char::escape_debug).collect(),
        expected,
    }
}

fn words(field: &str) -> impl Iterator<Item = &str> {
    field.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// The squares in `field`, which may run together. Those of walls `lying` one way may carry its letter.
pub(super) fn squares(field: &str, lying: Option<Orientation>) -> Option<Vec<Square>> {
    let mut squares = Vec::new();
    for mut rest in words(field).map(str::as_bytes) {
        while !rest.is_empty() {
            let square;
            (square, rest) = split_square(rest)?;
            squares.push(square);
            // An `h` with a rank after it is the next square's file.
            if let [letter, after @ ..] = rest
                && lying
                    .is_some_and(|lying| lying.letter().eq_ignore_ascii_case(&char::from(*letter)))
                && split_square(rest).is_none()
            {
                rest = after;
            }
        }
    }
    Some(squares)
}

fn slots(
    name: &'static str,
    field: &str,
    lying: Orientation,
) -> Result<SquareSet, ParsePositionError> {
    let listed = squares(field, Some(lying))
        .ok_or_else(|| unreadable(name, field, "squares such as d4f4".to_owned()))?;
    listed.into_iter().try_fold(SquareSet::EMPTY, |slots, slot| match slots.contains(slot) {
        true => Err(ParsePositionError::RepeatedWall(slot)),
        false => Ok(slots | SquareSet::of(slot)),
    })
}

/// The form that [`parse_position`] reads.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for slots in [self.walls().horizontal, self.walls().vertical] {
            slots.into_iter().try_for_each(|slot| write!(f, "{slot}"))?;
            f.write_str(if slots.is_empty() { "/ " } else { " / " })?;
        }
        self.rules().players().try_for_each(|player| write!(f, "{} ", self.pawn(player)))?;
        f.write_str("/ ")?;
        self.rules().players().try_for_each(|player| write!(f, "{} ", self.walls_left(player)))?;
        write!(f, "/ {}", self.to_move().number())
    }
}
