//! Backward search over the pawn pairs of one wall layout, counting the winner's moves.

use super::pair_set::{BLOCK, Block, PairSet, PawnMoves, blocks, locate, product, zip};
use crate::board::{Board, Player, SquareSet};
use crate::cpu;

/// The pawn moves that one layout allows.
pub(super) struct Race {
    one: PawnMoves<true>,
    two: PawnMoves<false>,
    blocks: usize,
    goals: [SquareSet; 2],
    /// The other squares from which each player has a path.
    running: [SquareSet; 2],
    /// The pairs of those squares.
    pub unfinished: PairSet,
}

impl Race {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let goals = [board.goal(Player::One), board.goal(Player::Two)];
        let running = goals.map(|goal| board.open().flood(goal) - goal);
        let mut race = Self {
            one: PawnMoves::NONE,
            two: PawnMoves::NONE,
            blocks: blocks(board),
            goals,
            running,
            unfinished: product(running[0], running[1]),
        };
        cpu::fast(
            #[inline(always)]
            || {
                race.one.allow(board);
                race.two.allow(board);
            },
        );
        race
    }

    /// Finds how fast `winner` gets to their goal, or to their turn in one of `exits`.
    /// With the loser to move, only the `losable` pairs can be lost.
    pub fn wins(&self, winner: Player, losable: &PairSet, exits: &PairSet) -> WinDistances {
        let Self { one, two, goals, running, .. } = self;
        cpu::fast(
            #[inline(always)]
            || match winner {
                Player::One => {
                    WinDistances::new(self, one, two, losable, exits, product(goals[0], running[1]))
                }
                _ => {
                    WinDistances::new(self, two, one, losable, exits, product(running[0], goals[1]))
                }
            },
        )
    }
}

/// Whose move it is.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Winner,
    Loser,
}

/// How many moves one player needs to force a win, for each pair and turn.
///
/// Round `n` of the search finds the pairs that are won within `n` moves. Each round is XORed into
/// the one bit plane that the Gray code changes at `n`, which records the round in which every pair
/// joined without ever visiting single pairs.
#[derive(Clone, Debug)]
pub(super) struct WinDistances {
    rounds: u16,
    blocks: usize,
    /// By plane and block, then by turn and word.
    planes: Vec<[[Block; 2]; 2]>,
}

impl WinDistances {
    /// Works backward from `arrived`, the pairs with the winner on their goal.
    #[inline(always)]
    fn new<const WINNER: bool, const LOSER: bool>(
        race: &Race,
        winner: &PawnMoves<WINNER>,
        loser: &PawnMoves<LOSER>,
        losable: &PairSet,
        exits: &PairSet,
        arrived: PairSet,
    ) -> Self {
        // Bit 0 of the even word would be two pawns on one square.
        const APART: [u64; 2] = [!1, !0];
        let Race { blocks, ref unfinished, .. } = *race;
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
                    let won = zip(won, exits[odd].block(block), |a, b| a | b);
                    open[odd].set_block(block, zip(won, [APART[odd]; BLOCK], |a, b| !a & b));
                    let record = &mut plane[Turn::Winner as usize][odd];
                    *record = zip(*record, won, |a, b| a ^ b);
                }
            }
            let mut newly_lost = [0; BLOCK];
            for (block, plane) in plane.iter_mut().enumerate() {
                let escapes = loser.before(&open, block);
                for odd in [0, 1] {
                    let losable = losable[odd].block(block);
                    let caught = zip(escapes[odd], losable, |a, b| !a & b & APART[odd]);
                    let known = lost[odd].block(block);
                    newly_lost = zip(newly_lost, zip(caught, known, |a, b| a & !b), |a, b| a | b);
                    lost[odd].set_block(block, zip(caught, known, |a, b| a | b));
                    let record = &mut plane[Turn::Loser as usize][odd];
                    *record = zip(*record, caught, |a, b| a ^ b);
                }
            }
            if newly_lost == [0; BLOCK] {
                return wins;
            }
        }
    }

    /// How many more moves the winner needs with the pawns of `board`, if they can force it.
    pub fn moves(&self, board: &Board, turn: Turn) -> Option<u16> {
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
