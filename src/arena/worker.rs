//! One thread of a run: claims games, plays them, and hands them in.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::outcome::Batch;
use super::record::Reason;
use super::run::Run;
use super::umpire::{Abandoned, Umpire};
use super::{Error, MAX_GAMES};
use crate::agent::{Agent, Random};
use crate::board::Board;
use crate::game::Game;

/// Quick games are claimed and handed in by the batch, about this much work at a time. Threads
/// that met for every game would spend a tenth of a random game on it.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// How long a crash waits to see whether the signal that killed the engine is meant for us too.
const CRASH_GRACE: Duration = Duration::from_millis(50);

pub(super) struct Worker<'a> {
    run: &'a Run<'a>,
    umpire: Umpire<'a>,
    /// The instances made so far, each with its entrant's index.
    agents: Vec<(u8, Box<dyn Agent>)>,
    batch: Batch,
    /// Whether games need supervising only when they are recorded.
    is_plain: bool,
}

impl<'a> Worker<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        let (contest, settings) = (run.contest, run.settings);
        let game = Game::from_board(Board::new(settings.rules), contest.legality);
        Self {
            run,
            umpire: Umpire::new(game, settings, &contest.entrants, run.observer, &run.halt),
            agents: Vec::new(),
            batch: Batch::new(settings),
            is_plain: contest.is_all_random()
                && settings.repetition.is_none()
                && run.observer.is_none(),
        }
    }

    /// Plays until the games run out or the run halts.
    pub fn work(mut self) {
        let result = self.play_batches();
        self.run.hand_in(&mut self.batch);
        if let Err(Abandoned::Failed(error)) = result {
            self.run.fail(error);
        }
    }

    fn play_batches(&mut self) -> Result<(), Abandoned> {
        let run = self.run;
        let mut size = 1;
        loop {
            let first = run.claimed.fetch_add(size, Relaxed);
            let claim = first..(first + size).min(run.games.unwrap_or(MAX_GAMES));
            if claim.is_empty() {
                return Ok(());
            }
            let (started, mut played) = (Instant::now(), 0);
            for earlier in claim {
                if run.halt.load(Relaxed) {
                    return Err(Abandoned::Halted);
                }
                let number = run.schedule.nth(run.contest.shard, earlier);
                if !run.already_played.contains(number) {
                    self.play(number, started)?;
                    played += 1;
                }
            }
            run.hand_in(&mut self.batch);
            let pace = started.elapsed().as_secs_f64() / f64::from(played);
            size = ((BATCH_TIME.as_secs_f64() / pace) as u64).clamp(1, 2 * size);
        }
    }

    fn play(&mut self, number: u64, batch_started: Instant) -> Result<(), Abandoned> {
        let _span = tracing::debug_span!("game", number).entered();
        let run = self.run;
        let fixture = run.schedule.fixture(number);
        let line = run.deck.deal(fixture.opening, &mut self.umpire.game);
        let opened = *self.umpire.game.board();
        let record = &mut self.umpire.record;
        record.number = number;
        record.start = line.and_then(|line| line.start.as_deref()).map(Board::to_string);
        record.opening_name = line.and_then(|line| line.name.clone());
        fixture.seats[..].clone_into(&mut record.seats);

        let recording = run.recording.load(Relaxed);
        if self.is_plain && !recording {
            let mut agents: [Random; 4] = Default::default();
            let agents = &mut agents.each_mut()[..fixture.seats.len()];
            crate::cpu::fast(
                #[inline(always)]
                || self.umpire.play::<Random, false>(agents),
            )?;
            self.batch.add(run.settings, &self.umpire.record, &opened);
            return Ok(());
        }

        self.seat(&fixture.seats).map_err(Abandoned::Failed)?;
        let seated = self.agents.iter_mut().take(fixture.seats.len());
        let mut agents: ArrayVec<_, 4> = seated.map(|(_, agent)| agent.as_mut()).collect();
        self.umpire.play::<dyn Agent, true>(&mut agents)?;
        let record = &self.umpire.record;
        tracing::debug!(result = %record.result, reason = %record.reason, plies = record.moves.len());
        if record.reason == Reason::Crash {
            std::thread::sleep(CRASH_GRACE);
            if run.is_interrupted() {
                return Err(Abandoned::Halted);
            }
        }
        self.batch.add(run.settings, record, &opened);
        if recording {
            self.batch.add_line(record);
        }
        // A slow game does not wait for those that it was claimed with, and a fault may end the run.
        if batch_started.elapsed() > BATCH_TIME || record.forfeit.is_some() {
            run.hand_in(&mut self.batch);
        }
        Ok(())
    }

    /// Brings an instance for each of `seats` to the front, making those that are lacking.
    fn seat(&mut self, seats: &[u8]) -> Result<(), Error> {
        for (seat, &entrant) in seats.iter().enumerate() {
            let idle = (seat..self.agents.len()).find(|&index| self.agents[index].0 == entrant);
            let index = idle.unwrap_or(self.agents.len());
            if idle.is_none() {
                let contest = self.run.contest;
                let agent = contest.entrants[usize::from(entrant)].build(&contest.rules)?;
                self.agents.push((entrant, agent));
            }
            self.agents.swap(seat, index);
        }
        Ok(())
    }
}
