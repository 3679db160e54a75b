//! Reads what people paste, and finds the word that is wrong with it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Failure;
use super::games::{GameText, RulesText, move_name};
use crate::game::Game;
use crate::notation::{Entry, GameReader, MoveListError, Notation, ReadError};

/// A word that looks like a move, and is none on any board.
const NO_MOVE: &str = "z9";

/// The most places of one word that are tried, as each takes a reading of the whole text.
const MAX_PLACES: usize = 100;

#[derive(Deserialize)]
pub(super) struct ReadRequest {
    text: String,
    rules: RulesText,
    #[serde(default)]
    notation: Notation,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Reading {
    Game {
        game: GameText,
    },
    Problem {
        problem: String,
        /// Where the bad word starts and ends, in the UTF-16 units that a text field counts.
        selection: Option<[usize; 2]>,
    },
}

/// Reads a pasted game or position.
pub(super) fn read(request: ReadRequest) -> Result<Reading, Failure> {
    let (text, notation) = (&request.text, request.notation);
    let reader = Reader { start: Game::new(request.rules.check()?), notation };
    Ok(match reader.read(text).as_deref() {
        Ok([entry]) => Reading::Game { game: GameText::of(&entry.game) },
        Ok(_) => {
            let problem = "the text holds more than one game: paste one at a time".into();
            Reading::Problem { problem, selection: None }
        }
        Err(error) => reader.explain(text, error),
    })
}

struct Reader {
    start: Game,
    notation: Notation,
}

impl Reader {
    /// The first two games, which is enough to tell that there are too many.
    fn read(&self, text: &str) -> Result<Vec<Entry>, ReadError> {
        GameReader::new(text.as_bytes(), "the text", &self.start, self.notation).take(2).collect()
    }

    fn explain(&self, text: &str, error: &ReadError) -> Reading {
        // The page has a menu where the command line has a flag.
        let problem = error.to_string().replace("with --notation", "in the notation");
        let Some(word) = error.bad_word() else {
            return Reading::Problem { problem, selection: None };
        };
        let place = self.find(text, error.line, word);

        // What comes before the word may give the game another start, or other players.
        let before = place.as_ref().and_then(|place| self.read(&text[..place.start]).ok()?.pop());
        let start = before.as_ref().map_or(&self.start, |entry| &entry.game).start();
        let name = move_name(start, word.number - 1);
        let units = |bytes: usize| text[..bytes].encode_utf16().count();
        Reading::Problem {
            problem: problem.replacen(&format!("move {}", word.number), &name, 1),
            selection: place.map(|place| [place.start, place.end].map(units)),
        }
    }

    /// The same word may stand in other moves, in comments or in a name. The bad one is the one
    /// whose replacement is reported in its place.
    fn find(&self, text: &str, line: Option<usize>, word: &MoveListError) -> Option<Range<usize>> {
        let places = text.match_indices(&word.text).map(|(at, found)| at..at + found.len());
        places.take(MAX_PLACES).find(|place| {
            let changed = [&text[..place.start], NO_MOVE, &text[place.end..]].concat();
            self.read(&changed).is_err_and(|error| {
                let blamed = error.bad_word().map(|other| (other.number, &*other.text));
                error.line == line && blamed == Some((word.number, NO_MOVE))
            })
        })
    }
}
