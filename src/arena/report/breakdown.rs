//! Games by length and by opening.

use crate::Memo;
use crate::arena::record::GameRecord;
use crate::arena::tables::percent;
use crate::arena::{Score, Summary, Table};
use crate::board::{Move, Player};
use crate::notation::lines::excerpt;

/// Random openings hardly repeat, so only the first this many are counted.
const MAX_OPENINGS: usize = 5_000;

/// The most openings in the table.
const SHOWN: usize = 200;

/// Games are grouped by their opening's name if it has one, whatever random plies followed it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Opening {
    Named(String),
    /// A start, unless it is the usual one, and moves.
    Played(Option<String>, Vec<Move>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Breakdown {
    /// How many games had each number of plies.
    pub lengths: Vec<u64>,
    openings: Memo<Opening, Results>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Results {
    first_game: u64,
    plies: u64,
    first_player: Score,
    first_agent: Score,
}

impl Breakdown {
    pub fn add(&mut self, record: &GameRecord) {
        let plies = record.moves.len();
        self.lengths.resize(self.lengths.len().max(plies + 1), 0);
        self.lengths[plies] += 1;

        let opening = match &record.opening_name {
            Some(name) => Opening::Named(name.clone()),
            None => Opening::Played(record.start.clone(), record.moves[..record.opening].to_vec()),
        };
        if self.openings.len() == MAX_OPENINGS && !self.openings.contains_key(&opening) {
            return;
        }
        let first = || Results { first_game: record.number, ..Results::default() };
        let results = self.openings.entry(opening).or_insert_with(first);
        results.plies += plies as u64;
        results.first_player.add(record.result.parts(Player::One));
        if record.seats.contains(&0) {
            let seats =
                Player::ALL.into_iter().zip(&record.seats).filter(|&(_, &agent)| agent == 0);
            results.first_agent.add(seats.map(|(player, _)| record.result.parts(player)).sum());
        }
    }

    /// The most played openings.
    pub fn by_opening(&self, summary: &Summary) -> Table {
        let mut openings = Vec::from_iter(&self.openings);
        openings.sort_unstable_by_key(|(_, of)| {
            (std::cmp::Reverse(of.first_player.games()), of.first_game)
        });
        let first_agent = summary.agents[0].name();
        let header = ["Opening", "Games", "Plies", "Player 1", &first_agent];
        let columns = if summary.agents.len() > 1 { 5 } else { 4 };
        let row = |(opening, results): (&Opening, &Results)| {
            let words = match opening {
                Opening::Named(name) => vec![name.clone()],
                Opening::Played(start, moves) => {
                    start.iter().cloned().chain(moves.iter().map(Move::to_string)).collect()
                }
            };
            let games = results.first_player.games();
            let cells = [
                if words.is_empty() { "the start".to_owned() } else { excerpt(&words.join(" ")) },
                games.to_string(),
                (results.plies / games).to_string(),
                percent(results.first_player.share()),
                percent(results.first_agent.share()),
            ];
            cells[..columns].to_vec()
        };
        let title = if openings.len() > SHOWN { "The most played openings" } else { "By opening" };
        Table::new(title, &header[..columns], openings.into_iter().take(SHOWN).map(row))
    }
}
