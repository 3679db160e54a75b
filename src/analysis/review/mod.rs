//! Judges each move of a game by the expected score that it gave away.

mod searcher;
mod verdict;

use serde::Serialize;

use super::{Analysis, AnalysisError};
use crate::agent::{Agent, Control};
use crate::board::{Move, PerPlayer, Player};
use crate::game::Game;
pub use searcher::SearchCache;
use searcher::{Depth, Searcher};
pub use verdict::Verdict;

/// A move's own line is trusted once it has this fraction of the search's visits.
const TRUSTED_SHARE: f64 = 0.05;

/// How many other moves are tried before a position counts as having had nothing better.
const ALTERNATIVES: usize = 3;

/// What an agent thinks of one move of a game. Values are the mover's expected score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Judgement {
    /// Which move of the game it is, counting every player's from 1.
    pub ply: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The move that the agent would have made.
    pub best: Move,
    /// The play that the agent expected, starting with `best`.
    pub pv: Vec<Move>,
    /// The value with `best`.
    pub before: f32,
    /// The value with the move that was made.
    pub after: f32,
    /// `None` for a good move.
    pub verdict: Option<Verdict>,
    /// What the position seemed to be worth until a deeper search corrected that to `before`.
    /// It is given where the score changes by much, and the move is not the cause.
    pub seemed: Option<f32>,
    /// Each player's chance to win after the move, in a game of four, if the agent tells them apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chances: Option<PerPlayer<f32>>,
}

/// Judges a game's moves in order. It ends at the first error, or when its control is stopped.
///
/// Each position gets a quick search. Where the score changes by much, searches of 32 times the
/// work decide whether the move is the cause. Every search starts afresh, so a verdict rests on
/// the position and the move alone.
pub struct Review<'a> {
    searcher: Searcher<'a>,
    /// The game up to the next move to judge.
    game: Game,
    moves: &'a [Move],
    /// The next mover's expected score, as the last judgement has it.
    expected: Option<f32>,
    is_thorough: bool,
}

impl<'a> Review<'a> {
    /// A review of all of `game`. The limits in `control` apply to each quick search.
    pub fn new(game: &'a Game, agent: &'a mut dyn Agent, control: Control<'a>) -> Self {
        Self::from_ply(game, 0, agent, control)
    }

    /// A review of the moves after the first `plies`.
    pub fn from_ply(
        game: &'a Game,
        plies: usize,
        agent: &'a mut dyn Agent,
        control: Control<'a>,
    ) -> Self {
        let moves = game.history().get(plies..).unwrap_or_default();
        let mut game = game.clone();
        game.rewind(plies);
        let searcher = Searcher { agent, control, seed: 0, cache: SearchCache::default() };
        Self { searcher, game, moves, expected: None, is_thorough: false }
    }

    /// Has the agent start each search from this seed, and not from 0.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.searcher.seed = seed;
        self
    }

    /// Repeats no search that `cache` holds, and adds its own to it.
    pub fn with_cache(mut self, cache: SearchCache) -> Self {
        self.searcher.cache = cache;
        self
    }

    /// Gives every move the deep searches, even where the quick ones see nothing wrong.
    pub fn thorough(mut self) -> Self {
        self.is_thorough = true;
        self
    }

    fn judge(&mut self, mv: Move) -> Result<Judgement, AnalysisError> {
        let differ = |a: f32, b: f32| (a - b).abs() >= Verdict::MIN_LOSS;
        let mut judgement = self.estimate(mv, Depth::Quick)?;
        let Judgement { before, after, .. } = judgement;
        let seemed = self.expected.unwrap_or(before);
        if self.is_thorough || differ(before, after) || differ(seemed, after) {
            judgement = self.examine(mv)?;
            let Judgement { before, after, verdict, .. } = judgement;
            let is_unexplained = verdict.is_none() && differ(seemed, after);
            judgement.seemed = (is_unexplained || differ(seemed, before)).then_some(seemed);
        }
        self.game = self.after(mv)?;
        self.expected = match self.game.rules().player_count() {
            2 => Some(1.0 - judgement.after),
            _ => judgement.chances.map(|chances| chances[self.game.board().to_move()]),
        };
        Ok(judgement)
    }

    /// The values on either side of `mv`, with no verdict yet.
    fn estimate(&mut self, mv: Move, depth: Depth) -> Result<Judgement, AnalysisError> {
        let here = self.searcher.search(&self.game, depth)?;
        let before = here.value.ok_or(AnalysisError::NoValue)?;
        let (player, next) = (self.game.board().to_move(), self.after(mv)?);
        let chances = self.searcher.chances(&next, depth)?;
        // The search after the move is needed anyway, so its value is used. But with four players
        // and no chances for each, that would take searches for a whole round.
        let enough = (here.sims as f64 * TRUSTED_SHARE) as u64;
        let own_line = here.lines.iter().find(|line| line.mv == mv);
        let after = match own_line.filter(|line| line.proven || line.visits >= enough) {
            Some(line) if next.rules().player_count() > 2 && chances.is_none() => line.value,
            _ => self.searcher.value_for(player, next, depth)?,
        };
        let ply = self.game.history().len() + 1;
        let (best, pv) = (here.best, principal_variation(&here, here.best));
        let (verdict, seemed) = (None, None);
        Ok(Judgement { ply, player, mv, best, pv, before, after, verdict, seemed, chances })
    }

    /// Judges `mv` by deep searches.
    fn examine(&mut self, mv: Move) -> Result<Judgement, AnalysisError> {
        let mut judgement = self.estimate(mv, Depth::Deep)?;
        let (here, after) = (self.searcher.search(&self.game, Depth::Deep)?, judgement.after);
        (judgement.best, judgement.before) = (mv, after);
        for line in here.lines.iter().filter(|line| line.mv != mv).take(ALTERNATIVES) {
            // The search after a move sees further than the one before it, and may have found a
            // threat that no move avoids. So a better move gets the same search before it counts.
            let value = match Verdict::for_loss(line.value - after) {
                Some(_) => {
                    self.searcher.value_for(judgement.player, self.after(line.mv)?, Depth::Deep)?
                }
                None if line.mv == here.best => line.value,
                None => continue,
            };
            if value > judgement.before {
                (judgement.best, judgement.before) = (line.mv, value);
            }
            judgement.verdict = Verdict::for_loss(judgement.before - after);
            if judgement.verdict.is_some() {
                break;
            }
        }
        judgement.pv = principal_variation(&here, judgement.best);
        Ok(judgement)
    }

    /// The game after `mv`.
    fn after(&self, mv: Move) -> Result<Game, AnalysisError> {
        let mut game = self.game.clone();
        game.play(mv).map_err(|reason| AnalysisError::Illegal(mv, reason))?;
        Ok(game)
    }
}

fn principal_variation(analysis: &Analysis, first: Move) -> Vec<Move> {
    let line = analysis.lines.iter().find(|line| line.mv == first);
    line.map_or(vec![first], |line| line.pv.clone())
}

impl Iterator for Review<'_> {
    type Item = Result<Judgement, AnalysisError>;

    fn next(&mut self) -> Option<Self::Item> {
        let &mv = self.moves.split_off_first()?;
        let judgement = self.judge(mv);
        // A search that was cut short cannot support a verdict.
        let stopped = self.searcher.control.stopped();
        if stopped || judgement.is_err() {
            self.moves = &[];
        }
        (!stopped).then_some(judgement)
    }
}
