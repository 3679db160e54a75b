//! Moves, and sets and lists of them.

use std::ops::Deref;

use super::squares::BITS_OF_BYTE;
use super::{Orientation, Square, SquareSet, Wall, WallSet};

/// A move, packed into two bytes. [`kind`](Self::kind) unpacks it.
///
/// ```
/// use quoridor::board::{Move, MoveKind, Orientation, Square, Wall};
///
/// let wall = Wall { orientation: Orientation::Horizontal, slot: Square::at(4, 2) };
/// assert_eq!("e3h".parse::<Move>()?.kind(), MoveKind::Wall(wall));
/// # Ok::<(), quoridor::notation::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

/// What a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Moves the pawn to this square.
    Pawn(Square),
    /// Places this wall.
    Wall(Wall),
    /// Does nothing: the only move of a player who has no other, in a game of four.
    Pass,
}

// A move's code is one of these plus a square's index.
const PAWN: u16 = 0;
const HORIZONTAL: u16 = 128;
const VERTICAL: u16 = 256;
const PASS: u16 = 384;

impl Move {
    /// See [`MoveKind::Pass`].
    pub const PASS: Self = Self(PASS);

    /// One more than the largest [`code`](Self::code).
    pub const CODES: usize = PASS as usize + 1;

    /// Moves the pawn to `square`.
    #[inline(always)]
    pub const fn pawn(square: Square) -> Self {
        Self(PAWN + square.0 as u16)
    }

    /// Places `wall`.
    #[inline(always)]
    pub const fn wall(wall: Wall) -> Self {
        Self(HORIZONTAL + (VERTICAL - HORIZONTAL) * wall.orientation as u16 + wall.slot.0 as u16)
    }

    /// What the move does.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        let square = Square(self.0 as u8 % 128);
        if self.0 < HORIZONTAL {
            MoveKind::Pawn(square)
        } else if self.0 < PASS {
            let orientation = Orientation::BOTH[(self.0 >= VERTICAL) as usize];
            MoveKind::Wall(Wall { orientation, slot: square })
        } else {
            MoveKind::Pass
        }
    }

    /// Whether the move places a wall.
    #[inline(always)]
    pub const fn is_wall(self) -> bool {
        matches!(self.kind(), MoveKind::Wall(_))
    }

    /// A number for tables and packed storage.
    #[inline(always)]
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The inverse of [`code`](Self::code).
    #[inline(always)]
    pub const fn from_code(code: u16) -> Option<Self> {
        if code <= PASS && (code as usize % 128) < Square::COUNT { Some(Self(code)) } else { None }
    }
}

/// A set of moves, as bit sets, so that counting them and picking one are cheap.
///
/// Its order is pawn moves, horizontal walls, vertical walls, each by square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    /// Where the pawn may go.
    pub pawn: SquareSet,
    /// The walls that may be placed.
    pub walls: WallSet,
    /// Whether the player must pass.
    pub pass: bool,
}

impl MoveSet {
    /// More moves than any position has, rounded up to whole vectors: 200 walls, and the pawn's.
    pub(crate) const MOST: usize = 208;

    /// The number of moves.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.pawn.len() + self.walls.len() + self.pass as usize
    }

    /// Whether there is no move, which means that the game is over.
    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `mv` is in the set.
    #[inline(always)]
    pub fn contains(&self, mv: Move) -> bool {
        match mv.kind() {
            MoveKind::Pawn(square) => self.pawn.contains(square),
            MoveKind::Wall(wall) => self.walls.contains(wall),
            MoveKind::Pass => self.pass,
        }
    }

    /// Adds `mv`.
    #[inline(always)]
    pub fn insert(&mut self, mv: Move) {
        match mv.kind() {
            MoveKind::Pawn(square) => self.pawn |= SquareSet::of(square),
            MoveKind::Wall(wall) => self.walls |= WallSet::of(wall),
            MoveKind::Pass => self.pass = true,
        }
    }

    /// Takes `mv` out, if it is in.
    #[inline(always)]
    pub fn remove(&mut self, mv: Move) {
        match mv.kind() {
            MoveKind::Pawn(square) => self.pawn -= SquareSet::of(square),
            MoveKind::Wall(wall) => self.walls -= WallSet::of(wall),
            MoveKind::Pass => self.pass = false,
        }
    }

    /// The move with `n` others before it. `n` must be less than [`len`](Self::len).
    #[inline(always)]
    pub fn nth(&self, n: usize) -> Move {
        match n.checked_sub(self.pawn.len()) {
            None => Move::pawn(self.pawn.nth_of_few(n)),
            Some(_) if self.pass => Move::PASS,
            Some(n) => Move::wall(self.walls.nth(n)),
        }
    }

    /// One of the moves, each as likely as any other. The set must not be empty.
    #[inline(always)]
    pub fn random(&self, rng: &mut impl rand::Rng) -> Move {
        // Scaling a 32-bit number is biased by less than one part in ten million, and has no retry loop.
        let fraction = u64::from(rng.next_u32());
        let below = |len: usize| ((fraction * len as u64) >> 32) as usize;
        // Most of a random game is played after the last wall.
        if self.walls.is_empty() && !self.pass {
            return Move::pawn(self.pawn.nth_of_few(below(self.pawn.len())));
        }
        self.nth(below(self.len()))
    }

    /// The moves, one by one.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        let pawn = self.pawn.into_iter().map(Move::pawn);
        pawn.chain(self.walls.iter().map(Move::wall)).chain(self.pass.then_some(Move::PASS))
    }

    /// The moves as a list.
    #[inline(always)]
    pub fn to_list(&self) -> MoveList {
        let mut list = MoveList::default();
        list.fill(self);
        list
    }
}

/// The pawn moves to these squares.
impl From<SquareSet> for MoveSet {
    #[inline(always)]
    fn from(pawn: SquareSet) -> Self {
        Self { pawn, ..Self::default() }
    }
}

impl From<WallSet> for MoveSet {
    #[inline(always)]
    fn from(walls: WallSet) -> Self {
        Self { walls, ..Self::default() }
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut set = Self::default();
        moves.into_iter().for_each(|mv| set.insert(mv));
        set
    }
}

/// A [`MoveSet`] as a slice, in the same order, on the stack.
#[derive(Clone, Debug)]
pub struct MoveList {
    moves: [Move; 256 + 8],
    len: usize,
}

impl Default for MoveList {
    #[inline(always)]
    fn default() -> Self {
        Self { moves: [Move(0); 256 + 8], len: 0 }
    }
}

impl MoveList {
    /// Makes this the list of `moves`. In a loop, it saves setting up and copying a new list.
    #[inline(always)]
    pub fn fill(&mut self, moves: &MoveSet) {
        self.moves[0] = Move::PASS;
        let mut len = usize::from(moves.pass);
        for square in moves.pawn {
            self.moves[len % 256] = Move::pawn(square);
            len += 1;
        }
        if !moves.walls.is_empty() {
            len = self.write_walls(len, HORIZONTAL, moves.walls.horizontal);
            len = self.write_walls(len, VERTICAL, moves.walls.vertical);
        }
        self.len = len;
    }

    /// Writes eight moves for each byte of `slots` and keeps the real ones, which beats a loop
    /// over bits. Returns the new length.
    #[inline(always)]
    fn write_walls(&mut self, mut len: usize, first_code: u16, slots: SquareSet) -> usize {
        const BYTES_WITH_SLOTS: usize = 14;
        let bytes = slots.bits().to_le_bytes();
        for (index, &byte) in bytes[..BYTES_WITH_SLOTS].iter().enumerate() {
            let first = first_code + 8 * index as u16;
            let bits = &BITS_OF_BYTE[usize::from(byte)];
            let moves: [Move; 8] = std::array::from_fn(|i| Move(first + u16::from(bits[i])));
            self.moves[len % 256..][..8].copy_from_slice(&moves);
            len += byte.count_ones() as usize;
        }
        len
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}
