//! Runs a contest: starts the workers, collects their games, and ends in order.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::scoreboard::Scoreboard;
use super::shared::{Results, Shared};
use super::sink::RecordSink;
use super::stats::Pentanomial;
use super::worker::Worker;
use super::{Contest, Error, Observer, Output, Settings, Shard, Stop, Summary};

/// How often the calling thread looks at the stop flag and reports progress.
const TICK: Duration = Duration::from_millis(50);

/// The output, stop flag and callbacks for one call that runs a [`Contest`]. They do not change its
/// games, and a run that is resumed spans several sessions.
#[derive(Default)]
pub struct Session<'a> {
    /// Where the games are kept.
    pub output: Output,
    /// Ends the run when it is set. The games in progress are dropped.
    pub stop: Option<&'a AtomicBool>,
    /// Follows every move.
    pub observer: Option<&'a dyn Observer>,
    /// Is called with the progress, many times a second, on the calling thread.
    pub progress: Option<&'a mut dyn FnMut(&Progress)>,
}

/// How far a run has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The games finished, with those of earlier sessions.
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

impl Contest {
    /// Plays the games, keeps no records, and sums them up.
    pub fn run(&self) -> Result<Summary, Error> {
        self.run_in(Session::default())?.into_summary()
    }

    /// Plays the games with records, progress reports or a way to stop them.
    ///
    /// An error means that no game was played. A later failure comes with the summary so far.
    pub fn run_in(&self, session: Session) -> Result<Finished, Error> {
        run(self, session)
    }
}

fn run(contest: &Contest, mut session: Session) -> Result<Finished, Error> {
    let (header, openings) = contest.prepare()?;
    let (settings, schedule) = (&header.settings, header.settings.schedule());
    let games = header.games.map(|games| schedule.share(contest.shard, games));
    let threads = games.unwrap_or(u64::MAX).clamp(1, contest.concurrency() as u64) as usize;
    let _span = tracing::info_span!("contest", seed = settings.seed, games, threads).entered();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;

    // The SPRT covers all the shards, so it is left to their report.
    let sprt = settings.sprt.filter(|_| contest.shard == Shard::WHOLE);
    let mut scoreboard = Scoreboard::new(&Settings { sprt, ..settings.clone() });
    let sink = RecordSink::open(session.output, &header, threads)?;
    let already_played = sink.resume(&mut scoreboard)?;
    let (earlier_games, earlier_sims) = (already_played.len() as u64, scoreboard.counts().sims);
    let fault_streaks = vec![0; settings.agents.len()];
    let shared = Shared {
        contest,
        settings,
        schedule,
        openings,
        observer: session.observer,
        games,
        claimed: 0.into(),
        already_played,
        halt: scoreboard.verdict().is_some().into(),
        recording: sink.is_recording.into(),
        stop: session.stop,
        results: Mutex::new(Results { scoreboard, sink, played: 0, fault_streaks, failure: None }),
    };

    let started = Instant::now();
    pool.in_place_scope(|scope| {
        // Nothing is sent: the channel closes when the last worker ends.
        let (working, workers) = mpsc::channel::<()>();
        for working in std::iter::repeat_n(working, threads) {
            let shared = &shared;
            scope.spawn(move |_| {
                let _guards = (HaltOnPanic(&shared.halt), working);
                Worker::new(shared).work();
            });
        }
        while workers.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let progress = tick(&shared);
            session.progress.iter_mut().for_each(|report| report(&progress));
        }
    });
    let seconds = started.elapsed().as_secs_f64();

    let Results { scoreboard, sink, played, failure, .. } =
        shared.results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let stop = match failure {
        Some(error) if played + earlier_games == 0 => {
            sink.discard();
            return Err(error);
        }
        Some(_) => Stop::Failed,
        None if games.is_none_or(|games| earlier_games + played < games) => Stop::Interrupted,
        None => Stop::Complete,
    };
    let (mut summary, _) = scoreboard.finish(stop);
    summary.seconds = seconds;
    summary.games_per_second = played as f64 / seconds;
    summary.sims_per_second = (summary.sims - earlier_sims) as f64 / seconds;
    let file = sink.close(matches!(summary.stop, Stop::Interrupted | Stop::Failed));
    Ok(Finished { summary, file, failure })
}

/// The calling thread's regular work: passes on a request to stop, and saves and syncs the file.
fn tick(shared: &Shared) -> Progress {
    if shared.is_interrupted() {
        shared.halt.store(true, Relaxed);
    }
    let mut results = shared.results();
    let unsynced = results.sink.tick();
    let progress = Progress {
        games: shared.already_played.len() as u64 + results.played,
        total: shared.games,
        pairs: match &results.scoreboard.counts().pairings[..] {
            [duel] => Some(duel.pentanomial),
            _ => None,
        },
        file: results.sink.path(),
    };
    // A sync can be slow, so the lock is released first.
    drop(results);
    if let Some(Err(error)) = unsynced.map(|file| file.sync()) {
        shared.fail(error);
    }
    progress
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
