//! Files of games, openings and positions, in the many forms in which people keep them.

mod fields;
mod json;
mod pending;
mod row;
mod source;
mod table;
mod text;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::lines::describe_json_error;
use super::{MoveListError, Notation, ParsePositionError, parse_position};
use crate::board::{Board, Rules, RulesError};
use crate::game::Game;
use pending::PendingGame;
use row::{Metadata, Row, Text};
use source::Source;

/// One game, opening or position of a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// What the file calls it.
    pub name: Option<String>,
    /// Its number, if the file has one for it, as a record does.
    pub number: Option<u64>,
    /// Who played, from player 1 on, as far as the file says.
    pub players: Vec<String>,
    /// How many of its moves were an opening that the players were given.
    pub opening: usize,
    /// Its moves, played.
    pub game: Game,
}

/// A game of which nothing else is known.
impl From<Game> for Entry {
    fn from(game: Game) -> Self {
        Self { line: 1, name: None, number: None, players: Vec::new(), opening: 0, game }
    }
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

impl ReadError {
    /// The wrong word, if the mistake is in a list of moves.
    pub fn bad_word(&self) -> Option<&MoveListError> {
        match &*self.problem {
            Problem::Moves(error) | Problem::Unjoined(error) => Some(error),
            _ => None,
        }
    }
}

/// A line's number, and what is wrong there.
type LineError = (usize, Problem);

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error(
        "{0}; each line is a game of its own, unless its move numbers continue the previous line"
    )]
    Unjoined(MoveListError),
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    #[error("cannot read this JSON: {}", describe_json_error(.0))]
    Json(serde_json::Error),
    #[error("a game in JSON is an object with `moves`, `historyCsv` or `position`")]
    JsonKeys,
    #[error("this JSON is longer than {} MiB; write one game a line", json::MAX_DOCUMENT >> 20)]
    LongJson,
    #[error("the board's size is `{0}`, and not a number such as 9")]
    Size(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("the row has {found} cells for {titled} titles; put quotes around a cell with commas")]
    Cells { found: usize, titled: usize },
    #[error("the {0} that opens here with `{1}` is never closed")]
    Unclosed(&'static str, char),
    #[error("a quoted cell runs on for too long; is a `\"` missing above?")]
    LongCell,
    #[error("the game has more than {} words", pending::MAX_WORDS)]
    TooLong,
    #[error("it holds no game, opening or position")]
    Empty,
}

/// Reads games one at a time, and ends after the first error.
///
/// A file has one game a line, or games over several lines with numbered moves, or is a TSV or
/// CSV table with a `moves` column, or JSON with such a key. A line may be a position instead.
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
    source: Source<'a>,
    start: Game,
    notation: Notation,
    /// The game that later lines may still add to.
    pending: Option<PendingGame>,
    /// What the tags say of the game that follows them.
    tags: HashMap<String, String>,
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

    /// Reads `input`, which errors call `file`. Every game continues from `start`, unless the file
    /// gives it a position or rules of its own.
    pub fn new(input: impl Read + 'a, file: &str, start: &Game, notation: Notation) -> Self {
        Self {
            source: Source::new(input, file),
            start: start.clone(),
            notation,
            pending: None,
            tags: HashMap::new(),
            last_board: None,
            failure: None,
            done: false,
        }
    }

    fn error(&self, line: Option<usize>, problem: Problem) -> ReadError {
        ReadError { file: self.source.file.clone(), line, problem: Box::new(problem) }
    }

    /// The next game that no more lines can belong to.
    fn next_pending(&mut self) -> Result<Option<PendingGame>, LineError> {
        while let Some(row) = self.source.next_row()? {
            let mut complete = None;
            match row {
                Row::Nothing => {}
                Row::Blank => self.pending.iter_mut().for_each(PendingGame::pause),
                Row::Rules(rules) => self.start = self.game_at(Board::new(rules)),
                Row::Tag { title, value } => {
                    self.tags.insert(title, value);
                    complete = self.pending.take();
                }
                Row::Text(text) => {
                    let line = text.line;
                    complete = self.take_text(text).map_err(|problem| (line, problem))?;
                }
            }
            if complete.is_some() {
                return Ok(complete);
            }
        }
        Ok(self.pending.take())
    }

    /// Takes in some moves, and returns the game that they show to be complete.
    fn take_text(&mut self, mut text: Text) -> Result<Option<PendingGame>, Problem> {
        let (is_first, tagged) = (self.last_board.is_none(), !self.tags.is_empty());
        if let Some(pending) = &mut self.pending {
            if is_first {
                pending.notice_column_of_moves(&text, self.notation);
            }
            if pending.continues_with(&text) {
                return pending
                    .extend(text.words)
                    .map(|()| None)
                    .inspect_err(|_| self.pending = None);
            }
        } else if is_first && !tagged && text.is_title() {
            return Ok(None);
        }
        if tagged && !text.whole {
            let tags = Metadata::read(|title| self.tags.get(title).cloned())?;
            let (name, position) = (text.metadata.name.or(tags.name), text.metadata.position);
            text.metadata = Metadata { name, position: position.or(tags.position), ..tags };
        }
        self.tags.clear();
        let in_column = self.pending.as_ref().is_some_and(|pending| pending.in_column);
        let start = self.start_of(&text)?;
        Ok(self.pending.replace(PendingGame::new(text, start, tagged, in_column)))
    }

    fn game_at(&self, board: Board) -> Game {
        Game::from_board(board, self.start.algorithm())
    }

    fn start_of(&self, Text { metadata, recorded, .. }: &Text) -> Result<Game, Problem> {
        let mut rules = metadata.rules.unwrap_or(self.start.rules());
        if let Some(size) = metadata.size.filter(|&n| (n, n) != (rules.width(), rules.height())) {
            rules = Rules::new(size, size, rules.player_count() as u8)?;
        }
        Ok(match &metadata.position {
            Some(position) => self.game_at(parse_position(position, rules)?),
            None if *recorded || rules != self.start.rules() => self.game_at(Board::new(rules)),
            None => self.start.clone(),
        })
    }

    fn replay(
        &mut self,
        PendingGame { start: mut game, text, .. }: PendingGame,
    ) -> Result<Entry, ReadError> {
        let notation = if text.recorded { Notation::Modern } else { self.notation };
        if let Err(error) = notation.play_words(&mut game, &text.words) {
            let continues =
                |board| notation.play_words(&mut self.game_at(board), &text.words).is_ok();
            let unjoined = !text.whole && self.last_board.is_some_and(continues);
            let line = Some(error.line);
            return Err(
                self.error(line, if unjoined { Problem::Unjoined(error) } else { error.into() })
            );
        }
        self.last_board = Some(*game.board());
        let Metadata { name, number, players, opening, .. } = text.metadata;
        let opening = opening.min(game.history().len());
        Ok(Entry { line: text.line, name, number, players, opening, game })
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        self.failure.take().map_or(Ok(()), Err)?;
        match self.next_pending() {
            Ok(Some(pending)) => self.replay(pending).map(Some),
            Ok(None) if self.last_board.is_none() => Err(self.error(None, Problem::Empty)),
            Ok(None) => Ok(None),
            Err((line, problem)) => {
                let is_in_pending = matches!(problem, Problem::Unclosed("comment", _));
                let error = self.error(Some(line), problem);
                let Some(pending) = self.pending.take().filter(|_| !is_in_pending) else {
                    return Err(error);
                };
                self.failure = Some(error);
                self.replay(pending).map(Some)
            }
        }
    }
}

impl Iterator for GameReader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let entry = self.next_entry().transpose()?;
        self.done = entry.is_err();
        Some(entry)
    }
}
