//! Decides which lines belong to the same game.

use super::Problem;
use super::row::Text;
use crate::game::Game;
use crate::notation::Notation;
use crate::notation::words::{Kind, Mark, Word};

/// Far above any real game, and 40 MB or so.
pub(super) const MAX_WORDS: usize = 1_000_000;

/// The lines of one game so far, not yet played.
pub(super) struct PendingGame {
    /// The game that it continues.
    pub start: Game,
    pub text: Text,
    /// Whether the file has one move a line, with blank lines between its games.
    pub in_column: bool,
    /// Whether every line up to the next blank one belongs to it.
    open: bool,
    moves: usize,
    numbers: usize,
}

impl PendingGame {
    pub fn new(text: Text, start: Game, tagged: bool, in_column: bool) -> Self {
        let (moves, numbers) = (count_moves(&text.words), count_numbers(&text.words));
        Self { start, text, in_column, open: tagged || in_column, moves, numbers }
    }

    /// Notes a blank line.
    pub fn pause(&mut self) {
        self.open = false;
    }

    /// A file that starts with two lines of one move each is a list of very short openings, unless
    /// the second move can only be an answer to the first.
    pub fn notice_column_of_moves(&mut self, next: &Text, notation: Notation) {
        if self.moves != 1 || count_moves(&next.words) != 1 {
            return;
        }
        let plays = |words: &[Word]| notation.play_words(&mut self.start.clone(), words).is_ok();
        if !plays(&next.words) && plays(&[&self.text.words[..], &next.words].concat()) {
            (self.in_column, self.open) = (true, true);
        }
    }

    pub fn continues_with(&self, next: &Text) -> bool {
        let ended = self.text.words.last().is_some_and(|word| word.kind == Kind::Result);
        let is_own = next.whole || next.metadata.name.is_some() || next.metadata.position.is_some();
        if ended || self.text.whole || is_own {
            return false;
        }
        if self.open || next.words.iter().all(|word| word.kind == Kind::Result) {
            return true;
        }
        let mut own_words = self.text.words.iter().rev();
        let Some(last) = own_words.clone().find_map(number) else { return false };
        let players = self.start.rules().player_count();
        match next.words.iter().find_map(number) {
            Some((1, Mark::Bare | Mark::Dot)) => false,
            // Any other number continues the game, to be checked with its moves, unless the
            // numbers count whole games.
            Some((next, _)) => {
                let is_one_turn = last.0 == 1 && (self.moves == 1 || self.moves == players);
                self.numbers > 1 || is_one_turn || next != last.0.saturating_add(1)
            }
            // A figure where the game has none is a mistyped move number.
            None if starts_with_figure(next) && !starts_with_figure(&self.text) => true,
            // A line may break inside the last round.
            None => {
                let in_round = own_words.position(|word| number(word).is_some()).unwrap_or(0);
                self.numbers > 1 && in_round + count_moves(&next.words) <= players
            }
        }
    }

    pub fn extend(&mut self, words: Vec<Word>) -> Result<(), Problem> {
        if self.text.words.len() + words.len() > MAX_WORDS {
            return Err(Problem::TooLong);
        }
        self.moves += count_moves(&words);
        self.numbers += count_numbers(&words);
        self.text.words.extend(words);
        Ok(())
    }
}

fn number(word: &Word) -> Option<(usize, Mark)> {
    match word.kind {
        // Three bare digits are a figure.
        Kind::Number(100.., Mark::Bare) => None,
        Kind::Number(number, mark) => Some((number, mark)),
        _ => None,
    }
}

fn starts_with_figure(text: &Text) -> bool {
    let is_figure =
        |word: &Word| matches!(word.kind, Kind::Figure | Kind::Number(100.., Mark::Bare));
    text.words.first().is_some_and(is_figure)
}

fn count_moves(words: &[Word]) -> usize {
    words.iter().filter(|word| word.is_move()).count()
}

fn count_numbers(words: &[Word]) -> usize {
    words.iter().filter_map(number).count()
}
