//! The features by which the net knows a move.

use super::paths::{PathFeatures, PlayerPaths, SEVERITIES, severity};
use super::view::{Place, SQUARES, View, WALLS, blocks};
use crate::board::{Board, Move, MoveKind, Orientation, Side, SquareSet, Wall, WallSet};
use crate::eval::detours::Maze;

/// A wall misses a player's shortest paths, cuts some of them, or causes a detour of some severity.
const EFFECTS: usize = SEVERITIES + 1;
/// The yes-or-no facts about a wall: see [`MoveFeatures::new`].
const FLAGS: usize = 7;
const ROLES: usize = 8;
/// A slot is up to eight files and ranks from a pawn, either way.
const OFFSETS: usize = 16 * 16;

// The rows of a net of format version 1.
blocks! { VERSION_1_MOVE_FEATURES after 0;
    WALL: WALLS,
    WALL_EFFECT: 2 * EFFECTS * EFFECTS,
    WALL_FLAGS: 2 << FLAGS,
    WALL_FROM_MOVER: 2 * OFFSETS,
    WALL_FROM_OPPONENT: 2 * OFFSETS,
    STEP_TO: SQUARES,
    /// Its direction and length, and whether it lands on a shortest path.
    STEP: 2 * 25,
    STEP_FROM_OPPONENT: 25,
    /// The worst threat to each player, by whether the step lands on a shortest path.
    STEP_UNDER_THREAT: 2 * 2 * SEVERITIES,
}

blocks! { MOVE_FEATURES after VERSION_1_MOVE_FEATURES;
    /// The harm that a wall would do to each player at the last moment.
    WALL_LATE_EFFECT: 2 * SEVERITIES * SEVERITIES,
    /// What a wall means to each player's main threat: see [`threat_roles`].
    WALL_ROLES: 2 * ROLES * ROLES,
    /// The main threat to the mover, by how near it is and whether the step lands on a shortest path.
    STEP_TOWARDS_THREAT: 2 * 4 * SEVERITIES,
    /// Whether the step lands on a shortest path, on the bypass and on the opponent's paths.
    STEP_ONTO_PATHS: 8,
}

/// The rows of a move's features.
pub type Rows = [u16; 7];

/// A byte for each wall, by orientation and slot.
struct PerWall([[u8; 128]; 2]);

/// Each byte's bits, one to a byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte as u64 & 1);
        byte += 1;
    }
    table
};

impl PerWall {
    /// Bit `i` of a wall's byte says whether it is in `sets[i]`.
    #[inline(always)]
    fn membership<const N: usize>(sets: [WallSet; N]) -> Self {
        let mut table = Self([[0; 128]; 2]);
        for (orientation, bytes) in Orientation::BOTH.into_iter().zip(&mut table.0) {
            let sets = sets.map(|set| set.lying(orientation).bits().to_le_bytes());
            // The standard board's slots end within eleven bytes.
            for (index, eight) in bytes.as_chunks_mut().0.iter_mut().enumerate().take(11) {
                let flags = (0..N)
                    .fold(0, |flags, bit| flags | SPREAD[usize::from(sets[bit][index])] << bit);
                *eight = flags.to_le_bytes();
            }
        }
        table
    }

    #[inline(always)]
    fn set(&mut self, wall: Wall, value: usize) {
        self.0[wall.orientation as usize][wall.slot.index() % 128] = value as u8;
    }

    #[inline(always)]
    fn get(&self, wall: Wall) -> usize {
        self.0[wall.orientation as usize][wall.slot.index() % 128].into()
    }
}

/// What is worked out once for all the moves of a position.
pub struct MoveFeatures {
    view: &'static View,
    pawns: [Place; 2],
    own_paths: SquareSet,
    worst_threats: [usize; 2],
    /// Each wall's effect on the mover and on their opponent.
    effects: [PerWall; 2],
    late_effects: [PerWall; 2],
    roles: [PerWall; 2],
    flags: PerWall,
    /// The mover's bypass, and their opponent's shortest paths.
    other_paths: [SquareSet; 2],
    main_threat: usize,
}

impl MoveFeatures {
    #[inline(always)]
    pub fn new(board: &Board, features: &PathFeatures) -> Self {
        let view = View::of(board.to_move());
        let [own, other] = &features.players;
        let blank = || PerWall([[0; 128]; 2]);
        let mut moves = Self {
            view,
            pawns: [own, other].map(|paths| view.square(board.pawn(paths.player))),
            own_paths: own.shortest.squares,
            worst_threats: [own, other]
                .map(|paths| paths.worst_threat().map_or(0, |threat| severity(threat.steps))),
            effects: [blank(), blank()],
            late_effects: [blank(), blank()],
            roles: [blank(), blank()],
            flags: blank(),
            other_paths: [
                own.main_threat.map_or(SquareSet::EMPTY, |_| own.bypass.squares),
                other.shortest.squares,
            ],
            main_threat: own.main_threat.map_or(0, |threat| {
                usize::from(threat.approach.min(3)) * SEVERITIES + severity(threat.late_steps)
            }),
        };
        if board.walls_left(own.player) == 0 {
            return moves;
        }
        let mut ways_round = [WallSet::EMPTY; 2];
        for (side, paths) in features.players.iter().enumerate() {
            moves.effects[side] = PerWall::membership([paths.shortest.edges.cut_by()]);
            for threat in &paths.threats {
                moves.effects[side].set(threat.wall, 1 + severity(threat.steps));
                moves.late_effects[side].set(threat.wall, severity(threat.late_steps));
            }
            threat_roles(paths, &mut moves.roles[side]);
            ways_round[side] = cutting_the_way_round(board, paths);
        }
        let [near, middle, far] = contacts(board);
        let displacing = |least: u8| {
            own.threats
                .iter()
                .filter(|threat| threat.steps >= least)
                .map(|threat| threat.wall)
                .collect::<WallSet>()
                .conflicts()
        };
        moves.flags = PerWall::membership::<FLAGS>([
            near,
            middle,
            far,
            ways_round[0],
            ways_round[1],
            displacing(2),
            displacing(4),
        ]);
        moves
    }

    #[inline(always)]
    pub fn of(&self, mv: Move) -> Rows {
        let [own, other] = self.pawns;
        let rows = match mv.kind() {
            MoveKind::Wall(wall) => {
                let lying = wall.orientation as usize;
                let slot = self.view.slot(wall.slot);
                let from =
                    |pawn: Place| lying * OFFSETS + usize::from(slot.wide + 16 * 8 + 8 - pawn.wide);
                let both = |[own, other]: &[PerWall; 2], values: usize| {
                    (lying * values + own.get(wall)) * values + other.get(wall)
                };
                [
                    WALL + self.view.wall(wall),
                    WALL_EFFECT + both(&self.effects, EFFECTS),
                    WALL_FLAGS + (lying << FLAGS) + self.flags.get(wall),
                    WALL_FROM_MOVER + from(own),
                    WALL_FROM_OPPONENT + from(other),
                    WALL_LATE_EFFECT + both(&self.late_effects, SEVERITIES),
                    WALL_ROLES + both(&self.roles, ROLES),
                ]
            }
            MoveKind::Pawn(square) => {
                let (to, on_path) =
                    (self.view.square(square), usize::from(self.own_paths.contains(square)));
                let [on_bypass, in_the_way] =
                    self.other_paths.map(|squares| usize::from(squares.contains(square)));
                let gap = |to: u8, from: u8| usize::from((to + 2).saturating_sub(from).min(4));
                let from = |pawn: Place| 5 * gap(to.rank, pawn.rank) + gap(to.file, pawn.file);
                [
                    STEP_TO + usize::from(to.number),
                    STEP + 25 * on_path + from(own),
                    STEP_FROM_OPPONENT + from(other),
                    STEP_UNDER_THREAT + on_path * SEVERITIES + self.worst_threats[0],
                    STEP_UNDER_THREAT + (2 + on_path) * SEVERITIES + self.worst_threats[1],
                    STEP_TOWARDS_THREAT + on_path * 4 * SEVERITIES + self.main_threat,
                    STEP_ONTO_PATHS + 4 * on_path + 2 * on_bypass + in_the_way,
                ]
            }
            MoveKind::Pass => unreachable!("nobody passes in a game of two"),
        };
        rows.map(|row| row as u16)
    }
}

/// Gives each wall a number below [`ROLES`]: 1 to 5 for a follow-up to the main threat, by its
/// harm; 6 if it makes that threat illegal; and 7 if it takes that threat's place.
#[inline(always)]
fn threat_roles(paths: &PlayerPaths, roles: &mut PerWall) {
    let Some(main) = paths.main_threat else { return };
    for follow_up in &paths.follow_ups {
        let role = [0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6][usize::from(follow_up.steps)];
        roles.set(follow_up.wall, role);
    }
    for wall in WallSet::of(main.wall).conflicts().iter() {
        roles.set(wall, 7);
    }
}

/// The walls that cut the way round the worst threat, and so make that threat worse or illegal.
#[inline(always)]
fn cutting_the_way_round(board: &Board, paths: &PlayerPaths) -> WallSet {
    let Some(threat) = paths.worst_threat() else { return WallSet::EMPTY };
    let round = match paths.main_threat {
        Some(main) if main.wall == threat.wall => paths.bypass,
        _ => Maze::of(board, paths.player).with(threat.wall).shortest_paths(),
    };
    (round.edges - paths.shortest.edges).cut_by()
}

/// The walls that touch a wall or the border with the end that the mover sees as west or south,
/// with their middle, and with their other end.
#[inline(always)]
fn contacts(board: &Board) -> [WallSet; 3] {
    let (walls, geometry) = (board.walls(), board.geometry());
    let ends = |lying: Orientation| {
        let [near, far] =
            lying.ends().map(|end| (walls.lying(lying) - geometry.slots_along(end)).shifted(end));
        near | far
    };
    let posts = walls.slots() | ends(Orientation::Horizontal) | ends(Orientation::Vertical);
    let touching = |end: Side| posts.shifted(end.opposite()) | geometry.slots_along(end);
    let ahead = board.rules().goal(board.to_move());
    [
        WallSet { horizontal: touching(Side::West), vertical: touching(ahead.opposite()) },
        WallSet::in_slots(posts),
        WallSet { horizontal: touching(Side::East), vertical: touching(ahead) },
    ]
}
