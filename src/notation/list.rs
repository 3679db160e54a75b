//! Plays a list of moves as people write it.

use std::fmt;

use super::Notation;
use super::lines::excerpt;
use super::words::{Comments, Kind, Word, words};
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
    /// `e3h`, comments, figures before the first move and a result after the last.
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
        let Err((index, problem)) = self.replay(game, words) else { return Ok(()) };
        let number = game.history().len() - before + 1;
        let suggestion = likely_notations(words, index).find(|other| {
            game.rewind(before);
            other.replay(game, words).is_ok()
        });
        game.rewind(before);
        let Word { text, line, .. } = words[index];
        Err(MoveListError { number, text: excerpt(&text), problem, suggestion, line })
    }

    /// Plays up to the first bad word, whose index it returns.
    fn replay(self, game: &mut Game, words: &[Word]) -> Result<(), (usize, MoveProblem)> {
        let rules = game.rules();
        let last_move = words.iter().rposition(Word::is_move).unwrap_or(0);
        let (mut played, mut ended) = (0, false);
        for (index, word) in words.iter().enumerate() {
            let among_moves = played > 0 && index < last_move;
            match word.kind {
                Kind::Move(_) if ended => return Err((index, MoveProblem::AfterResult)),
                Kind::Move(spelled) => {
                    let mv = self.meaning(spelled, &rules).ok_or(IllegalMove::OffBoard);
                    mv.and_then(|mv| game.play(mv))
                        .map_err(|reason| (index, MoveProblem::Illegal(reason)))?;
                    played += 1;
                }
                Kind::Result => ended = played > 0,
                // Unless it counts the moves, this is a move that lost its letter.
                Kind::Figure if among_moves => {
                    let counts = |number| is_number_after(number, played, rules.player_count());
                    if !word.text.parse().is_ok_and(counts) {
                        return Err((index, MoveProblem::NotAMove));
                    }
                }
                Kind::Start if played > 0 => return Err((index, MoveProblem::NotAMove)),
                Kind::Unknown => return Err((index, MoveProblem::NotAMove)),
                Kind::MoveNumber(_) | Kind::Figure | Kind::Start => {}
            }
        }
        Ok(())
    }
}

/// Whether `number` is the move number that follows `played` moves, by rounds or by plies.
pub(super) fn is_number_after(number: usize, played: usize, players: usize) -> bool {
    number == played / players + 1 || number == played + 1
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
