//! An agent's moves, graded against solved tables.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::{Agent, Control, Fault};
use crate::Rng;
use crate::board::{Board, Move, WallSet};
use crate::game::Game;
use crate::legality::Algorithm;
use crate::solve::{Outcome, Tablebase};

/// The plies after which a sampling game is cut off, since a drawn one need not end.
const MAX_PLIES: usize = 200;

/// How many won positions an agent's move kept won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Grade {
    /// The won positions that it was given.
    pub won: u64,
    /// Those that were still won after its move.
    pub kept: u64,
    /// Those in which some move would have thrown the win away.
    pub critical: u64,
}

impl Grade {
    /// The seed of one `game` in a grading run with this `seed`.
    pub fn seed_of(seed: u64, game: u64) -> u64 {
        seed.rotate_left(32).wrapping_add(game)
    }

    /// Has `agent` move in one won position of a game from `start`, which `tablebase` must cover.
    /// The position depends on `seed` alone. A game without a won position changes nothing.
    pub fn examine(
        &mut self,
        agent: &mut dyn Agent,
        tablebase: &Tablebase,
        start: &Board,
        seed: u64,
    ) -> Result<(), Fault> {
        let Some(board) = won_position(tablebase, start, &mut Rng::seed_from_u64(seed)) else {
            return Ok(());
        };
        agent.new_game(seed)?;
        let mut game = Game::from_board(board, Algorithm::default());
        let chosen = agent.choose(&mut game, &Control::default())?.mv;
        let moves = tablebase.moves(&board);
        self.won += 1;
        self.kept += u64::from(moves.contains(&(chosen, Outcome::Win)));
        self.critical += u64::from(moves.iter().any(|&(_, outcome)| outcome != Outcome::Win));
        Ok(())
    }
}

/// One of the won positions of a game that is half perfect and half random. Perfect play alone
/// would repeat a few games, and random play would spend its walls at once.
fn won_position(tablebase: &Tablebase, start: &Board, rng: &mut Rng) -> Option<Board> {
    let mut game = Game::from_board(*start, Algorithm::default());
    while game.winner().is_none() && game.history().len() < MAX_PLIES {
        let mv = sampling_move(tablebase, &mut game, rng)?;
        game.play(mv).ok()?;
    }
    let is_won =
        |board: &Board| board.winner().is_none() && tablebase.outcome(board) == Some(Outcome::Win);
    game.boards().filter(is_won).collect::<Vec<_>>().choose(rng).copied()
}

fn sampling_move(tablebase: &Tablebase, game: &mut Game, rng: &mut Rng) -> Option<Move> {
    if rng.random() {
        return tablebase.best_moves(game.board()).choose(rng).copied();
    }
    let mut moves = game.legal_moves();
    if rng.random() {
        moves.walls = WallSet::EMPTY;
    }
    Some(moves.random(rng))
}
