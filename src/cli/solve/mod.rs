//! `quoridor solve`

mod grade;
mod grid;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::Result;
use bytesize::ByteSize;
use rayon::ThreadPool;
use serde::Serialize;

use super::exit::{BadInput, InputError, Interrupted, bad_input, catch_interrupts};
use super::flags::{JsonFlag, StartFlags, ThreadsFlag};
use super::output::{BOLD, note, outln, print_json, progress_bar, thousands};
use crate::board::{Board, Move, Player, Rules};
use crate::memory;
use crate::solve::{Outcome, Progress, Solution, SolveError, Solver};

/// The side of the board that is solved when the flags name none.
const DEFAULT_SIZE: u8 = 5;

#[derive(clap::Args)]
#[command(after_help = "Without --board, --position or --moves, the board is 5x5.")]
pub struct Args {
    /// The memory limit, as in 4GB; a larger problem is refused [default: most of the free memory]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,

    /// Save progress in this folder, and resume from it if it holds any
    #[arg(long, value_name = "FOLDER", conflicts_with = "grade")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    grid: grid::Flags,

    #[command(flatten)]
    grading: grade::Flags,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    start: StartFlags,
}

#[derive(Serialize)]
struct Report {
    winner: Option<u8>,
    seconds: f64,
    position: String,
    moves: Vec<MoveReport>,
    layouts: u64,
    positions: u64,
    memory: u64,
}

#[derive(Serialize)]
struct MoveReport {
    #[serde(rename = "move")]
    mv: Move,
    result: Outcome,
}

pub fn run(args: Args) -> Result<()> {
    let job = Job::new(&args)?;
    if args.grid.table {
        return grid::run(&args, &job);
    }
    let board = start(&args.start)?;
    if let Some(agent) = &args.grading.grade {
        return grade::run(&args, &job, &board, agent);
    }
    let started = Instant::now();
    let solution = job.run(|solver| solver.solve(&board)).map_err(|error| job.failure(error))?;
    let seconds = started.elapsed().as_secs_f64();
    if !args.json.json {
        return print(&board, &solution, seconds);
    }
    let Solution { winner, moves, layouts, positions, memory } = solution;
    let moves = moves.into_iter().map(|(mv, result)| MoveReport { mv, result }).collect();
    let (winner, position) = (winner.map(Player::number), board.to_string());
    print_json(&Report { winner, seconds, position, moves, layouts, positions, memory })
}

fn start(flags: &StartFlags) -> Result<Board> {
    let board = *flags.unfinished_game()?.board();
    if flags.is_given() || flags.rules.has_board() {
        return Ok(board);
    }
    let given = board.rules();
    let rules = Rules::new(DEFAULT_SIZE, DEFAULT_SIZE, given.player_count() as u8).bad_input()?;
    let walls = if flags.rules.has_walls() { given.walls() } else { rules.walls() };
    Ok(Board::new(rules.with_walls(walls).bad_input()?))
}

fn print(board: &Board, solution: &Solution, seconds: f64) -> Result<()> {
    let verdict = match solution.winner {
        Some(winner) => format!("{winner} wins"),
        None => "a draw by endless play".to_owned(),
    };
    outln!("{}: {BOLD}{verdict}{BOLD:#}\n\nMoves of {}:", board.rules(), board.to_move())?;
    for group in solution.moves.chunk_by(|a, b| a.1 == b.1) {
        let moves: Vec<_> = group.iter().map(|(mv, _)| mv.to_string()).collect();
        outln!("  {:<4}  {}", group[0].1, moves.join(" "))?;
    }
    outln!(
        "\npositions: {}, layouts: {}, memory: {}, time: {seconds:.2} s",
        thousands(solution.positions),
        thousands(solution.layouts),
        ByteSize(solution.memory).display().si(),
    )
}

/// The threads, memory and checkpoints that the flags give the solver.
struct Job {
    pool: ThreadPool,
    stop: Arc<AtomicBool>,
    memory: Option<u64>,
    checkpoints: Option<PathBuf>,
}

impl Job {
    fn new(args: &Args) -> Result<Self> {
        Ok(Self {
            pool: args.threads.pool()?,
            stop: catch_interrupts()?,
            // No flag makes more memory than there is.
            memory: args.memory.map(|size| size.0.min(memory::available())),
            checkpoints: args.checkpoint.clone(),
        })
    }

    /// Hands `work` a solver that shows its progress.
    fn run<T: Send>(&self, work: impl FnOnce(&Solver) -> T + Send) -> T {
        let bar = progress_bar(Some(0), "layouts");
        let progress = |Progress { done, total, walls }| {
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(format!("layer {walls}"));
        };
        let solver = Solver {
            memory: self.memory,
            checkpoints: self.checkpoints.as_deref(),
            stop: Some(&self.stop),
            progress: Some(&progress),
        };
        self.pool.install(|| work(&solver))
    }

    fn failure(&self, error: SolveError) -> anyhow::Error {
        match error {
            SolveError::Stopped => {
                if self.checkpoints.is_some() {
                    note!("Interrupted. The same command resumes from the last finished layer.");
                }
                Interrupted.into()
            }
            SolveError::Memory { .. } => {
                bad_input!("{error} (see --memory); try a smaller board or fewer walls in hand")
            }
            SolveError::Allocation(_) => error.into(),
            _ => InputError(error.into()).into(),
        }
    }
}
