//! Judges each move of a game by the expected score that it gave away.

use serde::{Serialize, Serializer};

use super::{Analysis, AnalysisError};
use crate::agent::{Agent, Control};
use crate::board::{Move, Player};
use crate::game::Game;

/// A move's own line is trusted once it has this fraction of the search's visits.
const TRUSTED_SHARE: f64 = 0.05;

/// How bad a bad move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It gave away a tenth of a game or more.
    Inaccuracy,
    /// Two tenths.
    Mistake,
    /// Three tenths.
    Blunder,
}

impl Verdict {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    fn for_loss(loss: f32) -> Option<Self> {
        match loss {
            0.3.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// The verdict as a word.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// The sign that follows such a move in annotated games.
    pub const fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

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
    /// `None` for a sound move.
    pub verdict: Option<Verdict>,
}

/// Judges a game's moves in order. It ends at the first error, or when its control is stopped.
pub struct Review<'a> {
    agent: &'a mut dyn Agent,
    control: Control<'a>,
    /// The game up to the next move to judge.
    game: Game,
    moves: &'a [Move],
    /// The search of that position, where judging the last move has done it already.
    searched: Option<Analysis>,
}

impl<'a> Review<'a> {
    /// A review of all of `game`. The limits in `control` apply to each position.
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
        Self { agent, control, game, moves, searched: None }
    }

    fn judge(&mut self, mv: Move) -> Result<Judgement, AnalysisError> {
        let mut earlier = self.game.clone();
        let player = earlier.board().to_move();
        let here = self.searched.take().map_or_else(|| self.search(&mut earlier), Ok)?;
        let mut before = here.value.ok_or(AnalysisError::NoValue)?;
        self.game.play(mv).expect("a game's own moves are legal");
        let after = self.value_after(mv, player, &here)?;

        let mut verdict = None;
        if mv != here.best && Verdict::for_loss(before - after).is_some() {
            // The search after a move sees further than the one before it, and may have found a
            // trouble that no move avoids. So the better move must stand the same test.
            earlier.play(here.best).expect("an analysis checks its best move");
            before = self.outlook(earlier, player)?.0;
            verdict = Verdict::for_loss(before - after);
        }
        let Analysis { best, lines, .. } = here;
        let pv = lines.into_iter().find(|line| line.mv == best).map_or(vec![best], |line| line.pv);
        let ply = self.game.history().len();
        Ok(Judgement { ply, player, mv, best, pv, before, after, verdict })
    }

    /// The value for `player` of `mv`, which has just been played.
    fn value_after(
        &mut self,
        mv: Move,
        player: Player,
        earlier: &Analysis,
    ) -> Result<f32, AnalysisError> {
        // With two players the next search is needed anyway. With four it would take a whole round.
        if self.game.rules().player_count() > 2 {
            let enough = (earlier.sims as f64 * TRUSTED_SHARE) as u64;
            let line = earlier.lines.iter().find(|line| line.mv == mv);
            if let Some(line) = line.filter(|line| line.proven || line.visits >= enough) {
                return Ok(line.value);
            }
        }
        let value;
        (value, self.searched) = self.outlook(self.game.clone(), player)?;
        Ok(value)
    }

    /// `player`'s expected score in `game`, and the search of its position unless it is over.
    ///
    /// A search values a position only for the mover. With four players that says little about any
    /// other, so the agent plays on until `player`'s turn.
    fn outlook(
        &mut self,
        mut game: Game,
        player: Player,
    ) -> Result<(f32, Option<Analysis>), AnalysisError> {
        let mut first = None;
        let value = loop {
            if let Some(winner) = game.winner() {
                break f32::from(winner == player);
            }
            let analysis = self.search(&mut game)?;
            let (best, value) = (analysis.best, analysis.value.ok_or(AnalysisError::NoValue)?);
            first.get_or_insert(analysis);
            match (game.board().to_move() == player, game.rules().player_count()) {
                (true, _) => break value,
                (false, 2) => break 1.0 - value,
                (false, _) => game.play(best).expect("an analysis checks its best move"),
            }
        };
        Ok((value, first))
    }

    fn search(&mut self, game: &mut Game) -> Result<Analysis, AnalysisError> {
        Analysis::of(game, self.agent, &self.control)
    }
}

impl Iterator for Review<'_> {
    type Item = Result<Judgement, AnalysisError>;

    fn next(&mut self) -> Option<Self::Item> {
        let &mv = self.moves.split_off_first()?;
        let judgement = self.judge(mv);
        // A search that was cut short is no ground for a verdict.
        let stopped = self.control.stopped();
        if stopped || judgement.is_err() {
            self.moves = &[];
        }
        (!stopped).then_some(judgement)
    }
}
