//! The exact pawn race on one wall layout.

use super::RaceOutcome;
use super::pair_set::{BLOCK, Block, PairSet, PawnMoves, blocks, locate, product, zip};
use crate::board::{Board, Player, WallSet};
use crate::cpu;

/// Who wins, and in how many plies, if nobody places another wall.
///
/// One table answers for every pair of pawn squares and both movers, with jumps and blocking.
///
/// ```
/// use quoridor::board::{Board, Rules};
/// use quoridor::solve::{RaceOutcome, RaceTable};
///
/// // The second player gains a step by jumping over the first.
/// let board = Board::new(Rules::STANDARD);
/// assert_eq!(RaceTable::new(&board).outcome(&board), RaceOutcome::Loss(16));
/// ```
#[derive(Clone, Debug)]
pub struct RaceTable {
    walls: WallSet,
    wins: [Wins; 2],
}

impl RaceTable {
    /// Solves the race on the walls of `board`, wherever its pawns stand.
    ///
    /// # Panics
    /// If the game has four players.
    pub fn new(board: &Board) -> Self {
        assert_eq!(board.rules().player_count(), 2, "a race has two players");
        let wins = cpu::fast(
            #[inline(always)]
            || {
                let (mut one, mut two) = (PawnMoves::<true>::NONE, PawnMoves::<false>::NONE);
                one.allow(board);
                two.allow(board);
                let running = |player| board.open().flood(board.goal(player)) - board.goal(player);
                let (ones, twos) = (running(Player::One), running(Player::Two));
                let unfinished = product(ones, twos);
                [
                    Wins::new(
                        board,
                        &one,
                        &two,
                        &unfinished,
                        product(board.goal(Player::One), twos),
                    ),
                    Wins::new(
                        board,
                        &two,
                        &one,
                        &unfinished,
                        product(ones, board.goal(Player::Two)),
                    ),
                ]
            },
        );
        Self { walls: board.walls(), wins }
    }

    /// The walls that the table was made for.
    pub fn walls(&self) -> WallSet {
        self.walls
    }

    /// The result for the mover on `board`, which must have the table's size and walls.
    /// Walls in hand are ignored.
    pub fn outcome(&self, board: &Board) -> RaceOutcome {
        debug_assert_eq!(board.walls(), self.walls);
        let (mover, other) = (board.to_move(), board.next_to_move());
        if let Some(winner) = board.winner() {
            return if winner == mover { RaceOutcome::Win(0) } else { RaceOutcome::Loss(0) };
        }
        if let Some(moves) = self.wins[mover.index()].moves(board, Turn::Winner) {
            RaceOutcome::Win(2 * moves - 1)
        } else if let Some(moves) = self.wins[other.index()].moves(board, Turn::Loser) {
            RaceOutcome::Loss(2 * moves)
        } else {
            RaceOutcome::Draw
        }
    }
}

#[derive(Clone, Copy)]
enum Turn {
    Winner,
    Loser,
}

/// How many moves one player needs to force a win, for each pair and turn.
///
/// Round `n` of the search finds the pairs that are won within `n` moves. Each round is XORed into
/// the one bit plane that the Gray code changes at `n`, which records the round in which every pair
/// joined without ever visiting single pairs.
#[derive(Clone, Debug)]
struct Wins {
    rounds: u16,
    blocks: usize,
    /// By plane and block, then by turn and word.
    planes: Vec<[[Block; 2]; 2]>,
}

impl Wins {
    /// Works backward from `arrived`, the pairs with the winner on their goal.
    #[inline(always)]
    fn new<const WINNER: bool, const LOSER: bool>(
        board: &Board,
        winner: &PawnMoves<WINNER>,
        loser: &PawnMoves<LOSER>,
        unfinished: &PairSet,
        arrived: PairSet,
    ) -> Self {
        // Bit 0 of the even word would be two pawns on one square.
        const APART: [u64; 2] = [!1, !0];
        let blocks = blocks(board).len();
        let mut wins = Self { rounds: 0, blocks, planes: Vec::with_capacity(6 * blocks) };
        // With the loser to move, the pairs that are lost; with the winner, those not yet won.
        let (mut lost, mut open) = (arrived, arrived);
        for block in 0..blocks {
            lost[0].set_block(block, lost[0].block(block).map(|word| word & APART[0]));
        }
        loop {
            wins.rounds += 1;
            let start = wins.rounds.trailing_zeros() as usize * blocks;
            if start == wins.planes.len() {
                wins.planes.resize(start + blocks, Default::default());
            }
            let plane = &mut wins.planes[start..start + blocks];
            for (block, plane) in plane.iter_mut().enumerate() {
                let found = winner.before(&lost, block);
                for odd in [0, 1] {
                    let won = zip(found[odd], unfinished[odd].block(block), |a, b| a & b);
                    open[odd].set_block(block, zip(won, [APART[odd]; BLOCK], |a, b| !a & b));
                    let record = &mut plane[Turn::Winner as usize][odd];
                    *record = zip(*record, won, |a, b| a ^ b);
                }
            }
            let mut news = [0; BLOCK];
            for (block, plane) in plane.iter_mut().enumerate() {
                let escapes = loser.before(&open, block);
                for odd in [0, 1] {
                    let unfinished = unfinished[odd].block(block);
                    let caught = zip(escapes[odd], unfinished, |a, b| !a & b & APART[odd]);
                    let known = lost[odd].block(block);
                    news = zip(news, zip(caught, known, |a, b| a & !b), |a, b| a | b);
                    lost[odd].set_block(block, zip(caught, known, |a, b| a | b));
                    let record = &mut plane[Turn::Loser as usize][odd];
                    *record = zip(*record, caught, |a, b| a ^ b);
                }
            }
            if news == [0; BLOCK] {
                return wins;
            }
        }
    }

    fn moves(&self, board: &Board, turn: Turn) -> Option<u16> {
        let (row, odd, bit) = locate(board.pawn(Player::One), board.pawn(Player::Two));
        let planes = self.planes[row / BLOCK..].iter().step_by(self.blocks);
        let bits = planes.map(|plane| (plane[turn as usize][odd][row % BLOCK] >> bit & 1) as u16);
        let changes: u16 = bits.enumerate().map(|(plane, bit)| bit << plane).sum();
        // The pair took part in every round after the one whose Gray code this is.
        let gray = changes ^ self.rounds ^ self.rounds >> 1;
        let missed = [1, 2, 4, 8].into_iter().fold(gray, |number, shift| number ^ number >> shift);
        (missed < self.rounds).then_some(missed + 1)
    }
}
