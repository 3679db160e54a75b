//! The ways in which other programs and sites name the same move.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::lines::excerpt;
use super::words::{Kind, START, Word, words};
use crate::board::{Move, MoveKind, Rules, Square, Wall};
use crate::game::Game;

/// A way to write moves.
///
/// ```
/// # use quoridor::{board::Rules, game::Game, notation::Notation};
/// let mut game = Game::new(Rules::STANDARD);
/// Notation::Modern.play(&mut game, "1. e2 e8 2. he3")?;
/// let written = Notation::Glendenning.write_list(game.history(), &game.rules(), false);
/// assert_eq!(written, "e8 e2 e6h");
/// # Ok::<(), quoridor::notation::MoveListError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Notation {
    /// Ours: `e2 e8 e3h c6v`. A wall is named by its square nearest `a1`.
    #[default]
    Modern,
    /// That of barricade.gg and wallz.gg: `e2,e8,he3,vc6`. It is read exactly as `Modern` is.
    Barricade,
    /// `e8 e2 e6h c3v`: the first player starts on the last rank.
    Glendenning,
    /// `E8, E2, E7 h, C4 v`: as `Glendenning`, but a wall is named by its north-west square.
    Qtp,
    /// `e2 e8 e4h c7v`: as `Modern`, but a wall is named by its north-west square.
    Ishtar,
}

/// A name that no notation has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no notation `{0}`; the notations are {all}", all = Notation::ALL.map(Notation::name).join(", "))]
pub struct UnknownNotation(String);

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 5] =
        [Self::Modern, Self::Barricade, Self::Glendenning, Self::Qtp, Self::Ishtar];

    /// The name that `--notation` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::Barricade => "barricade",
            Self::Glendenning => "glendenning",
            Self::Qtp => "qtp",
            Self::Ishtar => "ishtar",
        }
    }

    /// The one move that `text` names, legal or not. `None` if it is not a move, or has no place on
    /// any board.
    pub fn read_move(self, text: &str, rules: &Rules) -> Option<Move> {
        match words(text, 1)[..] {
            [Word { kind: Kind::Move(spelled), .. }] => self.meaning(spelled, rules),
            _ => None,
        }
    }

    /// The move that this notation means by `spelled`, which was parsed as if it were ours.
    /// `None` if that lies off the board.
    pub(crate) fn meaning(self, spelled: Move, rules: &Rules) -> Option<Move> {
        self.renumbered(spelled, rules, -1)
    }

    /// Moves between our ranks and this notation's. Mirroring is its own inverse, so only
    /// Ishtar's `shift` tells the two directions apart.
    fn renumbered(self, mv: Move, rules: &Rules, shift: i8) -> Option<Move> {
        let last = rules.height() - 1;
        let on_new_rank = |square: Square| {
            let rank = match (self, mv.is_wall()) {
                (Self::Modern | Self::Barricade, _) | (Self::Ishtar, false) => Some(square.rank()),
                (Self::Ishtar, true) => square.rank().checked_add_signed(shift),
                (Self::Glendenning, true) => (last - 1).checked_sub(square.rank()),
                (Self::Glendenning, false) | (Self::Qtp, _) => last.checked_sub(square.rank()),
            };
            Square::new(square.file(), rank?)
        };
        Some(match mv.kind() {
            MoveKind::Pawn(square) => Move::pawn(on_new_rank(square)?),
            MoveKind::Wall(wall) => Move::wall(Wall { slot: on_new_rank(wall.slot)?, ..wall }),
            MoveKind::Pass => mv,
        })
    }

    /// One move. A move that is off the board and has no name here keeps our coordinates.
    pub fn write(self, mv: Move, rules: &Rules) -> String {
        let mut text = String::new();
        self.append(&mut text, mv, rules);
        text
    }

    fn append(self, text: &mut String, mv: Move, rules: &Rules) {
        let spelled = self.renumbered(mv, rules, 1).unwrap_or(mv);
        let capitals = |square| {
            let mut name = Move::pawn(square).text();
            name.make_ascii_uppercase();
            name
        };
        match (self, spelled.kind()) {
            (Self::Barricade, MoveKind::Wall(Wall { orientation, slot })) => {
                text.push(orientation.letter());
                text.push_str(&Move::pawn(slot).text());
            }
            (Self::Qtp, MoveKind::Wall(Wall { orientation, slot })) => {
                text.push_str(&capitals(slot));
                text.extend([' ', orientation.letter()]);
            }
            (Self::Qtp, MoveKind::Pawn(square)) => text.push_str(&capitals(square)),
            _ => text.push_str(&spelled.text()),
        }
    }

    /// Moves on one line, each round after its number if `numbered`.
    pub fn write_list(self, moves: &[Move], rules: &Rules, numbered: bool) -> String {
        let separator = match self {
            Self::Barricade if !numbered => ",",
            Self::Qtp => ", ",
            _ => " ",
        };
        let mut text = String::new();
        for (ply, &mv) in moves.iter().enumerate() {
            if ply > 0 {
                text += separator;
            }
            if numbered && ply.is_multiple_of(rules.player_count()) {
                text += &format!("{}. ", ply / rules.player_count() + 1);
            }
            self.append(&mut text, mv, rules);
        }
        text
    }

    /// A whole game on one line, as [`GameReader`](super::GameReader) reads it back. A start other
    /// than the usual one comes first, as a position.
    pub fn write_game(self, game: &Game, numbered: bool) -> String {
        let moves = self.write_list(game.history(), &game.rules(), numbered);
        match (game.has_usual_start(), moves.is_empty()) {
            (true, true) => START.into(),
            (true, false) => moves,
            (false, true) => game.start().to_string(),
            (false, false) => format!("{} moves {moves}", game.start()),
        }
    }
}

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let found = Self::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownNotation(excerpt(name)))
    }
}

impl TryFrom<String> for Notation {
    type Error = UnknownNotation;

    fn try_from(name: String) -> Result<Self, UnknownNotation> {
        name.parse()
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
