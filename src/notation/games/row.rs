//! What one line of a file of games holds.

use serde::Deserialize;

use super::Problem;
use super::columns::Columns;
use crate::board::{Move, Orientation, Rules};
use crate::notation::position::squares;
use crate::notation::words::{Comments, Kind, Word, is_among, split_move_number, words};

/// The most bytes in a table's row that runs over several lines, each of which has it parsed again.
const MAX_BROKEN_ROW: usize = 1 << 15;

pub(super) enum Row {
    Blank,
    /// A PGN tag: `[Event "Club night"]`.
    Tag {
        key: String,
        value: String,
    },
    /// The first line of a run's record.
    Rules(Rules),
    Text(Text),
}

#[derive(Default)]
pub(super) struct Text {
    pub name: Option<String>,
    pub position: Option<String>,
    pub words: Vec<Word>,
    /// Whether the line is a whole game for certain, as a table's row is.
    pub whole: bool,
    /// Whether the moves are in our notation for certain, as a record's are.
    pub modern: bool,
}

/// A line of a run's record: the first has the rules, and each of the others a game.
#[derive(Deserialize)]
struct JsonLine {
    rules: Option<Rules>,
    start: Option<String>,
    /// The start, unless that is given: it is then where `convert --json` says the game ends.
    position: Option<String>,
    moves: Option<Vec<Move>>,
    name: Option<String>,
}

/// Reads lines, remembering what the earlier ones set up.
#[derive(Default)]
pub(super) struct Rows {
    comments: Comments,
    columns: Option<Box<Columns>>,
    /// The start of a table's row whose quoted cell goes on.
    unfinished: Option<String>,
}

impl Rows {
    /// What an earlier line has opened, and none has closed yet.
    pub fn left_open(&self) -> Option<Problem> {
        let comment = self.comments.in_braces.then_some(Problem::Unclosed("comment", '{'));
        comment.or(self.unfinished.as_ref().map(|_| Problem::Unclosed("cell", '"')))
    }

    pub fn read(&mut self, text: &str, line: usize) -> Result<Row, Problem> {
        let trimmed = text.trim();
        if let Some(start) = self.unfinished.take() {
            if start.len() > MAX_BROKEN_ROW {
                return Err(Problem::LongCell);
            }
            let row = start + "\n" + text;
            if text.contains('"') {
                return Ok(self.table_row(row, line));
            }
            self.unfinished = Some(row);
            return Ok(Row::Blank);
        }
        if self.comments.in_braces {
            return Ok(self.free_text(text, line));
        }
        if trimmed.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            return json_row(serde_json::from_str(trimmed).map_err(Problem::Json)?, line);
        }
        if let Some((key, value)) = tag(trimmed) {
            return Ok(Row::Tag { key: key.into(), value: value.into() });
        }
        let is_comment =
            trimmed.starts_with('#') && !(self.columns.is_some() && starts_with_hash_cell(trimmed));
        if trimmed.is_empty() || is_comment || trimmed.starts_with("```") {
            return Ok(Row::Blank);
        }
        if let Some(columns) = Columns::titled(text) {
            self.columns = Some(Box::new(columns));
            return Ok(Row::Blank);
        }
        Ok(match self.columns {
            Some(_) => self.table_row(text.into(), line),
            None => self.free_text(text, line),
        })
    }

    fn table_row(&mut self, text: String, line: usize) -> Row {
        let row = self.columns.as_mut().and_then(|columns| columns.row(&text, line));
        self.unfinished = row.is_none().then_some(text);
        row.unwrap_or(Row::Blank)
    }

    fn free_text(&mut self, text: &str, line: usize) -> Row {
        let mut row = Text::default();
        let mut moves = text;
        if !self.comments.in_braces {
            (row.name, row.position, moves) = split_position(text);
        }
        let moves = self.comments.strip(moves);
        let (name, moves) = without_labels(&moves);
        row.name = row.name.or(name);
        row.words = words(moves, line);
        if row.position.is_none() && row.words.iter().all(|word| word.kind == Kind::Figure) {
            return Row::Blank;
        }
        Row::Text(row)
    }
}

fn tag(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    key.chars().all(char::is_alphanumeric).then_some((key, value))
}

fn json_row(json: JsonLine, line: usize) -> Result<Row, Problem> {
    let JsonLine { rules, start, position, moves, name } = json;
    let position = start.or(position);
    if moves.is_none() && position.is_none() {
        return rules.map(Row::Rules).ok_or(Problem::JsonKeys);
    }
    let words = moves.into_iter().flatten().map(|mv| Word::of_move(mv, line)).collect();
    Ok(Row::Text(Text { name, position, words, whole: true, modern: true }))
}

/// Whether a table's row starts with `#` without being a comment: `#12`, `#N/A`, `#REF!`.
fn starts_with_hash_cell(text: &str) -> bool {
    let cell = text.split(['\t', ',', ';', '|']).next().unwrap_or(text);
    let is_error = cell == "#N/A" || (cell.ends_with(['!', '?']) && !cell.contains(' '));
    is_error || cell.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Parts `[NAME:] POSITION [moves MOVES]`. Any other line is all moves.
fn split_position(text: &str) -> (Option<String>, Option<String>, &str) {
    if text.matches('/').count() < 2 {
        return (None, None, text);
    }
    let uncommented = text.split('#').next().unwrap_or(text);
    let (head, moves) = uncommented.split_once(" moves ").unwrap_or((uncommented, ""));
    let (name, position) = head.split_once(':').unwrap_or(("", head));
    let position = position.trim().trim_matches(['"', ',', ';']);
    let position = split_move_number(position).map_or(position, |(_, rest)| rest.trim_start());
    let is_field = |word: &str| {
        Orientation::BOTH.iter().any(|&lying| squares(word, Some(lying)).is_some())
            || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut fields = position.split(|c: char| c.is_whitespace() || c == '/' || c == ',');
    // `e2 e8 // a comment` has slashes too, but never ends in the player to move.
    let is_comment = position.contains("//") && position.matches('/').count() < 4;
    if position.contains('/') && !is_comment && fields.all(is_field) {
        return (non_empty(name), Some(position.into()), moves);
    }
    (None, None, text)
}

/// Takes off the cells before the moves, of which the first with a letter is the game's name,
/// and those after the moves if tabs part them.
fn without_labels(mut text: &str) -> (Option<String>, &str) {
    let is_label = |cell: &str| !words(cell, 0).iter().any(Word::resembles_move);
    let has_letter = |cell: &str| words(cell, 0).iter().any(|word| word.kind == Kind::Unknown);
    let (whole, mut name) = (text, None);
    let mut rest = text;
    while let Some((cell, after)) = rest.split_once(['\t', ',', ';', '|', ':'])
        && is_label(cell)
    {
        rest = after;
        if has_letter(cell) {
            name = name.or_else(|| non_empty(cell));
            text = after;
        }
    }
    if name.is_some() && is_label(text) && !words(text, 0).iter().any(|w| w.kind == Kind::Start) {
        return (None, whole);
    }
    while let Some((before, cell)) = text.rsplit_once('\t')
        && is_label(cell)
        && words(cell, 0).iter().all(|word| word.text.len() > 1 || word.kind == Kind::Figure)
        && !is_among(cell.trim(), &["horizontal", "vertical"])
        && !before.trim().is_empty()
    {
        text = before;
    }
    (name, text)
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    let text = text.trim().trim_matches('"');
    (!text.is_empty()).then(|| text.into())
}
