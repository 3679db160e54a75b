//! A summary in words and tables, for the terminal and the HTML report alike.

use std::collections::BTreeMap;
use std::time::Duration;

use super::record::Reason;
use super::stats::Share;
use super::{Format, Score, Standing, Stop, Summary};
use crate::board::Player;
use crate::notation::lines::excerpt;

/// A table of text. Names from records are in it, so a page must escape every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// What it shows.
    pub title: &'static str,
    /// The columns' names. The first column is text, and the others are figures.
    pub header: Vec<String>,
    /// The cells.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(
        title: &'static str,
        header: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.iter().map(ToString::to_string).collect();
        Self { title, header, rows: rows.into_iter().collect() }
    }
}

pub(super) fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn interval(share: Share) -> String {
    format!("{} to {}", percent(Some(share.low)), percent(Some(share.high)))
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

pub(super) fn reasons(counts: &BTreeMap<Reason, u64>) -> String {
    list(counts.iter().map(|(reason, games)| format!("{games} {reason}")))
}

fn time(micros: u64) -> String {
    match micros {
        ..1000 => format!("{micros}µs"),
        _ => format!("{:.1?}", Duration::from_micros(micros)),
    }
}

impl Standing {
    /// Its name, shortened and without control characters.
    pub fn name(&self) -> String {
        excerpt(&self.profile.name)
    }
}

impl Summary {
    /// Who played, in a line.
    pub fn title(&self) -> String {
        let names = Vec::from_iter(self.agents.iter().map(Standing::name));
        match self.kind {
            Format::SelfPlay => format!("{} against itself", names[0]),
            Format::Match => names.join(" against "),
            Format::RoundRobin => format!("Round robin of {} agents", names.len()),
            Format::Gauntlet => format!("{} against {} others", names[0], names.len() - 1),
        }
    }

    /// The conditions and the main results, each with a label.
    pub fn facts(&self) -> Vec<(String, String)> {
        let mut facts = Vec::new();
        let mut fact = |label: &str, text: String| facts.push((label.to_owned(), text));
        for (number, agent) in (1..).zip(&self.agents) {
            fact(&format!("Agent {number}"), agent.profile.spec.replace(char::is_control, " "));
        }
        fact("Rules", self.rules.to_string());
        fact("Openings", excerpt(&self.openings));
        fact("Seed", self.seed.to_string());
        let length = self.plies as f64 / self.games.max(1) as f64;
        fact("Games", format!("{}, of {length:.1} plies on average", self.games));
        if self.games_per_second > 0.0 {
            let (games, sims) = (self.games_per_second, self.sims_per_second);
            let digits = if games < 100.0 { 2 } else { 0 };
            let search =
                if sims > 0.0 { format!(", {sims:.0} simulations/s") } else { String::new() };
            fact("Speed", format!("{games:.digits$} games/s{search}, for {:.2} s", self.seconds));
        }
        if self.games > 0 {
            fact("Endings", reasons(&self.endings));
            let seat = |(score, player): (&Score, Player)| format!("{player} scored {score}");
            fact("By seat", list(self.seats.iter().zip(Player::ALL).map(seat)));
        }
        if self.kind != Format::SelfPlay {
            let (distinct, duplicates) = (self.distinct_rounds, self.duplicate_rounds);
            let label = &format!("{}s", self.round_name());
            let note = if duplicates > 0 { " and left out of the statistics" } else { "" };
            fact(label, format!("{distinct} distinct, {duplicates} duplicate{note}"));
        }
        if let Some(strength) = self.strength.filter(|_| self.rules.player_count() == 2) {
            let duel = &self.pairings[0];
            fact("Elo (95%)", format!("agent 1 against agent 2: {}", strength.elo));
            let los = percent(Some(strength.los));
            fact("LOS", format!("{los} (the likelihood that agent 1 is the stronger)"));
            let pairs = duel.pentanomial.0;
            fact("Pentanomial", format!("{pairs:?} (pairs in which agent 1 took 0 to 2 points)"));
            if let Some(normalized) = strength.normalized_elo {
                fact("Normalized Elo", normalized.to_string());
            }
            if duel.without_forfeits != duel.pentanomial {
                let pairs = duel.without_forfeits.pairs();
                let elo = duel.without_forfeits.strength().map(|strength| strength.elo.to_string());
                let text =
                    elo.map_or("no pair".into(), |elo| format!("{elo} Elo, from {pairs} pairs"));
                fact("Without forfeits", text);
            }
        }
        if let Some(test) = self.sprt {
            fact("SPRT", test.to_string());
        }
        if self.stop != Stop::Complete || self.sprt.is_some() {
            fact("Stopped", self.stop.to_string());
        }
        facts
    }

    /// What one opening's games are called.
    pub(super) fn round_name(&self) -> &'static str {
        match self.kind {
            Format::SelfPlay => "Game",
            _ if self.pairings.is_empty() => "Round",
            _ => "Pair",
        }
    }

    /// The standings, the cross table, forfeits and time: those that the run has.
    pub fn tables(&self) -> Vec<Table> {
        let tables = [self.standings(), self.cross_table(), self.forfeits(), self.time_used()];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    fn is_tournament(&self) -> bool {
        matches!(self.kind, Format::RoundRobin | Format::Gauntlet)
    }

    /// The agents' indices: the best first, if there are more than two.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.agents.len());
        let rank = |index: usize| {
            let Standing { rating, score, .. } = &self.agents[index];
            let elo = rating.and_then(|elo| elo.value.or(elo.low.map(|_| f64::MAX)));
            (elo, score.share())
        };
        if self.is_tournament() || order.len() > 2 {
            order.sort_unstable_by(|&a, &b| {
                (rank(b), a).partial_cmp(&(rank(a), b)).expect("no figure is NaN")
            });
        }
        order
    }

    fn standings(&self) -> Table {
        let seats = if self.pairings.is_empty() { 4 } else { 2 };
        // A narrow screen shows only the first columns.
        let mut header = vec!["Agent", "Score", "Wins", "Draws", "Losses"];
        header.extend(self.is_tournament().then_some("Elo (95%)"));
        header.push("Score (95%)");
        header.extend(&["Seat 1", "Seat 2", "Seat 3", "Seat 4"][..seats]);
        let row = |agent: &Standing| {
            let Score { wins, draws, losses, .. } = agent.score;
            let mut row = vec![agent.name(), percent(agent.score.share())];
            row.extend([wins, draws, losses].map(|games| games.to_string()));
            let rating = agent.rating.map_or("-".into(), |elo| elo.to_string());
            row.extend(self.is_tournament().then_some(rating));
            row.push(agent.share.map_or("-".into(), interval));
            row.extend(agent.by_seat[..seats].iter().map(|score| percent(score.share())));
            row
        };
        let agents = self.ranking().into_iter().map(|index| &self.agents[index]);
        Table::new("Standings", &header, agents.filter(|_| self.kind != Format::SelfPlay).map(row))
    }

    /// Each row's points against each column. A match needs none beside its standings.
    fn cross_table(&self) -> Table {
        let order = if self.is_tournament() { self.ranking() } else { Vec::new() };
        let cell = |agent, opponent| {
            let seen = |duel: &super::Duel| match duel.agents {
                agents if agents == [agent, opponent] => Some(duel.score),
                agents if agents == [opponent, agent] => Some(duel.score.reversed()),
                _ => None,
            };
            let score = self.pairings.iter().find_map(seen);
            score.map_or("-".into(), |score| format!("{}/{}", score.points, score.games()))
        };
        let row = |(place, &agent): (usize, &usize)| {
            let cells = order.iter().map(|&opponent| cell(agent, opponent));
            [format!("{place}. {}", self.agents[agent].name())].into_iter().chain(cells).collect()
        };
        let mut table = Table::new("Cross table", &["Points against"], (1..).zip(&order).map(row));
        table.header.extend((1..=order.len()).map(|place| format!("{place}.")));
        table
    }

    fn forfeits(&self) -> Table {
        let any = self.endings.keys().any(|reason| reason.is_fault());
        let row = |agent: &Standing| {
            let faults =
                if agent.faults.is_empty() { "none".into() } else { reasons(&agent.faults) };
            vec![agent.name(), faults, agent.without_forfeits.to_string()]
        };
        let agents = self.agents.iter().filter(|_| any && self.kind != Format::SelfPlay);
        Table::new("Forfeits", &["Agent", "Forfeited", "Score without forfeits"], agents.map(row))
    }

    fn time_used(&self) -> Table {
        let mut header = vec!["Agent", "Moves", "Sims/move", "Time/move", "Longest"];
        let any_timed = self.agents.iter().any(|agent| agent.usage.allowed_us > 0);
        if any_timed {
            header.extend(["Allowed", "Used", "Hasty", "Late"]);
        }
        let row = |agent: &Standing| {
            let (usage, profile) = (agent.usage, &agent.profile);
            let mut row = vec![agent.name(), usage.moves.to_string()];
            row.push((usage.sims / usage.moves).to_string());
            row.extend([usage.used_us / usage.moves, usage.longest_us].map(time));
            if any_timed {
                let by_move = profile.time_us.map(|micros| format!("{}/move", time(micros)));
                let increment = time(profile.increment_us);
                let by_clock =
                    profile.clock_us.map(|micros| format!("{}+{increment}", time(micros)));
                let allowed = list(by_move.into_iter().chain(by_clock));
                row.push(if allowed.is_empty() { "-".into() } else { allowed });
                row.push(percent(usage.share_used()));
                let share = |moves| profile.time_us.map(|_| moves as f64 / usage.moves as f64);
                row.extend([usage.hasty_moves, usage.late_moves].map(share).map(percent));
            }
            row
        };
        // Random games are mostly not timed, and the few that are would say nothing.
        let thought = self.agents.iter().any(|agent| agent.profile.spec != "random");
        let agents = self.agents.iter().filter(|agent| thought && agent.usage.moves > 0);
        Table::new("Time used", &header, agents.map(row))
    }
}
