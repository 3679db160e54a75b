//! The board as an SVG image.

use std::fmt;

use crate::board::{Board, MoveKind, Orientation, PerPlayer, Player, Square, Wall};
use crate::game::Game;

const TILE: i32 = 80;
const GROOVE: i32 = 20;
const PITCH: i32 = TILE + GROOVE;
const MARGIN: i32 = 58;
/// The room under the board for a pair of players.
const LEGEND_ROW: i32 = 56;
/// What a pair of players needs, even under a narrow board.
const MIN_WIDTH: i32 = 620;

const COLOUR: PerPlayer<&str> = PerPlayer(["#2a7fdb", "#ec6434", "#2fa35a", "#9a5bd8"]);
/// The colour of a wall that was there from the start, and so is nobody's.
const BARE_WOOD: &str = "#c9a56e";

const SHADING: &str = r##"<radialGradient id="ball" cx=".36" cy=".3" r=".78">
<stop stop-color="#fff" stop-opacity=".6"/><stop offset=".5" stop-color="#888" stop-opacity="0"/>
<stop offset="1" stop-opacity=".4"/></radialGradient>"##;

/// A game's present position as a standalone SVG image, each wall in its owner's colour.
///
/// ```
/// # use quoridor::{board::Rules, game::Game, notation::Picture};
/// let svg = Picture::new(&Game::new(Rules::STANDARD)).paths(true).to_string();
/// assert!(svg.starts_with("<svg "));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    game: &'a Game,
    paths: bool,
}

impl<'a> Picture<'a> {
    /// The walls and pawns of `game`.
    pub fn new(game: &'a Game) -> Self {
        Self { game, paths: false }
    }

    /// Whether to draw each player's best path.
    pub fn paths(self, paths: bool) -> Self {
        Self { paths, ..self }
    }

    fn board(&self) -> &Board {
        self.game.board()
    }

    /// The frame's width and height.
    fn size(&self) -> (i32, i32) {
        let span = |squares: u8| i32::from(squares) * PITCH - GROOVE + 2 * MARGIN;
        (span(self.game.rules().width()), span(self.game.rules().height()))
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let offset = |index: u8| MARGIN + TILE / 2 + i32::from(index) * PITCH;
        (offset(square.file()), self.size().1 - offset(square.rank()))
    }

    fn grid(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rules, (width, height)) = (self.game.rules(), self.size());
        let frame = Block { centre: (width / 2, height / 2), size: (width, height), radius: 34 };
        frame.raised(f, "#6a452b")?;
        let field = (width - 2 * MARGIN + 32, height - 2 * MARGIN + 36);
        Block { size: field, radius: 20, ..frame }.flat(f, "#3b2517", 1.0)?;
        for square in self.board().geometry().squares {
            let tile = Block { centre: self.centre(square), size: (TILE, TILE), radius: 11 };
            tile.raised(f, "#f3e3c5")?;
            for player in rules.players().filter(|&p| self.board().goal(p).contains(square)) {
                // On bare wood, blue would turn grey.
                tile.flat(f, "#fff", 0.5)?;
                tile.flat(f, COLOUR[player], 0.27)?;
            }
        }
        for (file, letter) in (0..rules.width()).zip('a'..) {
            text(f, (self.centre(Square::at(file, 0)).0, height - 20), "#e3cda8", letter)?;
        }
        (0..rules.height()).try_for_each(|rank| {
            text(f, (22, self.centre(Square::at(0, rank)).1), "#e3cda8", rank + 1)
        })
    }

    fn path(&self, f: &mut fmt::Formatter, player: Player) -> fmt::Result {
        // Paths share squares, so each has its own lane.
        let lane = 8 * (2 * player.index() as i32 + 1 - self.game.rules().player_count() as i32);
        f.write_str(r#"<polyline points=""#)?;
        for (x, y) in self.board().path_squares(player).into_iter().map(|at| self.centre(at)) {
            write!(f, "{},{} ", x + lane, y + lane)?;
        }
        let dots = r#"stroke-width="7" stroke-linecap="round" stroke-dasharray="0.1 14.2""#;
        writeln!(f, r#"" fill="none" stroke="{}" {dots}/>"#, COLOUR[player])
    }

    fn wall(&self, f: &mut fmt::Formatter, wall: Wall, colour: &str) -> fmt::Result {
        let (x, y) = self.centre(wall.slot);
        let size = match wall.orientation {
            Orientation::Horizontal => (TILE + PITCH, GROOVE),
            Orientation::Vertical => (GROOVE, TILE + PITCH),
        };
        Block { centre: (x + PITCH / 2, y - PITCH / 2 - 2), size, radius: 6 }.raised(f, colour)
    }

    fn legend(&self, f: &mut fmt::Formatter, player: Player, width: i32) -> fmt::Result {
        let (column, row) = (player.index() as i32 % 2, player.index() as i32 / 2);
        let x = width * (1 + 2 * column) / 4;
        let y = self.size().1 + 44 + row * LEGEND_ROW;
        let board = self.board();
        let state = match board.winner() {
            Some(winner) if winner == player => ", has won",
            None if board.to_move() == player => ", to move",
            _ => "",
        };
        let walls = board.walls_left(player);
        let plural = if walls == 1 { "" } else { "s" };
        Block { centre: (x, y), size: (296, 42), radius: 21 }.flat(f, COLOUR[player], 1.0)?;
        let number = player.number();
        text(f, (x, y), "#fff", format_args!("{number}: {walls} wall{plural}{state}"))
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rules, (frame_width, frame_height)) = (self.game.rules(), self.size());
        let width = frame_width.max(MIN_WIDTH);
        let height = frame_height + 16 + LEGEND_ROW * rules.player_count() as i32 / 2;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}" font-family="system-ui, sans-serif" font-size="22" font-weight="600" text-anchor="middle">"#,
            width * 3 / 5,
            height * 3 / 5
        )?;
        writeln!(f, "<title>{}</title>\n{SHADING}", self.board())?;
        writeln!(f, r#"<g transform="translate({})">"#, (width - frame_width) / 2)?;
        self.grid(f)?;
        rules.players().filter(|_| self.paths).try_for_each(|player| self.path(f, player))?;
        self.game.start().walls().iter().try_for_each(|wall| self.wall(f, wall, BARE_WOOD))?;
        for (board, mv) in self.game.boards().zip(self.game.history()) {
            if let MoveKind::Wall(wall) = mv.kind() {
                self.wall(f, wall, COLOUR[board.to_move()])?;
            }
        }
        rules.players().try_for_each(|p| pawn(f, self.centre(self.board().pawn(p)), p))?;
        writeln!(f, "</g>")?;
        rules.players().try_for_each(|player| self.legend(f, player, width))?;
        f.write_str("</svg>")
    }
}

/// A rectangle with round corners.
#[derive(Clone, Copy)]
struct Block {
    centre: (i32, i32),
    size: (i32, i32),
    radius: i32,
}

impl Block {
    fn flat(self, f: &mut fmt::Formatter, fill: &str, opacity: f32) -> fmt::Result {
        let Self { centre: (x, y), size: (width, height), radius } = self;
        let (x, y) = (x - width / 2, y - height / 2);
        writeln!(
            f,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" opacity="{opacity}"/>"#
        )
    }

    /// With its shaded front edge showing.
    fn raised(self, f: &mut fmt::Formatter, fill: &str) -> fmt::Result {
        let edge = Self { centre: (self.centre.0, self.centre.1 + 5), ..self };
        edge.flat(f, fill, 1.0)?;
        edge.flat(f, "#2b1400", 0.35)?;
        self.flat(f, fill, 1.0)
    }
}

fn pawn(f: &mut fmt::Formatter, (x, y): (i32, i32), player: Player) -> fmt::Result {
    writeln!(f, r#"<circle cx="{}" cy="{}" r="30" opacity=".25"/>"#, x + 2, y + 4)?;
    for fill in [COLOUR[player], "url(#ball)"] {
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="30" fill="{fill}"/>"#)?;
    }
    text(f, (x, y), "#fff", player.number())
}

fn text(
    f: &mut fmt::Formatter,
    (x, y): (i32, i32),
    fill: &str,
    words: impl fmt::Display,
) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{}" fill="{fill}">{words}</text>"#, y + 8)
}
