//! Why a move is refused.

use crate::board::{Board, Move, MoveKind, Player, Square, SquareSet, WallConflict};

/// The reason that a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over: {0} has won")]
    GameOver(Player),
    /// The board has no such square.
    #[error("it is off the board")]
    OffBoard,
    /// A pawn stands on the square.
    #[error("a pawn stands there")]
    Occupied,
    /// A wall stands between the pawn, which is on this square, and its neighbour.
    #[error("a wall blocks the way from {0}")]
    Blocked(Square),
    /// No step or jump leads there from this square.
    #[error("the pawn on {0} cannot reach it in one move")]
    OutOfReach(Square),
    /// The mover has placed all their walls.
    #[error("{0} has no walls left")]
    NoWallsLeft(Player),
    /// The wall does not fit.
    #[error(transparent)]
    Conflict(WallConflict),
    /// The wall would leave this player, and perhaps later ones, no path.
    #[error("it would leave {0} no path to their goal")]
    Strands(Player),
    /// The mover has a real move.
    #[error("only a player with no legal move may pass")]
    NeedlessPass,
}

impl IllegalMove {
    /// The reason against `mv`, which is known to be illegal.
    #[cold]
    pub(super) fn explain(board: &Board, mv: Move) -> Self {
        if let Some(winner) = board.winner() {
            return Self::GameOver(winner);
        }
        let (mover, geometry) = (board.to_move(), board.geometry());
        let from = board.pawn(mover);
        match mv.kind() {
            MoveKind::Pass => Self::NeedlessPass,
            MoveKind::Pawn(to) if !geometry.squares.contains(to) => Self::OffBoard,
            MoveKind::Pawn(to) if board.occupied().contains(to) => Self::Occupied,
            MoveKind::Pawn(to) if geometry.edges.neighbours(SquareSet::of(from)).contains(to) => {
                Self::Blocked(from)
            }
            MoveKind::Pawn(_) => Self::OutOfReach(from),
            MoveKind::Wall(_) if board.walls_left(mover) == 0 => Self::NoWallsLeft(mover),
            MoveKind::Wall(wall) => board
                .conflict(wall)
                .map(Self::Conflict)
                .unwrap_or_else(|| Self::Strands(board.stranded_by(wall).next().unwrap_or(mover))),
        }
    }
}
