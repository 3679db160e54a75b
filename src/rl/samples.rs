//! Finished games as arrays to train on.

use super::Encoding;
use crate::board::{Move, PerPlayer, Player, Rules};
use crate::game::Game;

/// Legal moves with their probabilities. The other legal moves share what is left evenly.
pub(super) type Policy = Vec<(Move, f32)>;

/// A game, with what it teaches.
pub(super) struct Played {
    pub game: Game,
    /// One for each position from the start on. It is empty where there was no search.
    pub policies: Vec<Policy>,
    /// Each player's share of the point.
    pub points: PerPlayer<f32>,
}

impl Played {
    /// With no `winner`, all share the point.
    pub fn won_by(winner: Option<Player>, game: Game, policies: Vec<Policy>) -> Self {
        let even = 1.0 / game.rules().player_count() as f32;
        let points = PerPlayer::from_fn(|player| winner.map_or(even, |w| f32::from(w == player)));
        Self { game, policies, points }
    }
}

/// Positions with their targets. Each list has a row for each position, game after game.
#[derive(Clone, Debug)]
pub struct Samples {
    /// How the rows are to be read.
    pub encoding: Encoding,
    /// What the mover saw.
    pub observations: Vec<f32>,
    /// The legal actions.
    pub masks: Vec<bool>,
    /// The search's probability for each action.
    pub policies: Vec<f32>,
    /// How the game ended, as [values](Encoding::values).
    pub results: Vec<f32>,
}

impl Samples {
    pub(super) fn new(rules: Rules) -> Self {
        let (observations, masks, policies, results) = Default::default();
        Self { encoding: Encoding::new(rules), observations, masks, policies, results }
    }

    pub(super) fn add(&mut self, Played { game, policies, points }: &Played) {
        let (encoding, mut replay) = (&self.encoding, game.clone());
        for (board, policy) in game.boards().zip(policies).filter(|(_, policy)| !policy.is_empty())
        {
            replay.restart(board);
            let (legal, mover) = (replay.legal_moves(), board.to_move());
            let observation = new_row(&mut self.observations, encoding.observation_len());
            encoding.observe(&board, mover, observation);
            let mask = new_row(&mut self.masks, encoding.actions());
            encoding.mask(&board, &legal, mask);

            let listed: f32 = policy.iter().map(|&(_, chance)| chance).sum();
            let unlisted = legal.len().saturating_sub(policy.len()).max(1);
            let rest = (1.0 - listed).max(0.0) / unlisted as f32;
            let target = new_row(&mut self.policies, encoding.actions());
            for (chance, &is_legal) in target.iter_mut().zip(&*mask) {
                *chance = if is_legal { rest } else { 0.0 };
            }
            for &(mv, chance) in policy {
                target[encoding.legal_action(&board, mv)] = chance;
            }

            let players = game.rules().players_from(mover);
            self.results.extend(players.take(encoding.values()).map(|p| 2.0 * points[p] - 1.0));
        }
    }
}

fn new_row<T: Clone + Default>(rows: &mut Vec<T>, len: usize) -> &mut [T] {
    let start = rows.len();
    rows.resize(start + len, T::default());
    &mut rows[start..]
}
