//! What one line of a file of games holds.

use crate::board::Rules;
use crate::notation::words::{Kind, Word};

pub(super) enum Row {
    /// An empty line.
    Blank,
    /// A comment, a table's titles or a part of its row.
    Nothing,
    /// A PGN tag: `[Event "Club night"]`.
    Tag {
        title: String,
        value: String,
    },
    /// The first line of a run's record.
    Rules(Rules),
    Text(Text),
}

/// A game, or a part of one.
#[derive(Default)]
pub(super) struct Text {
    pub line: usize,
    pub metadata: Metadata,
    pub words: Vec<Word>,
    /// Whether it is a whole game for certain, as a table's row is.
    pub whole: bool,
    /// Whether it is from a run's record, and so from its own start and in our notation.
    pub recorded: bool,
}

impl Text {
    /// Whether a line that comes before any game is prose, and not a game with mistakes.
    pub fn is_title(&self) -> bool {
        let is_rule = !self.words.iter().any(|word| word.text.contains(char::is_alphanumeric));
        let has_no_game = !self.whole && self.metadata.position.is_none() && !has_move(&self.words);
        has_no_game && (is_rule || self.metadata.name.is_some() || has_prose(&self.words))
    }
}

/// All that is known of a game but its moves.
#[derive(Default)]
pub(super) struct Metadata {
    pub name: Option<String>,
    pub position: Option<String>,
    /// Its own rules, in place of the file's.
    pub rules: Option<Rules>,
    /// The side of its board.
    pub size: Option<u8>,
    pub number: Option<u64>,
    pub players: Vec<String>,
    /// How many of its moves were set before play.
    pub opening: usize,
}

pub(super) fn has_move(words: &[Word]) -> bool {
    words.iter().any(|word| word.is_move() || word.kind == Kind::Start)
}

pub(super) fn has_prose(words: &[Word]) -> bool {
    words.iter().any(Word::is_prose)
}
