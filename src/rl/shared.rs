//! One model for the searches of many threads, as in a match.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::model::{Answer, ModelEvaluator};
use super::{Encoding, Prediction};
use crate::agent::{Agent, Control, Decision, Fault, Line, Mcts, MctsConfig};
use crate::board::{Board, Rules};
use crate::game::Game;

type Model = Box<dyn FnMut(Vec<f32>) -> Result<Prediction, Fault> + Send>;
type Question = (Board, SyncSender<Answer>);

/// A model that is called once every agent that is searching has a position for it.
#[derive(Clone)]
pub struct SharedModel {
    encoding: Arc<Encoding>,
    queue: Arc<Mutex<Queue>>,
    /// It is outside the lock, which a lone search holds nearly all the time, or no other could join.
    searching: Arc<AtomicUsize>,
}

struct Queue {
    model: Model,
    questions: Vec<Question>,
    /// Once the model has failed, it is not called again.
    failure: Option<Fault>,
}

impl SharedModel {
    /// Shares `model`, which is given observations of games under `rules`.
    pub fn new(
        rules: Rules,
        model: impl FnMut(Vec<f32>) -> Result<Prediction, Fault> + Send + 'static,
    ) -> Self {
        let queue = Queue { model: Box::new(model), questions: Vec::new(), failure: None };
        Self {
            encoding: Arc::new(Encoding::new(rules)),
            queue: Arc::new(Mutex::new(queue)),
            searching: Arc::default(),
        }
    }

    /// MCTS on one thread, with the model for its values and priors.
    pub fn agent(&self, config: MctsConfig) -> ModelAgent {
        let model = self.clone();
        let evaluator = ModelEvaluator::new(self.encoding.clone(), move |board: &Board| {
            let (sender, answer) = mpsc::sync_channel(1);
            model.answer_if_full(Some((*board, sender)));
            answer.recv().ok()
        });
        let mcts = Mcts::new(MctsConfig { threads: 1, ..config }, evaluator);
        ModelAgent { mcts, model: self.clone() }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds any `question`. Whichever thread completes the batch calls the model for all.
    fn answer_if_full(&self, question: Option<Question>) {
        let mut queue = self.queue();
        queue.questions.extend(question);
        if queue.questions.len() < self.searching.load(SeqCst) {
            return;
        }
        let questions = std::mem::take(&mut queue.questions);
        if questions.is_empty() || queue.failure.is_some() {
            return;
        }
        match (queue.model)(self.encoding.observe_all(questions.iter().map(|(board, _)| board))) {
            Ok(prediction) => {
                for (answer, (_, asker)) in prediction.answers(questions.len()).zip(&questions) {
                    _ = asker.send(answer);
                }
            }
            Err(fault) => queue.failure = Some(fault),
        }
    }
}

/// MCTS under a [`SharedModel`]. Each move starts a fresh tree, so the model may change between moves.
pub struct ModelAgent {
    mcts: Mcts,
    model: SharedModel,
}

/// Counts a search for as long as it lasts. Otherwise a panic would leave the others waiting.
struct SearchGuard<'a>(&'a SharedModel);

impl Drop for SearchGuard<'_> {
    fn drop(&mut self) {
        self.0.searching.fetch_sub(1, SeqCst);
        self.0.answer_if_full(None);
    }
}

impl Agent for ModelAgent {
    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        if !self.model.encoding.fits(game.rules()) {
            return Err(Fault::CannotStart(format!("its model does not play {}", game.rules())));
        }
        self.mcts.new_game(0)?;
        self.model.searching.fetch_add(1, SeqCst);
        let _searching = SearchGuard(&self.model);
        let decision = self.mcts.choose(game, control);
        self.model.queue().failure.clone().map_or(decision, Err)
    }

    fn lines(&self) -> Vec<Line> {
        self.mcts.lines()
    }
}
