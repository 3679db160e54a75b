//! The ranked moves of each position of a file, in the file's order: as a table, or as JSON Lines.

use std::sync::Mutex;

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use super::Job;
use super::position::score;
use crate::agent::Agent;
use crate::analysis::Analysis;
use crate::board::{Player, Rules};
use crate::cli::exit::{BadInput, analysis_failure};
use crate::cli::output::{BOLD, note, outln, print_json, progress_bar};
use crate::memory;
use crate::notation::lines::excerpt;
use crate::notation::{Entry, GameReader};

/// Positions read ahead for each worker but the first: enough that little time is lost waiting
/// for a batch's last one.
const READ_AHEAD: usize = 32;

#[derive(Serialize)]
struct Ranked {
    line: usize,
    name: Option<String>,
    position: String,
    to_move: Player,
    winner: Option<Player>,
    /// Absent once the game is won.
    #[serde(flatten)]
    analysis: Option<Analysis>,
}

/// A thread's agent, kept for as long as the rules stay the same.
type Worker = Option<(Rules, Box<dyn Agent>)>;

pub fn rank(job: &Job, entries: GameReader, threads: usize) -> Result<()> {
    let fitting = (memory::available() / job.spec.memory().max(1)) as usize;
    let count = (threads / job.spec.threads()).min(fitting).max(1);
    let mut workers: Vec<Worker> = (0..count).map(|_| None).collect();
    // This thread is the first worker.
    let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).build());
    let pool = pool.transpose()?;

    let mut entries = entries.map(BadInput::bad_input).peekable();
    if let Some(Ok(_)) = entries.peek() {
        note!("{}, seed {}", job.agent_name(), job.seed);
        if !job.json {
            let header = "Line  Player  Best   Score  Name or position; the next best moves";
            outln!("{BOLD}{header}{BOLD:#}")?;
        }
    }
    let print =
        |ranked: Ranked| if job.json { print_json(&ranked) } else { outln!("{}", row(&ranked)) };
    let bar = progress_bar(None, "positions");
    while entries.peek().is_some() {
        let batch: Vec<_> = entries.by_ref().take(1 + READ_AHEAD * (count - 1)).collect();
        let mut results: Vec<_> = batch.iter().map(|_| None).collect();
        let queue = Mutex::new(batch.into_iter().zip(&mut results));
        let next = || queue.lock().expect("nothing panics under the lock").next();
        let work = |worker: &mut Worker| {
            while let Some((entry, result)) = next() {
                *result = Some(entry.and_then(|entry| rank_one(job, worker, entry)));
            }
        };
        let (first, others) = workers.split_first_mut().expect("there is a worker");
        match &pool {
            None => work(first),
            Some(pool) => pool.in_place_scope(|scope| {
                others.iter_mut().for_each(|worker| scope.spawn(|_| work(worker)));
                work(first);
            }),
        }
        bar.inc(results.len() as u64);
        bar.suspend(|| results.into_iter().flatten().try_for_each(|ranked| print(ranked?)))?;
    }
    Ok(())
}

/// The columns have fixed widths, so that each row can be printed as soon as it is known.
fn row(Ranked { line, name, position, to_move, winner, analysis }: &Ranked) -> String {
    let what = excerpt(name.as_ref().unwrap_or(position));
    let Some(Analysis { best, lines, .. }) = analysis else {
        let winner = winner.map(|winner| format!("; {winner} has won")).unwrap_or_default();
        return format!("{line:>4}  {:>6}  {:<4}  {:>6}  {what}{winner}", "-", "-", "-");
    };
    let value = lines.first().map_or("-".into(), score);
    let others = lines.iter().skip(1).map(|line| format!("{} {}", line.mv, score(line)));
    let others = Vec::from_iter(others).join(", ");
    let gap = if others.is_empty() { "" } else { "; " };
    format!("{line:>4}  {:>6}  {best:<4}  {value:>6}  {what}{gap}{others}", to_move.number())
}

fn rank_one(job: &Job, worker: &mut Worker, entry: Entry) -> Result<Ranked> {
    let Entry { line, name, mut game, .. } = entry;
    let board = *game.board();
    let mut analysis = None;
    if board.winner().is_none() {
        let (_, agent) = match worker.take().filter(|(rules, _)| *rules == board.rules()) {
            Some(kept) => worker.insert(kept),
            None => worker.insert((board.rules(), job.agent(board.rules())?)),
        };
        // A fresh start for each position makes its result the same on any thread.
        agent.new_game(job.seed)?;
        let found =
            Analysis::of(&mut game, &mut **agent, &job.control()).map_err(analysis_failure)?;
        analysis.insert(found).lines.truncate(job.top);
    }
    let (position, to_move, winner) = (board.to_string(), board.to_move(), board.winner());
    Ok(Ranked { line, name, position, to_move, winner, analysis })
}
