//! A game's evaluations and mistakes.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use super::pick::{self, Picker};
use super::totals::Totals;
use super::{Job, percent};
use crate::analysis::{Judgement, Review, Verdict};
use crate::board::{Player, Rules};
use crate::cli::exit::analysis_failure;
use crate::cli::output::{BOLD, DIM, outln, print_json, progress_bar};
use crate::notation::lines::excerpt;
use crate::notation::{Entry, Notation};

const BAR_WIDTH: usize = 16;
const PV_SHOWN: usize = 5;

#[derive(Serialize)]
struct Report<'a> {
    game: u64,
    name: Option<&'a str>,
    players: &'a [String],
    opening: usize,
    start: String,
    winner: Option<Player>,
    agent: &'a str,
    seed: u64,
    plies: &'a [Judgement],
}

/// Judges the games that `flags` pick, and totals their mistakes.
pub fn review_all(
    job: &Job,
    entries: impl IntoIterator<Item = Result<Entry>>,
    flags: &pick::Flags,
) -> Result<()> {
    let (mut picker, mut totals, mut games) = (Picker::new(flags), Totals::default(), 0);
    for entry in entries {
        let entry = entry?;
        let (number, players) = picker.pick(&entry);
        if players.is_empty() {
            continue;
        }
        for judgement in review(job, &entry, number, &players)? {
            let name = name_of(&entry, judgement.player);
            totals.add(name.unwrap_or_else(|| judgement.player.to_string()), &judgement);
        }
        games += 1;
        if job.control().stopped() {
            break;
        }
    }
    if games == 0 {
        return Err(picker.found_nothing());
    }
    if games > 1 && !job.json {
        outln!("{BOLD}All {games} games{BOLD:#}\n")?;
        totals.print()?;
    }
    job.finish()
}

fn name_of(entry: &Entry, player: Player) -> Option<String> {
    entry.players.get(player.index()).map(|name| excerpt(name))
}

/// Judges the moves that `players` made after the opening, and prints them.
fn review(job: &Job, entry: &Entry, number: u64, players: &[Player]) -> Result<Vec<Judgement>> {
    let Entry { game, opening, .. } = entry;
    let rules = game.rules();
    let (mut agent, agent_name) = (job.agent(rules)?, job.agent_name());
    if !job.json {
        print_heading(entry, number, &format!("{agent_name}, seed {}", job.seed))?;
    }

    let bar = progress_bar(Some((game.history().len() - opening) as u64), "moves");
    let (mut plies, mut totals) = (Vec::new(), Totals::default());
    for judgement in
        Review::from_ply(game, *opening, &mut *agent, job.control()).with_seed(job.seed)
    {
        let judgement = judgement.map_err(analysis_failure)?;
        bar.inc(1);
        if !players.contains(&judgement.player) {
            continue;
        }
        if !job.json {
            bar.suspend(|| outln!("{}", row(&judgement, rules)))?;
        }
        let name = name_of(entry, judgement.player).map(|name| format!(", {name}"));
        totals
            .add(format!("{}{}", judgement.player.number(), name.unwrap_or_default()), &judgement);
        plies.push(judgement);
    }
    drop(bar);

    if job.json {
        print_json(&Report {
            game: number,
            name: entry.name.as_deref(),
            players: &entry.players,
            opening: *opening,
            start: game.start().to_string(),
            winner: game.winner(),
            agent: &agent_name,
            seed: job.seed,
            plies: &plies,
        })?;
    } else {
        outln!()?;
        totals.print()?;
    }
    Ok(plies)
}

fn print_heading(entry: &Entry, number: u64, judge: &str) -> Result<()> {
    let Entry { name, players, opening, game, .. } = entry;
    let rules = game.rules();
    let mut title = format!("Game {number}");
    let name = name.as_ref().filter(|&name| *name != number.to_string());
    title.extend(name.map(|name| format!(", {}", excerpt(name))));
    if !players.is_empty() {
        title += &format!(": {}", Vec::from_iter(players.iter().map(|p| excerpt(p))).join(" v "));
    }
    outln!("{BOLD}{title}{BOLD:#} {DIM}judged by {judge}{DIM:#}")?;
    if *opening > 0 {
        let moves = Notation::Modern.write_list(&game.history()[..*opening], &rules, false);
        outln!("The players were given this opening, so it is not judged: {moves}")?;
    }
    let scores = match rules.player_count() {
        2 => "Player 1's expected score",
        _ => "The mover's chance       Players 1 to 4",
    };
    outln!("{BOLD}Ply  Player  Move    {scores}{BOLD:#}")
}

fn row(judgement: &Judgement, rules: Rules) -> String {
    let Judgement { ply, player, mv, before, after, verdict, pv, seemed, chances, .. } = judgement;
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
    if let Some(chances) = chances {
        row += " ";
        row.extend(chances.0.map(|chance| format!(" {:3.0}%", 100.0 * chance)));
    }
    if let Some(verdict) = verdict {
        let line = Notation::Modern.write_list(&pv[..pv.len().min(PV_SHOWN)], &rules, false);
        let (name, value) = (verdict.name(), percent(shown(*before)));
        row += &format!("  {style}{name}{style:#}; better: {line} ({value})");
    }
    if let Some(seemed) = seemed {
        let [truth, seemed] = [*before, *seemed].map(|value| percent(shown(value)));
        row += &format!("  {DIM}a deeper search finds it was already {truth}, not {seemed}{DIM:#}");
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
