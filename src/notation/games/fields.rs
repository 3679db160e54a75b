//! What a table's columns, the keys of JSON and PGN's tags say of a game. All use the same titles.

use super::Problem;
use super::row::{Metadata, Text};
use crate::notation::lines::excerpt;
use crate::notation::words::{Comments, words};

// Titles are in lower case and without punctuation, the most specific first.
const MOVES: &[&str] =
    &["moves", "historycsv", "history", "movelist", "movetext", "pgn", "line", "opening", "game"];
const POSITION: &[&str] = &["position", "fen"];
const NAME: &[&str] = &["name", "openingname", "event", "opening", "title", "id", "game"];
const PLAYERS: [[&str; 2]; 4] = [
    ["player1", "player1username"],
    ["player2", "player2username"],
    ["player3", "player3username"],
    ["player4", "player4username"],
];

/// A title as it is looked up.
pub(super) fn normalized(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The title of the moves, among those that something `has`.
pub(super) fn moves_title(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    MOVES.iter().copied().find(|title| has(title))
}

/// Whether something that `has` these titles holds games or positions.
pub(super) fn hold_games(has: impl Fn(&str) -> bool) -> bool {
    MOVES.iter().chain(POSITION).any(|title| has(title))
}

impl Metadata {
    /// Reads the `field` of each title that has one.
    pub fn read(field: impl Fn(&str) -> Option<String>) -> Result<Self, Problem> {
        let filled = |title: &str| non_empty(&field(title)?);
        let first = |titles: &[&str]| titles.iter().find_map(|title| filled(title));
        // Beside a `reason`, as in our records, `opening` and `game` are numbers, not names.
        let opening = field("reason").and(filled("opening")).and_then(|plies| plies.parse().ok());
        let counts: &[&str] = if opening.is_some() { &["opening", "game"] } else { &[] };
        // Other programs mean a date by `start`.
        let start = filled("start").filter(|start| start.matches('/').count() > 2);
        let size = |text: String| {
            let (width, height) = text.split_once(['x', 'X']).unwrap_or((&text, &text));
            let size = width.trim_end_matches(".0").parse().ok().filter(|_| width == height);
            size.ok_or_else(|| Problem::Size(excerpt(&text)))
        };
        Ok(Self {
            name: NAME.iter().filter(|title| !counts.contains(title)).find_map(|t| filled(t)),
            position: start.or_else(|| first(POSITION)),
            rules: None,
            size: filled("boardsize").map(size).transpose()?,
            number: filled("game").and_then(|number| number.parse().ok()),
            players: PLAYERS.iter().map_while(|titles| first(titles)).collect(),
            opening: opening.unwrap_or(0),
        })
    }
}

/// The game that has these fields, and starts on `line`.
pub(super) fn game(field: impl Fn(&str) -> Option<String>, line: usize) -> Result<Text, Problem> {
    let (title, moves) = MOVES.iter().find_map(|&title| Some((title, field(title)?))).unzip();
    let metadata = Metadata::read(|other| field(other).filter(|_| Some(other) != title))?;
    let (moves, mut comments) = (moves.unwrap_or_default(), Comments::default());
    let words = moves.lines().flat_map(|part| words(&comments.strip(part), line)).collect();
    if comments.in_braces {
        return Err(Problem::Unclosed("comment", '{'));
    }
    Ok(Text { line, metadata, words, whole: true, recorded: false })
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    let text = text.trim().trim_matches('"');
    (!text.is_empty()).then(|| text.into())
}
