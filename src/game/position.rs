//! The copyable position that searches work on.

use super::IllegalMove;
use crate::board::{Board, Move, MoveKind, MoveSet, Player, ShortestPaths, WallSet};
use crate::cpu;
use crate::legality::{Referee, Travelling};

/// A board, with what a legality algorithm has worked out about it.
///
/// Use it only with referees of the algorithm that it was made with.
///
/// ```
/// use quoridor::board::{Player, Rules};
/// use quoridor::game::Game;
///
/// let mut game = Game::new(Rules::STANDARD);
/// let (mut position, referee) = game.explore();
/// // Trying a move needs no undo.
/// let delays = position.legal_moves(referee).iter().filter(|&mv| {
///     position.after(referee, mv).distance(Player::Two) > position.distance(Player::Two)
/// });
/// assert_eq!(delays.count(), 16);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    board: Board,
    state: Travelling,
}

// A larger one is copied by a call to `memcpy`, and no longer by eight AVX-512 stores.
const _: () = assert!(size_of::<Position>() <= 512);

impl Position {
    /// The position on `board`.
    #[inline(always)]
    pub fn new(mut board: Board, referee: &mut Referee) -> Self {
        let state = referee.start(&mut board);
        Self { board, state }
    }

    /// The pieces.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// See [`Board::distance`].
    #[inline(always)]
    pub fn distance(&mut self, player: Player) -> u8 {
        self.board.distance(player)
    }

    /// See [`Board::shortest_paths`]. One of them is kept, which saves a later search.
    #[inline(always)]
    pub fn shortest_paths(&mut self, player: Player) -> ShortestPaths {
        self.board.refresh_paths(player)
    }

    /// Those of `candidates` that fit and leave everyone a path, whoever holds walls.
    #[inline(always)]
    pub fn placeable(&mut self, referee: &mut Referee, candidates: WallSet) -> WallSet {
        let candidates = candidates & self.board.free_walls();
        candidates - referee.stranding(&mut self.state, &mut self.board, candidates)
    }

    /// The walls that the mover may place.
    #[inline(always)]
    pub fn legal_walls(&mut self, referee: &mut Referee) -> WallSet {
        if self.board.walls_left(self.board.to_move()) == 0 {
            return WallSet::EMPTY;
        }
        self.placeable(referee, self.board.free_walls())
    }

    /// The mover's legal moves: none once the game is won.
    #[inline(always)]
    pub fn legal_moves(&mut self, referee: &mut Referee) -> MoveSet {
        if self.board.winner().is_some() {
            return MoveSet::default();
        }
        let walls = self.legal_walls(referee);
        let pawn = self.board.pawn_moves();
        MoveSet { pawn, walls, pass: pawn.is_empty() && walls.is_empty() }
    }

    /// Whether `mv` is legal, and why not.
    // It is not inlined, since everything that plays a move calls it.
    #[inline(never)]
    pub fn check(&mut self, referee: &mut Referee, mv: Move) -> Result<(), IllegalMove> {
        let legal = cpu::fast(
            #[inline(always)]
            || match mv.kind() {
                _ if self.board.winner().is_some() => false,
                MoveKind::Pawn(to) => self.board.pawn_moves().contains(to),
                MoveKind::Wall(wall) => {
                    self.board.walls_left(self.board.to_move()) > 0
                        && !self.placeable(referee, WallSet::of(wall)).is_empty()
                }
                MoveKind::Pass => self.must_pass(referee),
            },
        );
        if legal { Ok(()) } else { Err(IllegalMove::explain(&self.board, mv)) }
    }

    #[cold]
    fn must_pass(&mut self, referee: &mut Referee) -> bool {
        self.legal_moves(referee).pass
    }

    /// Plays `mv`, which must be legal.
    #[inline(always)]
    pub fn play_unchecked(&mut self, referee: &mut Referee, mv: Move) {
        referee.before_move(&mut self.state, &mut self.board, mv);
        self.board.play_unchecked(mv);
    }

    /// The position after `mv`, which must be legal.
    ///
    /// It may copy twice, so the very hottest loops copy for themselves and play on the copy.
    #[inline(always)]
    pub fn after(&self, referee: &mut Referee, mv: Move) -> Self {
        let mut next = *self;
        next.play_unchecked(referee, mv);
        next
    }
}
