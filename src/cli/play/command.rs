//! What a person may type at the prompt.

use std::path::PathBuf;

use crate::board::Move;
use crate::notation::ParseMoveError;

pub const HELP: &str = "\
e2           step or jump to a square
e3h, c6v     place a wall: name the square nearest a1 of the four that it touches, then h or v
             (e3h lies above e3 and f3; c6v lies right of c6 and c7)
undo         take back your last move, and the replies to it
hint         ask the engine for a move
legal        list the legal moves
paths        show or hide the best paths
board        draw the board again
moves        list the moves so far
save [FILE]  write the game, for `quoridor play --load FILE`; save! overwrites
quit         print the game and leave";

#[derive(Debug, PartialEq)]
pub enum Command {
    Play(Move),
    Undo,
    Hint,
    Legal,
    Paths,
    Board,
    Moves,
    Save { file: Option<PathBuf>, overwrite: bool },
    Help,
    Quit,
}

impl Command {
    /// The command on a line, or `None` if the line is blank.
    pub fn read(line: &str) -> Result<Option<Self>, ParseMoveError> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(Some(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => return Ok(None),
            ("undo" | "u", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("legal", "") => Self::Legal,
            ("paths", "") => Self::Paths,
            ("board", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit" | "resign", "") => Self::Quit,
            (save @ ("save" | "save!"), file) => Self::Save {
                file: (!file.is_empty()).then(|| file.trim_matches('"').into()),
                overwrite: save == "save!",
            },
            (square, letter @ ("h" | "v" | "H" | "V")) => {
                Self::Play(format!("{square}{letter}").parse()?)
            }
            _ => Self::Play(line.parse()?),
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn spaces_around_a_line_change_nothing(line in "(save!? |undo|[a-k][1-9] ?[hvH])?\\PC{0,4}") {
            prop_assert_eq!(Command::read(&line), Command::read(&format!(" \t{line} ")));
        }
    }
}
