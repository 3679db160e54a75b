//! Boards as planes of numbers.

use super::Encoding;
use crate::board::{Board, Move, Orientation, Player, Square, Wall, WallSet};

/// The planes of horizontal and of vertical walls, which come first.
const WALL_PLANES: usize = 2;
/// Walls in hand are counted in the standard game's stock, so that one model can play with any.
const STOCK: f32 = 10.0;
/// The distance of a square that has no path to the goal.
const WALLED_OFF: f32 = -1.0;

/// The planes that only a wall changes, as one player sees them: the walls, and each player's
/// distances. They are most of an observation's cost, so a game keeps them from move to move.
#[derive(Clone)]
pub(super) struct WallPlanes {
    walls: Option<WallSet>,
    cells: [u8; (WALL_PLANES + 4) * Square::COUNT],
}

impl Default for WallPlanes {
    fn default() -> Self {
        Self { walls: None, cells: [0; _] }
    }
}

impl Encoding {
    /// The planes, rows and columns of an observation.
    #[inline(always)]
    pub fn shape(&self) -> [usize; 3] {
        [WALL_PLANES + 3 * self.players(), self.rules.height().into(), self.rules.width().into()]
    }

    /// The numbers in an observation.
    #[inline(always)]
    pub fn observation_len(&self) -> usize {
        let [planes, rows, columns] = self.shape();
        planes * rows * columns
    }

    /// Writes `board` as `viewer` sees it, with their goal on the last row.
    ///
    /// The planes are the horizontal and the vertical walls, and then three for each player from
    /// `viewer` on: the pawn, the walls in hand in tens, and each square's distance from the goal
    /// in board heights.
    #[inline(always)]
    pub fn observe(&self, board: &Board, viewer: Player, observation: &mut [f32]) {
        self.observe_over(&mut WallPlanes::default(), board, viewer, observation);
    }

    /// The same, with the `wall_planes` that `viewer` last saw.
    #[inline(always)]
    pub(super) fn observe_over(
        &self,
        wall_planes: &mut WallPlanes,
        board: &Board,
        viewer: Player,
        observation: &mut [f32],
    ) {
        if wall_planes.walls != Some(board.walls()) {
            self.update(wall_planes, board, viewer);
        }
        let view = &self.views[viewer];
        let (area, step) = (view.squares.len(), 1.0 / f32::from(self.rules.height()));
        let (walls, players) = observation.split_at_mut(WALL_PLANES * area);
        for (wall, &cell) in walls.iter_mut().zip(&wall_planes.cells) {
            *wall = cell.into();
        }
        for (seat, player) in board.rules().players_from(viewer).enumerate() {
            let (pawn, rest) = players[3 * seat * area..][..3 * area].split_at_mut(area);
            let (stock, distances) = rest.split_at_mut(area);
            pawn.fill(0.0);
            pawn[view.cell(board.pawn(player))] = 1.0;
            stock.fill(f32::from(board.walls_left(player)) / STOCK);
            let steps = &wall_planes.cells[(WALL_PLANES + seat) * area..];
            for (distance, &steps) in distances.iter_mut().zip(steps) {
                *distance = if steps == u8::MAX { WALLED_OFF } else { f32::from(steps) * step };
            }
        }
    }

    #[inline(always)]
    fn update(&self, wall_planes: &mut WallPlanes, board: &Board, viewer: Player) {
        let view = &self.views[viewer];
        let area = view.squares.len();
        wall_planes.walls = Some(board.walls());
        wall_planes.cells[..WALL_PLANES * area].fill(0);
        for orientation in Orientation::BOTH {
            for slot in board.walls().lying(orientation) {
                let code = Move::wall(Wall { orientation, slot }).code();
                wall_planes.cells[usize::from(view.wall_cells[usize::from(code)])] = 1;
            }
        }
        for (seat, player) in board.rules().players_from(viewer).enumerate() {
            let steps = board.distance_field(player).all();
            let plane = &mut wall_planes.cells[(WALL_PLANES + seat) * area..];
            for (cell, square) in plane.iter_mut().zip(&view.squares) {
                *cell = steps[square.index() % steps.len()];
            }
        }
    }

    /// The observations of `boards` by their movers, one after another.
    pub(super) fn observe_all<'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a Board>,
    ) -> Vec<f32> {
        let mut observations = vec![0.0; boards.len() * self.observation_len()];
        let rows = observations.chunks_exact_mut(self.observation_len());
        crate::cpu::fast(
            #[inline(always)]
            || {
                for (board, row) in boards.zip(rows) {
                    self.observe(board, board.to_move(), row);
                }
            },
        );
        observations
    }

    /// Where each number of an observation comes from when left and right are swapped. See
    /// [`mirrored_actions`](Self::mirrored_actions).
    pub fn mirrored_cells(&self) -> Option<Vec<usize>> {
        let [_, height, width] = self.shape();
        let mut cells = Vec::from_iter(0..self.observation_len());
        for (index, row) in cells.chunks_mut(width).enumerate() {
            // A row of walls leaves its last cell unused.
            row[..width - usize::from(index < WALL_PLANES * height)].reverse();
        }
        (self.players() == 2).then_some(cells)
    }
}
