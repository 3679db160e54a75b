//! One thread of a run: claims games, plays them, and submits them.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::game_runner::{Abandoned, GameRunner};
use super::outcome::Batch;
use super::record::Reason;
use super::shared::Shared;
use super::{Error, MAX_GAMES};
use crate::agent::Agent;
use crate::board::Board;
use crate::game::Game;

/// Quick games are claimed and submitted in batches that take about this long. Taking the lock for
/// each game would cost a tenth of a random game.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// How long to wait after an engine crashes, in case the signal that killed it is reaching us too.
const CRASH_GRACE: Duration = Duration::from_millis(50);

pub(super) struct Worker<'a, 'run> {
    shared: &'a Shared<'run>,
    runner: GameRunner<'a>,
    /// The instances made so far, each with its entrant's index.
    agents: Vec<(u8, Box<dyn Agent>)>,
    batch: Batch,
    /// Whether the games are random, with no clock, observer or repetition rule to look after.
    is_unsupervised: bool,
}

impl<'a, 'run> Worker<'a, 'run> {
    pub fn new(shared: &'a Shared<'run>) -> Self {
        let (contest, settings) = (shared.contest, shared.settings);
        let game = Game::from_board(Board::new(settings.rules), contest.legality);
        Self {
            shared,
            runner: GameRunner::new(
                game,
                settings,
                &contest.entrants,
                shared.observer,
                &shared.halt,
            ),
            agents: Vec::new(),
            batch: Batch::new(settings),
            is_unsupervised: contest.is_all_random()
                && settings.repetition.is_none()
                && shared.observer.is_none(),
        }
    }

    /// Plays until the games run out or the run halts.
    pub fn work(mut self) {
        let result = self.play_batches();
        self.shared.submit(&mut self.batch);
        if let Err(Abandoned::Failed(error)) = result {
            self.shared.fail(error);
        }
    }

    fn play_batches(&mut self) -> Result<(), Abandoned> {
        let shared = self.shared;
        let mut size = 1;
        loop {
            let first = shared.claimed.fetch_add(size, Relaxed);
            let claim = first..(first + size).min(shared.games.unwrap_or(MAX_GAMES));
            if claim.is_empty() {
                return Ok(());
            }
            let (started, mut played) = (Instant::now(), 0);
            for earlier in claim {
                if shared.halt.load(Relaxed) {
                    return Err(Abandoned::Halted);
                }
                let number = shared.schedule.nth(shared.contest.shard, earlier);
                if !shared.already_played.contains(&number) {
                    self.play(number, started)?;
                    played += 1;
                }
            }
            shared.submit(&mut self.batch);
            let seconds_per_game = started.elapsed().as_secs_f64() / f64::from(played);
            size = ((BATCH_TIME.as_secs_f64() / seconds_per_game) as u64).clamp(1, 2 * size);
        }
    }

    fn play(&mut self, number: u64, batch_started: Instant) -> Result<(), Abandoned> {
        let _span = tracing::debug_span!("game", number).entered();
        let shared = self.shared;
        let scheduled = shared.schedule.game(number);
        let line = shared.openings.set_up(scheduled.opening, &mut self.runner.game);
        let opened = *self.runner.game.board();
        let record = &mut self.runner.record;
        record.number = number;
        record.start = line.and_then(|line| line.start.as_deref()).map(Board::to_string);
        record.opening_name = line.and_then(|line| line.name.clone());
        scheduled.seats[..].clone_into(&mut record.seats);

        let recording = shared.recording.load(Relaxed);
        if self.is_unsupervised && !recording {
            self.runner.play_random()?;
            self.batch.add(shared.settings, &self.runner.record, &opened);
            return Ok(());
        }

        self.seat(&scheduled.seats).map_err(Abandoned::Failed)?;
        let seated = self.agents.iter_mut().take(scheduled.seats.len());
        let mut agents: ArrayVec<_, 4> = seated.map(|(_, agent)| agent.as_mut()).collect();
        self.runner.play(&mut agents)?;
        let record = &self.runner.record;
        tracing::debug!(result = %record.result, reason = %record.reason, plies = record.moves.len());
        if record.reason == Reason::Crash {
            std::thread::sleep(CRASH_GRACE);
            if shared.is_interrupted() {
                return Err(Abandoned::Halted);
            }
        }
        self.batch.add(shared.settings, record, &opened);
        if recording {
            self.batch.add_line(record);
        }
        // A slow game does not wait for those that it was claimed with, and a fault may end the run.
        if batch_started.elapsed() > BATCH_TIME || record.forfeit.is_some() {
            shared.submit(&mut self.batch);
        }
        Ok(())
    }

    /// Brings an instance for each of `seats` to the front, making those that are missing.
    fn seat(&mut self, seats: &[u8]) -> Result<(), Error> {
        for (seat, &entrant) in seats.iter().enumerate() {
            let idle = (seat..self.agents.len()).find(|&index| self.agents[index].0 == entrant);
            let index = idle.unwrap_or(self.agents.len());
            if idle.is_none() {
                let contest = self.shared.contest;
                let agent = contest.entrants[usize::from(entrant)].build(&contest.rules)?;
                self.agents.push((entrant, agent));
            }
            self.agents.swap(seat, index);
        }
        Ok(())
    }
}
