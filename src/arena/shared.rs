//! The state that the threads of a run share.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::opening::OpeningSequence;
use super::outcome::Batch;
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::sink::RecordSink;
use super::{Contest, Error, Observer, Settings};

/// An agent that forfeits this many games in a row is broken, and ends the run.
const FAULTS_IN_A_ROW: u32 = 10;

pub(super) struct Shared<'a> {
    pub contest: &'a Contest,
    pub settings: &'a Settings,
    pub schedule: Schedule,
    pub openings: OpeningSequence<'a>,
    pub observer: Option<&'a dyn Observer>,
    /// The games of this shard.
    pub games: Option<u64>,
    /// How many of them workers have taken.
    pub claimed: AtomicU64,
    pub already_played: BTreeSet<u64>,
    /// Ends all searches and drops their games.
    pub halt: AtomicBool,
    /// A copy of [`RecordSink::is_recording`] that needs no lock.
    pub recording: AtomicBool,
    /// The caller's request to stop.
    pub stop: Option<&'a AtomicBool>,
    pub results: Mutex<Results<'a>>,
}

pub(super) struct Results<'a> {
    pub scoreboard: Scoreboard,
    pub sink: RecordSink<'a>,
    /// The games of this session.
    pub played: u64,
    /// For each agent, how many of its latest games it forfeited.
    pub fault_streaks: Vec<u32>,
    pub failure: Option<Error>,
}

impl<'a> Shared<'a> {
    pub fn results(&self) -> MutexGuard<'_, Results<'a>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    pub fn fail(&self, error: Error) {
        self.halt.store(true, Relaxed);
        self.results().failure.get_or_insert(error);
    }

    /// Saves the games of `batch` and then scores them, so that no game is scored but not saved.
    pub fn submit(&self, batch: &mut Batch) {
        if batch.outcomes.is_empty() {
            return;
        }
        let result = self.save_and_score(&mut self.results(), batch);
        batch.clear();
        result.unwrap_or_else(|error| self.fail(error));
    }

    fn save_and_score(&self, results: &mut Results, batch: &Batch) -> Result<(), Error> {
        results.sink.append(&batch.lines)?;
        // Every worker reads the flag, so it is written only when it changes.
        if !batch.lines.is_empty() && !results.sink.is_recording {
            self.recording.store(false, Relaxed);
        }
        results.scoreboard.add(batch);
        results.played += batch.outcomes.len() as u64;
        if results.scoreboard.verdict().is_some() {
            self.halt.store(true, Relaxed);
        }

        let streaks = &mut results.fault_streaks;
        for outcome in &batch.outcomes {
            match outcome.offender.map(usize::from) {
                Some(agent) if streaks[agent] + 1 == FAULTS_IN_A_ROW => {
                    let agent = self.settings.agents[agent].name.clone();
                    let last = batch.forfeits.last().map_or("", |(.., why)| why).to_owned();
                    return Err(Error::Faults { agent, games: FAULTS_IN_A_ROW, last });
                }
                Some(agent) => streaks[agent] += 1,
                None if streaks.iter().all(|&streak| streak == 0) => {}
                None => {
                    let seats = self.schedule.game(outcome.number).seats;
                    seats.iter().for_each(|&agent| streaks[usize::from(agent)] = 0);
                }
            }
        }
        Ok(())
    }
}
