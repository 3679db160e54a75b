//! The games that a net is made for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{Rules, RulesError};

/// A set of games with the same number of players: on one board or on any, and with one number of
/// walls or with any.
///
/// ```
/// use quoridor::{board::Rules, eval::net::Variants};
///
/// let small = Variants::new(2, Some((7, 7)), None)?;
/// assert_eq!(small.to_string(), "7x7, 2 players, any walls");
/// assert!(small.contains(Rules::new(7, 7, 2)?) && !small.contains(Rules::STANDARD));
/// # Ok::<(), quoridor::board::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Variants {
    players: u8,
    board: Option<(u8, u8)>,
    walls: Option<u8>,
}

impl Variants {
    /// The standard game alone.
    pub const STANDARD: Self = Self::only(Rules::STANDARD);

    /// The games of `players` on a `board` of this width and height, with this many `walls` each.
    /// `None` stands for any.
    pub fn new(
        players: u8,
        board: Option<(u8, u8)>,
        walls: Option<u8>,
    ) -> Result<Self, RulesError> {
        let (width, height) = board.unwrap_or((Rules::STANDARD.width(), Rules::STANDARD.height()));
        Rules::new(width, height, players)?.with_walls(walls.unwrap_or(0))?;
        Ok(Self { players, board, walls })
    }

    /// The set that holds only the game with these `rules`.
    pub const fn only(rules: Rules) -> Self {
        Self {
            players: rules.player_count() as u8,
            board: Some((rules.width(), rules.height())),
            walls: Some(rules.walls()),
        }
    }

    /// Two or four.
    #[inline(always)]
    pub fn player_count(self) -> usize {
        self.players.into()
    }

    /// The width and the height that all the games share, if they do.
    pub fn board(self) -> Option<(u8, u8)> {
        self.board
    }

    /// The number of walls that all the games share, if they do.
    pub fn walls(self) -> Option<u8> {
        self.walls
    }

    /// Whether the game with these `rules` is in the set.
    #[inline(always)]
    pub fn contains(self, rules: Rules) -> bool {
        self.player_count() == rules.player_count()
            && self.board.is_none_or(|board| board == (rules.width(), rules.height()))
            && self.walls.is_none_or(|walls| walls == rules.walls())
    }

    fn parse(text: &str) -> Option<Self> {
        let [board, players, walls] = text.split(", ").collect::<Vec<_>>().try_into().ok()?;
        let number = |words: &str| words.split(' ').next()?.parse().ok();
        let board =
            board.split_once('x').and_then(|(width, height)| number(width).zip(number(height)));
        let variants = Self::new(number(players)?, board, number(walls)).ok()?;
        (variants.to_string() == text).then_some(variants)
    }
}

impl Default for Variants {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.board {
            Some((width, height)) => write!(f, "{width}x{height}")?,
            None => write!(f, "any board")?,
        }
        write!(f, ", {} players, ", self.players)?;
        match self.walls {
            Some(1) => write!(f, "1 wall each"),
            Some(walls) => write!(f, "{walls} walls each"),
            None => write!(f, "any walls"),
        }
    }
}

/// Text that names no [`Variants`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} names no games; write it like \"{example}\"", example = Variants::STANDARD)]
pub struct UnknownVariants(String);

impl FromStr for Variants {
    type Err = UnknownVariants;

    fn from_str(text: &str) -> Result<Self, UnknownVariants> {
        Self::parse(text).ok_or_else(|| UnknownVariants(text.to_owned()))
    }
}

impl TryFrom<String> for Variants {
    type Error = UnknownVariants;

    fn try_from(text: String) -> Result<Self, UnknownVariants> {
        text.parse()
    }
}

impl From<Variants> for String {
    fn from(variants: Variants) -> Self {
        variants.to_string()
    }
}
