//! `greedy`: the move with the best path difference. The other simple agents build on it.

use rand::SeedableRng;

use super::{Agent, Control, Decision, Fault};
use crate::board::{Move, MoveSet, WallSet};
use crate::eval::path::{self, STEP, WALL};
use crate::game::{Game, Position};
use crate::legality::Referee;
use crate::{Rng, cpu};

/// What a greedy choice adds to a wall's [`path::score`], so that the wall costs half a step.
///
/// The path difference then decides, and a pawn move wins a tie. The full price pays off only in
/// a search that sees what the wall could do later.
const WALL_REBATE: i32 = WALL - STEP / 2;

/// Plays the move that leaves it furthest ahead of its nearest rival, and any of them if several tie.
#[derive(Clone, Debug)]
pub struct Greedy(Rng);

impl Default for Greedy {
    fn default() -> Self {
        Self(Rng::seed_from_u64(0))
    }
}

impl Agent for Greedy {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.0 = Rng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        let (mut position, referee) = game.explore();
        let best = Best::within(control.moves, &mut position, referee);
        Ok(decision(best.moves.random(&mut self.0), best.score, best.scored))
    }
}

/// A move, with the path score that is expected of it.
pub(super) fn decision(mv: Move, score: i32, nodes: u64) -> Decision {
    Decision { mv, value: Some(path::expected_score(score)), sims: nodes }
}

/// The mover's score after `mv`.
#[inline(always)]
pub(super) fn score_after(position: &Position, referee: &mut Referee, mv: Move) -> i32 {
    let mut next = *position;
    next.play_unchecked(referee, mv);
    path::score(&mut next, position.board().to_move())
}

/// The legal moves, split by whether they can raise the mover's score at once.
pub(super) struct Candidates {
    /// Pawn moves, and the walls across one shortest path of some rival.
    pub active: MoveSet,
    /// The other walls, which leave every rival's distance as it is.
    pub idle: WallSet,
    /// The mover's score if the turn went by without a move.
    pub standing_still: i32,
}

impl Candidates {
    /// Also fills the position's cache, so that its children inherit the paths that they don't cut.
    #[inline(always)]
    pub fn of(position: &mut Position, referee: &mut Referee) -> Self {
        let (rules, mover) = (position.board().rules(), position.board().to_move());
        let mut active = position.legal_moves(referee);
        let mut idle = active.walls;
        for player in rules.players() {
            if player != mover && !idle.is_empty() {
                idle -= position.shortest_paths(player).first.cut_by();
            } else {
                position.distance(player);
            }
        }
        active.walls -= idle;
        Self { active, idle, standing_still: score_after(position, referee, Move::PASS) }
    }

    /// Every legal move.
    #[inline(always)]
    pub fn all(&self) -> MoveSet {
        MoveSet { walls: self.active.walls | self.idle, ..self.active }
    }

    /// Drops all but `moves`.
    pub fn keep(&mut self, moves: MoveSet) {
        self.active = self.active.iter().filter(|&mv| moves.contains(mv)).collect();
        self.idle = moves.walls;
        self.idle -= self.active.walls;
    }

    /// No idle wall scores more than this.
    #[inline(always)]
    pub fn idle_ceiling(&self) -> i32 {
        self.standing_still - WALL
    }
}

/// The moves that a greedy player would choose among.
pub(super) struct Best {
    pub moves: MoveSet,
    pub score: i32,
    /// How many moves had to be scored to be sure.
    pub scored: u64,
}

impl Best {
    /// The best of the mover's moves, in a game that is not over.
    pub fn of(position: &mut Position, referee: &mut Referee) -> Self {
        cpu::fast(
            #[inline(always)]
            || {
                let candidates = Candidates::of(position, referee);
                let mut best = Self::among(candidates.active, position, referee);
                if best.score <= candidates.idle_ceiling() + WALL_REBATE {
                    best = Self::among(candidates.all(), position, referee);
                }
                best
            },
        )
    }

    /// The best of `moves` if there are any, and otherwise of all.
    pub fn within(moves: Option<MoveSet>, position: &mut Position, referee: &mut Referee) -> Self {
        match moves {
            Some(moves) => Self::among(moves, position, referee),
            None => Self::of(position, referee),
        }
    }

    /// The best of `moves`.
    pub fn among(moves: MoveSet, position: &Position, referee: &mut Referee) -> Self {
        cpu::fast(
            #[inline(always)]
            || {
                let scored = moves.len() as u64;
                let mut best = Self { moves: MoveSet::default(), score: i32::MIN, scored };
                for mv in moves.iter() {
                    let rebate = if mv.is_wall() { WALL_REBATE } else { 0 };
                    let score = score_after(position, referee, mv) + rebate;
                    if score > best.score {
                        (best.moves, best.score) = (MoveSet::default(), score);
                    }
                    if score == best.score {
                        best.moves.insert(mv);
                    }
                }
                best
            },
        )
    }

    /// The move that stands for all of them when play is simulated.
    pub fn first(&self) -> Move {
        self.moves.nth(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::testing::sample_games;

    #[test]
    fn skipping_idle_walls_loses_no_best_move() {
        for mut game in sample_games() {
            let (mut position, referee) = game.explore();
            let all = Best::among(position.legal_moves(referee), &position, referee);
            let best = Best::of(&mut position, referee);
            assert_eq!((best.moves, best.score), (all.moves, all.score), "{}", position.board());
        }
    }
}
