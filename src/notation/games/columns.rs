//! TSV and CSV tables whose title line names a column of moves or positions.

use super::row::{Row, Text, non_empty};
use crate::board::Move;
use crate::notation::words::{Comments, Kind, words};

const DELIMITERS: [u8; 4] = *b"\t,;|";

/// Column titles, in lower case and without punctuation, the surest first.
const MOVES_TITLES: &[&str] =
    &["moves", "historycsv", "history", "movelist", "movetext", "pgn", "line", "opening", "game"];
const POSITION_TITLES: &[&str] = &["position", "fen"];
const NAME_TITLES: &[&str] = &["name", "opening", "title", "id", "game"];

/// Where a table with a title line keeps what.
pub(super) struct Columns {
    delimiter: u8,
    count: usize,
    moves: Option<usize>,
    position: Option<usize>,
    name: Option<usize>,
}

impl Columns {
    /// The columns that `text` names, if it is a title line.
    pub fn titled(text: &str) -> Option<Self> {
        // Most lines are games, and are spared the work below.
        if text.split(|c: char| !c.is_alphanumeric()).any(|word| word.parse::<Move>().is_ok()) {
            return None;
        }
        let delimiter = DELIMITERS.into_iter().find(|&byte| text.contains(char::from(byte)))?;
        let plain = |cell: &str| cell.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let titles: Vec<_> = cells(text, delimiter).iter().map(plain).collect();
        let find = |wanted: &[&str], taken: Option<usize>| {
            let mut found = wanted.iter().filter_map(|one| titles.iter().position(|t| t == one));
            found.find(|&column| Some(column) != taken)
        };
        let (moves, position) = (find(MOVES_TITLES, None), find(POSITION_TITLES, None));
        moves.or(position)?;
        Some(Self {
            delimiter,
            count: titles.len(),
            moves,
            position,
            name: find(NAME_TITLES, moves),
        })
    }

    /// Whether `text` ends inside a quoted cell, so that the next line belongs to the same row.
    pub fn is_unfinished(&self, text: &str) -> bool {
        // The reader would close the cell at the end of its input, so see if it eats a delimiter.
        let count = |text: &str| cells(text, self.delimiter).len();
        text.contains('"') && count(&format!("{text}{}", char::from(self.delimiter))) == count(text)
    }

    pub fn row(&self, text: &str, line: usize) -> Row {
        let cells = cells(text, self.delimiter);
        let cell = |column: Option<usize>| cells.get(column?).and_then(non_empty);
        let moves = match self.moves {
            // Moves with commas between them and no quotes around spill over into more cells.
            Some(column) if column < cells.len() => {
                let spilled = cells.len().saturating_sub(self.count);
                cells.iter().skip(column).take(1 + spilled).collect::<Vec<_>>().join(" ")
            }
            Some(_) => text.into(),
            None => String::new(),
        };
        let mut comments = Comments::default();
        let mut words: Vec<_> =
            moves.lines().flat_map(|part| words(&comments.strip(part), line)).collect();
        if words.iter().all(|word| word.kind == Kind::Figure) {
            // A column of numbers is the wrong column, and must not pass for games of no moves.
            words.iter_mut().for_each(|word| word.kind = Kind::Unknown);
        }
        let (name, position) = (cell(self.name), cell(self.position));
        if words.is_empty() && position.is_none() {
            return Row::Blank;
        }
        Row::Text(Text { name, position, words, whole: true, modern: false })
    }
}

fn cells(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).from_reader(text.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}
