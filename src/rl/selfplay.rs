//! Self-play under a model, whose questions are gathered over many games.

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::coroutines::{Task, ask};
use super::model::ModelEvaluator;
use super::samples::{Played, Policy};
use super::{Encoding, Episode, Prediction, Samples};
use crate::Rng;
use crate::agent::{Agent, Fault, Limits, Mcts, MctsConfig, Tuning};
use crate::game::Game;
use crate::train::gumbel;

/// Games of a model against itself, with the exploring search that trains our own nets.
///
/// ```
/// use quoridor::board::Rules;
/// use quoridor::rl::{Encoding, Episode, Prediction, SelfPlay};
///
/// let rules = Rules::new(5, 5, 2)?;
/// let encoding = Encoding::new(rules);
/// let plan = SelfPlay { episode: Episode::new(rules), games: 4, sims: 32, batch: 4, seed: 1 };
/// let samples = plan.run(|observations| -> Result<_, Box<dyn std::error::Error>> {
///     let rows = observations.len() / encoding.observation_len();
///     let (values, logits) = (vec![0.0; rows], vec![0.0; rows * encoding.actions()]);
///     Ok(Prediction::new(&encoding, rows, values, logits)?)
/// })?;
/// assert!(samples.results.contains(&1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    /// How games start and end.
    pub episode: Episode,
    /// The games to play.
    pub games: usize,
    /// The simulations a move, roughly.
    pub sims: u64,
    /// The games in progress at once, and so the most observations that the model is given.
    pub batch: usize,
    /// The seed of every random choice. The size of the batch changes none of them.
    pub seed: u64,
}

/// What the tasks share.
struct Schedule {
    unplayed: Range<usize>,
    seeds: Rng,
    played: Vec<(usize, Result<Played, Fault>)>,
}

impl SelfPlay {
    /// Plays the games on this thread, and returns a sample for each ply that was searched.
    /// It ends at the first error of `model`, or if the system refuses the memory.
    pub fn run<E: From<io::Error>>(
        self,
        mut model: impl FnMut(Vec<f32>) -> Result<Prediction, E>,
    ) -> Result<Samples, E> {
        let encoding = Arc::new(Encoding::new(self.episode.rules));
        let (unplayed, seeds) = (0..self.games, Rng::seed_from_u64(self.seed));
        let schedule = Rc::new(RefCell::new(Schedule { unplayed, seeds, played: Vec::new() }));
        let mut waiting = Vec::new();
        for _ in 0..self.batch.max(1).min(self.games) {
            let (encoding, schedule) = (encoding.clone(), schedule.clone());
            let mut task = Task::new(move || self.play_all(encoding, &schedule))?;
            waiting.extend(task.resume(None).map(|board| (task, board)));
        }
        while !waiting.is_empty() {
            let observations = encoding.observe_all(waiting.iter().map(|(_, board)| board));
            let mut answers = model(observations)?.answers(waiting.len());
            waiting.retain_mut(|(task, board)| {
                task.resume(answers.next()).map(|next| *board = next).is_some()
            });
        }
        let mut played = std::mem::take(&mut schedule.borrow_mut().played);
        played.sort_unstable_by_key(|&(number, _)| number);
        let mut samples = Samples::new(self.episode.rules);
        for (_, game) in played {
            samples.add(&game.map_err(io::Error::other)?);
        }
        Ok(samples)
    }

    fn play_all(self, encoding: Arc<Encoding>, schedule: &RefCell<Schedule>) {
        // The priors are the model's own. An observation shows no history, so a target must not
        // depend on repetitions.
        let tuning = Tuning { temperature: 1.0, ..Tuning::default() };
        let config = MctsConfig { tuning, ..MctsConfig::default() };
        let mut mcts = Mcts::new(config, ModelEvaluator::new(encoding, ask)).ignoring_repetitions();
        let next = || {
            let mut schedule = schedule.borrow_mut();
            Some((schedule.unplayed.next()?, schedule.seeds.random()))
        };
        while let Some((number, seed)) = next() {
            let game = self.play(&mut mcts, &mut Rng::seed_from_u64(seed));
            schedule.borrow_mut().played.push((number, game));
        }
    }

    fn play(&self, mcts: &mut Mcts, rng: &mut Rng) -> Result<Played, Fault> {
        let mut game = Game::new(self.episode.rules);
        self.episode.start(&mut game, rng);
        let mut policies = vec![Policy::new(); game.history().len()];
        while !self.episode.is_over(&game) {
            // A kept tree would have to keep all of the model's answers too.
            mcts.new_game(0)?;
            let mut search = mcts.start(&mut game, Limits::sims(self.sims))?;
            let chosen = gumbel::search(&mut search, self.sims, rng).mv;
            policies.push(if search.score().is_proven() {
                vec![(chosen, 1.0)]
            } else {
                let moves = Vec::from_iter(search.candidates());
                moves.iter().map(|c| c.mv).zip(gumbel::improved_policy(&moves, 1.0)).collect()
            });
            game.play(chosen).expect("the search plays legal moves");
        }
        Ok(Played::won_by(game.winner(), game, policies))
    }
}
