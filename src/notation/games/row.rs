//! What one line of a file of games holds.

use serde::Deserialize;

use crate::board::{Move, Rules};
use crate::notation::moves::split_square;
use crate::notation::words::{Comments, Kind, Word, is_among, words};

const DELIMITERS: [u8; 4] = *b"\t,;|";

/// Column titles, in lower case and without punctuation, the surest first.
const MOVES_TITLES: &[&str] =
    &["moves", "historycsv", "history", "movelist", "movetext", "pgn", "line", "opening", "game"];
const POSITION_TITLES: &[&str] = &["position", "fen"];
const NAME_TITLES: &[&str] = &["name", "opening", "title", "id", "game"];

pub(super) enum Row {
    Blank,
    /// A PGN tag: `[Event "Club night"]`.
    Tag {
        key: String,
        value: String,
    },
    /// The first line of a run's record.
    Settings(Settings),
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

/// What a record's first line says about where its games start.
#[derive(Deserialize)]
pub(super) struct Settings {
    pub rules: Rules,
}

#[derive(Deserialize)]
struct JsonLine {
    moves: Option<Vec<Move>>,
    position: Option<String>,
    name: Option<String>,
    settings: Option<Settings>,
}

/// Reads lines, remembering what the earlier ones set up.
#[derive(Default)]
pub(super) struct Rows {
    pub comments: Comments,
    columns: Option<Columns>,
}

impl Rows {
    pub fn read(&mut self, text: &str, line: usize) -> Result<Row, serde_json::Error> {
        let trimmed = text.trim();
        if self.comments.in_braces {
            return Ok(self.free_text(text, line));
        }
        if trimmed.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            return serde_json::from_str(trimmed).map(|json| json_row(json, line));
        }
        if let Some((key, value)) = tag(trimmed) {
            return Ok(Row::Tag { key: key.into(), value: value.into() });
        }
        if trimmed.is_empty() || trimmed.starts_with('#') {
            return Ok(Row::Blank);
        }
        if let Some(columns) = Columns::titled(text) {
            self.columns = Some(columns);
            return Ok(Row::Blank);
        }
        Ok(match &self.columns {
            Some(columns) => columns.row(text, line),
            None => self.free_text(text, line),
        })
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

fn json_row(json: JsonLine, line: usize) -> Row {
    let JsonLine { moves, position, name, settings } = json;
    if let Some(settings) = settings {
        return Row::Settings(settings);
    }
    if moves.is_none() && position.is_none() {
        return Row::Blank;
    }
    let words = moves.into_iter().flatten().map(|mv| Word::of_move(mv, line)).collect();
    Row::Text(Text { name, position, words, whole: true, modern: true })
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
    let is_field = |word: &str| {
        let mut rest = word.as_bytes();
        while let Some((_, after)) = split_square(rest) {
            rest = after;
        }
        rest.iter().all(u8::is_ascii_digit)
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

fn non_empty(text: &str) -> Option<String> {
    let text = text.trim().trim_matches('"');
    (!text.is_empty()).then(|| text.into())
}

/// Where a table with a title line keeps what.
struct Columns {
    delimiter: u8,
    count: usize,
    moves: Option<usize>,
    position: Option<usize>,
    name: Option<usize>,
}

impl Columns {
    /// The columns that `text` names, if it is a title line.
    fn titled(text: &str) -> Option<Self> {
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

    fn row(&self, text: &str, line: usize) -> Row {
        let cells = cells(text, self.delimiter);
        if cells.iter().all(|cell| cell.trim().is_empty()) {
            return Row::Blank;
        }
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
        let mut words = words(&Comments::default().strip(&moves), line);
        if words.iter().all(|word| word.kind == Kind::Figure) {
            // A column of numbers is the wrong column, and must not pass for games of no moves.
            words.iter_mut().for_each(|word| word.kind = Kind::Unknown);
        }
        let (name, position) = (cell(self.name), cell(self.position));
        Row::Text(Text { name, position, words, whole: true, modern: false })
    }
}

fn cells(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).from_reader(text.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}
