//! Decides which lines belong to the same game.

use super::Problem;
use super::row::Text;
use crate::board::Rules;
use crate::game::Game;
use crate::notation::Notation;
use crate::notation::list::is_number_after;
use crate::notation::words::{Kind, Word};

/// Far above any real game, and 40 MB or so.
pub(super) const MAX_WORDS: usize = 1_000_000;

/// The lines of one game so far, not yet played.
pub(super) struct Draft {
    pub line: usize,
    pub rules: Rules,
    pub text: Text,
    /// Whether the file has one move a line, with blank lines between its games.
    pub in_column: bool,
    /// Whether every line up to the next blank one belongs to it.
    open: bool,
    moves: usize,
    numbers: usize,
}

impl Draft {
    pub fn new(text: Text, line: usize, rules: Rules, tagged: bool, in_column: bool) -> Self {
        let (moves, numbers) = (count_moves(&text.words), count_numbers(&text.words));
        Self { line, rules, text, in_column, open: tagged || in_column, moves, numbers }
    }

    /// Notes a blank line.
    pub fn pause(&mut self) {
        self.open = false;
    }

    /// A file that starts with two lines of one move each is a list of very short openings, unless
    /// the second move can only be an answer to the first.
    pub fn notice_column_of_moves(&mut self, next: &Text, start: &Game, notation: Notation) {
        if self.moves != 1 || count_moves(&next.words) != 1 {
            return;
        }
        let plays = |words: &[Word]| notation.play_words(&mut start.clone(), words).is_ok();
        if !plays(&next.words) && plays(&[&self.text.words[..], &next.words].concat()) {
            (self.in_column, self.open) = (true, true);
        }
    }

    pub fn goes_on_with(&self, next: &Text) -> bool {
        let ended = self.text.words.last().is_some_and(|word| word.kind == Kind::Result);
        let is_own = next.whole || next.name.is_some() || next.position.is_some();
        if ended || self.text.whole || is_own {
            return false;
        }
        if self.open || next.words.iter().all(|word| word.kind == Kind::Result) {
            return true;
        }
        let players = self.rules.player_count();
        let mut played = self.moves;
        for word in &next.words {
            match word.kind {
                Kind::Move(_) => played += 1,
                Kind::MoveNumber(number) => {
                    // A list of games may be numbered too, but not in step with their moves.
                    let starts_again = number == 1 && !word.text.ends_with("..");
                    return self.numbers > 0
                        && !starts_again
                        && is_number_after(number, played, players);
                }
                _ => {}
            }
        }
        // A line may break inside the last round.
        self.numbers > 1 && played > self.moves && played <= self.numbers * players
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

/// Whether a line that comes before any game is prose, and not a game with mistakes.
pub(super) fn is_title(text: &Text) -> bool {
    let words = &text.words;
    let is_game = words.iter().any(|word| word.is_move() || word.kind == Kind::Start);
    let has = |class: fn(char) -> bool| words.iter().any(|word| word.text.contains(class));
    // Letters and digits with no word among them are moves run together, or drawn apart.
    let is_garbled =
        has(char::is_alphabetic) && has(char::is_numeric) && !words.iter().any(is_prose);
    let is_mistyped = is_garbled || words.iter().all(Word::resembles_move);
    !text.whole && text.position.is_none() && !is_game && !is_mistyped
}

/// Whether no moves could have been garbled into this: two letters alone, or three letters or
/// digits in a row.
fn is_prose(word: &Word) -> bool {
    let has_run = |class: fn(char) -> bool, least| {
        word.text.split(|c| !class(c)).any(|run| run.chars().count() >= least)
    };
    let letters = if word.text.contains(char::is_numeric) { 3 } else { 2 };
    has_run(char::is_alphabetic, letters) || has_run(char::is_numeric, 3)
}

fn count_moves(words: &[Word]) -> usize {
    words.iter().filter(|word| word.is_move()).count()
}

fn count_numbers(words: &[Word]) -> usize {
    words.iter().filter(|word| matches!(word.kind, Kind::MoveNumber(_))).count()
}
