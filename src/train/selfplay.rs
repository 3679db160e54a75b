//! One game of self-play.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::gumbel;
use super::labels::{self, Label};
use crate::Rng;
use crate::agent::{Agent, Fault, Limits, Mcts, MctsConfig, Tuning};
use crate::board::{Move, MoveSet, Rules};
use crate::eval::Evaluator;
use crate::game::Game;

/// The graph has room for this many plies' searches, which is more than most games have.
const PLIES_KEPT: u64 = 160;
/// The share of games that are searched from the first move, and so follow the net's main lines.
const MAIN_LINES: f64 = 0.3;
/// The chance of a random wall on any searched ply. The search meets such positions all the time.
const BLUNDER_CHANCE: f64 = 0.015;
/// Once a player's chance is beyond this, a game's positions get fewer simulations.
const DECIDED: f32 = 0.925;

/// A whole game, with what its searches concluded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SelfPlayGame {
    pub rules: Rules,
    /// The codes of the moves, up to a proof of the result.
    pub moves: Vec<u16>,
    /// The index of the player who is proved to win, unless the game was cut off.
    pub winner: Option<u8>,
    /// A tree of labels for each position, which is empty if it was not searched.
    pub trees: Vec<Vec<Label>>,
}

/// A search for self-play at `sims` simulations a move.
pub(super) fn searcher(evaluator: impl Evaluator + Clone + 'static, sims: u64) -> Mcts {
    // The priors are flattened, or unlikely walls would never be tried. Repetitions are not scored,
    // since a label must hold for a position however it was reached.
    let tuning = Tuning { temperature: 1.3, cpuct: 1.5, fpu: 0.17, calm: 0.5, ..Tuning::default() };
    // The graph must hold a whole game.
    let memory = (sims * PLIES_KEPT * 256).min(1 << 30);
    let config = MctsConfig { tuning, memory, ..MctsConfig::default() };
    Mcts::new(config, evaluator).ignoring_repetitions()
}

/// A game that lasts this long is cut off, and valued by its last search.
fn max_plies(rules: Rules) -> usize {
    rules.player_count() * usize::from(23 + 3 * rules.height() + 2 * rules.walls())
}

pub(super) fn play(
    mcts: &mut Mcts,
    rules: Rules,
    sims: u64,
    rng: &mut Rng,
) -> Result<SelfPlayGame, Fault> {
    mcts.new_game(0)?;
    let mut game = opening(mcts, rules, rng)?;
    let (first, mut winner, mut decided) = (game.history().len(), None, false);
    while game.winner().is_none() {
        let mut search = mcts.start(&mut game, Limits::default())?;
        let chosen = gumbel::search(&mut search, if decided { sims / 4 } else { sims }, rng);
        let (is_proven, board, ply) =
            (search.score().is_proven(), game.board(), game.history().len());
        let outlook = mcts.outlook(board, ply, &chosen);
        if let Some(proof) = outlook.proof.filter(|_| is_proven) {
            winner = Some(proof.winner);
            break;
        }
        let repeats = game.recent_keys().iter().filter(|&&key| key == board.key()).count();
        if ply >= max_plies(rules) || repeats >= 3 {
            break;
        }
        decided = outlook.chances.0.iter().any(|&chance| chance > DECIDED);
        let blunder =
            rng.random_bool(BLUNDER_CHANCE).then(|| random_wall(&mut game, rng)).flatten();
        game.play(blunder.unwrap_or(chosen.mv)).expect("the search plays legal moves");
    }
    Ok(SelfPlayGame {
        rules,
        moves: game.history().iter().map(|mv| mv.code()).collect(),
        winner: winner.or(game.winner()).map(|player| player.index() as u8),
        trees: labels::trees(mcts, &game, first, rng),
    })
}

/// A few plies of steps forward, random walls and samples from the prior, in a random mix.
///
/// A net that meets only its own openings is weak in everybody else's.
fn opening(mcts: &mut Mcts, rules: Rules, rng: &mut Rng) -> Result<Game, Fault> {
    let mut game = Game::new(rules);
    if rng.random_bool(MAIN_LINES) {
        return Ok(game);
    }
    let (players, height) = (rules.player_count(), usize::from(rules.height()));
    let length = rng.random_range(0..=players * height.div_ceil(2));
    let (steps, wall_chance) = (
        rng.random_range(0..=length.min(players * (height / 3))),
        [0.0, 0.25, 0.6][rng.random_range(0..3)],
    );
    for ply in 0..length {
        if game.winner().is_some() {
            break;
        }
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
