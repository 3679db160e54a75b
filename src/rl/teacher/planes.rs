//! Positions as a teacher sees them: a grid of cells with a byte for each channel.
//!
//! The mover heads north. A cell stands for a square, and for the slot at its north-east corner.

use crate::board::{
    Board, Move, MoveKind, MoveSet, Orientation, STRIDE, Square, SquareSet, Wall, WallSet,
};
use crate::cpu;
use crate::eval::net::Variants;
use crate::eval::net::inputs::anchored;
use crate::eval::net::paths::PathFeatures;
use crate::eval::net::view::{Place, View, blocks};
use crate::game::Position;
use crate::legality::Referee;

// A set of walls takes two channels, one for each orientation. Blocks of twice the size are for
// the mover and then for their opponent. `teacher/model.py` relies on the first and last blocks.
blocks! { CHANNELS after 0;
    LEGAL_STEP: 1,
    LEGAL_WALL: 2,
    ON_BOARD: 1,
    PAWN: 2,
    WALL: 2,
    PLACEABLE: 2,
    STRANDING: 2,
    ANCHORED: 2 * 2,
    /// Whether the square can be entered from each side.
    OPEN: 4,
    GOAL: 2,
    PATH: 2,
    BYPASS: 2,
    CUTS_PATH: 2 * 2,
    MAIN_THREAT: 2 * 2,
    /// One more than the steps to the goal, or 0 if it is out of reach. From here on, all are counts.
    DISTANCE: 2,
    DETOUR: 2 * 2,
    LATE_DETOUR: 2 * 2,
    FOLLOW_UP: 2 * 2,
}

/// A square of cells that has room for every board of some games. Small boards fill its south-west.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The cells along each side.
    pub size: usize,
}

impl Grid {
    /// The grid for `variants`.
    pub fn of(variants: Variants) -> Self {
        let longest = variants.board().map_or(STRIDE, |(width, height)| width.max(height));
        // Distilling keeps a fixed number of each position's moves, and needs room for them.
        Self { size: longest.max(5).into() }
    }

    /// The cells of a position. One beyond the grid holds both players' walls in hand, and then
    /// their distances to the goal.
    pub fn cells(self) -> usize {
        self.size * self.size + 1
    }

    /// Each cell has three actions: a step to it, a horizontal wall and a vertical wall.
    pub fn actions(self) -> usize {
        3 * self.size * self.size
    }

    /// The most legal moves that a position can have.
    pub fn most_moves(self) -> usize {
        2 * (self.size - 1) * (self.size - 1) + 5
    }

    #[inline(always)]
    fn cell(self, place: Place) -> usize {
        usize::from(place.rank) * self.size + usize::from(place.file)
    }

    #[inline(always)]
    pub(super) fn action(self, view: &View, mv: Move) -> usize {
        match mv.kind() {
            MoveKind::Pawn(to) => 3 * self.cell(view.square(to)),
            MoveKind::Wall(wall) => {
                3 * self.cell(view.slot(wall.slot)) + 1 + view.lying(wall.orientation)
            }
            // A pass is only ever the one legal move, so any action serves.
            MoveKind::Pass => 0,
        }
    }
}

/// Turns boards into planes.
pub(super) struct Encoder {
    grid: Grid,
    referee: Referee,
    /// Those of the last board.
    pub features: PathFeatures,
}

impl Encoder {
    pub fn new(grid: Grid) -> Self {
        Self { grid, referee: Referee::default(), features: PathFeatures::default() }
    }

    /// Adds the cells of `board` to `planes`, and returns its legal moves.
    pub fn push(&mut self, board: &Board, planes: &mut Vec<u8>) -> MoveSet {
        let start = planes.len();
        planes.resize(start + self.grid.cells() * CHANNELS, 0);
        let (cells, view) = (planes[start..].as_chunks_mut().0, view_of(board));
        let mut position = Position::new(*board, &mut self.referee);
        cpu::fast(
            #[inline(always)]
            || self.features.fill(&mut position, &mut self.referee),
        );
        let legal = position.legal_moves(&mut self.referee);
        let mut writer = Writer { cells, grid: self.grid, view };
        writer.squares(LEGAL_STEP, board.pawn_moves());
        writer.walls(LEGAL_WALL, legal.walls);
        writer.board(board, &self.features);
        writer.players(board, &self.features);
        legal
    }
}

pub(super) fn view_of(board: &Board) -> &'static View {
    View::of(board.to_move(), board.rules())
}

struct Writer<'a> {
    cells: &'a mut [[u8; CHANNELS]],
    grid: Grid,
    view: &'static View,
}

impl Writer<'_> {
    fn board(&mut self, board: &Board, features: &PathFeatures) {
        let (view, squares) = (self.view, squares_of(board));
        self.squares(ON_BOARD, squares);
        self.walls(WALL, board.walls());
        self.walls(PLACEABLE, features.placeable);
        self.walls(STRANDING, features.stranding);
        for (index, walls) in anchored(board, view).into_iter().enumerate() {
            self.walls(ANCHORED + 2 * index, walls);
        }
        let sides = [view.north, view.north.opposite(), view.west, view.west.opposite()];
        for (index, side) in sides.into_iter().enumerate() {
            self.squares(OPEN + index, board.open().step(squares, side));
        }
    }

    fn players(&mut self, board: &Board, features: &PathFeatures) {
        for (side, paths) in features.pairs[0].iter().enumerate() {
            let (player, extra) = (paths.player, self.grid.cells() - 1);
            self.cells[extra][side] = board.walls_left(player);
            self.cells[extra][2 + side] = paths.shortest.distance;
            self.square(PAWN + side, board.pawn(player), 1);
            self.squares(GOAL + side, board.goal(player));
            self.squares(PATH + side, paths.shortest.squares);
            self.walls(CUTS_PATH + 2 * side, paths.shortest.edges.cut_by() & features.placeable);
            let distances = board.distance_field(player).all();
            for square in squares_of(board) {
                self.square(DISTANCE + side, square, distances[square.index()].wrapping_add(1));
            }
            for threat in &paths.threats {
                self.wall(DETOUR + 2 * side, threat.wall, threat.steps);
                self.wall(LATE_DETOUR + 2 * side, threat.wall, threat.late_steps);
            }
            if let Some(threat) = paths.main_threat {
                self.wall(MAIN_THREAT + 2 * side, threat.wall, 1);
                self.squares(BYPASS + side, paths.bypass.squares);
            }
            for follow_up in &paths.follow_ups {
                self.wall(FOLLOW_UP + 2 * side, follow_up.wall, follow_up.steps);
            }
        }
    }

    #[inline(always)]
    fn square(&mut self, channel: usize, square: Square, value: u8) {
        self.cells[self.grid.cell(self.view.square(square))][channel] = value;
    }

    #[inline(always)]
    fn wall(&mut self, channels: usize, wall: Wall, value: u8) {
        let cell = self.grid.cell(self.view.slot(wall.slot));
        self.cells[cell][channels + self.view.lying(wall.orientation)] = value;
    }

    fn squares(&mut self, channel: usize, squares: SquareSet) {
        squares.into_iter().for_each(|square| self.square(channel, square, 1));
    }

    fn walls(&mut self, channels: usize, walls: WallSet) {
        for orientation in Orientation::BOTH {
            for slot in walls.lying(orientation) {
                self.wall(channels, Wall { orientation, slot }, 1);
            }
        }
    }
}

fn squares_of(board: &Board) -> SquareSet {
    SquareSet::rectangle((0, board.rules().width()), (0, board.rules().height()))
}
