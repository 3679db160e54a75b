//! A file's lines as rows. JSON may put one row on many lines, or many on one.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::iter::Peekable;

use super::json::{self, Json};
use super::row::Row;
use super::text::{FENCE, RowReader};
use super::{LineError, Problem};
use crate::notation::lines::{Lines, decoded, joined_header};

pub(super) struct Source<'a> {
    /// What messages call the file.
    pub file: String,
    lines: Peekable<Lines<BufReader<Box<dyn Read + 'a>>>>,
    line: usize,
    /// The last line that did not start inside a comment or a quoted cell.
    row_line: usize,
    rows: RowReader,
    json: Json,
    /// The rows of JSON that have been read, and not handed out.
    waiting: VecDeque<Row>,
    /// Whether a line has given the rules, as the header of a run's record does.
    is_record: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a, file: &str) -> Self {
        Self {
            file: file.into(),
            lines: Lines::new(BufReader::new(Box::new(decoded(input)) as Box<dyn Read>)).peekable(),
            line: 0,
            row_line: 0,
            rows: RowReader::default(),
            json: Json::default(),
            waiting: VecDeque::new(),
            is_record: false,
        }
    }

    pub fn next_row(&mut self) -> Result<Option<Row>, LineError> {
        while self.waiting.is_empty() {
            let Some(mut text) = self.next_line()? else {
                return self.rows.left_open().map_or(Ok(None), |open| Err((self.row_line, open)));
            };
            if self.rows.left_open().is_none() {
                self.row_line = self.line;
                if self.starts_json(&mut text) {
                    self.read_json(text)?;
                    continue;
                }
            }
            return self
                .rows
                .read(&text, self.line)
                .map(Some)
                .map_err(|problem| (self.line, problem));
        }
        let row = self.waiting.pop_front();
        self.is_record |= matches!(row, Some(Row::Rules(_)));
        Ok(row)
    }

    fn next_line(&mut self) -> Result<Option<String>, LineError> {
        self.line += 1;
        self.lines.next().transpose().map_err(|error| (self.line, error.into()))
    }

    /// Whether JSON starts with `text`, and no comment in braces. A brace alone is JSON if a key
    /// comes next, and takes in the blank lines up to there.
    fn starts_json(&mut self, text: &mut String) -> bool {
        let Some(keys) = text.trim().trim_start_matches(['[', ' ']).strip_prefix('{') else {
            return text.trim() == "[";
        };
        let is_key = |text: &str| text.trim_start().starts_with('"');
        // A record's line may be cut off after its first brace.
        if self.is_record && (keys.is_empty() || keys.starts_with('{')) {
            return true;
        } else if !keys.is_empty() {
            return is_key(keys);
        }
        let is_blank = |line: &io::Result<String>| line.as_ref().is_ok_and(|l| l.trim().is_empty());
        while self.lines.next_if(is_blank).is_some() {
            self.line += 1;
            text.push('\n');
        }
        matches!(self.lines.peek(), Some(Ok(next)) if is_key(next))
    }

    fn read_json(&mut self, mut text: String) -> Result<(), LineError> {
        let header = joined_header(text.as_bytes()).map(|at| text.split_off(at));
        let rows = match self.json.read(&text, self.row_line) {
            // The parser does not report a cut inside a number as an early end, so the column decides.
            Err((line, Problem::Json(error))) if self.is_record && error.column() >= text.len() => {
                if header.is_none() && self.lines.peek().is_some() {
                    return Err((line, Problem::Json(error)));
                }
                tracing::warn!("{}: line {line} is incomplete, and was skipped", self.file);
                Vec::new()
            }
            Err((_, Problem::Json(error))) if error.is_eof() => self.read_document(text)?,
            rows => rows?,
        };
        self.waiting.extend(rows);
        header.map_or(Ok(()), |header| self.read_json(header))
    }

    /// Reads the rest of the file as JSON that starts with `text`.
    fn read_document(&mut self, mut text: String) -> Result<Vec<Row>, LineError> {
        let first_line = self.row_line;
        while let Some(line) = self.next_line()? {
            if text.len() > json::MAX_DOCUMENT {
                return Err((first_line, Problem::LongJson));
            }
            text.extend(["\n", if line.starts_with(FENCE) { "" } else { &line }]);
        }
        self.json.read(&text, first_line)
    }
}
