//! The walls of 64 layouts, as seen by a pawn.

use super::lanes::Lanes;
use super::layout::{Grid, Layout};
use crate::board::Side;

/// A pawn move that exists in some of the layouts.
#[derive(Clone, Copy)]
pub(super) struct PawnMove {
    pub to: usize,
    /// The layouts that forbid it.
    pub closed: Lanes,
}

/// Which edges are closed, in each layout of a batch.
pub(super) struct Maze {
    grid: Grid,
    corners: Vec<usize>,
    /// By square and side. At the border, which is closed, the square itself.
    neighbours: Vec<[usize; 4]>,
    closed: Vec<[Lanes; 4]>,
    /// `closed` with only the border and the walls that all layouts share.
    shared: Vec<[Lanes; 4]>,
}

impl Maze {
    pub fn new(grid: Grid, shared: Layout) -> Self {
        let Grid { width, height } = grid;
        let neighbours: Vec<_> = (0..grid.squares())
            .map(|square| {
                let (file, rank) = (square % width, square / width);
                [
                    square + width * usize::from(rank + 1 < height),
                    square + usize::from(file + 1 < width),
                    square - width * usize::from(rank > 0),
                    square - usize::from(file > 0),
                ]
            })
            .collect();
        let closed = (neighbours.iter().enumerate())
            .map(|(square, all)| all.map(|to| if to == square { Lanes::FULL } else { Lanes::ZERO }))
            .collect();
        let corners = (0..grid.slots()).map(|slot| grid.corner(slot)).collect();
        let mut maze = Self { grid, corners, neighbours, closed, shared: Vec::new() };
        maze.close(shared, |edge| *edge = Lanes::FULL);
        maze.shared = maze.closed.clone();
        maze
    }

    /// Gives each lane its own walls, on top of the shared ones.
    #[inline(always)]
    pub fn load(&mut self, layouts: &[Layout]) {
        self.closed.copy_from_slice(&self.shared);
        for (lane, &layout) in layouts.iter().enumerate() {
            self.close(layout, |edge| edge.0[lane] = u8::MAX);
        }
    }

    #[inline(always)]
    fn close(&mut self, layout: Layout, close: impl Fn(&mut Lanes)) {
        let width = self.grid.width;
        for piece in layout.pieces() {
            let corner = self.corners[piece.slot];
            let (along, across, side) =
                if piece.vertical { (width, 1, Side::East) } else { (1, width, Side::North) };
            for square in [corner, corner + along] {
                close(&mut self.closed[square][side as usize]);
                close(&mut self.closed[square + across][side.opposite() as usize]);
            }
        }
    }

    #[inline(always)]
    pub fn step(&self, from: usize, side: Side) -> PawnMove {
        PawnMove {
            to: self.neighbours[from][side as usize],
            closed: self.closed[from][side as usize],
        }
    }

    /// The ways over the pawn that stands next to `from`, towards `side`.
    #[inline(always)]
    pub fn jumps(&self, from: usize, side: Side) -> [PawnMove; 3] {
        let facing = self.step(from, side);
        let straight = self.step(facing.to, side);
        let right = self.step(facing.to, side.flanks()[0]);
        let left = self.step(facing.to, side.flanks()[1]);
        let no_sidestep = facing.closed | !straight.closed;
        [
            PawnMove { to: straight.to, closed: facing.closed | straight.closed },
            PawnMove { to: right.to, closed: no_sidestep | right.closed },
            PawnMove { to: left.to, closed: no_sidestep | left.closed },
        ]
    }

    /// The ways over the pawn on `over`, for a pawn that stands next to it, towards `side`.
    #[inline(always)]
    pub fn jumps_towards(&self, over: usize, side: Side) -> [PawnMove; 3] {
        self.jumps(self.neighbours[over][side as usize], side.opposite())
    }

    /// Fills `reach` with the layouts in which each square has a path to `rank`.
    #[inline(always)]
    pub fn flood(&self, rank: usize, reach: &mut [Lanes]) {
        let width = self.grid.width;
        reach.fill(Lanes::ZERO);
        reach[rank * width..][..width].fill(Lanes::FULL);
        for sweep in usize::from(rank > 0).. {
            let mut changed = Lanes::ZERO;
            for i in 0..reach.len() {
                let square = if sweep % 2 == 0 { i } else { reach.len() - 1 - i };
                let mut reached = reach[square];
                for side in Side::ALL {
                    let step = self.step(square, side);
                    reached = reached | reach[step.to] & !step.closed;
                }
                changed = changed | reached ^ reach[square];
                reach[square] = reached;
            }
            if !changed.any() {
                break;
            }
        }
    }
}
