//! Reads the lines of a file of games that are not JSON.
//!
//! Outside tables, a line is `[NAME:] MOVES` or `[NAME:] POSITION [moves MOVES]`.

use super::Problem;
use super::fields::{non_empty, normalized};
use super::row::{Metadata, Row, Text, has_move, has_prose};
use super::table::CsvTable;
use crate::notation::words::{Comments, split_move_number, words};

/// What Markdown puts around text that is pasted from it.
pub(super) const FENCE: &str = "```";

/// Reads lines, remembering what the earlier ones set up.
#[derive(Default)]
pub(super) struct RowReader {
    comments: Comments,
    table: Option<Box<CsvTable>>,
}

impl RowReader {
    /// What an earlier line has opened, and none has closed yet.
    pub fn left_open(&self) -> Option<Problem> {
        let comment = self.comments.in_braces.then_some(Problem::Unclosed("comment", '{'));
        let is_in_cell = self.table.as_ref().is_some_and(|table| table.is_in_cell());
        comment.or(is_in_cell.then_some(Problem::Unclosed("cell", '"')))
    }

    pub fn read(&mut self, text: &str, line: usize) -> Result<Row, Problem> {
        if self.left_open().is_none() {
            let trimmed = text.trim();
            let is_cell = self.table.is_some() && starts_with_hash_cell(trimmed);
            if trimmed.is_empty() {
                return Ok(Row::Blank);
            } else if (trimmed.starts_with('#') && !is_cell) || trimmed.starts_with(FENCE) {
                return Ok(Row::Nothing);
            } else if let Some((key, value)) = tag(trimmed) {
                return Ok(Row::Tag { title: normalized(key), value: value.into() });
            } else if let Some(table) = CsvTable::titled(text) {
                self.table = Some(Box::new(table));
                return Ok(Row::Nothing);
            }
        }
        match &mut self.table {
            Some(table) => table.row(text, line),
            None => Ok(self.free_text(text, line)),
        }
    }

    fn free_text(&mut self, mut text: &str, line: usize) -> Row {
        let mut metadata = Metadata::default();
        if !self.comments.in_braces {
            (metadata.name, text) = split_name(text).unwrap_or((None, text));
            (metadata.position, text) = split_position(text).unwrap_or((None, text));
        }
        let words = words(&self.comments.strip(text), line);
        if words.is_empty() && metadata.position.is_none() {
            return Row::Nothing;
        }
        Row::Text(Text { line, metadata, words, ..Text::default() })
    }
}

fn tag(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    key.chars().all(char::is_alphanumeric).then_some((key, value))
}

/// Whether a table's row starts with `#` without being a comment: `#12`, `#N/A`, `#REF!`.
fn starts_with_hash_cell(text: &str) -> bool {
    let cell = text.split(['\t', ',', ';', '|']).next().unwrap_or(text);
    let is_error = cell == "#N/A" || (cell.ends_with(['!', '?']) && !cell.contains(' '));
    is_error || cell.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Splits a name from the rest of its line. A name has no move in it. Where the mark after it
/// could as well stand between two moves, it also has a word that is not a mistyped move.
fn split_name(text: &str) -> Option<(Option<String>, &str)> {
    [':', '\t', ',', ';', '|'].into_iter().find_map(|mark| {
        let (name, rest) = text.split_once(mark)?;
        let (mut comments, separates_moves) = (Comments::default(), rest.trim_end().contains(mark));
        let kept = comments.strip(name);
        let is_in_comment =
            comments.in_braces || !comments.strip(&format!("{name}{mark}")).ends_with(mark);
        let name_words = words(&kept, 0);
        let is_name = !is_in_comment
            && !has_move(&name_words)
            && (has_prose(&name_words) || mark == ':' || (mark == '\t' && !separates_moves));
        // With nothing after it, it is a title or a mistake.
        (is_name && !words(rest, 0).is_empty()).then(|| (non_empty(name), rest))
    })
}

/// Splits `POSITION [moves MOVES]`. A position is known by its slashes, so that a mistake in
/// one is reported as that.
fn split_position(text: &str) -> Option<(Option<String>, &str)> {
    let (head, moves) = text.split_at(text.find(" moves ").unwrap_or(text.len()));
    let position = head.split(['#', '{', '(']).next()?;
    let slashes = position.matches('/').count();
    if slashes < 2 || position.contains("1/2-") {
        return None;
    }
    let fields = words(&position.replace('/', " "), 0);
    let is_comment = position.contains("//") && (slashes == 2 || has_prose(&fields));
    if is_comment || !has_move(&fields) {
        return None;
    }
    let rest = if position == head {
        moves.trim_start_matches(" moves ")
    } else {
        &text[position.len()..]
    };
    let position = position.trim().trim_matches(['"', ',', ';']);
    let position = split_move_number(position).map_or(position, |(_, rest)| rest.trim_start());
    Some((Some(position.into()), rest))
}
