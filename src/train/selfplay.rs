//! One game of self-play, turned into samples.

use rand::RngExt;

use super::gumbel;
use super::sample::Sample;
use crate::Rng;
use crate::agent::{Agent, Fault, Limits, Mcts};
use crate::board::{Move, MoveSet};
use crate::eval::net::Net;
use crate::game::Game;
use crate::solve::sprint;

/// A game that lasts this long is cut off, and valued by its last search.
const MAX_PLIES: usize = 140;
/// A game opens with up to this many plies that are not searched.
const MAX_OPENING: usize = 10;
/// The chance of a random wall on any searched ply. The search meets such positions all the time.
const BLUNDER_CHANCE: f64 = 0.015;
/// Beyond this score a game is decided: its positions get fewer simulations, and few are kept.
const DECIDED: f32 = 0.9;
const DECIDED_KEPT: f64 = 0.4;
/// The weight of later searches in a position's value, against that of its own.
const LAMBDA: f32 = 0.8;
/// A result counts for a little less with each ply before it, so that a winner does not dawdle.
const DISCOUNT: f32 = 0.998;

pub(super) struct Played {
    pub samples: Vec<Sample>,
    pub plies: usize,
}

struct Ply {
    sample: Sample,
    score: f32,
    /// The score of the move that was played, unless it was a random one.
    move_score: Option<f32>,
}

pub(super) fn play(mcts: &mut Mcts, sims: u64, rng: &mut Rng) -> Result<Played, Fault> {
    mcts.new_game(0)?;
    let mut game = opening(mcts, sims, rng)?;
    let mut plies: Vec<Ply> = Vec::new();
    while game.winner().is_none()
        && sprint(game.board()).is_none()
        && game.history().len() < MAX_PLIES
    {
        let decided = plies.last().is_some_and(|ply| ply.score.abs() > DECIDED);
        let mut search = mcts.start(&mut game, Limits::sims(sims))?;
        let verdict = gumbel::search(&mut search, if decided { sims / 4 } else { sims }, rng);
        let blunder =
            rng.random_bool(BLUNDER_CHANCE).then(|| random_wall(&mut game, rng)).flatten();
        plies.push(Ply {
            sample: Sample::new(game.board(), verdict.policy),
            score: verdict.score,
            move_score: blunder.is_none().then_some(verdict.move_score),
        });
        game.play(blunder.unwrap_or(verdict.mv)).expect("the search plays legal moves");
    }
    assign_values(&mut plies);
    plies.retain(|ply| ply.score.abs() <= DECIDED || rng.random_bool(DECIDED_KEPT));
    Ok(Played {
        samples: plies.iter().map(|ply| ply.sample).collect(),
        plies: game.history().len(),
    })
}

/// A position's value is its search's score, corrected by how the move played turned out against
/// what that search expected of it. So a move that explores does not count against the position.
fn assign_values(plies: &mut [Ply]) {
    let mut later: Option<f32> = None;
    for ply in plies.iter_mut().rev() {
        let surprise = later.zip(ply.move_score).map_or(0.0, |(later, expected)| -later - expected);
        let score = DISCOUNT * (ply.score + LAMBDA * surprise).clamp(-1.0, 1.0);
        ply.sample.set_value(0.5 + 0.5 * score);
        later = Some(score);
    }
}

/// A few plies of steps forward, random walls and samples from the prior, in a random mix.
///
/// A net that meets only its own openings is weak in everybody else's.
pub(super) fn opening(mcts: &mut Mcts, sims: u64, rng: &mut Rng) -> Result<Game, Fault> {
    let mut game = Game::new(Net::RULES);
    let length = rng.random_range(0..=MAX_OPENING);
    let (steps, wall_chance) =
        (rng.random_range(0..=length.min(6)), [0.0, 0.25, 0.6][rng.random_range(0..3)]);
    for ply in 0..length {
        let mv = if ply < steps && rng.random_bool(0.9) {
            let board = game.board();
            (board.pawn_moves() & board.shortest_paths(board.to_move()).squares)
                .first()
                .map(Move::pawn)
        } else {
            rng.random_bool(wall_chance).then(|| random_wall(&mut game, rng)).flatten()
        };
        let mv = match mv {
            Some(mv) => mv,
            None => {
                let search = mcts.start(&mut game, Limits::sims(sims))?;
                let drawn =
                    search.candidates().map(|c| (c.mv, 0.7 * c.prior.ln() + gumbel::noise(rng)));
                drawn.max_by(|a, b| a.1.total_cmp(&b.1)).expect("an unfinished game has a move").0
            }
        };
        game.play(mv).expect("the opening's moves are legal");
    }
    Ok(game)
}

fn random_wall(game: &mut Game, rng: &mut Rng) -> Option<Move> {
    let walls = MoveSet { walls: game.legal_moves().walls, ..MoveSet::default() };
    (!walls.is_empty()).then(|| walls.random(rng))
}
