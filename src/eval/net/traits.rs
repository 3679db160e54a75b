//! The five traits by which the net knows a move.

use super::survey::{SEVERITIES, Survey, Way, severity};
use super::view::{Place, SQUARES, View, WALLS, blocks};
use crate::board::{Board, Move, MoveKind, Orientation, Side, SquareSet, Wall, WallSet};

/// A wall misses a player's shortest paths, cuts some of them, or causes a detour of some severity.
const EFFECTS: usize = SEVERITIES + 1;
/// The yes-or-no facts about a wall: see [`Traits::new`].
const FLAGS: usize = 7;
/// A slot is up to eight files and ranks from a pawn, either way.
const OFFSETS: usize = 16 * 16;

blocks! { TRAITS after 0;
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

/// The rows of a move's traits.
pub type Rows = [u16; 5];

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
    fn get(&self, wall: Wall) -> usize {
        self.0[wall.orientation as usize][wall.slot.index() % 128].into()
    }
}

/// What is worked out once for all the moves of a position.
pub struct Traits {
    view: &'static View,
    pawns: [Place; 2],
    own_paths: SquareSet,
    worst_threats: [usize; 2],
    /// Each wall's effect on the mover and on their opponent.
    effects: [PerWall; 2],
    flags: PerWall,
}

impl Traits {
    #[inline(always)]
    pub fn new(board: &Board, survey: &Survey) -> Self {
        let view = View::of(board.to_move());
        let [own, other] = &survey.ways;
        let blank = || PerWall([[0; 128]; 2]);
        let mut traits = Self {
            view,
            pawns: [own, other].map(|way| view.square(board.pawn(way.player))),
            own_paths: own.paths.squares,
            worst_threats: [own, other]
                .map(|way| way.worst_threat().map_or(0, |threat| severity(threat.steps))),
            effects: [blank(), blank()],
            flags: blank(),
        };
        if board.walls_left(own.player) == 0 {
            return traits;
        }
        let mut ways_round = [WallSet::EMPTY; 2];
        for ((way, effects), way_round) in
            survey.ways.iter().zip(&mut traits.effects).zip(&mut ways_round)
        {
            *effects = PerWall::membership([way.paths.edges.cut_by()]);
            for threat in &way.threats {
                let Wall { orientation, slot } = threat.wall;
                effects.0[orientation as usize][slot.index()] = 1 + severity(threat.steps) as u8;
            }
            *way_round = cutting_the_way_round(board, way);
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
        traits.flags = PerWall::membership::<FLAGS>([
            near,
            middle,
            far,
            ways_round[0],
            ways_round[1],
            displacing(2),
            displacing(4),
        ]);
        traits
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
                [
                    WALL + self.view.wall(wall),
                    WALL_EFFECT
                        + (lying * EFFECTS + self.effects[0].get(wall)) * EFFECTS
                        + self.effects[1].get(wall),
                    WALL_FLAGS + (lying << FLAGS) + self.flags.get(wall),
                    WALL_FROM_MOVER + from(own),
                    WALL_FROM_OPPONENT + from(other),
                ]
            }
            MoveKind::Pawn(square) => {
                let (to, on_path) =
                    (self.view.square(square), usize::from(self.own_paths.contains(square)));
                let gap = |to: u8, from: u8| usize::from((to + 2).saturating_sub(from).min(4));
                let from = |pawn: Place| 5 * gap(to.rank, pawn.rank) + gap(to.file, pawn.file);
                [
                    STEP_TO + usize::from(to.number),
                    STEP + 25 * on_path + from(own),
                    STEP_FROM_OPPONENT + from(other),
                    STEP_UNDER_THREAT + on_path * SEVERITIES + self.worst_threats[0],
                    STEP_UNDER_THREAT + (2 + on_path) * SEVERITIES + self.worst_threats[1],
                ]
            }
            MoveKind::Pass => unreachable!("nobody passes in a game of two"),
        };
        rows.map(|row| row as u16)
    }
}

/// The walls that cut the way round the worst threat, and so make that threat worse or illegal.
#[inline(always)]
fn cutting_the_way_round(board: &Board, way: &Way) -> WallSet {
    let Some(threat) = way.worst_threat() else { return WallSet::EMPTY };
    let open = board.open() - WallSet::of(threat.wall).blocked();
    let round = open.shortest_paths(board.pawn(way.player), board.goal(way.player));
    (round.edges - way.paths.edges).cut_by()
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
