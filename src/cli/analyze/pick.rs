//! Which games of a file to judge, and whose moves.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::board::Player;
use crate::cli::exit::bad_input;
use crate::notation::Entry;
use crate::notation::lines::excerpt;

/// The most names that an error lists.
const NAMES_SHOWN: usize = 20;

#[derive(clap::Args)]
#[group(id = "picking")]
pub struct Flags {
    /// Review only these games, as in 3,7-9; a record has its own numbers, and other files count from 1
    #[arg(long, value_name = "NUMBERS", requires = "game", value_delimiter = ',')]
    #[arg(value_parser = parse_range)]
    pick: Vec<RangeInclusive<u64>>,

    /// Review only the moves of the agent or the person with this name
    #[arg(long, value_name = "NAME", requires = "game")]
    by: Option<String>,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a game's number, or a range such as 7-9"),
    }
}

/// Applies the flags, and remembers enough of a file to say why they found nothing in it.
pub struct Picker<'a> {
    flags: &'a Flags,
    count: u64,
    numbers: Option<RangeInclusive<u64>>,
    names: BTreeSet<String>,
}

impl<'a> Picker<'a> {
    pub fn new(flags: &'a Flags) -> Self {
        Self { flags, count: 0, numbers: None, names: BTreeSet::new() }
    }

    /// The number of the file's next game, and the players to judge in it, who may be none.
    pub fn pick(&mut self, entry: &Entry) -> (u64, Vec<Player>) {
        self.count += 1;
        let number = entry.number.unwrap_or(self.count);
        let (low, high) = self.numbers.take().map_or((number, number), RangeInclusive::into_inner);
        self.numbers = Some(low.min(number)..=high.max(number));
        if self.names.len() < NAMES_SHOWN {
            self.names.extend(entry.players.iter().map(|name| excerpt(name)));
        }

        let Flags { pick, by } = self.flags;
        let is_picked = pick.is_empty() || pick.iter().any(|range| range.contains(&number));
        let is_wanted = |player: &Player| {
            let name = entry.players.get(player.index());
            by.as_ref().is_none_or(|by| name.is_some_and(|name| name.eq_ignore_ascii_case(by)))
        };
        (number, entry.game.rules().players().filter(|p| is_picked && is_wanted(p)).collect())
    }

    /// The error of having picked no game.
    pub fn found_nothing(self) -> anyhow::Error {
        let (low, high) = self.numbers.map(RangeInclusive::into_inner).unwrap_or_default();
        let players = match Vec::from_iter(self.names).join("`, `") {
            names if names.is_empty() => "it names no players".to_owned(),
            names => format!("its players are `{names}`"),
        };
        bad_input!("no game matches: the file's games are {low} to {high}, and {players}")
    }
}
