//! `quoridor solve --table`: the winners by board and walls.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::{Args, Job};
use crate::board::{Board, Player, Rules};
use crate::cli::exit::BadInput;
use crate::cli::output::{BOLD, outln, print_json};
use crate::solve::SolveError;

const DEFAULT_WALLS: u8 = 10;

#[derive(clap::Args)]
#[group(id = "grid")]
pub struct Flags {
    /// Print a table of winners for each number of walls up to --walls (default 10), on --board
    /// or on all small boards
    #[arg(long, conflicts_with_all = ["position", "moves", "grade"])]
    pub table: bool,

    /// The size of the largest board in --table, in squares
    #[arg(
        long,
        value_name = "N",
        default_value_t = 21,
        requires = "table",
        conflicts_with = "board"
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(6..=121))]
    squares: u8,
}

#[derive(Serialize)]
struct Report {
    boards: Vec<Row>,
    seconds: f64,
}

#[derive(Serialize)]
struct Row {
    board: String,
    /// By the number of walls, as far as the memory allows.
    winners: Vec<Option<u8>>,
}

pub fn run(args: &Args, job: &Job) -> Result<()> {
    let flags = &args.start.rules;
    let given = flags.rules()?;
    if given.player_count() != 2 {
        return Err(job.failure(SolveError::FourPlayers));
    }
    let most_walls = if flags.has_walls() { given.walls() } else { DEFAULT_WALLS };
    let boards = if flags.has_board() { vec![given] } else { small_boards(args.grid.squares) };

    // Rows are printed as they come, since the last may take minutes.
    let line = |label: &str, cell: &dyn Fn(u8) -> String| {
        let cells: String = (0..=most_walls).map(|walls| format!("{:>3}", cell(walls))).collect();
        if args.json.json { Ok(()) } else { outln!("{BOLD}{label:<5}{BOLD:#}{cells}") }
    };
    line("walls", &|walls| walls.to_string())?;
    let (started, mut rows) = (Instant::now(), Vec::new());
    for rules in boards {
        let board = format!("{}x{}", rules.width(), rules.height());
        let winners = winners(job, rules, most_walls)?;
        line(&board, &|walls| match winners.get(usize::from(walls)) {
            Some(Some(winner)) => winner.to_string(),
            Some(None) => "D".to_owned(),
            None => "?".to_owned(),
        })?;
        rows.push(Row { board, winners });
    }
    let seconds = started.elapsed().as_secs_f64();
    if args.json.json {
        return print_json(&Report { boards: rows, seconds });
    }
    outln!("\n1 and 2 name the winner, D is a draw, and ? needs more memory; time: {seconds:.2} s")
}

fn small_boards(squares: u8) -> Vec<Rules> {
    let sizes =
        (1..=squares).flat_map(|height| (1..=squares / height).map(move |width| (width, height)));
    sizes.filter_map(|(width, height)| Rules::new(width, height, 2).ok()).collect()
}

fn winners(job: &Job, rules: Rules, most_walls: u8) -> Result<Vec<Option<u8>>> {
    let mut winners = Vec::new();
    for walls in 0..=most_walls {
        let board = Board::new(rules.with_walls(walls).bad_input()?);
        match job.run(|solver| solver.solve(&board)) {
            Ok(solution) => winners.push(solution.winner.map(Player::number)),
            Err(SolveError::Memory { .. }) => break,
            Err(error) => return Err(job.failure(error)),
        }
    }
    Ok(winners)
}
