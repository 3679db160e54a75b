//! An editable position.

use super::{PerPlayer, Player, Rules, Square, WallSet};

/// Pieces put anywhere. [`validate`](Self::validate) makes a [`Board`](super::Board) of them.
///
/// ```
/// use quoridor::board::{Player, Rules, Setup, SetupError, Square};
///
/// let mut setup = Setup::new(Rules::STANDARD);
/// setup.pawns[Player::One] = Square::at(0, 4);
/// assert_eq!(setup.validate()?.to_string(), "/ / a5 e9 / 10 10 / 1");
/// setup.pawns[Player::Two] = Square::at(0, 4);
/// assert_eq!(setup.validate(), Err(SetupError::SharedSquare(Square::at(0, 4))));
/// # Ok::<(), SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The variant.
    pub rules: Rules,
    /// The walls on the board.
    pub walls: WallSet,
    /// Where the pawns stand.
    pub pawns: PerPlayer<Square>,
    /// The walls in hand.
    pub walls_left: PerPlayer<u8>,
    /// Whose turn it is.
    pub to_move: Player,
}

impl Setup {
    /// The pieces before the first move.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            walls: WallSet::EMPTY,
            pawns: PerPlayer::from_fn(|player| rules.start(player)),
            walls_left: PerPlayer([rules.walls(); 4]),
            to_move: Player::One,
        }
    }
}
