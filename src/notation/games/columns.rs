//! TSV and CSV tables whose title line names a column of moves or positions.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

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
    /// Building one takes longer than reading several rows.
    reader: Reader,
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
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let plain = |cell: &String| cell.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let titles: Vec<_> = cells(&mut reader, text)?.iter().map(plain).collect();
        let find = |wanted: &[&str], taken: Option<usize>| {
            let mut found = wanted.iter().filter_map(|one| titles.iter().position(|t| t == one));
            found.find(|&column| Some(column) != taken)
        };
        let (moves, position) = (find(MOVES_TITLES, None), find(POSITION_TITLES, None));
        moves.or(position)?;
        Some(Self { reader, count: titles.len(), moves, position, name: find(NAME_TITLES, moves) })
    }

    /// `None` if `text` ends inside a quoted cell, so that the next line belongs to the same row.
    pub fn row(&mut self, text: &str, line: usize) -> Option<Row> {
        let cells = cells(&mut self.reader, text)?;
        let cell = |column: Option<usize>| non_empty(cells.get(column?)?);
        let moves = match self.moves {
            // Moves with commas between them and no quotes around spill over into more cells.
            Some(column) if column < cells.len() => {
                let spilled = cells.len().saturating_sub(self.count);
                cells[column..=column + spilled].join(" ")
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
            return Some(Row::Blank);
        }
        Some(Row::Text(Text { name, position, words, whole: true, modern: false }))
    }
}

/// The cells of one row, unless a line end after it would not end it.
fn cells(reader: &mut Reader, text: &str) -> Option<Vec<String>> {
    reader.reset();
    let line = format!("{text}\n");
    let (mut rest, mut cell, mut cells) = (line.as_bytes(), vec![0; line.len()], Vec::new());
    while !rest.is_empty() {
        let (result, read, written) = reader.read_field(rest, &mut cell);
        let ReadFieldResult::Field { record_end } = result else { break };
        cells.push(String::from_utf8_lossy(&cell[..written]).into_owned());
        if record_end {
            return Some(cells);
        }
        rest = &rest[read..];
    }
    None
}
