//! Sets of pawn pairs, one bit each, and the pawn moves between them.
//!
//! A pair sits in the row of player 1's square, at the difference between the two squares' indices
//! modulo 128. Even and odd differences have a 64-bit word each. So every kind of move is a fixed
//! shift of rows and a fixed rotation of words, and jumps start only from odd differences.

use crate::board::{Board, Side, Square, SquareSet};

/// The rows that one vector instruction can take.
pub(super) const BLOCK: usize = 8;

/// The same word of consecutive rows.
pub(super) type Block = [u64; BLOCK];

const ROWS: usize = Square::COUNT.next_multiple_of(BLOCK);
const RANK: isize = Square::at(0, 1).index() as isize;

/// Empty rows on both sides, so that even a jump off the board reads something.
const MARGIN: usize = (2 * RANK as usize).next_multiple_of(BLOCK);

/// The change of index for a step towards each of [`Side::ALL`].
const STEPS: [isize; 4] = [RANK, 1, -RANK, -1];

/// The same for the straight jumps, and then for the diagonal ones to the right of those.
const JUMPS: [isize; 8] = [2 * RANK, 2, -2 * RANK, -2, RANK + 1, 1 - RANK, -RANK - 1, RANK - 1];

/// One word for each square of player 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rows<const PAD: usize, const LEN: usize>([u64; LEN]);

type Mask = Rows<0, ROWS>;
type Padded = Rows<MARGIN, { ROWS + 2 * MARGIN }>;

/// The words of the even and of the odd differences.
pub(super) type PairSet = [Padded; 2];

pub(super) static NO_PAIRS: PairSet = [Padded::EMPTY; 2];

impl<const PAD: usize, const LEN: usize> Rows<PAD, LEN> {
    const EMPTY: Self = Self([0; LEN]);

    #[inline(always)]
    pub fn block(&self, block: usize) -> Block {
        self.shifted(block, 0)
    }

    #[inline(always)]
    pub fn set_block(&mut self, block: usize, words: Block) {
        self.0[PAD + block * BLOCK..][..BLOCK].copy_from_slice(&words);
    }

    #[inline(always)]
    fn shifted(&self, block: usize, rows: isize) -> Block {
        let start = (PAD + block * BLOCK).wrapping_add_signed(rows);
        *self.0[start..].first_chunk().expect("the margin is wide enough")
    }
}

/// Combines two blocks word by word.
#[inline(always)]
pub(super) fn zip(mut a: Block, b: Block, f: impl Fn(u64, u64) -> u64) -> Block {
    for i in 0..BLOCK {
        a[i] = f(a[i], b[i]);
    }
    a
}

/// The row, the word and the bit of a pair.
#[inline(always)]
pub(super) fn locate(one: Square, two: Square) -> (usize, usize, u32) {
    let difference = two.index().wrapping_sub(one.index()) % 128;
    (one.index(), difference % 2, difference as u32 / 2)
}

/// Adds a pair to `set`.
pub(super) fn insert(set: &mut PairSet, one: Square, two: Square) {
    let (row, odd, bit) = locate(one, two);
    set[odd].0[MARGIN + row] |= 1 << bit;
}

/// How many blocks hold a row of the board.
#[inline(always)]
pub(super) fn blocks(board: &Board) -> usize {
    let rows = 128 - board.geometry().squares.bits().leading_zeros() as usize;
    rows.div_ceil(BLOCK)
}

/// The pairs with player 1 on any of `ones` and player 2 on any of `twos`.
#[inline(always)]
pub(super) fn product(ones: SquareSet, twos: SquareSet) -> PairSet {
    let (mut set, twos) = ([Padded::EMPTY; 2], in_every_row(twos));
    for row in ones.into_iter().map(Square::index) {
        set[0].0[MARGIN + row] = twos.0[row];
        set[1].0[MARGIN + row] = twos.0[row + 1];
    }
    set
}

/// Player 2 on any of `squares`: row `r` is the word of the even differences from square `r`,
/// which is also that of the odd differences from square `r - 1`.
#[inline(always)]
fn in_every_row(squares: SquareSet) -> Rows<0, { ROWS + BLOCK }> {
    let even_bits = |bits: u128| {
        let pack = |word: u64| {
            let word = word & 0x5555_5555_5555_5555;
            let word = (word | word >> 1) & 0x3333_3333_3333_3333;
            let word = (word | word >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
            let word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
            let word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
            (word | word >> 16) & 0xffff_ffff
        };
        pack(bits as u64) | pack((bits >> 64) as u64) << 32
    };
    let colours = [even_bits(squares.bits()), even_bits(squares.bits() >> 1)];
    let mut rows = Rows::EMPTY;
    for (half, pair) in rows.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        *pair = [colours[0].rotate_right(half as u32), colours[1].rotate_right(half as u32)];
    }
    rows
}

/// For each kind of move of one player's pawn, the pairs in which it is allowed.
pub(super) struct PawnMoves<const FIRST: bool> {
    steps: [Rows<0, { ROWS + BLOCK }>; 4],
    jumps: [Mask; 8],
}

impl<const FIRST: bool> PawnMoves<FIRST> {
    pub const NONE: Self = Self { steps: [Rows::EMPTY; 4], jumps: [Mask::EMPTY; 8] };

    /// Allows the moves that the walls of `board` leave.
    #[inline(always)]
    pub fn allow(&mut self, board: &Board) {
        let (open, squares) = (board.open(), board.geometry().squares);
        let exits = Side::ALL.map(|side| open.step(squares, side.opposite()));
        for side in Side::ALL {
            let ahead = side as usize;
            if FIRST {
                for from in exits[ahead] {
                    self.steps[ahead].0[from.index()] = u64::MAX;
                }
            } else {
                self.steps[ahead] = in_every_row(exits[ahead]);
            }
            let faced = exits[side.opposite() as usize];
            let cornered = faced - exits[ahead];
            let [right, left] = side.flanks().map(|flank| flank as usize);
            self.allow_jump(ahead, ahead, faced & exits[ahead]);
            self.allow_jump(4 + ahead, ahead, cornered & exits[right]);
            self.allow_jump(4 + left, ahead, cornered & exits[left]);
        }
    }

    /// Allows a jump over a pawn that is one step `ahead`, and on any of `over`.
    #[inline(always)]
    fn allow_jump(&mut self, jump: usize, ahead: usize, over: SquareSet) {
        let difference = if FIRST { STEPS[ahead] } else { -STEPS[ahead] };
        let bit = 1 << (difference >> 1).rem_euclid(64);
        for over in over.into_iter().map(Square::index) {
            let row = if FIRST { over.wrapping_add_signed(-difference) } else { over };
            self.jumps[jump].0[row % ROWS] |= bit;
        }
    }

    /// One block of the pairs from which this player has a move into `targets`.
    /// `targets` must hold no pair of two pawns on one square.
    #[inline(always)]
    pub fn before(&self, targets: &PairSet, block: usize) -> [Block; 2] {
        let block = block % (ROWS / BLOCK);
        let mut found = [[0; BLOCK]; 2];
        // Spelled out, so that each shift and rotation is a constant.
        macro_rules! steps {
            ($($i:literal)*) => {$(for odd in [0, 1] {
                let allowed = self.steps[$i].shifted(block, if FIRST { 0 } else { odd as isize });
                Self::pull(&mut found[odd], targets, block, odd, STEPS[$i], allowed);
            })*};
        }
        macro_rules! jumps {
            ($($i:literal)*) => {$(
                Self::pull(&mut found[1], targets, block, 1, JUMPS[$i], self.jumps[$i].block(block));
            )*};
        }
        steps!(0 1 2 3);
        jumps!(0 1 2 3 4 5 6 7);
        found
    }

    #[inline(always)]
    fn pull(
        found: &mut Block,
        targets: &PairSet,
        block: usize,
        odd: usize,
        by: isize,
        allowed: Block,
    ) {
        let (rows, difference) =
            if FIRST { (by, odd as isize - by) } else { (0, odd as isize + by) };
        let after = targets[(difference & 1) as usize].shifted(block, rows);
        let rotation = (difference >> 1).rem_euclid(64) as u32;
        let reached = zip(after, allowed, |after, allowed| after.rotate_right(rotation) & allowed);
        *found = zip(*found, reached, |a, b| a | b);
    }
}
