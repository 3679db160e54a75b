//! TSV and CSV tables whose title line names a column of moves or positions.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::Problem;
use super::fields::{self, normalized};
use super::row::Row;
use crate::board::Move;

const DELIMITERS: [u8; 4] = *b"\t,;|";

/// The most bytes in a row that runs over several lines, each of which has it parsed again.
const MAX_BROKEN_ROW: usize = 1 << 15;

/// A table whose title line has been read.
pub(super) struct CsvTable {
    /// Building one takes longer than reading several rows.
    reader: Reader,
    titles: Vec<String>,
    /// The start of a row whose quoted cell goes on, and its line.
    unfinished: Option<(String, usize)>,
}

impl CsvTable {
    /// The table that `text` starts, if it is a title line.
    pub fn titled(text: &str) -> Option<Self> {
        // Most lines are games, and are spared the work below.
        if text.split(|c: char| !c.is_alphanumeric()).any(|word| word.parse::<Move>().is_ok()) {
            return None;
        }
        let delimiter = DELIMITERS.into_iter().find(|&byte| text.contains(char::from(byte)))?;
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let titles: Vec<_> =
            cells(&mut reader, text)?.iter().map(|title| normalized(title)).collect();
        let holds_games = fields::hold_games(|wanted| titles.iter().any(|title| title == wanted));
        holds_games.then_some(Self { reader, titles, unfinished: None })
    }

    /// Whether the next line belongs to a quoted cell.
    pub fn is_in_cell(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn row(&mut self, text: &str, line: usize) -> Result<Row, Problem> {
        let (row, line) = match self.unfinished.take() {
            Some((start, _)) if start.len() > MAX_BROKEN_ROW => return Err(Problem::LongCell),
            Some((start, line)) => (start + "\n" + text, line),
            None => (text.into(), line),
        };
        let may_end = row.len() == text.len() || text.contains('"');
        let Some(mut cells) = may_end.then(|| cells(&mut self.reader, &row)).flatten() else {
            self.unfinished = Some((row, line));
            return Ok(Row::Nothing);
        };
        let column = |wanted: &str| self.titles.iter().position(|title| title == wanted);
        if let Some(moves) = fields::moves_title(|title| column(title).is_some()).and_then(column) {
            self.fit(&mut cells, moves)?;
        }
        let cell = |title: &str| Some(cells.get(column(title)?).cloned().unwrap_or_default());
        let game = fields::game(cell, line)?;
        let is_empty = game.words.is_empty() && game.metadata.position.is_none();
        Ok(if is_empty { Row::Nothing } else { Row::Text(game) })
    }

    /// Makes sure that a row has all its moves in the column `moves`, and in no other.
    fn fit(&self, cells: &mut [String], moves: usize) -> Result<(), Problem> {
        let filled = |cells: &[String]| {
            cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
        };
        let (found, titled) = (filled(cells), filled(&self.titles));
        let has_move = || {
            let mut words = cells.iter().flat_map(|cell| cell.split_whitespace());
            words.any(|word| word.parse::<Move>().is_ok())
        };
        if found > titled && moves + 1 == titled {
            // Moves with commas between them and no quotes around spill over into more cells.
            cells[moves] = cells[moves..].join(",");
        } else if found > titled || (cells.len() <= moves && has_move()) {
            return Err(Problem::Cells { found, titled });
        }
        Ok(())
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
