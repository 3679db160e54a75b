//! The choices that make one variant of the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Geometry, Player, Side, Square};

/// A board size, a number of players and their walls. Every value of this type is playable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedRules")]
pub struct Rules {
    width: u8,
    height: u8,
    players: u8,
    walls: u8,
}

#[derive(Deserialize)]
struct UncheckedRules {
    width: u8,
    height: u8,
    players: u8,
    walls: u8,
}

impl TryFrom<UncheckedRules> for Rules {
    type Error = RulesError;

    fn try_from(rules: UncheckedRules) -> Result<Self, RulesError> {
        Self::new(rules.width, rules.height, rules.players)?.with_walls(rules.walls)
    }
}

/// Why no game has the rules asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The width or the height is out of range.
    #[error("a {0}x{1} board is not supported: the width must be 2 to 11 and the height 3 to 11")]
    Size(u8, u8),
    /// Neither two players nor four.
    #[error("a game has 2 or 4 players, not {0}")]
    Players(u8),
    /// The board has no fair starting squares for four.
    #[error("four players need a square board of odd size, 5 or more, not {0}x{1}")]
    FourPlayerBoard(u8, u8),
    /// Too many walls.
    #[error("a player has at most {max} walls, not {0}", max = Rules::MAX_WALLS)]
    Walls(u8),
}

impl Rules {
    /// 9x9, with two players and 10 walls each.
    pub const STANDARD: Self = Self { width: 9, height: 9, players: 2, walls: 10 };

    /// The most walls that a player may start with.
    pub const MAX_WALLS: u8 = 30;

    /// The game on this board, with its usual number of walls.
    ///
    /// ```
    /// # use quoridor::board::Rules;
    /// assert_eq!(Rules::new(9, 9, 2), Ok(Rules::STANDARD));
    /// assert_eq!(Rules::new(9, 9, 4).map(Rules::walls), Ok(5));
    /// ```
    pub fn new(width: u8, height: u8, players: u8) -> Result<Self, RulesError> {
        if !(2..=11).contains(&width) || !(3..=11).contains(&height) {
            return Err(RulesError::Size(width, height));
        }
        if players != 2 && players != 4 {
            return Err(RulesError::Players(players));
        }
        if players == 4 && (width != height || width.is_multiple_of(2) || width < 5) {
            return Err(RulesError::FourPlayerBoard(width, height));
        }
        Ok(Self { width, height, players, walls: width * height / 8 / (players / 2) })
    }

    /// The same game with `walls` for each player.
    pub fn with_walls(self, walls: u8) -> Result<Self, RulesError> {
        if walls > Self::MAX_WALLS {
            return Err(RulesError::Walls(walls));
        }
        Ok(Self { walls, ..self })
    }

    /// The number of files.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of ranks.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The walls that each player starts with.
    pub const fn walls(self) -> u8 {
        self.walls
    }

    /// Two or four.
    #[inline(always)]
    pub const fn player_count(self) -> usize {
        self.players as usize
    }

    /// The players, in the order of play.
    #[inline(always)]
    pub fn players(self) -> impl Iterator<Item = Player> + Clone {
        (0..self.player_count()).map(|index| Player::ALL[index % 4])
    }

    /// The players in the order of play, from `first` on.
    ///
    /// From the mover on, each player's place is their [`turns_before`](super::Board::turns_before).
    ///
    /// ```
    /// # use quoridor::board::{Player, Rules};
    /// let order = Rules::new(9, 9, 4)?.players_from(Player::Three);
    /// assert!(order.map(Player::number).eq([3, 4, 1, 2]));
    /// # Ok::<(), quoridor::board::RulesError>(())
    /// ```
    #[inline(always)]
    pub fn players_from(self, first: Player) -> impl Iterator<Item = Player> + Clone {
        (0..self.player_count()).map(move |turns| self.turns_after(first, turns))
    }

    /// The player who moves `turns` turns after `player`.
    #[inline(always)]
    pub const fn turns_after(self, player: Player, turns: usize) -> Player {
        Player::ALL[(player.index() + turns) & (self.player_count() - 1) & 3]
    }

    /// The player who moves after `player`.
    #[inline(always)]
    pub const fn after(self, player: Player) -> Player {
        self.turns_after(player, 1)
    }

    /// The side that `player` must reach.
    #[inline(always)]
    pub const fn goal(self, player: Player) -> Side {
        let quarter_turns = if self.players == 2 { 2 * player.index() } else { player.index() };
        Side::ALL[quarter_turns % 4]
    }

    /// The square that `player` starts on.
    pub const fn start(self, player: Player) -> Square {
        match self.goal(player) {
            Side::North => Square::at(self.width / 2, 0),
            Side::East => Square::at(0, self.height / 2),
            Side::South => Square::at(self.width / 2, self.height - 1),
            Side::West => Square::at(self.width - 1, self.height / 2),
        }
    }

    /// The masks for this board size.
    pub fn geometry(self) -> &'static Geometry {
        Geometry::of(self.width, self.height)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, players, walls } = self;
        let plural = if *walls == 1 { "" } else { "s" };
        write!(f, "{width}x{height}, {players} players, {walls} wall{plural} each")
    }
}
