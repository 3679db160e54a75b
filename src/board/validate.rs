//! The checks that turn a [`Setup`] into a [`Board`].

use super::{Board, Player, Setup, Square, SquareSet, Wall, WallConflict, WallSet};

/// Why a [`Setup`] cannot occur in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A wall does not fit.
    #[error("wall {0} cannot be there: {1}")]
    Wall(Wall, WallConflict),
    /// A pawn is outside the board.
    #[error("the pawn on {0} is off the board")]
    PawnOffBoard(Square),
    /// Two pawns share a square.
    #[error("two pawns stand on {0}")]
    SharedSquare(Square),
    /// A player holds more walls than they started with.
    #[error("{0} has {1} walls left, but starts with only {2}")]
    WallsLeft(Player, u8, u8),
    /// The walls on the board and in hand are more than the game has.
    #[error("{0} walls are on the board or in hand, but the game has only {1}")]
    TooManyWalls(usize, usize),
    /// The player to move is not in the game.
    #[error("{0} is to move, but is not in this game")]
    NoSuchPlayer(Player),
    /// A player is walled off.
    #[error("{0} has no path to their goal")]
    Stranded(Player),
    /// The game would have ended earlier.
    #[error("more than one pawn is on its goal")]
    TwoWinners,
}

impl Setup {
    /// The board with these pieces, if the rules allow it. Walls may be missing from the game.
    pub fn validate(&self) -> Result<Board, SetupError> {
        self.check_walls()?;
        let rules = self.rules;
        if self.to_move.index() >= rules.player_count() {
            return Err(SetupError::NoSuchPlayer(self.to_move));
        }
        let board = Board::unchecked(self);
        let (mut occupied, mut winners) = (SquareSet::EMPTY, 0);
        for player in rules.players() {
            let pawn = self.pawns[player];
            if !board.geometry().squares.contains(pawn) {
                return Err(SetupError::PawnOffBoard(pawn));
            }
            if occupied.contains(pawn) {
                return Err(SetupError::SharedSquare(pawn));
            }
            occupied |= SquareSet::of(pawn);
            let distance = board.distance_from(pawn, player);
            winners += usize::from(distance.ok_or(SetupError::Stranded(player))? == 0);
        }
        if winners > 1 { Err(SetupError::TwoWinners) } else { Ok(board) }
    }

    fn check_walls(&self) -> Result<(), SetupError> {
        let rules = self.rules;
        for wall in self.walls.iter() {
            let others = self.walls - WallSet::of(wall);
            if !rules.geometry().slots.contains(wall.slot) || others.conflicts().contains(wall) {
                let board = Board::unchecked(&Self { walls: others, ..*self });
                if let Some(conflict) = board.conflict(wall) {
                    return Err(SetupError::Wall(wall, conflict));
                }
            }
        }
        let mut count = self.walls.len();
        for player in rules.players() {
            let left = self.walls_left[player];
            if left > rules.walls() {
                return Err(SetupError::WallsLeft(player, left, rules.walls()));
            }
            count += usize::from(left);
        }
        let supply = rules.player_count() * usize::from(rules.walls());
        if count > supply { Err(SetupError::TooManyWalls(count, supply)) } else { Ok(()) }
    }
}
