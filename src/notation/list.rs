//! Plays a list of moves as people write it.

use std::fmt;

use super::Notation;
use super::lines::excerpt;
use super::numbers::first_stray;
use super::words::{Comments, Kind, Mark, Word, words};
use crate::board::{Move, MoveKind, Orientation, Player};
use crate::game::{Game, IllegalMove};

/// Where a list of moves goes wrong, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MoveListError {
    /// Which move of the list it is, counting every player's from 1.
    pub number: usize,
    /// The move as it was written.
    pub text: String,
    /// What is wrong with it.
    pub problem: MoveProblem,
    /// A notation in which the whole list is legal.
    pub suggestion: Option<Notation>,
    pub(super) line: usize,
}

/// What is wrong with one word in a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveProblem {
    /// It cannot be read.
    #[error("is not a move: write a square such as e2, or a wall such as e3h or c6v")]
    NotAMove,
    /// It is a number, but not the one that the count of the moves has reached.
    #[error("is not a move, and is not the right move number here")]
    StrayNumber,
    /// It is a wall such as `e3 h`, whose letter may as well be what is left of the next move.
    #[error("may be a wall, or a pawn move and a mistyped one: write a wall as one word")]
    Ambiguous,
    /// The rules forbid it.
    #[error("is illegal: {0}")]
    Illegal(IllegalMove),
    /// The game was already closed by a result such as `1-0`.
    #[error("comes after the game's result")]
    AfterResult,
    /// It is a `{` with no `}`.
    #[error("opens a comment that is never closed")]
    OpenComment,
}

impl fmt::Display for MoveListError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "move {}, `{}`, {}", self.number, self.text, self.problem)?;
        match self.suggestion {
            Some(other) => write!(f, "; these moves are legal with --notation {other}"),
            None => Ok(()),
        }
    }
}

impl Notation {
    /// Plays a list of moves, or leaves the game as it was and says why not.
    ///
    /// The list may have move numbers, commas or spaces, either letter case, `he3` or `e3 h` for
    /// `e3h`, comments, figures such as `0.73` beside the moves, and a result after them.
    pub fn play(self, game: &mut Game, text: &str) -> Result<(), MoveListError> {
        let mut comments = Comments::default();
        let lines = text.split(['\n', '\r']);
        let words: Vec<_> = lines.flat_map(|line| words(&comments.strip(line), 1)).collect();
        if comments.in_braces {
            let number = words.iter().filter(|word| word.is_move()).count() + 1;
            let problem = MoveProblem::OpenComment;
            return Err(MoveListError {
                number,
                text: "{".into(),
                problem,
                suggestion: None,
                line: 1,
            });
        }
        self.play_words(game, &words)
    }

    pub(super) fn play_words(self, game: &mut Game, words: &[Word]) -> Result<(), MoveListError> {
        let before = game.history().len();
        let error = |(index, problem): (usize, MoveProblem), suggestion| {
            let Word { text, line, .. } = words[index];
            let number = words[..index].iter().filter(|word| word.is_move()).count() + 1;
            MoveListError { number, text: excerpt(&text), problem, suggestion, line }
        };
        // An unreadable word can make any move look illegal, so it is reported first.
        if let Some(mistake) = first_unreadable(words, game) {
            // But a wall that is really two moves makes the move numbers after it wrong.
            let earlier = self.replay(&mut game.clone(), &words[..mistake.0]).err();
            let earlier = earlier.filter(|&(_, problem)| problem == MoveProblem::Ambiguous);
            return Err(error(earlier.unwrap_or(mistake), None));
        }
        let Err(mistake) = self.replay(game, words) else { return Ok(()) };
        let suggestion = likely_notations(words, mistake.0).find(|other| {
            game.rewind(before);
            other.replay(game, words).is_ok()
        });
        game.rewind(before);
        Err(error(mistake, suggestion))
    }

    /// Plays up to the first bad move, whose index it returns.
    fn replay(self, game: &mut Game, words: &[Word]) -> Result<(), (usize, MoveProblem)> {
        let rules = game.rules();
        let style = Style::of(words);
        for (index, word) in words.iter().enumerate() {
            let Kind::Move(spelled) = word.kind else { continue };
            if word.is_loose && self.has_other_reading(game, &words[index..], style) {
                return Err((index, MoveProblem::Ambiguous));
            }
            let mv = self.meaning(spelled, &rules).ok_or(IllegalMove::OffBoard);
            mv.and_then(|mv| game.play(mv)).map_err(|why| (index, MoveProblem::Illegal(why)))?;
        }
        Ok(())
    }

    /// Whether the loose wall that `words` start with may be a pawn move instead. Its letter
    /// would then be of the next word: of `h5`, of `he3`, or in the place of a move number.
    fn has_other_reading(self, game: &Game, words: &[Word], style: Style) -> bool {
        let spelled = |index: usize| match words.get(index)?.kind {
            Kind::Move(mv) => Some(mv.kind()),
            _ => None,
        };
        let Some(MoveKind::Wall(wall)) = spelled(0) else { return false };
        let mut other = Game::from_board(*game.board(), game.algorithm());
        let step = self.meaning(Move::pawn(wall.slot), &game.rules());
        if step.is_none_or(|step| other.play(step).is_err()) {
            return false;
        }
        let steps_to_h = other.legal_moves().pawn.into_iter().any(|to| to.file() == b'h' - b'a');
        (steps_to_h && wall.orientation == Orientation::Horizontal)
            || (style.letters_lead && matches!(spelled(1), Some(MoveKind::Pawn(_))))
            || (style.bare_numbers
                && other.board().to_move() == Player::One
                && spelled(1).is_some())
    }
}

/// How a list is written, as far as that decides which typing errors are plausible in it.
#[derive(Clone, Copy)]
struct Style {
    /// It has walls such as `he3`.
    letters_lead: bool,
    /// It has move numbers with no dot.
    bare_numbers: bool,
}

impl Style {
    fn of(words: &[Word]) -> Self {
        let letter_leads = |word: &Word| {
            word.is_move() && word.text.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic)
        };
        let is_bare = |word: &Word| matches!(word.kind, Kind::Number(_, Mark::Bare));
        Self {
            letters_lead: words.iter().any(letter_leads),
            bare_numbers: words.iter().any(is_bare),
        }
    }
}

/// The first word that has no place in a list of moves for `game`, and why.
fn first_unreadable(words: &[Word], game: &Game) -> Option<(usize, MoveProblem)> {
    let (mut started, mut ended) = (false, false);
    let misplaced = words.iter().enumerate().find_map(|(index, word)| {
        match word.kind {
            Kind::Move(_) if ended => return Some((index, MoveProblem::AfterResult)),
            Kind::Start if started => return Some((index, MoveProblem::NotAMove)),
            Kind::Unknown => return Some((index, MoveProblem::NotAMove)),
            Kind::Move(_) => started = true,
            Kind::Result => ended = started,
            Kind::Number(..) | Kind::Figure | Kind::Start => {}
        }
        None
    });
    misplaced.or_else(|| Some((first_stray(words, game.board())?, MoveProblem::StrayNumber)))
}

/// The notations worth trying on a list that fails at the word `failed`, likeliest first.
fn likely_notations(words: &[Word], failed: usize) -> impl Iterator<Item = Notation> {
    let spelled_as_qtp = words.iter().any(|word| word.text.contains(' '));
    // Shifting the walls by a rank excuses almost any one blocked step, so that proves little
    // unless the game goes on.
    let goes_on = words[failed..].iter().filter(|word| word.is_move()).count() > 4;
    [
        spelled_as_qtp.then_some(Notation::Qtp),
        Some(Notation::Modern),
        Some(Notation::Glendenning),
        Some(Notation::Qtp),
        goes_on.then_some(Notation::Ishtar),
    ]
    .into_iter()
    .flatten()
}
