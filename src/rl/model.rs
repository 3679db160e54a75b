//! What a model says of a batch of positions, and the evaluator that passes it on to a search.

use std::sync::Arc;

use super::Encoding;
use crate::Memo;
use crate::board::{Board, Move, PerPlayer, Player};
use crate::eval::Evaluator;
use crate::game::Position;
use crate::legality::Referee;

/// How far rounding may take a value beyond its range.
const ROUNDING: f32 = 0.01;
/// Logits are held within this, so that their differences are finite.
const LARGEST_LOGIT: f32 = 1e9;

/// A model's values and logits for a batch of observations.
#[derive(Clone, Debug)]
pub struct Prediction {
    rows: usize,
    values: Vec<f32>,
    logits: Vec<f32>,
}

/// Why some numbers are no [`Prediction`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum PredictionError {
    #[error("the model gave {values} values and {logits} logits for {rows} observations")]
    Count { rows: usize, values: usize, logits: usize },
    #[error("the model gave the value {value} for observation {row}; values go from -1 to 1")]
    Value { row: usize, value: f32 },
    #[error("the model gave the logit {logit} for action {action} of observation {row}")]
    Logit { row: usize, action: usize, logit: f32 },
}

impl Encoding {
    /// The values of a position: the mover's in a game of two, and otherwise everyone's, from the
    /// mover on. Each runs from -1 for a sure loss to 1 for a sure win.
    pub fn values(&self) -> usize {
        if self.players() == 2 { 1 } else { self.players() }
    }
}

impl Prediction {
    /// Checks the [`values`](Encoding::values) of `rows` observations, and their `logits`, one for
    /// each action. The priors are the softmax of the legal actions' logits.
    pub fn new(
        encoding: &Encoding,
        rows: usize,
        values: Vec<f32>,
        logits: Vec<f32>,
    ) -> Result<Self, PredictionError> {
        let (width, actions) = (encoding.values(), encoding.actions());
        if (values.len(), logits.len()) != (rows * width, rows * actions) {
            return Err(PredictionError::Count {
                rows,
                values: values.len(),
                logits: logits.len(),
            });
        }
        let range = -1.0 - ROUNDING..=1.0 + ROUNDING;
        if let Some(index) = values.iter().position(|value| !range.contains(value)) {
            return Err(PredictionError::Value { row: index / width, value: values[index] });
        }
        // Minus infinity is how models mask an action.
        if let Some(index) = logits.iter().position(|&x| x.is_nan() || x == f32::INFINITY) {
            let (row, action) = (index / actions, index % actions);
            return Err(PredictionError::Logit { row, action, logit: logits[index] });
        }
        Ok(Self { rows, values, logits })
    }

    /// The answers to the `asked` observations, in their order.
    pub(super) fn answers(self, asked: usize) -> impl Iterator<Item = Answer> {
        assert_eq!(self.rows, asked, "a model must give a row for each observation");
        let prediction = Arc::new(self);
        (0..asked).map(move |row| Answer { prediction: prediction.clone(), row })
    }
}

/// One row of a prediction.
#[derive(Clone)]
pub(super) struct Answer {
    prediction: Arc<Prediction>,
    row: usize,
}

impl Answer {
    fn values(&self) -> &[f32] {
        self.row_of(&self.prediction.values)
    }

    fn logits(&self) -> &[f32] {
        self.row_of(&self.prediction.logits)
    }

    fn row_of<'a>(&self, all: &'a [f32]) -> &'a [f32] {
        let width = all.len() / self.prediction.rows;
        &all[self.row * width..][..width]
    }
}

/// An evaluator that calls `ask` once for each position. With no answer, the position is level.
///
/// A search rates a position again whenever it widens it, and must get the very same logits, which
/// a model need not give. So answers are kept until the tree is cleared, which reseeds this.
#[derive(Clone)]
pub(super) struct ModelEvaluator<F> {
    encoding: Arc<Encoding>,
    ask: F,
    answers: Memo<u64, Option<Answer>>,
}

impl<F: FnMut(&Board) -> Option<Answer>> ModelEvaluator<F> {
    pub fn new(encoding: Arc<Encoding>, ask: F) -> Self {
        Self { encoding, ask, answers: Memo::default() }
    }

    fn answer(&mut self, board: &Board) -> Option<(&Encoding, &Answer)> {
        let answer = self.answers.entry(board.key()).or_insert_with(|| (self.ask)(board));
        Some((&self.encoding, answer.as_ref()?))
    }
}

impl<F: FnMut(&Board) -> Option<Answer> + Send> Evaluator for ModelEvaluator<F> {
    fn reseed(&mut self, _: u64) {
        self.answers.clear();
    }

    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        self.values(position, referee)[player]
    }

    fn values(&mut self, position: &mut Position, _: &mut Referee) -> PerPlayer<f32> {
        let board = position.board();
        let Some((_, answer)) = self.answer(board) else { return PerPlayer([0.5; 4]) };
        let values = answer.values();
        let mut chances = PerPlayer::default();
        for player in board.rules().players() {
            let value = values.get(board.turns_before(player)).copied().unwrap_or(-values[0]);
            chances[player] = 0.5 + 0.5 * value;
        }
        chances
    }

    fn rate(&mut self, position: &mut Position, _: &mut Referee, moves: &[Move], out: &mut [f32]) {
        let board = position.board();
        let Some((encoding, answer)) = self.answer(board) else { return };
        let logits = answer.logits();
        for (&mv, logit) in moves.iter().zip(out) {
            *logit = logits[encoding.legal_action(board, mv)].clamp(-LARGEST_LOGIT, LARGEST_LOGIT);
        }
    }
}
