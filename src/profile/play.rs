//! How fast whole games and searches go under an algorithm.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::ProfileError;
use super::games::walls_may_follow;
use crate::Rng;
use crate::agent::{Control, Limits};
use crate::board::{Board, Rules};
use crate::game::{Game, Position};
use crate::legality::{Algorithm, Referee};
use crate::spec::AgentSpec;

/// Far beyond any random game that can end. Four pawns can block each other for ever.
const MAX_PLIES: usize = 100_000;

/// The simulations of one move.
const SIMS: u64 = 1000;

/// Uniformly random games a second, each played to a win.
pub(super) fn random_games(algorithm: Algorithm, rules: Rules, seed: u64, time: Duration) -> f64 {
    let (mut referee, mut rng) = (Referee::new(algorithm), Rng::seed_from_u64(seed));
    let (board, started) = (Board::new(rules), Instant::now());
    let mut games = 0_u32;
    while games == 0 || started.elapsed() < time {
        crate::cpu::fast(
            #[inline(always)]
            || {
                let mut position = Position::new(board, &mut referee);
                for _ in 0..MAX_PLIES {
                    let mv = position.legal_moves(&mut referee).random(&mut rng);
                    position.play_unchecked(&mut referee, mv);
                    if position.board().winner().is_some() {
                        break;
                    }
                }
                black_box(&position);
            },
        );
        games += 1;
    }
    f64::from(games) / started.elapsed().as_secs_f64()
}

/// The simulations a second of `agent` as it plays itself, each game until the walls are gone.
pub(super) fn simulations(
    agent: &str,
    algorithm: Algorithm,
    rules: Rules,
    seed: u64,
    time: Duration,
) -> Result<f64, ProfileError> {
    let mut agent = agent.parse::<AgentSpec>()?.build(&rules)?;
    let mut game = Game::from_board(Board::new(rules), algorithm);
    let (started, mut sims, mut games) = (Instant::now(), 0, 0);
    loop {
        if game.history().is_empty() {
            agent.new_game(seed.wrapping_add(games))?;
            games += 1;
        }
        let left = time.saturating_sub(started.elapsed());
        let limits = Limits { time: Some(left), ..Limits::sims(SIMS) };
        let decision =
            agent.choose(&mut game, &Control { limits: Some(limits), ..Control::default() })?;
        sims += decision.sims;
        if started.elapsed() >= time {
            return Ok(sims as f64 / started.elapsed().as_secs_f64());
        }
        game.play(decision.mv).map_err(|reason| ProfileError::IllegalMove(decision.mv, reason))?;
        if !walls_may_follow(&game) {
            game.rewind(0);
        }
    }
}
