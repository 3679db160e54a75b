//! A row for each game, for spreadsheets.

use std::io::Write;
use std::path::Path;

use crate::arena::record::GameRecord;
use crate::arena::{Error, Settings};
use crate::board::{Move, Player};

pub(super) struct Rows<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    path: &'a Path,
    names: Vec<String>,
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

impl<'a> Rows<'a> {
    pub fn new(path: &'a Path, out: &'a mut dyn Write, settings: &Settings) -> Result<Self, Error> {
        let names = settings.agents.iter().map(|agent| as_text(&agent.name)).collect();
        let mut rows = Self { writer: csv::Writer::from_writer(out), path, names };
        let mut header = vec!["game".to_owned()];
        header.extend(settings.rules.players().map(|player| format!("player{}", player.number())));
        // A result such as 1-0 would be taken for a date, so the winner stands in for it.
        let rest =
            ["winner", "reason", "detail", "plies", "opening", "start", "moves", "opening_name"];
        header.extend(rest.map(String::from));
        rows.write_rows([header]).map(|()| rows)
    }

    pub fn write(&mut self, records: &[GameRecord]) -> Result<(), Error> {
        let row = |record: &GameRecord| {
            let mut row = vec![record.number.to_string()];
            row.extend(record.seats.iter().map(|&agent| self.names[usize::from(agent)].clone()));
            row.extend([
                record.result.winner().map(Player::number).map_or(String::new(), |n| n.to_string()),
                record.reason.to_string(),
                as_text(record.forfeit.as_ref().map_or("", |forfeit| &forfeit.detail)),
                record.moves.len().to_string(),
                record.opening.to_string(),
                as_text(record.start.as_deref().unwrap_or("")),
                Vec::from_iter(record.moves.iter().map(Move::to_string)).join(" "),
                as_text(record.opening_name.as_deref().unwrap_or("")),
            ]);
            row
        };
        self.write_rows(Vec::from_iter(records.iter().map(row)))
    }

    fn write_rows(&mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Result<(), Error> {
        let written = rows.into_iter().try_for_each(|row| self.writer.write_record(row));
        let written = written.map_err(Into::into).and_then(|()| self.writer.flush());
        written.map_err(|reason| Error::Write { path: self.path.to_owned(), reason })
    }
}
