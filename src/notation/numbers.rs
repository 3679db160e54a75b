//! Tells a list's move numbers and figures from moves that have lost a letter.

use super::words::{Kind, Mark, Word};
use crate::board::Board;

/// One way to number the moves: a new number after so many, of which some came before the list.
#[derive(Clone, Copy)]
struct Counting {
    moves_per_number: usize,
    head_start: usize,
}

impl Counting {
    /// Whether a number that is `above_first` may stand after `played` moves.
    fn allows(self, above_first: usize, mark: Mark, played: usize) -> bool {
        let place = self.head_start + played;
        let is_due = played == 0 || place.is_multiple_of(self.moves_per_number);
        above_first == place / self.moves_per_number && (is_due || mark == Mark::Ellipsis)
    }
}

/// The index of the first number among `words` that is neither the right move number for its
/// place, nor a figure beside the moves. The moves are played from `board`.
pub(super) fn first_stray(words: &[Word], board: &Board) -> Option<usize> {
    let players = board.rules().player_count();
    let mut countings = vec![
        Counting { moves_per_number: players, head_start: 0 },
        Counting { moves_per_number: players, head_start: board.to_move().index() },
        Counting { moves_per_number: 1, head_start: 0 },
    ];
    let moves = words.iter().filter(|word| word.is_move()).count();
    let is_game = moves > 0 || words.iter().any(|word| word.kind == Kind::Start);
    let (mut played, mut numbers, mut first) = (0, 0, 1);
    let (mut last_number, mut unconfirmed) = (None, None);
    for (index, word) in words.iter().enumerate() {
        let is_beside_moves = is_game && (played == 0 || played == moves);
        match word.kind {
            Kind::Move(_) => played += 1,
            Kind::Figure | Kind::Number(_, Mark::Bare)
                if is_beside_moves && is_plain_figure(word, played, players) => {}
            Kind::Figure => return Some(index),
            Kind::Number(number, mark) => {
                if last_number.is_none() && played == 0 {
                    first = number;
                }
                let above_first = number.checked_sub(first);
                countings.retain(|way| above_first.is_some_and(|n| way.allows(n, mark, played)));
                // Single moves are counted only where each has its number.
                countings.retain(|way| way.moves_per_number > 1 || numbers == played);
                numbers += 1;
                let next = words.get(index + 1).map(|word| word.kind);
                let heads_nothing =
                    matches!(next, None | Some(Kind::Number(_, Mark::Dot | Mark::Ellipsis)));
                if countings.is_empty()
                    || last_number.is_some_and(|last| last + 1 == index)
                    || (mark == Mark::Bare && heads_nothing)
                {
                    return Some(index);
                }
                // One such number may be right by chance, so it takes another to vouch for it.
                let is_doubtful = mark == Mark::Bare || played == moves;
                unconfirmed = (last_number.is_none() && is_doubtful).then_some(index);
                last_number = Some(index);
            }
            Kind::Result | Kind::Start | Kind::Unknown => {}
        }
    }
    unconfirmed
}

/// Whether this number cannot be a mistyped move, as `45` may be of `e5`, or `3.4` of `3.e4`.
fn is_plain_figure(word: &Word, played: usize, players: usize) -> bool {
    let is_numbered_move = word.text.split_once('.').is_some_and(|(number, rank)| {
        let is_due = |number: usize| number == played / players + 1 || number == played + 1;
        number.parse().is_ok_and(is_due) && rank.len() <= 2 && rank.contains(|digit| digit != '0')
    });
    word.text.len() > 2 && !is_numbered_move
}
