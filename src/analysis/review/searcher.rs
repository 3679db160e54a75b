//! The searches behind a review, each of which depends on nothing but its position.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::agent::{Agent, Control, Fault, Limits};
use crate::analysis::{Analysis, AnalysisError};
use crate::board::{PerPlayer, Player, Rules};
use crate::game::Game;

/// A deep search does this many times the work of a quick one.
const DEEPER: u32 = 32;

/// A cache holds this many searches, which are those of some hundred games.
const CACHE_SIZE: usize = 10_000;

/// Moves further down a search's ranking have too few visits for their values to count.
const LINES_KEPT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Depth {
    /// Within the agent's limits.
    Quick,
    Deep,
}

type Searches = HashMap<(Rules, u64, Depth), Arc<Analysis>>;

/// Finished searches. Reviews with the same agent, limits and seed may share clones of one cache.
#[derive(Clone, Debug, Default)]
pub struct SearchCache(Arc<Mutex<Searches>>);

impl SearchCache {
    fn lock(&self) -> MutexGuard<'_, Searches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Searcher<'a> {
    pub agent: &'a mut dyn Agent,
    pub control: Control<'a>,
    pub seed: u64,
    pub cache: SearchCache,
}

impl Searcher<'_> {
    pub fn search(&mut self, game: &Game, depth: Depth) -> Result<Arc<Analysis>, AnalysisError> {
        let key = (game.rules(), game.board().key(), depth);
        if let Some(known) = self.cache.lock().get(&key) {
            return Ok(known.clone());
        }
        let limits = match depth {
            Depth::Quick => self.control.limits,
            Depth::Deep => {
                let quick = self.search(game, Depth::Quick)?;
                if quick.sims == 0 || quick.lines.first().is_some_and(|line| line.proven) {
                    return Ok(quick);
                }
                Some(deeper(self.control.limits.unwrap_or(Limits::sims(quick.sims))))
            }
        };
        let mut analysis = self.search_afresh(game, &Control { limits, ..self.control })?;
        analysis.lines.truncate(LINES_KEPT);
        let analysis = Arc::new(analysis);
        if !self.control.stopped() {
            let mut cache = self.cache.lock();
            if cache.len() >= CACHE_SIZE {
                cache.clear();
            }
            cache.insert(key, analysis.clone());
        }
        Ok(analysis)
    }

    /// Searches with no tree from other positions, and no earlier boards to score as repetitions.
    fn search_afresh(&mut self, game: &Game, control: &Control) -> Result<Analysis, AnalysisError> {
        self.agent.new_game(self.seed).map_err(AnalysisError::Fault)?;
        let mut position = Game::from_board(*game.board(), game.algorithm());
        match Analysis::of(&mut position, self.agent, control) {
            // Some protocols can name a position only by the moves that led to it.
            Err(AnalysisError::Fault(Fault::CannotStart(_))) => {
                Analysis::of(&mut game.clone(), self.agent, control)
            }
            result => result,
        }
    }

    /// Each player's chances in `game`, if it is one of four and the agent tells them apart.
    pub fn chances(
        &mut self,
        game: &Game,
        depth: Depth,
    ) -> Result<Option<PerPlayer<f32>>, AnalysisError> {
        Ok(match game.winner() {
            _ if game.rules().player_count() == 2 => None,
            Some(winner) => Some(PerPlayer::from_fn(|player| f32::from(player == winner))),
            None => self.search(game, depth)?.chances(),
        })
    }

    /// `player`'s expected score in `game`.
    ///
    /// Some agents value a position only for the mover. With four players that says little about any
    /// other, so such an agent plays on until `player`'s turn.
    pub fn value_for(
        &mut self,
        player: Player,
        mut game: Game,
        depth: Depth,
    ) -> Result<f32, AnalysisError> {
        if let Some(chances) = self.chances(&game, depth)? {
            return Ok(chances[player]);
        }
        loop {
            if let Some(winner) = game.winner() {
                return Ok(f32::from(winner == player));
            }
            let is_own_turn = game.board().to_move() == player;
            if is_own_turn || game.rules().player_count() == 2 {
                let value = self.search(&game, depth)?.value.ok_or(AnalysisError::NoValue)?;
                return Ok(if is_own_turn { value } else { 1.0 - value });
            }
            let best = self.search(&game, Depth::Quick)?.best;
            game.play(best).expect("an analysis checks its best move");
        }
    }
}

fn deeper(limits: Limits) -> Limits {
    Limits {
        sims: limits.sims.map(|sims| sims.saturating_mul(DEEPER.into())),
        time: limits.time_for_move().map(|time| time.saturating_mul(DEEPER)),
        clock: None,
        ..limits
    }
}
