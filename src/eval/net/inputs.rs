//! The net's sparse inputs. Blocks that come in twos are the mover's, then their opponent's.

use arrayvec::ArrayVec;

use super::survey::{SEVERITIES, Survey, Way, severity};
use super::view::{SIZE, SQUARES, View, WALLS, blocks};
use crate::board::{Board, Orientation, SquareSet, Wall, WallSet};

const DISTANCES: usize = 32;
const STOCKS: usize = 11;
const LEADS: usize = 25;
const THREAT_COUNTS: usize = 12;
/// The stretches of a path end this many steps from the pawn; one more takes the rest.
const STRETCHES: [u8; 3] = [1, 3, 6];

blocks! { INPUTS after 0;
    PAWN: 2 * SQUARES,
    /// The opponent's pawn as seen from the mover's, which decides who jumps whom.
    PAWN_OFFSET: SIZE * (2 * SIZE - 1),
    WALL: WALLS,
    /// The walls in the 4x4 slots around each pawn.
    NEARBY_WALL: 2 * 2 * 16,
    /// The walls that would strand somebody.
    STRANDING: WALLS,
    /// The squares on any shortest path.
    PATH: 2 * SQUARES,
    DISTANCE: 2 * DISTANCES,
    BOTH_STOCKS: STOCKS * STOCKS,
    LEAD_BY_STOCK: 2 * STOCKS * LEADS,
    LEAD_BY_STOCK_GAP: STOCKS * LEADS,
    /// The walls that would cause a short detour, and those that would cause a long one.
    THREAT: 2 * 2 * WALLS,
    THREAT_COUNT: 2 * THREAT_COUNTS,
    /// The worst threat on each stretch of the path.
    THREAT_BY_STRETCH: 2 * (STRETCHES.len() + 1) * SEVERITIES,
    LEAD_BY_WORST_THREAT: 2 * SEVERITIES * LEADS,
}

/// The inputs that are on. There is room for every square and every wall in each block that lists them.
pub type Active = ArrayVec<u16, 768>;

/// `value` as an index into `count` values that centre on zero.
#[inline(always)]
fn centred(value: i32, count: usize) -> usize {
    (value + count as i32 / 2).clamp(0, count as i32 - 1) as usize
}

struct Writer<'a> {
    active: &'a mut Active,
    view: &'static View,
}

/// Replaces `active` with the inputs that are on for `board`.
#[inline(always)]
pub fn write(board: &Board, survey: &Survey, active: &mut Active) {
    active.clear();
    let mut out = Writer { active, view: View::of(board.to_move()) };
    let [own, other] = &survey.ways;
    let stocks = [own, other].map(|way| usize::from(board.walls_left(way.player)).min(STOCKS - 1));
    let lead = centred(i32::from(other.paths.distance) - i32::from(own.paths.distance), LEADS);
    let [from, to] = [own, other].map(|way| out.view.square(board.pawn(way.player)));

    let across = centred(i32::from(to.file) - i32::from(from.file), SIZE);
    out.on(PAWN_OFFSET
        + (SIZE - 1 + usize::from(to.rank) - usize::from(from.rank)) * SIZE
        + across);
    out.on(BOTH_STOCKS + stocks[0] * STOCKS + stocks[1]);
    out.on(LEAD_BY_STOCK_GAP + centred(stocks[0] as i32 - stocks[1] as i32, STOCKS) * LEADS + lead);
    out.walls(WALL, board.walls());
    out.walls(STRANDING, survey.stranding);
    for (side, way) in survey.ways.iter().enumerate() {
        out.on(LEAD_BY_STOCK + (side * STOCKS + stocks[side]) * LEADS + lead);
        out.way(side, board, way);
        if stocks[1 - side] > 0 {
            let worst = out.threats(side, board, way);
            out.on(LEAD_BY_WORST_THREAT + (side * SEVERITIES + worst) * LEADS + lead);
        }
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn on(&mut self, input: usize) {
        self.active.push(input as u16);
    }

    #[inline(always)]
    fn walls(&mut self, block: usize, walls: WallSet) {
        for orientation in Orientation::BOTH {
            for slot in walls.lying(orientation) {
                self.on(block + self.view.wall(Wall { orientation, slot }));
            }
        }
    }

    #[inline(always)]
    fn way(&mut self, side: usize, board: &Board, way: &Way) {
        let pawn = board.pawn(way.player);
        let place = self.view.square(pawn);
        self.on(PAWN + side * SQUARES + usize::from(place.number));
        self.on(DISTANCE + side * DISTANCES + usize::from(way.paths.distance).min(DISTANCES - 1));
        for square in way.paths.squares - SquareSet::of(pawn) {
            self.on(PATH + side * SQUARES + usize::from(self.view.square(square).number));
        }
        let around = |at: u8| (at.saturating_sub(2), at + 2);
        let nearby = SquareSet::rectangle(around(pawn.file()), around(pawn.rank()));
        for orientation in Orientation::BOTH {
            for slot in board.walls().lying(orientation) & nearby {
                let slot = self.view.slot(slot);
                let offset = (slot.rank + 2 - place.rank) * 4 + (slot.file + 2 - place.file);
                self.on(NEARBY_WALL + (side * 2 + orientation as usize) * 16 + usize::from(offset));
            }
        }
    }

    /// Returns the severity of the worst threat.
    #[inline(always)]
    fn threats(&mut self, side: usize, board: &Board, way: &Way) -> usize {
        let (edges, mut walked) = (way.paths.edges, SquareSet::of(board.pawn(way.player)));
        let (mut cutting, mut steps) = ([WallSet::EMPTY; STRETCHES.len()], 0);
        for (cutting, end) in cutting.iter_mut().zip(STRETCHES) {
            for _ in std::mem::replace(&mut steps, end)..end {
                walked |= edges.neighbours(walked);
            }
            *cutting = edges.joining(walked, walked).cut_by();
        }
        let mut worst = [0; STRETCHES.len() + 1];
        for threat in &way.threats {
            self.on(THREAT
                + (side * 2 + usize::from(threat.steps > 2)) * WALLS
                + self.view.wall(threat.wall));
            let stretch = cutting
                .iter()
                .map(|walls| usize::from(!walls.contains(threat.wall)))
                .sum::<usize>();
            worst[stretch] = worst[stretch].max(severity(threat.steps));
        }
        self.on(THREAT_COUNT + side * THREAT_COUNTS + way.threats.len().min(THREAT_COUNTS - 1));
        for (stretch, severity) in worst.into_iter().enumerate() {
            self.on(THREAT_BY_STRETCH + (side * worst.len() + stretch) * SEVERITIES + severity);
        }
        worst.into_iter().fold(0, usize::max)
    }
}
