//! Everything that decides how a run's games go. Records carry it, so that a resumed run and the
//! parts of a sharded one can be checked against it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schedule::Schedule;
use super::stats::Sprt;
use super::{Error, Format, MAX_ENTRANTS, SAFETY_PLIES};
use crate::board::Rules;

/// The settings of a run, as its records state them. [`Contest`](super::Contest) explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Who plays whom.
    pub kind: Format,
    /// The seed of every random choice.
    pub seed: u64,
    /// The variant played.
    pub rules: Rules,
    /// The agents, in the order that games index them.
    pub agents: Vec<Profile>,
    /// A description of the openings, with the hash of any book.
    pub openings: String,
    /// The ply at which a game is drawn, or 0.
    pub max_plies: u32,
    /// The occurrence of a position at which a game is drawn.
    pub repetition: Option<u32>,
    /// When a game is decided by the agents' evaluations.
    pub adjudication: Option<Adjudication>,
    /// The sequential test.
    pub sprt: Option<Sprt>,
    /// Whether games carry the search's visit counts.
    pub visits: bool,
    /// The plies after the opening in which a good move is picked at random.
    #[serde(default)]
    pub vary: u32,
}

/// An agent, as records describe it. Times are in microseconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Its spec as resolved.
    pub spec: String,
    /// A name that no other agent of the run has.
    pub name: String,
    /// The SHA-256 of the files that decide how it plays: an engine, a net.
    pub hash: Option<String>,
    /// Its time for each move.
    pub time_us: Option<u64>,
    /// Its time for each game.
    pub clock_us: Option<u64>,
    /// The time added to its clock with each move.
    pub increment_us: u64,
}

/// Ends a game once both agents have agreed on its winner for a while.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    /// The expected score that both must give the winner.
    pub value: f32,
    /// For how many plies in a row.
    pub plies: u32,
}

impl FromStr for Adjudication {
    type Err = &'static str;

    /// Reads `VALUE` or `VALUE,PLIES`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (value, plies) = text.split_once(',').unwrap_or((text, "6"));
        match (value.trim().parse(), plies.trim().parse()) {
            (Ok(value), Ok(plies)) => Ok(Self { value, plies }),
            _ => Err("expected VALUE or VALUE,PLIES, such as 0.98,6"),
        }
    }
}

impl Settings {
    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.kind, self.agents.len(), self.rules.player_count())
    }

    /// Whether games are checked for duplicates. Random ones do not repeat, and are so many that
    /// remembering them would cost much time and memory.
    pub(super) fn compares_games(&self) -> bool {
        self.kind != Format::SelfPlay || self.agents[0].spec != "random"
    }

    /// The ply at which every game has ended.
    pub(super) fn last_ply(&self) -> usize {
        (if self.max_plies == 0 { SAFETY_PLIES } else { self.max_plies }) as usize
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let require = |holds: bool, reason: &str| {
            if holds { Ok(()) } else { Err(Error::Settings(reason.to_owned())) }
        };
        let (agents, players) = (self.agents.len(), self.rules.player_count());
        match self.kind {
            Format::SelfPlay => require(agents == 1, "self-play takes one agent"),
            Format::Match => require(
                agents == 2 || agents == players,
                "a match takes two agents, or four with --players 4; for any other number, use `quoridor tournament`",
            ),
            Format::RoundRobin | Format::Gauntlet => require(
                (2..=MAX_ENTRANTS).contains(&agents),
                &format!("a tournament takes 2 to {MAX_ENTRANTS} agents, not {agents}"),
            ),
        }?;
        let too_long = format!("--max-plies must be at most {SAFETY_PLIES}");
        require(self.max_plies <= SAFETY_PLIES, &too_long)?;
        require(self.repetition.is_none_or(|times| times >= 2), "--repetition must be at least 2")?;
        if let Some(Adjudication { value, plies }) = self.adjudication {
            require(players == 2, "--adjudicate is for games of two players")?;
            require(
                0.5 < value && value <= 1.0 && plies >= 2,
                "--adjudicate needs a value above 0.5 and at most 1, and at least 2 plies",
            )?;
        }
        if let Some(sprt) = self.sprt {
            require(self.kind == Format::Match && players == 2, "--sprt is for two players")?;
            sprt.validate()?;
        }
        Ok(())
    }

    /// The first setting in which `stored` differs from these, in words.
    pub(super) fn difference(&self, stored: &Self) -> Option<String> {
        let value = |settings| serde_json::to_value(settings).expect("settings are plain data");
        // A changed spec also changes its agent's name, and says more.
        let mut specs = self.agents.iter().zip(&stored.agents).map(|(a, b)| (&a.spec, &b.spec));
        if let Some((ours, theirs)) = specs.find(|(ours, theirs)| ours != theirs) {
            return Some(format!("it has the agent {theirs}, not {ours}"));
        }
        difference("", &value(self), &value(stored))
    }
}

fn difference(path: &str, ours: &Value, stored: &Value) -> Option<String> {
    match (ours, stored) {
        _ if ours == stored => None,
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .find_map(|(key, ours)| difference(&format!("{path}.{key}"), ours, &stored[key])),
        (Value::Array(ours), Value::Array(stored)) if ours.len() == stored.len() => (0..ours.len())
            .find_map(|index| {
                difference(&format!("{path}[{index}]"), &ours[index], &stored[index])
            }),
        _ => Some(format!("it has {} {stored}, not {ours}", path.trim_start_matches('.'))),
    }
}
