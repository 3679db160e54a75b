//! The features by which the net knows a move. Like the inputs, they come once for each pair of players.

use super::paths::{Pair, PathFeatures, PlayerPaths, SEVERITIES, severity};
use super::view::{Place, SQUARES, View, WALLS, WIDE, blocks};
use crate::board::{
    Board, Move, MoveKind, Orientation, STRIDE, Side, SquareSet, Wall, WallSet, spread,
};
use crate::eval::detours::Maze;

/// A wall misses a player's shortest paths, cuts some of them, or causes a detour of some severity.
const EFFECTS: usize = SEVERITIES + 1;
/// The yes-or-no facts about a wall: see [`MoveFeatures::new`].
const FLAGS: usize = 7;
const ROLES: usize = 8;
/// A slot is told apart up to eight files and ranks from a pawn, either way.
const OFFSETS: usize = 16 * 16;
/// Added to the difference of two [`Place::wide`], it makes both the files and the ranks positive.
const WIDE_ORIGIN: usize = (WIDE as usize + 1) * (STRIDE as usize - 1);

/// The number below [`OFFSETS`] for each such sum.
static OFFSET: [u8; 512] = {
    const fn clamped(offset: usize) -> usize {
        let offset = (offset + 8).saturating_sub(STRIDE as usize - 1);
        if offset < 16 { offset } else { 15 }
    }
    let (mut table, mut sum) = ([0; 512], 0);
    while sum < 512 {
        table[sum] = (16 * clamped(sum / WIDE as usize) + clamped(sum % WIDE as usize)) as u8;
        sum += 1;
    }
    table
};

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

blocks! { PAIR_MOVE_FEATURES after VERSION_1_MOVE_FEATURES;
    /// The harm that a wall would do to each player at the last moment.
    WALL_LATE_EFFECT: 2 * SEVERITIES * SEVERITIES,
    /// What a wall means to each player's main threat: see [`threat_roles`].
    WALL_ROLES: 2 * ROLES * ROLES,
    /// The main threat to the mover, by how near it is and whether the step lands on a shortest path.
    STEP_TOWARDS_THREAT: 2 * 4 * SEVERITIES,
    /// Whether the step lands on a shortest path, on the bypass and on the opponent's paths.
    STEP_ONTO_PATHS: 8,
}

/// The rows of a move's features, for one pair of players.
pub type Rows = [u16; 7];

/// The number of move features in a game of `players`.
pub fn count(players: usize) -> usize {
    players / 2 * PAIR_MOVE_FEATURES
}

/// Calls `visit` with the features of each of `moves` in turn: one [`Rows`] for each pair of players.
#[inline(always)]
pub fn for_each(
    board: &Board,
    features: &PathFeatures,
    moves: &[Move],
    mut visit: impl FnMut(usize, &[Rows]),
) {
    let first = MoveFeatures::new(board, &features.pairs[0]);
    if board.rules().player_count() == 2 {
        for (index, &mv) in moves.iter().enumerate() {
            visit(index, &[first.of(mv)]);
        }
    } else {
        let second = MoveFeatures::new(board, &features.pairs[1]);
        for (index, &mv) in moves.iter().enumerate() {
            visit(index, &[first.of(mv), second.of(mv).map(|row| row + PAIR_MOVE_FEATURES as u16)]);
        }
    }
}

/// A byte for each wall, by orientation and slot.
struct PerWall([[u8; 128]; 2]);

impl PerWall {
    /// Bit `i` of a wall's byte says whether it is in `sets[i]`.
    #[inline(always)]
    fn membership<const N: usize>(sets: [WallSet; N]) -> Self {
        let mut table = Self([[0; 128]; 2]);
        for (orientation, bytes) in Orientation::BOTH.into_iter().zip(&mut table.0) {
            let sets = sets.map(|set| set.lying(orientation).bits().to_le_bytes());
            // The largest board's slots end within fourteen bytes.
            for (index, eight) in bytes.as_chunks_mut().0.iter_mut().enumerate().take(14) {
                let flags = (0..N).fold(0, |flags, bit| flags | spread(sets[bit][index]) << bit);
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

/// What is worked out once for all the moves of a position. The pair's first player counts as the mover.
struct MoveFeatures {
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
    fn new(board: &Board, pair: &Pair) -> Self {
        let [own, other] = pair;
        let view = View::of(own.player, board.rules());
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
        if board.walls_left(board.to_move()) == 0 {
            return moves;
        }
        let mut ways_round = [WallSet::EMPTY; 2];
        for (side, paths) in pair.iter().enumerate() {
            moves.effects[side] = PerWall::membership([paths.shortest.edges.cut_by()]);
            for threat in &paths.threats {
                moves.effects[side].set(threat.wall, 1 + severity(threat.steps));
                moves.late_effects[side].set(threat.wall, severity(threat.late_steps));
            }
            threat_roles(paths, &mut moves.roles[side]);
            ways_round[side] = cutting_the_way_round(board, paths);
        }
        let [near, middle, far] = contacts(board, view);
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
    fn of(&self, mv: Move) -> Rows {
        let [own, other] = self.pawns;
        let rows = match mv.kind() {
            MoveKind::Wall(wall) => {
                let lying = self.view.lying(wall.orientation);
                let slot = self.view.slot(wall.slot);
                let from = |pawn: Place| {
                    let sum = WIDE_ORIGIN + usize::from(slot.wide) - usize::from(pawn.wide);
                    lying * OFFSETS + usize::from(OFFSET[sum % OFFSET.len()])
                };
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
            // A pass is only ever the one legal move, so its rating does not matter.
            MoveKind::Pass => [0; 7],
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
fn contacts(board: &Board, view: &View) -> [WallSet; 3] {
    let (walls, geometry) = (board.walls(), board.geometry());
    let ends = |lying: Orientation| {
        let [near, far] =
            lying.ends().map(|end| (walls.lying(lying) - geometry.slots_along(end)).shifted(end));
        near | far
    };
    let posts = walls.slots() | ends(Orientation::Horizontal) | ends(Orientation::Vertical);
    let touching = |end: Side| posts.shifted(end.opposite()) | geometry.slots_along(end);
    let ends = |sides: [Side; 2]| {
        let lying = |real| touching(sides[view.lying(real) % 2]);
        WallSet {
            horizontal: lying(Orientation::Horizontal),
            vertical: lying(Orientation::Vertical),
        }
    };
    [
        ends([view.west, view.north.opposite()]),
        WallSet::in_slots(posts),
        ends([view.west.opposite(), view.north]),
    ]
}
