//! Runs a contest: starts the workers, collects their games, and ends in order.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::game_set::GameSet;
use super::keeper::Keeper;
use super::opening::Deck;
use super::outcome::Batch;
use super::schedule::Schedule;
use super::stats::Pentanomial;
use super::tally::Tally;
use super::worker::Worker;
use super::{Contest, Error, Observer, Output, Settings, Shard, Stop, Summary};

/// An agent that forfeits this many games in a row is broken, and ends the run.
const FAULTS_IN_A_ROW: u32 = 10;

/// How often the calling thread looks at the stop flag and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// What surrounds one sitting of a [`Contest`], without changing its games.
#[derive(Default)]
pub struct Session<'a> {
    /// Where the games are kept.
    pub output: Output,
    /// Ends the run when it is raised. The games in progress are dropped.
    pub stop: Option<&'a AtomicBool>,
    /// Follows every move.
    pub observer: Option<&'a dyn Observer>,
    /// Hears how the run stands, many times a second, on the calling thread.
    pub progress: Option<&'a mut dyn FnMut(&Progress)>,
}

/// How a run stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The games finished, with those of earlier sittings.
    pub games: u64,
    /// The games to play, if that is known.
    pub total: Option<u64>,
    /// In a match of two agents, the distinct pairs so far.
    pub pairs: Option<Pentanomial>,
    /// The file that holds the games.
    pub file: Option<PathBuf>,
}

/// The end of a run in which games were played, or which was stopped.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finished {
    /// The results.
    pub summary: Summary,
    /// The file that holds the games.
    pub file: Option<PathBuf>,
    /// What ended the run early.
    pub failure: Option<Error>,
}

impl Finished {
    /// The summary, unless the run failed.
    pub fn into_summary(self) -> Result<Summary, Error> {
        self.failure.map_or(Ok(self.summary), Err)
    }
}

/// What the workers share.
pub(super) struct Run<'a> {
    pub contest: &'a Contest,
    pub settings: &'a Settings,
    pub schedule: Schedule,
    pub deck: Deck<'a>,
    pub observer: Option<&'a dyn Observer>,
    /// The games of this shard.
    pub games: Option<u64>,
    /// How many of them workers have taken.
    pub claimed: AtomicU64,
    pub already_played: GameSet,
    /// Ends all searches and drops their games.
    pub halt: AtomicBool,
    /// Whether anyone wants the games' records.
    pub recording: AtomicBool,
    stop: Option<&'a AtomicBool>,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    tally: Tally,
    keeper: Keeper,
    /// The games of this sitting.
    played: u64,
    /// For each agent, how many of its latest games it forfeited.
    fault_streaks: Vec<u32>,
    failure: Option<Error>,
}

pub(super) fn run(contest: &Contest, mut session: Session) -> Result<Finished, Error> {
    let (header, deck) = contest.prepare()?;
    let (settings, schedule) = (&header.settings, header.settings.schedule());
    let games = header.games.map(|games| schedule.share(contest.shard, games));
    let threads = games.unwrap_or(u64::MAX).clamp(1, contest.concurrency() as u64) as usize;
    let _span = tracing::info_span!("contest", seed = settings.seed, games, threads).entered();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;

    // The test is over all the shards, so it is left to their report.
    let sprt = settings.sprt.filter(|_| contest.shard == Shard::WHOLE);
    let mut tally = Tally::new(&Settings { sprt, ..settings.clone() });
    let (keeper, already_played) = Keeper::open(&session.output, &header, threads, &mut tally)?;
    let (earlier_games, earlier_sims) = (already_played.len(), tally.counts().sims);
    let fault_streaks = vec![0; settings.agents.len()];
    let run = Run {
        contest,
        settings,
        schedule,
        deck,
        observer: session.observer,
        games,
        claimed: AtomicU64::new(0),
        already_played,
        halt: AtomicBool::new(tally.verdict().is_some()),
        recording: AtomicBool::new(keeper.wants_games()),
        stop: session.stop,
        ledger: Mutex::new(Ledger { tally, keeper, played: 0, fault_streaks, failure: None }),
    };

    let started = Instant::now();
    pool.in_place_scope(|scope| {
        // Nothing is sent: the channel closes when the last worker ends.
        let (working, workers) = mpsc::channel::<()>();
        for working in std::iter::repeat_n(working, threads) {
            let run = &run;
            scope.spawn(move |_| {
                let _guards = (HaltOnPanic(&run.halt), working);
                Worker::new(run).work();
            });
        }
        while workers.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let progress = run.tick(earlier_games);
            session.progress.iter_mut().for_each(|report| report(&progress));
        }
    });
    let seconds = started.elapsed().as_secs_f64();

    let Ledger { tally, keeper, played, failure, .. } =
        run.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    let stop = match failure {
        Some(error) if played + earlier_games == 0 => {
            keeper.discard();
            return Err(error);
        }
        Some(_) => Stop::Failed,
        None if games.is_none_or(|games| earlier_games + played < games) => Stop::Interrupted,
        None => Stop::Complete,
    };
    let (mut summary, _) = tally.finish(stop);
    summary.seconds = seconds;
    summary.games_per_second = played as f64 / seconds;
    summary.sims_per_second = (summary.sims - earlier_sims) as f64 / seconds;
    let file = keeper.close(matches!(summary.stop, Stop::Interrupted | Stop::Failed));
    Ok(Finished { summary, file, failure })
}

impl Run<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    pub fn fail(&self, error: Error) {
        self.halt.store(true, Relaxed);
        self.ledger().failure.get_or_insert(error);
    }

    /// Saves the games of `batch` and then scores them, so that no game is scored but not saved.
    pub fn hand_in(&self, batch: &mut Batch) {
        if batch.outcomes.is_empty() {
            return;
        }
        let result = self.enter(&mut self.ledger(), batch);
        batch.clear();
        result.unwrap_or_else(|error| self.fail(error));
    }

    fn enter(&self, ledger: &mut Ledger, batch: &Batch) -> Result<(), Error> {
        ledger.keeper.append(&batch.lines)?;
        if !batch.lines.is_empty() && !ledger.keeper.wants_games() {
            self.recording.store(false, Relaxed);
        }
        ledger.tally.add(batch);
        ledger.played += batch.outcomes.len() as u64;
        if ledger.tally.verdict().is_some() {
            self.halt.store(true, Relaxed);
        }

        let streaks = &mut ledger.fault_streaks;
        for outcome in &batch.outcomes {
            match outcome.offender.map(usize::from) {
                Some(agent) if streaks[agent] + 1 == FAULTS_IN_A_ROW => {
                    return Err(Error::Faults {
                        agent: self.settings.agents[agent].name.clone(),
                        games: FAULTS_IN_A_ROW,
                        last: batch
                            .forfeits
                            .last()
                            .map(|(.., why)| why.clone())
                            .unwrap_or_default(),
                    });
                }
                Some(agent) => streaks[agent] += 1,
                None if streaks.iter().all(|&streak| streak == 0) => {}
                None => {
                    let seats = self.schedule.fixture(outcome.number).seats;
                    seats.iter().for_each(|&agent| streaks[usize::from(agent)] = 0);
                }
            }
        }
        Ok(())
    }

    fn tick(&self, earlier_games: u64) -> Progress {
        if self.is_interrupted() {
            self.halt.store(true, Relaxed);
        }
        let mut ledger = self.ledger();
        let unsynced = ledger.keeper.tick();
        let progress = Progress {
            games: earlier_games + ledger.played,
            total: self.games,
            pairs: match &ledger.tally.counts().pairings[..] {
                [duel] => Some(duel.pentanomial),
                _ => None,
            },
            file: ledger.keeper.path(),
        };
        drop(ledger);
        // The disk may take its time, so the workers do not wait for it.
        if let Some(Err(error)) = unsynced.map(|file| file.sync()) {
            self.fail(error);
        }
        progress
    }
}

/// An agent that panics ends the whole run, which would otherwise wait for its game for ever.
struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
