//! The agent behind the levels: a limited search that also makes a beginner's mistakes.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Agent, Control, Decision, Fault, Limits, Line, Mcts, MctsConfig, varied};
use crate::Rng;
use crate::board::{Board, Move, Player, Square, Wall};
use crate::eval::net::Net;
use crate::game::Game;

/// The share of naive moves that are walls, where there is one that hinders the rival.
const WALL_SHARE: f64 = 0.3;

/// How far a [`Fallible`] agent is from its best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    /// The simulations for each move.
    pub sims: u64,
    /// The most expected score that it gives up in a move, for the sake of variety.
    pub max_loss: f32,
    /// The share of its moves that are naive: made without looking ahead.
    pub naive_share: f64,
}

impl Skill {
    pub fn search(self) -> MctsConfig {
        MctsConfig { limits: Limits::sims(self.sims), memory: 64_000_000, ..MctsConfig::default() }
    }
}

pub(crate) struct Fallible {
    skill: Skill,
    search: Mcts,
    rng: Rng,
}

impl Fallible {
    pub fn new(skill: Skill, net: Net) -> Self {
        Self { skill, search: Mcts::new(skill.search(), net), rng: Rng::seed_from_u64(0) }
    }

    /// What a novice does: step towards the goal, or put a wall in the leading rival's way.
    fn naive_move(&mut self, game: &mut Game) -> Option<Move> {
        let (board, walls) = (*game.board(), game.legal_moves().walls);
        let mover = board.to_move();
        let left_from = |to: Square| board.distance_from(to, mover).unwrap_or(u8::MAX);
        let nearest = board.pawn_moves().into_iter().map(left_from).min()?;
        if nearest > 0 && self.rng.random_bool(WALL_SHARE) {
            let distances =
                board.rules().players().map(|player| (player, distance(&board, player)));
            let rival =
                distances.filter(|&(player, _)| player != mover).min_by_key(|&(_, steps)| steps)?;
            let players = [(mover, distance(&board, mover)), rival];
            let walls = Vec::from_iter(walls.iter());
            let drawn = walls.choose_weighted(&mut self.rng, |&wall| weight(&board, wall, players));
            if let Ok(&wall) = drawn {
                return Some(Move::wall(wall));
            }
        }
        let steps = board.pawn_moves().into_iter().filter(|&to| left_from(to) == nearest);
        Vec::from_iter(steps.map(Move::pawn)).choose(&mut self.rng).copied()
    }
}

fn distance(board: &Board, player: Player) -> u8 {
    board.distance_from(board.pawn(player), player).expect("no legal wall strands a player")
}

/// How likely a naive player is to place `wall`: not at all unless it costs the rival more steps
/// than the mover, and most if it is near the rival's pawn. Each comes with their distance before it.
fn weight(board: &Board, wall: Wall, [mover, rival]: [(Player, u8); 2]) -> f32 {
    let mut after = *board;
    after.play_unchecked(Move::wall(wall));
    let detour = |(player, before)| distance(&after, player) - before;
    // In half squares, since a wall's middle lies at a corner of its slot.
    let apart = |slot: u8, pawn: u8| f32::from((2 * slot + 1).abs_diff(2 * pawn));
    let pawn = board.pawn(rival.0);
    let gap = apart(wall.slot.file(), pawn.file()) + apart(wall.slot.rank(), pawn.rank());
    if detour(rival) > detour(mover) { 1.0 / (gap * gap) } else { 0.0 }
}

impl Agent for Fallible {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.rng = Rng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        let Skill { sims, max_loss, naive_share } = self.skill;
        // A caller may lower its limits, but not raise them.
        let limits = control.limits.unwrap_or_default();
        let limits = Limits { sims: Some(sims.min(limits.sims.unwrap_or(sims))), ..limits };
        // It keeps no tree, so it is as strong in a match as on the page, which builds it for each move.
        self.search.new_game(0)?;
        let best = self.search.choose(game, &Control { limits: Some(limits), ..*control })?;

        let is_allowed = |&mv: &Move| control.moves.is_none_or(|moves| moves.contains(mv));
        let naive = self.rng.random_bool(naive_share).then(|| self.naive_move(game)).flatten();
        Ok(match naive.filter(is_allowed) {
            Some(mv) => Decision { mv, ..best },
            None => varied(best, &self.search.lines(), max_loss, self.rng.random()),
        })
    }

    fn lines(&self) -> Vec<Line> {
        self.search.lines()
    }
}
