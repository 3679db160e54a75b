//! Files of games, openings and positions, as people have them.

mod columns;
mod draft;
mod row;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::iter::Peekable;
use std::path::Path;

use super::lines::{Lines, decoded, json_flaw};
use super::{MoveListError, Notation, ParsePositionError, parse_position};
use crate::board::{Board, Rules};
use crate::game::Game;
use draft::Draft;
use row::{Row, Rows, Text};

/// One game, opening or position of a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// What the file calls it.
    pub name: Option<String>,
    /// Its moves, played.
    pub game: Game,
}

/// Why a file of games cannot be read. The message names the file, and the line if there is one.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {problem}", .line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct ReadError {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: Option<usize>,
    problem: Box<Problem>,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error("{0}; each line is a game of its own, unless move numbers carry the last one on")]
    Unjoined(MoveListError),
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    #[error("cannot read this JSON: {}", json_flaw(.0))]
    Json(serde_json::Error),
    #[error("a line of JSON is one game, and needs `moves` or `position`")]
    JsonKeys,
    #[error("the {0} that opens here with `{1}` is never closed")]
    Unclosed(&'static str, char),
    #[error("a quoted cell runs on for too long; is a `\"` missing above?")]
    LongCell,
    #[error("the game has more than {} words", draft::MAX_WORDS)]
    TooLong,
    #[error("it holds no game, opening or position")]
    Empty,
}

/// Reads games one at a time, and ends after the first error.
///
/// A file has one game a line, or games over several lines with numbered moves, or is a TSV or
/// CSV table with a `moves` column, or a record of a run. A line may be a position instead.
///
/// ```
/// # use quoridor::{board::Rules, game::Game, notation::{GameReader, Notation}};
/// let file = "name\tmoves\nShiller\te2 e8 e3 e7 e4 e6 e1v\n";
/// let start = Game::new(Rules::STANDARD);
/// for entry in GameReader::new(file.as_bytes(), "openings", &start, Notation::Modern) {
///     let entry = entry?;
///     assert_eq!((entry.name.as_deref(), entry.game.history().len()), (Some("Shiller"), 7));
/// }
/// # Ok::<(), quoridor::notation::ReadError>(())
/// ```
pub struct GameReader<'a> {
    lines: Peekable<Lines<BufReader<Box<dyn Read + 'a>>>>,
    file: String,
    start: Game,
    notation: Notation,
    rows: Rows,
    /// Whether a line has given the rules, as the header of a run's record does.
    is_record: bool,
    line: usize,
    /// The last line that did not start inside a comment or a quoted cell.
    row_line: usize,
    /// The game that later lines may still add to.
    draft: Option<Draft>,
    /// What the tags say of the game that follows them.
    tags: Option<Text>,
    /// Where the last game ended, once there has been one.
    last_board: Option<Board>,
    /// An error that waits until the game before it has been handed out.
    failure: Option<ReadError>,
    done: bool,
}

impl<'a> GameReader<'a> {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn open(
        path: impl AsRef<Path>,
        start: &Game,
        notation: Notation,
    ) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin(), "standard input", start, notation));
        }
        let file = path.display().to_string();
        match File::open(path) {
            Ok(input) => Ok(Self::new(input, &file, start, notation)),
            Err(error) => Err(ReadError { file, line: None, problem: Box::new(error.into()) }),
        }
    }

    /// Reads `input`, which errors call `file`. Every game goes on from `start`, unless the file
    /// gives it a position, or is a record with rules of its own.
    pub fn new(input: impl Read + 'a, file: &str, start: &Game, notation: Notation) -> Self {
        Self {
            lines: Lines::new(BufReader::new(Box::new(decoded(input)) as Box<dyn Read>)).peekable(),
            file: file.into(),
            start: start.clone(),
            notation,
            rows: Rows::default(),
            is_record: false,
            line: 0,
            row_line: 0,
            draft: None,
            tags: None,
            last_board: None,
            failure: None,
            done: false,
        }
    }

    fn error(&self, line: Option<usize>, problem: impl Into<Problem>) -> ReadError {
        ReadError { file: self.file.clone(), line, problem: Box::new(problem.into()) }
    }

    /// The next game that no more lines can belong to.
    fn next_draft(&mut self) -> Result<Option<Draft>, ReadError> {
        while let Some(text) = self.lines.next() {
            self.line += 1;
            match text.map_err(Problem::from).and_then(|text| self.take_line(&text)) {
                Ok(None) => {}
                Ok(complete) => return Ok(complete),
                Err(problem) if self.is_torn_off(&problem) => {
                    tracing::warn!("{}: the last line was cut off, and is left out", self.file);
                }
                Err(problem) => return Err(self.error(Some(self.line), problem)),
            }
        }
        if let Some(problem) = self.rows.left_open() {
            self.draft = None;
            return Err(self.error(Some(self.row_line), problem));
        }
        match self.draft.take() {
            None if self.last_board.is_none() => Err(self.error(None, Problem::Empty)),
            last => Ok(last),
        }
    }

    /// Whether `problem` is just the last line of a record whose run was killed.
    fn is_torn_off(&mut self, problem: &Problem) -> bool {
        let ends_early = matches!(problem, Problem::Json(error) if error.is_eof());
        ends_early && self.is_record && self.lines.peek().is_none()
    }

    /// Takes in one line, and returns the game that it shows to be complete.
    fn take_line(&mut self, text: &str) -> Result<Option<Draft>, Problem> {
        if self.rows.left_open().is_none() {
            self.row_line = self.line;
        }
        match self.rows.read(text, self.line)? {
            Row::Blank if self.row_line == self.line && text.trim().is_empty() => {
                self.draft.iter_mut().for_each(Draft::pause)
            }
            Row::Blank => {}
            Row::Tag { key, value } => {
                let tags = self.tags.get_or_insert_default();
                match key.to_ascii_lowercase().as_str() {
                    "event" | "name" => tags.name = Some(value),
                    "position" | "fen" => tags.position = Some(value),
                    _ => {}
                }
                return Ok(self.draft.take());
            }
            Row::Rules(rules) => self.adopt(rules),
            Row::Text(text) => return self.take_text(text),
        }
        Ok(None)
    }

    fn adopt(&mut self, rules: Rules) {
        self.is_record = true;
        self.start = Game::from_board(Board::new(rules), self.start.algorithm());
    }

    fn take_text(&mut self, mut text: Text) -> Result<Option<Draft>, Problem> {
        let is_first = self.last_board.is_none();
        if let Some(draft) = &mut self.draft {
            if is_first {
                draft.notice_column_of_moves(&text, &self.start, self.notation);
            }
            if draft.goes_on_with(&text) {
                return draft.extend(text.words).map(|()| None).inspect_err(|_| self.draft = None);
            }
        } else if is_first && self.tags.is_none() && draft::is_title(&text) {
            return Ok(None);
        }
        let tags = self.tags.take();
        let tagged = tags.is_some();
        if let Some(tags) = tags {
            (text.name, text.position) = (text.name.or(tags.name), text.position.or(tags.position));
        }
        let in_column = self.draft.as_ref().is_some_and(|draft| draft.in_column);
        let draft = Draft::new(text, self.line, self.start.rules(), tagged, in_column);
        Ok(self.draft.replace(draft))
    }

    fn replay(&mut self, draft: Draft) -> Result<Entry, ReadError> {
        let Draft { line, rules, text, .. } = draft;
        let from = |board| Game::from_board(board, self.start.algorithm());
        let mut game = match &text.position {
            Some(position) => {
                from(parse_position(position, rules).map_err(|e| self.error(Some(line), e))?)
            }
            None if text.modern => from(Board::new(rules)),
            None => self.start.clone(),
        };
        let notation = if text.modern { Notation::Modern } else { self.notation };
        if let Err(error) = notation.play_words(&mut game, &text.words) {
            let carries_on = |board| notation.play_words(&mut from(board), &text.words).is_ok();
            let unjoined = !text.whole && self.last_board.is_some_and(carries_on);
            let line = Some(error.line);
            return Err(
                self.error(line, if unjoined { Problem::Unjoined(error) } else { error.into() })
            );
        }
        self.last_board = Some(*game.board());
        Ok(Entry { line, name: text.name, game })
    }
}

impl Iterator for GameReader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let draft = self.failure.take().map_or_else(|| self.next_draft(), Err);
        let entry = match draft {
            Ok(draft) => self.replay(draft?),
            Err(error) => match self.draft.take() {
                Some(draft) => {
                    self.failure = Some(error);
                    self.replay(draft)
                }
                None => Err(error),
            },
        };
        self.done = entry.is_err();
        Some(entry)
    }
}
