//! Splits a list of moves into words, and says what each one is.

use arrayvec::ArrayString;

use crate::board::{Move, MoveKind, Orientation, Wall};

const RESULTS: &[&str] =
    &["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1/2", "*", "draw", "resign", "resigns"];

/// What surrounds the moves in a log of QTP commands.
const QTP_WORDS: &[&str] = &["playmove", "playwall", "black", "white", "b", "w", "="];

/// The word for a game with no moves.
pub(super) const START: &str = "startpos";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A move, parsed as if it were in our notation.
    Move(Move),
    /// `12.` or `12...`
    MoveNumber(usize),
    /// Any other number: a move number without its dot, a probability, a count.
    Figure,
    Result,
    Start,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub kind: Kind,
    /// As it was written, cut short.
    pub text: ArrayString<24>,
    pub line: usize,
}

impl Word {
    fn new(kind: Kind, text: &str, line: usize) -> Self {
        let mut word = Self { kind, text: ArrayString::new(), line };
        word.append(text);
        word
    }

    pub fn of_move(mv: Move, line: usize) -> Self {
        Self::new(Kind::Move(mv), &mv.text(), line)
    }

    fn append(&mut self, text: &str) {
        let _ = text.chars().try_for_each(|c| self.text.try_push(c));
    }

    pub fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Move(_))
    }

    /// Whether it is a move, or may be a mistyped one.
    pub fn resembles_move(&self) -> bool {
        let has = |class: fn(&u8) -> bool| self.text.as_bytes().iter().any(class);
        let mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
        self.is_move() || (self.kind == Kind::Unknown && self.text.len() <= 5 && mixed)
    }
}

/// Takes comments out of lines: `#` and `//` to the line's end, `(...)`, and `{...}`, which may
/// run over several lines.
#[derive(Debug, Default)]
pub(super) struct Comments {
    pub in_braces: bool,
}

impl Comments {
    pub fn strip(&mut self, mut line: &str) -> String {
        let mut kept = String::new();
        loop {
            if self.in_braces {
                let Some((_, after)) = line.split_once('}') else { return kept };
                (self.in_braces, line) = (false, after);
            }
            let Some(start) = line.find(['#', '{', '(', '/']) else { return kept + line };
            kept += &line[..start];
            line = &line[start..];
            match line.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => return kept,
                [b'/', ..] => {
                    kept.push('/');
                    line = &line[1..];
                    continue;
                }
                [b'{', ..] => self.in_braces = true,
                _ => match after_parentheses(line) {
                    Some(after) => line = after,
                    // Left in, it is reported as a word that is no move.
                    None => return kept + line,
                },
            }
            kept.push(' ');
        }
    }
}

fn after_parentheses(text: &str) -> Option<&str> {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    Some(&text[end + 1..])
}

fn is_separator(c: char) -> bool {
    matches!(
        c,
        ',' | ';' | '|' | ':' | '"' | '\'' | '[' | ']' | '“' | '”' | '\u{200b}' | '\u{feff}'
    ) || c.is_whitespace()
}

/// The words of `text`, which has no comments.
pub(super) fn words(text: &str, line: usize) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for mut text in text.split(is_separator) {
        if let Some((number, rest)) = split_move_number(text) {
            words.push(Word::new(Kind::MoveNumber(number), &text[..text.len() - rest.len()], line));
            text = rest;
        }
        let text = text.trim_end_matches(['!', '?', '+', '.', '…']);
        if let Ok(mv) = text.parse() {
            words.push(Word::new(Kind::Move(mv), text, line));
        } else if let Some(orientation) = orientation(text)
            && let Some(last) = words.last_mut()
            && let Kind::Move(mv) = last.kind
            && let MoveKind::Pawn(slot) = mv.kind()
        {
            last.kind = Kind::Move(Move::wall(Wall { slot, orientation }));
            last.append(" ");
            last.append(text);
        } else if !text.is_empty() && !is_among(text, QTP_WORDS) {
            words.push(Word::new(kind_of_other(text), text, line));
        }
    }
    words
}

/// Parts `12.e2` or `12)` after the number's mark. `0.734` has no such mark.
pub(super) fn split_move_number(text: &str) -> Option<(usize, &str)> {
    let marked = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = marked.trim_start_matches(['.', ')', '…']);
    let is_marked = rest.len() < marked.len() && !rest.starts_with(|c: char| c.is_ascii_digit());
    is_marked.then(|| Some((text[..text.len() - marked.len()].parse().ok()?, rest)))?
}

fn orientation(text: &str) -> Option<Orientation> {
    if is_among(text, &["h", "horizontal"]) {
        return Some(Orientation::Horizontal);
    }
    is_among(text, &["v", "vertical"]).then_some(Orientation::Vertical)
}

fn kind_of_other(text: &str) -> Kind {
    let number = text.trim_end_matches('%');
    // `1e2` is a number to Rust, and a move that lost a space to a player.
    let is_plain = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+');
    if is_among(&text.replace('–', "-"), RESULTS) {
        Kind::Result
    } else if number.chars().all(is_plain) && number.parse::<f64>().is_ok() {
        Kind::Figure
    } else if text.eq_ignore_ascii_case(START) {
        Kind::Start
    } else {
        Kind::Unknown
    }
}

pub(super) fn is_among(text: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(text))
}
