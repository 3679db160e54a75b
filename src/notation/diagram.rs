//! The board as text.

use std::fmt;

use crate::board::{
    Board, Move, MoveKind, Orientation, PerPlayer, Player, Side, Square, SquareSet, Wall,
};

// ANSI styles.
const PLAYER: PerPlayer<&str> = PerPlayer(["1;36", "1;31", "1;32", "1;35"]);
const WALL: &str = "33";
const NEW_WALL: &str = "1;93";
const FAINT: &str = "2";

/// What marks a square on each player's best path.
const FOOTPRINT: PerPlayer<&str> = PerPlayer(["¹", "²", "³", "⁴"]);

/// A board drawn as text, with a line for each player beneath it.
///
/// ```
/// # use quoridor::{board::Rules, notation::{Diagram, parse_position}};
/// let board = parse_position("/ b2 / b1 b3 / 0 0 / 1", Rules::new(3, 3, 2)?)?;
/// let text = Diagram::new(&board).to_string();
/// assert!(text.contains(" 3 │ ·  (2)┃ · │"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    board: &'a Board,
    paths: bool,
    last_move: Option<Move>,
    colour: bool,
}

impl<'a> Diagram<'a> {
    /// The walls and pawns of `board`, without colour.
    pub fn new(board: &'a Board) -> Self {
        Self { board, paths: false, last_move: None, colour: false }
    }

    /// Whether to mark and list each player's best path.
    pub fn paths(self, paths: bool) -> Self {
        Self { paths, ..self }
    }

    /// The move to make stand out: a wall is drawn double, and a pawn in square brackets.
    pub fn last_move(self, last_move: Option<Move>) -> Self {
        Self { last_move, ..self }
    }

    /// Whether to use ANSI colours.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    fn paint(&self, style: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// Three columns for a square.
    fn square(&self, square: Square, paths: &PerPlayer<SquareSet>) -> String {
        let players = self.board.rules().players();
        if let Some(player) = players.clone().find(|&player| self.board.pawn(player) == square) {
            let just_moved = self.last_move == Some(Move::pawn(square));
            let (open, close) = if just_moved { ('[', ']') } else { ('(', ')') };
            return self.paint(PLAYER[player], &format!("{open}{}{close}", player.number()));
        }
        let prints: Vec<_> = players
            .filter(|&player| paths[player].contains(square))
            .map(|player| self.paint(PLAYER[player], FOOTPRINT[player]))
            .collect();
        match &prints[..] {
            [] => format!(" {} ", self.paint(FAINT, "·")),
            [one] => format!(" {one} "),
            [one, two] => format!("{one} {two}"),
            [one, two, three] => format!("{one}{two}{three}"),
            _ => " * ".to_owned(),
        }
    }

    /// `width` columns of the placed wall that lies this way in one of `slots`, if there is one.
    fn wall(&self, orientation: Orientation, slots: SquareSet, width: usize) -> Option<String> {
        let slot = (self.board.walls().lying(orientation) & slots).first()?;
        let is_new =
            self.last_move.map(Move::kind) == Some(MoveKind::Wall(Wall { orientation, slot }));
        let (style, stroke) = match (orientation, is_new) {
            (Orientation::Horizontal, false) => (WALL, "━"),
            (Orientation::Horizontal, true) => (NEW_WALL, "═"),
            (Orientation::Vertical, false) => (WALL, "┃"),
            (Orientation::Vertical, true) => (NEW_WALL, "║"),
        };
        Some(self.paint(style, &stroke.repeat(width)))
    }

    /// The gap above `square` for horizontal walls, or to its right for vertical ones.
    fn gap(&self, square: Square, orientation: Orientation, width: usize) -> String {
        let own = SquareSet::of(square);
        let slots = own | own.shifted(orientation.ends()[0]);
        self.wall(orientation, slots, width).unwrap_or_else(|| " ".repeat(width))
    }

    /// The post at the north-east corner of `square`, which only a wall's middle fills.
    fn post(&self, square: Square) -> String {
        let through = |orientation| self.wall(orientation, SquareSet::of(square), 1);
        Orientation::BOTH.into_iter().find_map(through).unwrap_or_else(|| " ".to_owned())
    }

    /// One line inside the frame: `cell` for each square of `rank`, with `between` after all but the last.
    fn row(
        &self,
        rank: u8,
        cell: impl Fn(Square) -> String,
        between: impl Fn(Square) -> String,
    ) -> String {
        let squares = (0..self.board.rules().width()).map(|file| Square::at(file, rank));
        let mut pieces: Vec<_> = squares.flat_map(|at| [cell(at), between(at)]).collect();
        pieces.pop();
        let (left, right) = (self.border(Side::West, "│"), self.border(Side::East, "│"));
        format!("{left}{}{right}", pieces.concat())
    }

    /// A piece of the frame, in the colour of the player whose goal it is.
    fn border(&self, side: Side, text: &str) -> String {
        let rules = self.board.rules();
        let owner = rules.players().find(|&player| rules.goal(player) == side);
        self.paint(owner.map_or(FAINT, |player| PLAYER[player]), text)
    }

    fn legend(&self, f: &mut fmt::Formatter, player: Player) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let path = self.board.path_squares(player);
        let (steps, walls) = (path.len() - 1, self.board.walls_left(player).into());
        write!(
            f,
            "\n{} on {}: {walls} wall{} left, {steps} step{} to go",
            self.paint(PLAYER[player], &format!("Player {}", player.number())),
            self.board.pawn(player),
            plural(walls),
            plural(steps),
        )?;
        match self.board.winner() {
            Some(winner) if winner == player => f.write_str(", has won")?,
            None if self.board.to_move() == player => f.write_str(", to move")?,
            _ => {}
        }
        if self.paths && steps > 0 {
            write!(f, "\n  {} best path:", self.paint(PLAYER[player], FOOTPRINT[player]))?;
            path[1..].iter().try_for_each(|square| write!(f, " {square}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.board.rules();
        let mut paths = PerPlayer::default();
        for player in rules.players().filter(|_| self.paths) {
            paths[player] = self.board.path_squares(player).into_iter().collect();
        }

        let line = "─".repeat(4 * usize::from(rules.width()) - 1);
        writeln!(f, "   {}", self.border(Side::North, &format!("┌{line}┐")))?;
        for rank in (0..rules.height()).rev() {
            if rank + 1 < rules.height() {
                let above = |square| self.gap(square, Orientation::Horizontal, 3);
                writeln!(f, "   {}", self.row(rank, above, |square| self.post(square)))?;
            }
            let beside = |square| self.gap(square, Orientation::Vertical, 1);
            let squares = self.row(rank, |square| self.square(square, &paths), beside);
            writeln!(f, "{:>2} {squares}", rank + 1)?;
        }
        writeln!(f, "   {}", self.border(Side::South, &format!("└{line}┘")))?;
        f.write_str("  ")?;
        ('a'..).take(rules.width().into()).try_for_each(|file| write!(f, "{file:>4}"))?;
        rules.players().try_for_each(|player| self.legend(f, player))
    }
}
