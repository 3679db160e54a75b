//! The game that only the pawns play, solved for every pawn pair of 64 layouts at once.
//!
//! Values are thresholds (see [`super::scale`]), so the attacker takes the minimum over their
//! moves and the defender the maximum. Wall moves lead to a layer that is already solved and enter
//! as constants. Thresholds start as high as possible and only fall; where they come to rest, the
//! attacker can force an end, and endless play counts for the defender.

use super::lanes::{LANES, Lanes};
use super::layout::{Grid, Layout};
use super::maze::Maze;
use super::pairs::Pair;
use crate::board::Side;

/// One thread's working set. The tables are indexed by attacker's square, then defender's.
pub(super) struct PawnGame {
    grid: Grid,
    maze: Maze,
    /// Thresholds with the attacker to move.
    attack: Vec<Lanes>,
    /// Thresholds with the defender to move.
    defend: Vec<Lanes>,
    /// The threshold after the defender's best wall.
    defender_wall: Vec<Lanes>,
    /// Where the attacker and the defender have a path to their goal.
    reach: [Vec<Lanes>; 2],
    /// The attacker's squares next to one whose thresholds fell.
    stale: u128,
}

impl PawnGame {
    pub fn new(grid: Grid, shared: Layout) -> Self {
        let squares = grid.squares();
        let mut game = Self {
            grid,
            maze: Maze::new(grid, shared),
            attack: vec![Lanes::FULL; squares * squares],
            defend: vec![Lanes::ZERO; squares * squares],
            defender_wall: vec![Lanes::ZERO; squares * squares],
            reach: [vec![Lanes::ZERO; squares], vec![Lanes::ZERO; squares]],
            stale: 0,
        };
        // Neither side would ever choose to step onto the other.
        for square in 0..squares {
            game.attack[square * squares + square] = Lanes::ZERO;
            game.defend[square * squares + square] = Lanes::FULL;
        }
        game
    }

    pub fn bytes(grid: Grid) -> u64 {
        (3 * grid.squares().pow(2) * size_of::<Lanes>()) as u64
    }

    /// Sets the thresholds after the attacker's and after the defender's best wall.
    #[inline(always)]
    pub fn set_walls(&mut self, pair: Pair, attacker: Lanes, defender: Lanes) {
        let cell = self.cell(pair);
        self.attack[cell] = attacker;
        self.defender_wall[cell] = defender;
        self.defend[cell] = Lanes::FULL;
    }

    /// The thresholds with the attacker and with the defender to move.
    #[inline(always)]
    pub fn thresholds(&self, pair: Pair) -> [Lanes; 2] {
        [self.attack[self.cell(pair)], self.defend[self.cell(pair)]]
    }

    /// The layouts in which both pawns have a path.
    #[inline(always)]
    pub fn legal(&self, pair: Pair) -> Lanes {
        self.reach[0][pair.attacker] & self.reach[1][pair.defender]
    }

    /// How many pairs are legal and unfinished in each layout.
    #[inline(always)]
    pub fn count_legal(&self) -> [u32; LANES] {
        let (width, squares) = (self.grid.width, self.grid.squares());
        let count = |sum: Lanes, mask: Lanes| sum.zip(mask, u8::wrapping_sub);
        let [mut attackers, mut defenders, mut both] = [Lanes::ZERO; 3];
        for square in 0..squares {
            let attacker =
                if square < squares - width { self.reach[0][square] } else { Lanes::ZERO };
            let defender = if square >= width { self.reach[1][square] } else { Lanes::ZERO };
            attackers = count(attackers, attacker);
            defenders = count(defenders, defender);
            both = count(both, attacker & defender);
        }
        std::array::from_fn(|i| {
            u32::from(attackers.0[i]) * u32::from(defenders.0[i]) - u32::from(both.0[i])
        })
    }

    /// Solves `layouts`, once [`Self::set_walls`] has been called for every pair.
    #[inline(always)]
    pub fn solve(&mut self, layouts: &[Layout]) {
        self.maze.load(layouts);
        self.maze.flood(self.grid.height - 1, &mut self.reach[0]);
        self.maze.flood(0, &mut self.reach[1]);

        // Sweeps use their own results at once, and vary their direction: a sweep carries a change
        // along a whole path that it happens to follow.
        let Grid { width, height } = self.grid;
        self.stale = u128::MAX;
        for sweep in 0.. {
            let mut changed = false;
            for i in 0..height - 1 {
                let rank = if sweep % 3 == 2 { i } else { height - 2 - i };
                for j in 0..width {
                    let square = rank * width + if sweep % 2 == 0 { j } else { width - 1 - j };
                    if self.move_attacker(square) || sweep == 0 {
                        self.move_defender(square);
                        changed = true;
                    }
                }
            }
            if !changed {
                break;
            }
        }
    }

    /// Lowers the thresholds with the attacker on `from` and to move. Returns whether any fell.
    #[inline(always)]
    fn move_attacker(&mut self, from: usize) -> bool {
        let (width, squares) = (self.grid.width, self.grid.squares());
        let attack = &mut self.attack[from * squares..][..squares];
        let mut fell = Lanes::ZERO;
        if self.stale >> from & 1 == 1 {
            self.stale &= !(1 << from);
            let steps = Side::ALL.map(
                #[inline(always)]
                |side| {
                    let step = self.maze.step(from, side);
                    (&self.defend[step.to * squares..][..squares], step.closed)
                },
            );
            for defender in width..squares {
                let mut best = attack[defender];
                for (after, closed) in &steps {
                    best = best.min(after[defender] | *closed);
                }
                fell = fell | best ^ attack[defender];
                attack[defender] = best;
            }
        }
        for side in Side::ALL {
            let defender = self.maze.step(from, side).to;
            if defender >= width && defender != from {
                let mut best = attack[defender];
                for jump in &self.maze.jumps(from, side) {
                    best = best.min(self.defend[jump.to * squares + defender] | jump.closed);
                }
                fell = fell | best ^ attack[defender];
                attack[defender] = best;
            }
        }
        fell.any()
    }

    /// Works out the thresholds with the attacker on `attacker` and the defender to move.
    #[inline(always)]
    fn move_defender(&mut self, attacker: usize) {
        let (width, squares) = (self.grid.width, self.grid.squares());
        let attack = &self.attack[attacker * squares..][..squares];
        let wall = &self.defender_wall[attacker * squares..][..squares];
        let defend = &mut self.defend[attacker * squares..][..squares];
        for from in width..squares {
            let mut best = wall[from];
            for side in Side::ALL {
                let step = self.maze.step(from, side);
                best = best.max(attack[step.to] & !step.closed);
            }
            defend[from] = best;
        }
        for side in Side::ALL {
            let from = self.maze.step(attacker, side).to;
            for jump in &self.maze.jumps_towards(attacker, side) {
                defend[from] = defend[from].max(attack[jump.to] & !jump.closed);
            }
            self.stale |= 1 << from;
        }
        defend[attacker] = Lanes::FULL;
    }

    #[inline(always)]
    fn cell(&self, pair: Pair) -> usize {
        pair.attacker * self.grid.squares() + pair.defender
    }
}
