//! The net's sparse inputs.
//!
//! They describe a pair of players who face each other. Blocks that come in twos are for the one who
//! moves sooner, and then for the other. A game of four has them all twice, once for each pair.

use super::paths::{Pair, PathFeatures, PlayerPaths, SEVERITIES, severity};
use super::rivals::{self, FOUR_PLAYER_INPUTS};
use super::view::{Place, SIZE, SQUARES, View, WALLS, blocks};
use crate::board::{Board, Orientation, Rules, STRIDE, Square, SquareSet, Wall, WallSet};
use crate::eval::detours::{self, Detour};
use crate::legality::{anchors, links};

const DISTANCES: usize = 32;
const STOCKS: usize = 11;
const LEADS: usize = 25;
const THREAT_COUNTS: usize = 12;
const APPROACHES: usize = 8;
const LARGE_STOCKS: usize = Rules::MAX_WALLS as usize + 1 - STOCKS;
const ROOMS: usize = 32;
const LARGEST: usize = STRIDE as usize;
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

blocks! { STANDARD_INPUTS after VERSION_1_INPUTS;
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

// None of these is ever on in the standard game.
blocks! { PAIR_INPUTS after STANDARD_INPUTS;
    /// The walls in hand, if they are more than ten.
    LARGE_STOCK: 2 * LARGE_STOCKS,
    WIDTH: LARGEST + 1,
    HEIGHT: LARGEST + 1,
    /// The number of legal walls. A small board can fill up.
    ROOM: ROOMS,
    /// The pawns and the walls on a board so large that the stretched grid blurs them.
    EXACT_PAWN: 2 * Square::COUNT,
    EXACT_WALL: 2 * (LARGEST - 1) * (LARGEST - 1),
}

/// The number of inputs in a game of `players`.
pub fn count(players: usize) -> usize {
    if players == 2 { PAIR_INPUTS } else { FOUR_PLAYER_INPUTS }
}

/// More inputs than can be on at once, even with every square and wall in each block that lists them.
const MOST_ACTIVE: usize = 4096;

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

    /// It has no branch, which would be mispredicted half the time.
    #[inline(always)]
    pub(super) fn push_if(&mut self, condition: bool, input: usize) {
        self.rows[self.len % MOST_ACTIVE] = input as u16;
        self.len += usize::from(condition);
    }
}

/// `value` as an index into `count` values that centre on zero.
#[inline(always)]
pub(super) fn centred(value: i32, count: usize) -> usize {
    (value + count as i32 / 2).clamp(0, count as i32 - 1) as usize
}

/// The walls that a chain of walls joins to the border that `view` sees as west, and to the east one.
#[inline(always)]
fn anchored(board: &Board, view: &View) -> [WallSet; 2] {
    let (walls, geometry) = (board.walls(), board.geometry());
    let links = links(walls, geometry);
    let west = links.flood(anchors(walls, geometry, view.west));
    let east = links.flood(anchors(walls, geometry, view.west.opposite()));
    [walls & WallSet::in_slots(west), walls & WallSet::in_slots(east)]
}

struct Writer<'a> {
    active: &'a mut Active,
    view: &'static View,
    /// The pair's first input.
    first: usize,
}

/// Replaces `active` with the inputs that are on for `board`.
#[inline(always)]
pub fn write(board: &Board, features: &PathFeatures, active: &mut Active) {
    active.len = 0;
    let rules = board.rules();
    for (index, pair) in features.pairs_on(board).iter().enumerate() {
        let view = View::of(pair[0].player, rules);
        let mut out = Writer { active, view, first: index * PAIR_INPUTS };
        out.pair(board, pair);
        out.walls(STRANDING, features.stranding);
        // Both pairs see the same board, so once is enough.
        if index == 0 && (rules.width(), rules.height()) != (SIZE as u8, SIZE as u8) {
            out.other_board(board, features);
        }
    }
    if rules.player_count() == 4 {
        rivals::write(board, features, active);
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn on(&mut self, input: usize) {
        self.on_if(true, input);
    }

    #[inline(always)]
    fn on_if(&mut self, condition: bool, input: usize) {
        self.active.push_if(condition, self.first + input);
    }

    #[inline(always)]
    fn pair(&mut self, board: &Board, pair: &Pair) {
        let [own, other] = pair;
        let held = [own, other].map(|paths| usize::from(board.walls_left(paths.player)));
        // Large stocks are lowered together, as their difference matters most.
        let excess = held[0].max(held[1]).saturating_sub(STOCKS - 1);
        let stocks = held.map(|held| held.saturating_sub(excess).max(held.min(STOCKS / 2)));
        let lead =
            centred(i32::from(other.shortest.distance) - i32::from(own.shortest.distance), LEADS);
        let [from, to] = [own, other].map(|paths| self.view.square(board.pawn(paths.player)));

        let up = centred(i32::from(to.rank) - i32::from(from.rank), 2 * SIZE - 1);
        self.on(PAWN_OFFSET + up * SIZE + centred(i32::from(to.file) - i32::from(from.file), SIZE));
        self.on(BOTH_STOCKS + stocks[0] * STOCKS + stocks[1]);
        self.on(LEAD_BY_STOCK_GAP
            + centred(held[0] as i32 - held[1] as i32, STOCKS) * LEADS
            + lead);
        self.walls(WALL, board.walls());
        for (index, walls) in anchored(board, self.view).into_iter().enumerate() {
            self.walls(ANCHORED + index * WALLS, walls);
        }
        for (side, paths) in pair.iter().enumerate() {
            self.on(LEAD_BY_STOCK + (side * STOCKS + stocks[side]) * LEADS + lead);
            self.on_if(
                held[side] >= STOCKS,
                LARGE_STOCK + side * LARGE_STOCKS + held[side] - STOCKS,
            );
            self.paths(side, board, paths);
            if paths.is_attacked {
                let worst = self.threats(side, board, paths);
                self.on(LEAD_BY_WORST_THREAT + (side * SEVERITIES + worst) * LEADS + lead);
                let main = paths.main_threat.map_or(0, |threat| severity(threat.late_steps));
                self.on(LEAD_BY_MAIN_THREAT + (side * SEVERITIES + main) * LEADS + lead);
                if let Some(main_threat) = paths.main_threat {
                    self.late_threats(side, paths, main_threat);
                    self.bypass(side, paths, main_threat);
                }
            }
        }
    }

    #[inline(always)]
    fn other_board(&mut self, board: &Board, features: &PathFeatures) {
        let [width, height] = [board.rules().width(), board.rules().height()].map(usize::from);
        self.on(WIDTH + width);
        self.on(HEIGHT + height);
        self.on(ROOM + features.placeable.len().min(ROOMS - 1));
        if width.max(height) <= SIZE {
            return;
        }
        let exact = |place: Place, size| usize::from(place.rank) * size + usize::from(place.file);
        for (side, paths) in features.pairs[0].iter().enumerate() {
            let place = self.view.square(board.pawn(paths.player));
            self.on(EXACT_PAWN + side * Square::COUNT + exact(place, LARGEST));
        }
        for wall in board.walls().iter() {
            let slot = exact(self.view.slot(wall.slot), LARGEST - 1);
            self.on(EXACT_WALL + 2 * slot + self.view.lying(wall.orientation));
        }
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
        let around = |at: u8| (at.saturating_sub(2), (at + 2).min(STRIDE));
        let nearby = SquareSet::rectangle(around(pawn.file()), around(pawn.rank()));
        for orientation in Orientation::BOTH {
            for slot in board.walls().lying(orientation) & nearby {
                let slot = self.view.slot(slot);
                let offset = (slot.rank + 2 - place.rank) * 4 + (slot.file + 2 - place.file);
                let block = NEARBY_WALL + (side * 2 + self.view.lying(orientation)) * 16;
                self.on(block + usize::from(offset));
            }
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
