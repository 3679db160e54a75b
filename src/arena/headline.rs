//! What happened in a run, in plain sentences.

use std::cmp::Ordering;

use super::stats::{Elo, Hypothesis, Pentanomial};
use super::tables::{percent, reasons};
use super::{Duel, Format, Standing, Summary};
use crate::board::Player;
use crate::notation::lines::excerpt;

/// When the games show no lead, an upper bound on it is stated if it is below this many Elo.
const CLOSE: f64 = 100.0;

/// A count with its noun: `1 game`, `2 games`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether `pairs` show their first agent to be the stronger, the weaker, or neither.
fn shown(pairs: Pentanomial) -> Ordering {
    match pairs.strength().map(|strength| strength.score) {
        Some(share) if share.low > 0.5 => Ordering::Greater,
        Some(share) if share.high < 0.5 => Ordering::Less,
        _ => Ordering::Equal,
    }
}

impl Summary {
    /// One sentence each for the result, its conclusion, and any caveats.
    pub fn headline(&self) -> Vec<String> {
        if self.games == 0 {
            return vec!["No game was finished.".into()];
        }
        let result = match self.kind {
            Format::SelfPlay => self.result_of_seats(),
            Format::Match if self.agents.len() == 2 => self.result_of_two(),
            _ => self.result_of_many(),
        };
        let rest = [self.verdict(), self.repeats()].into_iter().flatten();
        [result].into_iter().chain(rest).chain(self.agents.iter().filter_map(forfeits)).collect()
    }

    /// Who is stronger: of two agents, or of the first two in a tournament.
    pub fn verdict(&self) -> Option<String> {
        let leaders = self.ranking();
        let is_of_leaders = |duel: &&Duel| duel.agents.iter().all(|a| leaders[..2].contains(a));
        let duel = self.pairings.iter().find(is_of_leaders)?;
        let [first, second] = duel.agents.map(|agent| self.agents[agent].name());
        if let Some(test) = self.sprt {
            let (low, high) = (test.sprt.elo0, test.sprt.elo1);
            let lead = format!("the lead of {first} over {second} is");
            return Some(match test.accepted {
                Some(Hypothesis::H1) => format!("The test passed: {lead} above {low}."),
                Some(Hypothesis::H0) => format!("The test failed: {lead} below {high}."),
                None => "The test has not decided.".to_owned(),
            });
        }
        let which = match self.agents.len() {
            2 => "which".to_owned(),
            _ => format!("whether {first} or {second}"),
        };
        let (stronger, weaker, pairs) = match shown(duel.pentanomial) {
            Ordering::Greater => (first, second, duel.pentanomial),
            Ordering::Less => (second, first, duel.pentanomial.reversed()),
            Ordering::Equal => {
                let games = if self.duplicate_rounds > 0 { "distinct games" } else { "games" };
                let bound = self.bound_on_lead(duel.pentanomial).unwrap_or_default();
                return Some(format!(
                    "The {games} are too few to show {which} is stronger.{bound}"
                ));
            }
        };
        if shown(duel.without_forfeits) != shown(duel.pentanomial) {
            return Some(format!(
                "Without the forfeits, the games do not show that {stronger} is stronger than {weaker}."
            ));
        }
        let lead = match self.elo(pairs) {
            Some(Elo { value: Some(elo), low: Some(low), high: Some(high) }) => {
                format!(" It leads by about {elo:.0} Elo (95% interval: {low:.0} to {high:.0}).")
            }
            Some(Elo { low: Some(low), .. }) => format!(" It leads by at least {low:.0} Elo."),
            _ => String::new(),
        };
        Some(format!("{stronger} is stronger than {weaker}.{lead}"))
    }

    /// Each agent's first fault: a sentence, and then any lines that its engine wrote to stderr.
    pub fn first_faults(&self) -> Vec<String> {
        let told = |agent: &Standing| {
            let (game, detail) = agent.first_fault.as_ref().filter(|_| !agent.faults.is_empty())?;
            let detail = Vec::from_iter(detail.lines().map(excerpt)).join("\n");
            Some(format!("{}, in game {game}, {detail}", agent.name()))
        };
        self.agents.iter().filter_map(told).collect()
    }

    /// Elo has a meaning only between two players.
    fn elo(&self, pairs: Pentanomial) -> Option<Elo> {
        Some(pairs.strength().filter(|_| self.rules.player_count() == 2)?.elo)
    }

    fn bound_on_lead(&self, pairs: Pentanomial) -> Option<String> {
        let Elo { low, high, .. } = self.elo(pairs)?;
        let bound = high?.max(-low?);
        (bound < CLOSE).then(|| format!(" Any lead is at most {bound:.0} Elo."))
    }

    fn undecided_games(&self) -> String {
        match self.draws + self.unfinished {
            0 => String::new(),
            draws => format!(", with {}", counted(draws, "draw")),
        }
    }

    fn result_of_seats(&self) -> String {
        let others = self.wins.iter().zip(Player::ALL).skip(1);
        let others: String =
            others.map(|(wins, player)| format!(", {player} won {wins}")).collect();
        let (games, draws) = (counted(self.games, "game"), self.undecided_games());
        let others = match others.rsplit_once(", ") {
            Some((earlier, last)) => format!("{earlier} and {last}"),
            None => others,
        };
        format!("Of {games}, player 1 won {}{others}{draws}.", self.wins[0])
    }

    fn result_of_two(&self) -> String {
        let leader = usize::from(self.wins[1] > self.wins[0]);
        let [(ahead, most), (behind, fewest)] =
            [leader, 1 - leader].map(|agent| (self.agents[agent].name(), self.wins[agent]));
        let verb = if most == fewest { "tied with" } else { "beat" };
        format!("{ahead} {verb} {behind} {most}-{fewest}{}.", self.undecided_games())
    }

    fn result_of_many(&self) -> String {
        let scored = |agent: &Standing| {
            let (share, games) = (percent(agent.score.share()), agent.score.games());
            format!("{share} of the points in {}", counted(games, "game"))
        };
        let ranking = self.ranking();
        let best = &self.agents[ranking[0]];
        let level = ranking.iter().map(|&agent| &self.agents[agent]);
        let level = level.take_while(|agent| agent.score.share() == best.score.share());
        let winner = match &Vec::from_iter(level.map(Standing::name))[..] {
            [only] => format!("{only} came first, with {}.", scored(best)),
            all => format!("{} came first together, with {}.", all.join(" and "), scored(best)),
        };
        match &self.agents[0] {
            challenger if self.kind == Format::Gauntlet && ranking[0] != 0 => {
                format!("{} took {}. {winner}", challenger.name(), scored(challenger))
            }
            _ => winner,
        }
    }

    fn repeats(&self) -> Option<String> {
        let repeats = self.duplicate_rounds;
        let rounds = counted(self.distinct_rounds + repeats, &self.round_name().to_lowercase());
        let verb = if repeats == 1 { "repeats" } else { "repeat" };
        (repeats > 0).then(|| {
            format!(
                "{repeats} of the {rounds} {verb} an earlier one move for move; \
                 more openings or --vary would give varied play."
            )
        })
    }
}

fn forfeits(agent: &Standing) -> Option<String> {
    let games = agent.faults.values().sum();
    let (name, why) = (agent.name(), reasons(&agent.faults));
    (games > 0).then(|| format!("{name} forfeited {} ({why}).", counted(games, "game")))
}
