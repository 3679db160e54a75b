//! The net's sparse inputs. Blocks that come in twos are the mover's, then their opponent's.

use super::paths::{PathFeatures, PlayerPaths, SEVERITIES, severity};
use super::view::{SIZE, SQUARES, View, WALLS, blocks};
use crate::board::{Board, Orientation, Side, SquareSet, Wall, WallSet};
use crate::eval::detours::{self, Detour};
use crate::legality::{anchors, links};

const DISTANCES: usize = 32;
const STOCKS: usize = 11;
const LEADS: usize = 25;
const THREAT_COUNTS: usize = 12;
const APPROACHES: usize = 8;
/// The stretches of a path end this many steps from the pawn; one more takes the rest.
const STRETCHES: [u8; 3] = [1, 3, 6];

// The inputs of a net of format version 1.
blocks! { VERSION_1_INPUTS after 0;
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

blocks! { INPUTS after VERSION_1_INPUTS;
    /// The walls that would do much more harm later than now, by whether that harm is great.
    LATE_THREAT: 2 * 2 * WALLS,
    /// The worst late threat at each distance from the pawn.
    LATE_THREAT_BY_APPROACH: 2 * APPROACHES * SEVERITIES,
    /// The main threat's harm now and later.
    MAIN_THREAT: 2 * SEVERITIES * SEVERITIES,
    LEAD_BY_MAIN_THREAT: 2 * SEVERITIES * LEADS,
    /// The squares that only the bypass crosses.
    BYPASS: 2 * SQUARES,
    /// The main threat's harm, with that of the worst wall to follow it.
    FOLLOW_UP: 2 * SEVERITIES * SEVERITIES,
    WORST_FOLLOW_UP: 2 * WALLS,
    /// The main threat's harm, by the number of defences.
    DEFENCES: 2 * SEVERITIES * 4,
    /// The walls that a chain of walls joins to the west border, and those joined to the east.
    ANCHORED: 2 * WALLS,
}

/// More inputs than can be on at once, even with every square and wall in each block that lists them.
const MOST_ACTIVE: usize = 2048;

/// The inputs that are on.
pub struct Active {
    rows: [u16; MOST_ACTIVE],
    len: usize,
}

impl Active {
    pub fn new() -> Self {
        Self { rows: [0; MOST_ACTIVE], len: 0 }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.len]
    }
}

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
pub fn write(board: &Board, features: &PathFeatures, active: &mut Active) {
    active.len = 0;
    let mut out = Writer { active, view: View::of(board.to_move()) };
    let [own, other] = &features.players;
    let stocks =
        [own, other].map(|paths| usize::from(board.walls_left(paths.player)).min(STOCKS - 1));
    let lead =
        centred(i32::from(other.shortest.distance) - i32::from(own.shortest.distance), LEADS);
    let [from, to] = [own, other].map(|paths| out.view.square(board.pawn(paths.player)));

    let across = centred(i32::from(to.file) - i32::from(from.file), SIZE);
    out.on(PAWN_OFFSET
        + (SIZE - 1 + usize::from(to.rank) - usize::from(from.rank)) * SIZE
        + across);
    out.on(BOTH_STOCKS + stocks[0] * STOCKS + stocks[1]);
    out.on(LEAD_BY_STOCK_GAP + centred(stocks[0] as i32 - stocks[1] as i32, STOCKS) * LEADS + lead);
    out.walls(WALL, board.walls());
    out.walls(STRANDING, features.stranding);
    out.anchored(board);
    for (side, paths) in features.players.iter().enumerate() {
        out.on(LEAD_BY_STOCK + (side * STOCKS + stocks[side]) * LEADS + lead);
        out.paths(side, board, paths);
        if stocks[1 - side] > 0 {
            let worst = out.threats(side, board, paths);
            out.on(LEAD_BY_WORST_THREAT + (side * SEVERITIES + worst) * LEADS + lead);
            let main = paths.main_threat.map_or(0, |threat| severity(threat.late_steps));
            out.on(LEAD_BY_MAIN_THREAT + (side * SEVERITIES + main) * LEADS + lead);
            if let Some(main_threat) = paths.main_threat {
                out.late_threats(side, paths, main_threat);
                out.bypass(side, paths, main_threat);
            }
        }
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn on(&mut self, input: usize) {
        self.on_if(true, input);
    }

    /// It has no branch, which would be mispredicted half the time.
    #[inline(always)]
    fn on_if(&mut self, condition: bool, input: usize) {
        self.active.rows[self.active.len % MOST_ACTIVE] = input as u16;
        self.active.len += usize::from(condition);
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
    fn paths(&mut self, side: usize, board: &Board, paths: &PlayerPaths) {
        let pawn = board.pawn(paths.player);
        let place = self.view.square(pawn);
        self.on(PAWN + side * SQUARES + usize::from(place.number));
        self.on(DISTANCE
            + side * DISTANCES
            + usize::from(paths.shortest.distance).min(DISTANCES - 1));
        for square in paths.shortest.squares - SquareSet::of(pawn) {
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

    #[inline(always)]
    fn anchored(&mut self, board: &Board) {
        let (walls, geometry) = (board.walls(), board.geometry());
        let links = links(walls, geometry);
        for (index, side) in [Side::West, Side::East].into_iter().enumerate() {
            let posts = links.flood(anchors(walls, geometry, side));
            self.walls(ANCHORED + index * WALLS, walls & WallSet::in_slots(posts));
        }
    }

    #[inline(always)]
    fn late_threats(&mut self, side: usize, paths: &PlayerPaths, main: Detour) {
        let mut worst = [0; APPROACHES];
        for threat in &paths.threats {
            let is_great = usize::from(threat.late_steps > 6);
            let input = LATE_THREAT + (side * 2 + is_great) * WALLS + self.view.wall(threat.wall);
            self.on_if(threat.late_steps >= threat.steps + 2, input);
            let approach =
                [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7][usize::from(threat.approach.min(11))];
            worst[approach] = worst[approach].max(threat.late_steps);
        }
        for (approach, steps) in worst.into_iter().enumerate() {
            let row = (side * APPROACHES + approach) * SEVERITIES + severity(steps);
            self.on_if(steps > 0, LATE_THREAT_BY_APPROACH + row);
        }
        let row = (side * SEVERITIES + severity(main.late_steps)) * SEVERITIES;
        self.on(MAIN_THREAT + row + severity(main.steps));
    }

    #[inline(always)]
    fn bypass(&mut self, side: usize, paths: &PlayerPaths, main: Detour) {
        for square in paths.bypass.squares - paths.shortest.squares {
            self.on(BYPASS + side * SQUARES + usize::from(self.view.square(square).number));
        }
        let harm = side * SEVERITIES + severity(main.late_steps);
        let legal = paths.follow_ups.iter().filter(|wall| wall.steps < detours::LONGEST);
        let worst = legal.max_by_key(|wall| wall.steps);
        self.on(FOLLOW_UP + harm * SEVERITIES + worst.map_or(0, |wall| severity(wall.steps)));
        if let Some(worst) = worst {
            self.on(WORST_FOLLOW_UP + side * WALLS + self.view.wall(worst.wall));
        }
        let harmless = paths.defences - paths.shortest.first.cut_by();
        self.on(DEFENCES + harm * 4 + harmless.len().min(3));
    }

    /// Returns the severity of the worst threat.
    #[inline(always)]
    fn threats(&mut self, side: usize, board: &Board, paths: &PlayerPaths) -> usize {
        let (edges, mut walked) = (paths.shortest.edges, SquareSet::of(board.pawn(paths.player)));
        let (mut cutting, mut steps) = ([WallSet::EMPTY; STRETCHES.len()], 0);
        for (cutting, end) in cutting.iter_mut().zip(STRETCHES) {
            for _ in std::mem::replace(&mut steps, end)..end {
                walked |= edges.neighbours(walked);
            }
            *cutting = edges.joining(walked, walked).cut_by();
        }
        let (mut worst, mut count) = ([0; STRETCHES.len() + 1], 0);
        for threat in &paths.threats {
            let block = THREAT + (side * 2 + usize::from(threat.steps > 2)) * WALLS;
            self.on_if(threat.steps > 0, block + self.view.wall(threat.wall));
            count += usize::from(threat.steps > 0);
            let stretch = cutting
                .iter()
                .map(|walls| usize::from(!walls.contains(threat.wall)))
                .sum::<usize>();
            worst[stretch] = worst[stretch].max(severity(threat.steps));
        }
        self.on(THREAT_COUNT + side * THREAT_COUNTS + count.min(THREAT_COUNTS - 1));
        for (stretch, severity) in worst.into_iter().enumerate() {
            self.on(THREAT_BY_STRETCH + (side * worst.len() + stretch) * SEVERITIES + severity);
        }
        worst.into_iter().fold(0, usize::max)
    }
}
