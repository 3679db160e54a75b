//! The best moves of one position.

use anyhow::Result;
use serde::Serialize;

use super::{Job, percent};
use crate::agent::{Control, Line, Progress};
use crate::analysis::Analysis;
use crate::board::{Board, Player};
use crate::cli::exit::analysis_failure;
use crate::cli::live::Live;
use crate::cli::output::{BOLD, DIM, outln, print_json, table, thousands};
use crate::game::Game;
use crate::notation::{Diagram, Notation};

/// As much of a variation as fits 80 columns.
const PV_SHOWN: usize = 12;

#[derive(Serialize)]
struct Report<'a> {
    position: String,
    agent: &'a str,
    seed: u64,
    #[serde(flatten)]
    analysis: Analysis,
}

pub fn analyze(job: &Job, mut game: Game) -> Result<()> {
    let (mut agent, name) = (job.agent(game.rules())?, job.agent_name());
    if !job.json {
        let diagram = Diagram::new(game.board()).last_move(game.history().last().copied());
        outln!("{}\n\n{DIM}{name}, seed {}{DIM:#}", diagram.colour(true), job.seed)?;
    }

    let (live, board) = (Live::new(), *game.board());
    let progress = |progress: &Progress| {
        if let Some(analysis) = Analysis::so_far(progress) {
            live.show(&summary(&analysis, &board, job.top));
        }
    };
    let control = Control { progress: (!live.is_hidden()).then_some(&progress), ..job.control() };
    let analysis = Analysis::of(&mut game, &mut *agent, &control).map_err(analysis_failure);
    drop(live);
    // An external engine that is interrupted has no answer, and is not at fault.
    let mut analysis = analysis.or_else(|error| job.finish().and(Err(error)))?;

    if job.json {
        analysis.lines.truncate(job.top);
        let position = board.to_string();
        print_json(&Report { position, agent: &name, seed: job.seed, analysis })?;
    } else {
        outln!("{}", summary(&analysis, &board, job.top))?;
    }
    job.finish()
}

fn summary(analysis: &Analysis, board: &Board, top: usize) -> String {
    let Analysis { best, value, sims, seconds, lines } = analysis;
    let mover = board.to_move();
    let mut text = format!("Best: {BOLD}{best}{BOLD:#}");
    if let Some(value) = value {
        text += &format!(", {} for {mover}", percent(*value));
    }
    let plural = if *sims == 1 { "" } else { "s" };
    text += &format!(" ({} simulation{plural} in {seconds:.2} s)", thousands(*sims));
    if let Some(chances) = analysis.chances() {
        let share = |player| format!("{player} {}", percent(chances[player]));
        text += &format!("\nChances: {}", Player::ALL.map(share).join(", "));
    }
    if lines.is_empty() {
        return text;
    }

    let mut moves = table(["Move", "Score", "Visits", "Variation"], 1);
    if let Some(variation) = moves.column_mut(3) {
        variation.set_cell_alignment(comfy_table::CellAlignment::Left);
    }
    for line in lines.iter().take(top) {
        let pv = &line.pv[..line.pv.len().min(PV_SHOWN)];
        let pv = Notation::Modern.write_list(pv, &board.rules(), false);
        moves.add_row([line.mv.to_string(), score(line), thousands(line.visits), pv]);
    }
    format!("{text}\n\n{}", moves.trim_fmt())
}

pub fn score(line: &Line) -> String {
    match line.value {
        1.0 if line.proven => "win".to_owned(),
        0.0 if line.proven => "loss".to_owned(),
        value => percent(value),
    }
}
