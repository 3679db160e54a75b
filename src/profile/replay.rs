//! Passes over the games: each ply is played and its legal walls are found, as in a real game.
//!
//! The clock runs through the moves too, so it sees the upkeep of incremental state and cached paths.

use std::hint::black_box;

use super::games::{Games, Line};
use super::report::Mismatch;
use super::timing::nanoseconds;
use crate::board::{Move, WallSet};
use crate::game::Position;
use crate::legality::{Algorithm, Referee};

/// The games that advance side by side when the cost is broken down.
const LANES: usize = 32;

/// The games, with `brute`'s verdicts on them.
pub(super) struct Replay<'a> {
    pub games: &'a Games,
    /// The legal walls of every ply, by `brute` and by the latest pass.
    expected: Vec<WallSet>,
    found: Vec<WallSet>,
}

#[inline(always)]
fn open(line: &Line, referee: &mut Referee, found: &mut Vec<WallSet>) -> Position {
    let mut position = Position::new(line.start, referee);
    found.push(position.legal_walls(referee));
    position
}

#[inline(always)]
fn advance(
    position: &mut Position,
    moves: &[Move],
    referee: &mut Referee,
    found: &mut Vec<WallSet>,
) {
    for &mv in moves {
        position.play_unchecked(referee, mv);
        found.push(position.legal_walls(referee));
    }
}

impl<'a> Replay<'a> {
    pub fn new(games: &'a Games) -> Self {
        let mut replay = Self { games, expected: Vec::new(), found: Vec::new() };
        replay.pass(&mut Referee::new(Algorithm::BRUTE));
        replay.expected = replay.found.clone();
        replay
    }

    /// Visits every ply of each game in order, and returns the nanoseconds taken.
    pub fn pass(&mut self, referee: &mut Referee) -> f64 {
        self.found.clear();
        nanoseconds(
            #[inline(always)]
            || {
                for line in self.games.lines() {
                    let mut position = open(line, referee, &mut self.found);
                    advance(&mut position, &line.moves, referee, &mut self.found);
                }
            },
        )
    }

    /// The number of positions that the latest [`pass`](Self::pass) got wrong, and the first of them.
    pub fn mismatches(&self) -> Option<(usize, Mismatch)> {
        let verdicts = || self.expected.iter().zip(&self.found);
        let index = verdicts().position(|(expected, found)| expected != found)?;
        let count = verdicts().filter(|(expected, found)| expected != found).count();
        let plies = self
            .games
            .lines()
            .iter()
            .flat_map(|line| (0..=line.moves.len()).map(move |ply| (line, ply)));
        let (line, ply) = { plies }.nth(index)?;
        let (mut board, moves) = (line.start, line.moves[..ply].to_vec());
        moves.iter().for_each(|&mv| board.play_unchecked(mv));
        let (expected, found) = (self.expected[index], self.found[index]);
        let list = |walls: WallSet| walls.iter().map(Move::wall).collect();
        let mismatch = Mismatch {
            position: board.to_string(),
            wrongly_allowed: list(found - expected),
            wrongly_refused: list(expected - found),
            start: line.start.to_string(),
            moves,
        };
        Some((count, mismatch))
    }

    /// The nanoseconds that a pass spends on each number of walls placed.
    ///
    /// One position is too quick to time alone. So a few games advance side by side, each in order
    /// and with its own referee, and the clock is read when all have played up to their next wall.
    pub fn pass_by_walls(&mut self, algorithm: Algorithm) -> Vec<f64> {
        let mut spent = vec![0.0; self.games.positions_by_walls().len()];
        let mut lines: Vec<_> = self.games.lines().iter().collect();
        lines.sort_by_key(|line| line.start.walls().len());
        let mut referees = vec![Referee::new(algorithm); LANES];
        for batch in lines.chunks(LANES) {
            let lanes = batch.iter().zip(&mut referees);
            let mut lanes: Vec<_> = lanes.map(|(line, referee)| Lane::new(line, referee)).collect();
            for (walls, spent) in spent.iter_mut().enumerate() {
                let mut due: Vec<_> =
                    lanes.iter_mut().filter_map(|lane| lane.stretch(walls)).collect();
                if due.is_empty() {
                    continue;
                }
                self.found.clear();
                *spent += nanoseconds(
                    #[inline(always)]
                    || {
                        for (lane, moves) in &mut due {
                            lane.visit(moves, &mut self.found);
                        }
                    },
                );
                black_box(&self.found);
            }
        }
        spent
    }
}

/// A game that is replayed one wall at a time.
struct Lane<'a> {
    line: &'a Line,
    referee: &'a mut Referee,
    position: Option<Position>,
    rest: &'a [Move],
}

impl<'a> Lane<'a> {
    fn new(line: &'a Line, referee: &'a mut Referee) -> Self {
        Self { line, referee, position: None, rest: &line.moves }
    }

    /// Takes the moves that lead to the game's positions with `walls` walls, if it has any.
    fn stretch(&mut self, walls: usize) -> Option<(&mut Self, &'a [Move])> {
        // Each stretch but the first starts with its wall.
        let own_wall = usize::from(self.position.is_some());
        if walls < self.line.start.walls().len() || self.rest.len() < own_wall {
            return None;
        }
        let pawn_moves = self.rest[own_wall..].iter().take_while(|mv| !mv.is_wall()).count();
        let moves = self.rest.split_off(..own_wall + pawn_moves)?;
        Some((self, moves))
    }

    #[inline(always)]
    fn visit(&mut self, moves: &[Move], found: &mut Vec<WallSet>) {
        let position = match &mut self.position {
            Some(position) => position,
            unopened => unopened.insert(open(self.line, self.referee, found)),
        };
        advance(position, moves, self.referee, found);
    }
}
