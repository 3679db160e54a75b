//! One game in a record file.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Points, Reason};
use crate::agent::{Decision, Line};
use crate::arena::schedule::Schedule;
use crate::arena::{MAX_GAMES, SAFETY_PLIES};
use crate::board::{Board, Move, Player, Rules};
use crate::game::{Game, IllegalMove};
use crate::legality::Algorithm;
use crate::notation::{ParsePositionError, parse_position};

/// One finished game.
///
/// The lists after `moves` have an entry for each move, the opening's included, or are empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its number in the schedule, from 0.
    #[serde(rename = "game")]
    pub number: u64,
    /// For each player, the index of the agent in that seat.
    pub seats: Vec<u8>,
    /// Who scored.
    pub result: Points,
    /// Why it ended.
    pub reason: Reason,
    /// Who forfeited it, and how.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// The position before the first move, unless that is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// How many of the moves are the opening's.
    pub opening: usize,
    /// What the book calls that opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_name: Option<String>,
    /// The moves, from the first ply.
    pub moves: Vec<Move>,
    /// The microseconds that each move took.
    #[serde(default)]
    pub time_us: Vec<u64>,
    /// The mover's own expected score, from 0 to 1, where the agent gave one.
    #[serde(default)]
    pub values: Vec<Option<f32>>,
    /// The simulations, or nodes, behind each move.
    #[serde(default)]
    pub sims: Vec<u64>,
    /// How often the search behind each move visited each candidate, with the visits of a tree
    /// that it kept from earlier moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub visits: Vec<Vec<(Move, u64)>>,
}

/// A game lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The offender's number, from 1.
    pub player: u8,
    /// What it did. The text may come from an engine.
    pub detail: String,
}

/// Why a record is not a game.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// Its start is not a valid position.
    #[error("start: {0}")]
    Start(ParsePositionError),
    /// The move with this number, from 1, is not legal.
    #[error("move {0}, {1}, is illegal: {2}")]
    Illegal(usize, Move, IllegalMove),
}

impl GameRecord {
    /// The game, with all its moves played.
    pub fn replay(&self, rules: Rules) -> Result<Game, ReplayError> {
        Ok(self.replay_noting_the_opening(rules)?.0)
    }

    /// The result and its reason, in words.
    pub fn ending(&self) -> String {
        match (self.result.winner(), self.reason) {
            (Some(winner), Reason::Goal) => format!("{winner} wins"),
            (Some(winner), reason) => format!("{winner} wins ({reason})"),
            (None, reason) => format!("{} ({reason})", self.result),
        }
    }

    fn replay_noting_the_opening(&self, rules: Rules) -> Result<(Game, Board), ReplayError> {
        let mut opened = match &self.start {
            Some(position) => parse_position(position, rules).map_err(ReplayError::Start)?,
            None => Board::new(rules),
        };
        let mut game = Game::from_board(opened, Algorithm::default());
        for (ply, &mv) in (1..).zip(&self.moves) {
            game.play(mv).map_err(|why| ReplayError::Illegal(ply, mv, why))?;
            if ply == self.opening {
                opened = *game.board();
            }
        }
        Ok((game, opened))
    }

    /// Checks that the record is a game of this schedule, and returns the board after its opening.
    pub(super) fn verify(&self, rules: Rules, schedule: &Schedule) -> Result<Board, String> {
        let require =
            |holds: bool, problem: &str| if holds { Ok(()) } else { Err(problem.to_owned()) };
        let plies = self.moves.len();
        require(self.number < MAX_GAMES, "the game's number is too large")?;
        require(plies <= SAFETY_PLIES as usize, "the game is too long")?;
        require(self.opening <= plies, "the opening is longer than the game")?;
        let seats = schedule.game(self.number).seats;
        require(self.seats[..] == seats[..], "the seats are not those of a game with this number")?;
        let lengths = [self.time_us.len(), self.values.len(), self.sims.len(), self.visits.len()];
        let aligned = lengths.iter().all(|&length| length == 0 || length == plies);
        require(aligned, "time_us, values, sims and visits must be as long as moves")?;

        let (game, opened) =
            self.replay_noting_the_opening(rules).map_err(|error| error.to_string())?;
        let offender = self.forfeit.as_ref().map(|forfeit| Player::from_number(forfeit.player));
        let is_fair = match offender {
            Some(Some(player)) if player.index() < seats.len() => {
                self.reason.is_fault() && self.result.parts(player) == 0
            }
            Some(_) => false,
            None if matches!(self.reason, Reason::Goal | Reason::Adjudication) => {
                self.result.winner().is_some()
            }
            None => !self.reason.is_fault() && self.result == Points::to(rules, |_| true),
        };
        let arrived = self.result.winner().filter(|_| self.reason == Reason::Goal);
        let fits = is_fair && self.result.players() == seats.len() && game.winner() == arrived;
        require(fits, "the result does not fit the moves and the reason")?;
        Ok(opened)
    }

    /// Resets the record for a game whose opening has this many plies.
    pub(in crate::arena) fn begin(&mut self, opening: usize, with_notes: bool) {
        fn blank<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.clear();
            list.resize(length, T::default());
        }
        (self.opening, self.forfeit) = (opening, None);
        let noted = if with_notes { opening } else { 0 };
        self.moves.clear();
        self.visits.clear();
        blank(&mut self.time_us, noted);
        blank(&mut self.values, noted);
        blank(&mut self.sims, noted);
    }

    /// Records the time, value and search statistics of the next move.
    pub(in crate::arena) fn note(
        &mut self,
        decision: Decision,
        spent: Duration,
        lines: Option<Vec<Line>>,
    ) {
        if let Some(lines) = lines {
            self.visits.resize(self.time_us.len(), Vec::new());
            let visited = lines.iter().filter(|line| line.visits > 0);
            self.visits.push(visited.map(|line| (line.mv, line.visits)).collect());
        }
        self.time_us.push((spent + Duration::from_nanos(500)).as_micros() as u64);
        self.values.push(decision.value.map(|value| (value * 1000.0).round() / 1000.0));
        self.sims.push(decision.sims);
    }
}
