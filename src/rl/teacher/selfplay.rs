//! Games for a replay buffer, played and labelled just as `quoridor train` does it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};

use super::planes::{CHANNELS, Encoder, view_of};
use super::{Grid, ReplayBuffer};
use crate::agent::{Fault, Mcts};
use crate::board::{Board, Move, Player};
use crate::eval::Evaluator;
use crate::eval::net::{Net, Variants};
use crate::game::Position;
use crate::legality::Referee;
use crate::rl::Prediction;
use crate::rl::coroutines::{Task, ask};
use crate::train::mix;
use crate::train::selfplay::{self, SelfPlayGame};
use crate::{Memo, Rng};

/// Games are added this many at a time, and a position that they share counts once.
const GAMES_A_PART: usize = 16;
/// A logit is kept as a byte, which counts down from the largest in steps of this size.
const LOGIT_STEP: f32 = 1.0 / 12.0;

pub(super) fn play_one(
    mcts: &mut Mcts,
    variants: Variants,
    sims: u64,
    rng: &mut Rng,
) -> Result<SelfPlayGame, Fault> {
    selfplay::play(mcts, mix::draw(variants, rng), sims, rng)
}

/// Adds a few of `net`'s games to `buffer`. A new teacher learns its first lessons from these.
pub fn play_with_net(buffer: &ReplayBuffer, net: &Net, sims: u64, seed: u64) -> Result<(), Fault> {
    let (mut mcts, rng) = (selfplay::searcher(net.clone(), sims), &mut Rng::seed_from_u64(seed));
    let games = (0..GAMES_A_PART).map(|_| play_one(&mut mcts, buffer.variants, sims, rng));
    buffer.add(&games.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}

/// Keeps `games` going on this thread and adds them to `buffer`, until `teacher` gives no answer.
///
/// `teacher` is shown the planes of one position from each game. It returns the movers' chances,
/// and a logit for each action, of which the largest legal one is 0.
pub fn play_with_teacher<E: From<io::Error>>(
    buffer: &ReplayBuffer,
    (games, sims, seed): (usize, u64, u64),
    mut teacher: impl FnMut(Vec<u8>) -> Result<Option<(Vec<f32>, Vec<f32>)>, E>,
) -> Result<(), E> {
    let (variants, grid) = (buffer.variants, Grid::of(buffer.variants));
    let (finished, mut seeds) = (Rc::new(RefCell::new(Vec::new())), Rng::seed_from_u64(seed));
    let (mut tasks, mut encoder) = (Vec::new(), Encoder::new(grid));
    for _ in 0..games {
        let (finished, mut rng) = (finished.clone(), Rng::seed_from_u64(seeds.random()));
        let evaluator = Teacher { grid, answers: Memo::default(), logits: Vec::new() };
        let mut mcts = selfplay::searcher(evaluator, sims);
        tasks.push(Task::new(move || {
            // Only a lack of memory ends this, and the caller then sees the task end.
            while let Ok(game) = play_one(&mut mcts, variants, sims, &mut rng) {
                finished.borrow_mut().push(game);
            }
        })?);
    }
    let mut answers = None;
    loop {
        let mut planes = Vec::with_capacity(games * grid.cells() * CHANNELS);
        for task in &mut tasks {
            let board = task.resume(answers.as_mut().and_then(Iterator::next));
            encoder.push(&board.ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?, &mut planes);
        }
        if finished.borrow().len() >= GAMES_A_PART {
            buffer.add(&finished.take());
        }
        let Some((values, logits)) = teacher(planes)? else { return Ok(()) };
        answers = Some(Prediction { rows: values.len(), values, logits }.answers(games));
    }
}

/// Pauses its task to ask about each position, and keeps the answers until the game is over.
#[derive(Clone)]
struct Teacher {
    grid: Grid,
    /// The mover's chance, and where the position's logits start.
    answers: Memo<u64, (f32, u32)>,
    logits: Vec<u8>,
}

impl Teacher {
    fn answer(&mut self, board: &Board) -> (f32, u32) {
        *self.answers.entry(board.key()).or_insert_with(|| {
            let answer = ask(board).expect("it is asked inside a task");
            let start = self.logits.len() as u32;
            let byte = |&logit: &f32| (0.5 - logit / LOGIT_STEP) as u8;
            self.logits.extend(answer.logits().iter().map(byte));
            (answer.values()[0], start)
        })
    }
}

impl Evaluator for Teacher {
    fn reseed(&mut self, _: u64) {
        self.answers.clear();
        self.logits.clear();
    }

    fn value(&mut self, position: &mut Position, _: &mut Referee, player: Player) -> f32 {
        let (chance, _) = self.answer(position.board());
        if player == position.board().to_move() { chance } else { 1.0 - chance }
    }

    fn rate(&mut self, position: &mut Position, _: &mut Referee, moves: &[Move], out: &mut [f32]) {
        let ((_, start), view) = (self.answer(position.board()), view_of(position.board()));
        for (&mv, logit) in moves.iter().zip(out) {
            let byte = self.logits[start as usize + self.grid.action(view, mv)];
            *logit = -LOGIT_STEP * f32::from(byte);
        }
    }
}
