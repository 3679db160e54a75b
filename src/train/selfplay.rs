//! One game of self-play.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::gumbel;
use super::labels::{self, Label};
use crate::Rng;
use crate::agent::{Agent, Fault, Limits, Mcts, MctsConfig, Tuning};
use crate::board::{Move, MoveSet};
use crate::eval::PathEvaluator;
use crate::eval::net::Net;
use crate::game::Game;

/// A game that lasts this long is cut off, and valued by its last search.
const MAX_PLIES: usize = 140;
/// The share of games that are searched from the first move, and so follow the net's main lines.
const MAIN_LINES: f64 = 0.3;
/// The others open with up to this many plies that are not searched.
const MAX_OPENING: usize = 10;
/// The chance of a random wall on any searched ply. The search meets such positions all the time.
const BLUNDER_CHANCE: f64 = 0.015;
/// Beyond this score a game is decided, and its positions get fewer simulations.
const DECIDED: f32 = 0.85;

/// A whole game, with what its searches concluded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Played {
    /// The codes of the moves, up to a proof of the result.
    pub moves: Vec<u16>,
    /// The index of the player who is proved to win, unless the game was cut off.
    pub winner: Option<u8>,
    /// A tree of labels for each position, which is empty if it was not searched.
    pub trees: Vec<Vec<Label>>,
}

/// A search for self-play at `sims` simulations a move, with `net` or else the path evaluator.
pub(super) fn searcher(net: Option<&Net>, sims: u64) -> Mcts {
    // The priors are flattened, or unlikely walls would never be tried. Repetitions are not scored,
    // since a label must hold for a position however it was reached.
    let tuning = Tuning { temperature: 1.3, cpuct: 1.5, fpu: 0.17, calm: 0.5, ..Tuning::default() };
    // The graph must hold a whole game.
    let memory = (sims * MAX_PLIES as u64 * 256).min(1 << 30);
    let config = MctsConfig { tuning, memory, ..MctsConfig::default() };
    net.map_or_else(|| Mcts::new(config, PathEvaluator), |net| Mcts::new(config, net.clone()))
        .ignoring_repetitions()
}

pub(super) fn play(mcts: &mut Mcts, sims: u64, rng: &mut Rng) -> Result<Played, Fault> {
    mcts.new_game(0)?;
    let mut game = opening(mcts, rng)?;
    let (first, mut winner, mut decided) = (game.history().len(), None, false);
    while game.winner().is_none() {
        let mut search = mcts.start(&mut game, Limits::default())?;
        let chosen = gumbel::search(&mut search, if decided { sims / 4 } else { sims }, rng);
        let (score, board) = (search.score(), game.board());
        if score.is_proven() {
            winner = Some(if score.is_win() { board.to_move() } else { board.next_to_move() });
            break;
        }
        let repeats = game.recent_keys().iter().filter(|&&key| key == board.key()).count();
        if game.history().len() >= MAX_PLIES || repeats >= 3 {
            break;
        }
        decided = chosen.score.mean().abs() > DECIDED;
        let blunder =
            rng.random_bool(BLUNDER_CHANCE).then(|| random_wall(&mut game, rng)).flatten();
        game.play(blunder.unwrap_or(chosen.mv)).expect("the search plays legal moves");
    }
    Ok(Played {
        moves: game.history().iter().map(|mv| mv.code()).collect(),
        winner: winner.or(game.winner()).map(|player| player.index() as u8),
        trees: labels::trees(mcts, &game, first, rng),
    })
}

/// A few plies of steps forward, random walls and samples from the prior, in a random mix.
///
/// A net that meets only its own openings is weak in everybody else's.
fn opening(mcts: &mut Mcts, rng: &mut Rng) -> Result<Game, Fault> {
    let mut game = Game::new(Net::RULES);
    if rng.random_bool(MAIN_LINES) {
        return Ok(game);
    }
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
                let search = mcts.start(&mut game, Limits::default())?;
                let drawn = search.candidates().map(|c| (c.mv, c.prior.ln() + gumbel::noise(rng)));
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
