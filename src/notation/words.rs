//! Splits a list of moves into words, and says what each one is.

use arrayvec::ArrayString;

use crate::board::{Move, MoveKind, Orientation, Wall};

const RESULTS: &[&str] =
    &["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1/2", "*", "draw", "resign", "resigns"];

/// The word for a game with no moves.
pub(super) const START: &str = "startpos";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A move, parsed as if it were in our notation.
    Move(Move),
    /// Digits that may count the moves.
    Number(usize, Mark),
    /// A fraction or a percentage, such as a chance of winning.
    Figure,
    Result,
    Start,
    Unknown,
}

/// What follows a number's digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing, so it may as well be a move that lost its letter.
    Bare,
    /// `12.` or `12)`
    Dot,
    /// `12...`, for the later moves of a round.
    Ellipsis,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub kind: Kind,
    /// As it was written, cut short.
    pub text: ArrayString<24>,
    pub line: usize,
    /// Whether it is a wall such as `e3 h`, and nothing but spaces separates it from other moves.
    pub is_loose: bool,
}

impl Word {
    fn new(kind: Kind, text: &str, line: usize) -> Self {
        let mut word = Self { kind, text: ArrayString::new(), line, is_loose: false };
        word.append(text);
        word
    }

    fn append(&mut self, text: &str) {
        let _ = text.chars().try_for_each(|c| self.text.try_push(c));
    }

    pub fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Move(_))
    }

    /// Whether it is plainly a word of some language, or a date, and no mistyped move.
    pub fn is_prose(&self) -> bool {
        let text = self.text.as_str();
        let has_run = |class: fn(char) -> bool, least| {
            text.split(|c| !class(c)).any(|run| run.chars().count() >= least)
        };
        // `he` and `hex` are what a typo makes of `he3`.
        let is_move_but_for_a_digit = || {
            let cuts = (0..=text.len()).flat_map(|at| [(at, at), (at, at + 1)]);
            let mut mended =
                cuts.filter_map(|(to, from)| Some([text.get(..to)?, text.get(from..)?]));
            mended.any(|parts| parts.join("1").parse::<Move>().is_ok())
        };
        match self.kind {
            Kind::Move(_) | Kind::Start => false,
            _ if text.contains(char::is_numeric) => {
                has_run(char::is_alphabetic, 4) || has_run(char::is_numeric, 3)
            }
            _ => has_run(char::is_alphabetic, 2) && !is_move_but_for_a_digit(),
        }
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
                    // Left in, it is reported as a word that is not a move.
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

fn is_punctuation(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | ':' | '"' | '\'' | '[' | ']' | '“' | '”')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// The words of `text`, which has no comments.
pub(super) fn words(text: &str, line: usize) -> Vec<Word> {
    let (mut words, mut set_apart) = (Vec::<Word>::new(), Vec::new());
    for phrase in text.split(is_punctuation) {
        let start = words.len();
        for mut text in phrase.split(is_space) {
            if let Some((number, rest)) = split_move_number(text) {
                words.push(Word::new(number, &text[..text.len() - rest.len()], line));
                text = rest;
            }
            // These are what a typo makes of a move number.
            if !matches!(text, "." | ".." | "h." | "v.") {
                text = text.trim_end_matches(['!', '?', '+', '.', '…']);
            }
            if let Some(orientation) = orientation(text)
                && let Some(last) = words[start..].last_mut()
                && let Kind::Move(mv) = last.kind
                && let MoveKind::Pawn(slot) = mv.kind()
            {
                last.kind = Kind::Move(Move::wall(Wall { slot, orientation }));
                last.is_loose = text.len() == 1;
                last.append(" ");
                last.append(text);
            } else if !text.is_empty() {
                words.push(Word::new(kind_of(text), text, line));
            }
        }
        let mut moves = (start..words.len()).filter(|&index| words[index].is_move());
        if let (Some(only), None) = (moves.next(), moves.next()) {
            set_apart.extend(words[only].is_loose.then_some(only));
        }
    }
    // Punctuation says where a move ends only if it stands between moves.
    if words.iter().filter(|word| word.is_move()).nth(1).is_some() {
        set_apart.into_iter().for_each(|index| words[index].is_loose = false);
    }
    words
}

/// Splits `12.e2` or `12)` after the number's mark. `0.734` has no such mark.
pub(super) fn split_move_number(text: &str) -> Option<(Kind, &str)> {
    let marked = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = marked.trim_start_matches(['.', ')', '…']);
    let mark = match &marked[..marked.len() - rest.len()] {
        _ if rest.starts_with(|c: char| c.is_ascii_digit()) => return None,
        "" => return None,
        "." | ")" | ".)" => Mark::Dot,
        _ => Mark::Ellipsis,
    };
    Some((Kind::Number(text[..text.len() - marked.len()].parse().ok()?, mark), rest))
}

fn orientation(text: &str) -> Option<Orientation> {
    if is_among(text, &["h", "horizontal"]) {
        return Some(Orientation::Horizontal);
    }
    is_among(text, &["v", "vertical"]).then_some(Orientation::Vertical)
}

fn kind_of(text: &str) -> Kind {
    if let Ok(mv) = text.parse() {
        return Kind::Move(mv);
    }
    let number = text.trim_end_matches('%');
    // `1e2` is a number to Rust, and a move that lost a space to a player.
    let is_plain = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+');
    match text.parse() {
        _ if is_among(&text.replace('–', "-"), RESULTS) => Kind::Result,
        _ if text.eq_ignore_ascii_case(START) => Kind::Start,
        Ok(number) if !text.starts_with('+') => Kind::Number(number, Mark::Bare),
        _ if number.chars().all(is_plain) && number.parse::<f64>().is_ok() => Kind::Figure,
        _ => Kind::Unknown,
    }
}

fn is_among(text: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(text))
}
