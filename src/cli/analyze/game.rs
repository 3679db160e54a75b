//! A game's evaluations and mistakes.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use super::{Job, percent};
use crate::analysis::{Judgement, Review, Verdict};
use crate::board::{Player, Rules};
use crate::cli::exit::analysis_failure;
use crate::cli::output::{BOLD, DIM, outln, print_json, print_table, progress_bar, table};
use crate::notation::lines::excerpt;
use crate::notation::{Entry, Notation};

const BAR_WIDTH: usize = 16;
const PV_SHOWN: usize = 5;

#[derive(Serialize)]
struct Report<'a> {
    name: Option<&'a str>,
    start: String,
    winner: Option<Player>,
    agent: &'a str,
    seed: u64,
    plies: &'a [Judgement],
}

pub fn review(job: &Job, Entry { name, game, .. }: &Entry) -> Result<()> {
    let rules = game.rules();
    let (mut agent, agent_name) = (job.agent(rules)?, job.agent_name(rules));
    let name = name.as_deref();
    if !job.json {
        let title = excerpt(name.unwrap_or("Game"));
        outln!("{BOLD}{title}{BOLD:#} {DIM}judged by {agent_name}, seed {}{DIM:#}", job.seed)?;
        let whose = if rules.player_count() == 2 { "Player 1's" } else { "The mover's" };
        outln!("{BOLD}Ply  Player  Move    {whose} expected score{BOLD:#}")?;
    }

    let bar = progress_bar(Some(game.history().len() as u64), "moves");
    let mut plies = Vec::new();
    for judgement in Review::new(game, &mut *agent, job.control()) {
        let judgement = judgement.map_err(analysis_failure)?;
        if !job.json {
            bar.suspend(|| outln!("{}", row(&judgement, rules)))?;
        }
        bar.inc(1);
        plies.push(judgement);
    }
    drop(bar);

    if job.json {
        let (start, winner) = (game.start().to_string(), game.winner());
        let (agent, seed) = (agent_name.as_str(), job.seed);
        print_json(&Report { name, start, winner, agent, seed, plies: &plies })?;
    } else {
        print_totals(&plies, rules)?;
    }
    job.finish()
}

fn row(judgement: &Judgement, rules: Rules) -> String {
    let Judgement { ply, player, mv, before, after, verdict, pv, .. } = judgement;
    let mirrored = rules.player_count() == 2 && *player == Player::Two;
    let shown = |value: f32| if mirrored { 1.0 - value } else { value };
    let filled = (shown(*after) * BAR_WIDTH as f32).round().clamp(0.0, BAR_WIDTH as f32) as usize;
    let style = verdict.map_or(Style::new(), colour);
    let marked = format!("{mv}{}", verdict.map_or("", Verdict::mark));
    let mut row = format!(
        "{ply:>3}  {:>6}  {style}{marked:<6}{style:#}  {:>6} {}{DIM}{}{DIM:#}",
        player.number(),
        percent(shown(*after)),
        "█".repeat(filled),
        "░".repeat(BAR_WIDTH - filled),
    );
    if let Some(verdict) = verdict {
        let line = Notation::Modern.write_list(&pv[..pv.len().min(PV_SHOWN)], &rules, false);
        let (name, value) = (verdict.name(), percent(shown(*before)));
        row += &format!("  {style}{name}{style:#}; better: {line} ({value})");
    }
    row
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Inaccuracy => AnsiColor::Yellow.on_default(),
        Verdict::Mistake => AnsiColor::Red.on_default(),
        Verdict::Blunder => AnsiColor::Red.on_default().bold(),
    }
}

fn print_totals(plies: &[Judgement], rules: Rules) -> Result<()> {
    let mut totals = table(["Player", "Inaccuracies", "Mistakes", "Blunders"], 1);
    for player in rules.players() {
        let own = || plies.iter().filter(|ply| ply.player == player);
        let counts = Verdict::ALL.map(|kind| own().filter(|ply| ply.verdict == Some(kind)).count());
        totals.add_row(std::iter::once(player.number().into()).chain(counts));
    }
    outln!()?;
    print_table(&totals)?;
    outln!()
}
