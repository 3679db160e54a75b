//! How much longer each wall would make a player's way, for sixteen walls at a time.

use arrayvec::ArrayVec;

use crate::board::{
    Board, EdgeSet, Orientation, Player, STRIDE, ShortestPaths, Square, SquareSet, Wall, WallSet,
};
use crate::cpu;

/// Longer detours than this are reported as this.
pub const LONGEST: u8 = 12;

const LANES: usize = 16;

/// A word of each of sixteen boards. A word holds two ranks, or three if they are short enough.
type Row = [u32; LANES];

/// A wall that lengthens a player's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detour {
    pub wall: Wall,
    /// The steps that it adds if it is placed now, up to [`LONGEST`].
    pub steps: u8,
    /// The steps that it adds if it is placed once the pawn has walked up to it, from 1 to
    /// [`LONGEST`]. A wall that does no harm now may then send the pawn all the way back.
    pub late_steps: u8,
    /// The steps that the pawn takes to walk up to it.
    pub approach: u8,
}

/// Room for every wall of the largest board.
pub type Detours = ArrayVec<Detour, 200>;

/// A pawn, its goal and the edges that lead there.
#[derive(Clone, Copy)]
pub struct Maze {
    pub open: EdgeSet,
    pub pawn: Square,
    pub goal: SquareSet,
    /// Whether the board is more than nine squares wide or high.
    is_large: bool,
}

impl Maze {
    #[inline(always)]
    pub fn of(board: &Board, player: Player) -> Self {
        let is_large = board.rules().width().max(board.rules().height()) > 9;
        Self { open: board.open(), pawn: board.pawn(player), goal: board.goal(player), is_large }
    }

    #[inline(always)]
    pub fn with(self, wall: Wall) -> Self {
        Self { open: self.open - WallSet::of(wall).blocked(), ..self }
    }

    #[inline(always)]
    pub fn shortest_paths(self) -> ShortestPaths {
        self.open.shortest_paths(self.pawn, self.goal)
    }

    /// Adds to `found` those of `walls` that lengthen the first of the shortest `paths`. Without
    /// `LATE`, which takes longer, only `steps` is worked out.
    #[inline(always)]
    pub fn detours<const LATE: bool>(
        &self,
        paths: &ShortestPaths,
        walls: WallSet,
        found: &mut Detours,
    ) {
        if self.is_large {
            self.large_detours::<LATE>(paths, walls, found);
        } else {
            self.detours_in::<3, 3, LATE>(paths, walls, found);
        }
    }

    /// It is compiled apart, so that the usual case stays small.
    #[inline(never)]
    fn large_detours<const LATE: bool>(
        &self,
        paths: &ShortestPaths,
        walls: WallSet,
        found: &mut Detours,
    ) {
        cpu::fast(
            #[inline(always)]
            || self.detours_in::<6, 2, LATE>(paths, walls, found),
        );
    }

    /// The detours on a board that fits in `WORDS` words of `RANKS` ranks.
    ///
    /// Each wall gets one lane of a vector, and all the lanes are flooded together.
    #[inline(always)]
    fn detours_in<const WORDS: usize, const RANKS: u8, const LATE: bool>(
        &self,
        paths: &ShortestPaths,
        walls: WallSet,
        found: &mut Detours,
    ) {
        // A wall that cuts every shortest path cuts the first.
        let suspects = walls & paths.first.cut_by();
        let (mut slots, mut count) = ([0; 256], 0);
        for orientation in Orientation::BOTH {
            for slot in suspects.lying(orientation) {
                slots[count % 256] = slot.index() as u8;
                count += 1;
            }
        }
        let horizontals = suspects.horizontal.len();
        for (batch, slots) in
            slots.as_chunks::<LANES>().0.iter().enumerate().take(count.div_ceil(LANES))
        {
            // The lanes to spare hold no wall, and so find no detour.
            let is_before =
                |end: usize| lanes(|i| u32::from(((batch * LANES + i) as u32) < end as u32));
            let (horizontal, used) = (is_before(horizontals), is_before(count));
            let walls = Walls {
                slots: lanes(|i| slots[i].into()),
                horizontal,
                vertical: lanes(|i| used[i] - horizontal[i]),
            };
            let [pawn, beyond, before] = self.flood::<WORDS, RANKS, LATE>(paths, &walls);
            let distance = u32::from(paths.distance);
            let steps = lanes(|i| pawn[i].wrapping_sub(distance));
            let around = lanes(|i| before[i].saturating_sub(beyond[i] + 1));
            let late_steps = lanes(|i| around[i].max(steps[i]).min(LONGEST.into()));
            let approach = lanes(|i| distance.saturating_sub(beyond[i] + 1));
            let mut harmful = 0u32;
            for (lane, &steps) in late_steps.iter().enumerate() {
                harmful |= u32::from(steps > 0) << lane;
            }
            while harmful != 0 {
                let lane = harmful.trailing_zeros() as usize % LANES;
                harmful &= harmful - 1;
                let slot = Square::from_index(slots[lane].into()).expect("it came from a slot");
                found.push(Detour {
                    wall: Wall {
                        orientation: Orientation::BOTH[walls.vertical[lane] as usize % 2],
                        slot,
                    },
                    steps: steps[lane] as u8,
                    late_steps: late_steps[lane] as u8,
                    approach: approach[lane] as u8,
                });
            }
        }
    }

    /// Three distances from the goal, with each one of `walls` added to the board: the pawn's, and
    /// those of the squares on the first of `paths` that lie just beyond and just before the wall.
    #[inline(always)]
    fn flood<const WORDS: usize, const RANKS: u8, const LATE: bool>(
        &self,
        paths: &ShortestPaths,
        walls: &Walls,
    ) -> [Row; 3] {
        // The bits from one rank to the next, and from a word's first rank to its last.
        let (rank, top) = (u32::from(STRIDE), u32::from(STRIDE * (RANKS - 1)));
        let whole = u32::MAX >> 32u32.saturating_sub(top + rank);
        let first_bit = |word: usize| word as u32 * (top + rank);
        let words = |set: SquareSet| {
            let mut words = [0; WORDS];
            for (word, bits) in words.iter_mut().enumerate() {
                *bits = (set.bits() >> first_bit(word)) as u32 & whole;
            }
            words
        };
        let (open_north, open_east) = (words(self.open.north), words(self.open.east));
        let (path_north, path_east) = (words(paths.first.north), words(paths.first.east));
        let (goal, pawn) = (words(self.goal), words(SquareSet::of(self.pawn)));

        // Each loop over the lanes becomes straight vector code.
        let [mut north, mut east, mut reached, mut cut_ends] = [[[0; LANES]; WORDS]; 4];
        for lane in 0..LANES {
            let (slot, mut cut_from_south) = (walls.slots[lane], 0);
            for word in 0..WORDS {
                let at =
                    |bits: u32, index: u32| bits.unbounded_shl(index.wrapping_sub(first_bit(word)));
                let shut_north = at(0b11 * walls.horizontal[lane], slot);
                let shut_east =
                    at(walls.vertical[lane], slot) | at(walls.vertical[lane], slot + rank);
                north[word][lane] = open_north[word] & !shut_north;
                east[word][lane] = open_east[word] & !shut_east;
                reached[word][lane] = goal[word];
                let (up, right) = (path_north[word] & shut_north, path_east[word] & shut_east);
                cut_ends[word][lane] =
                    (up | up << rank | cut_from_south | right | right << 1) & whole;
                cut_from_south = up >> top;
            }
        }

        let [mut to_pawn, mut to_beyond, mut to_before] = [[0; LANES]; 3];
        for _ in 0..paths.distance + LONGEST {
            let mut unfinished = 0;
            for lane in 0..LANES {
                let [mut pawn_found, mut ends_found, mut ends_missing, mut from_south] = [0; 4];
                for word in 0..WORDS {
                    let (row, up, right) =
                        (reached[word][lane], north[word][lane], east[word][lane]);
                    pawn_found |= row & pawn[word];
                    if LATE {
                        ends_found |= row & cut_ends[word][lane];
                        ends_missing |= !row & cut_ends[word][lane];
                    }
                    let above = if word + 1 < WORDS { reached[word + 1][lane] } else { 0 };
                    let sideways = ((row & right) << 1) | ((row >> 1) & right);
                    // Bits that spill past a word's last rank are true squares, which the next word holds too.
                    let northward = (row & up) << rank | from_south;
                    let southward = (row >> rank | above << top) & up;
                    reached[word][lane] = row | sideways | northward | southward;
                    from_south = (row & up) >> top;
                }
                to_pawn[lane] += u32::from(pawn_found == 0);
                to_beyond[lane] += u32::from(ends_found == 0);
                to_before[lane] += u32::from(ends_missing != 0);
                unfinished |= u32::from(pawn_found == 0) | ends_missing;
            }
            if unfinished == 0 {
                break;
            }
        }
        [to_pawn, to_beyond, to_before]
    }
}

/// A wall for each lane: the index of its slot, and a 1 for the way that it lies.
struct Walls {
    slots: Row,
    horizontal: Row,
    vertical: Row,
}

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> u32) -> Row {
    let mut row = [0; LANES];
    for (index, value) in row.iter_mut().enumerate() {
        *value = lane(index);
    }
    row
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::board::Rules;
    use crate::game::Game;

    /// The detour by its definition, with a flood for each distance.
    fn plain_detour(board: &Board, player: Player, wall: Wall) -> Option<Detour> {
        let (path, after) = (board.path_squares(player), Maze::of(board, player).with(wall));
        let is_cut = |step: &[Square]| !after.open.intersects(EdgeSet::between(step[0], step[1]));
        let distance =
            |&from: &Square| after.open.distance(SquareSet::of(from), after.goal).unwrap();
        // A path may cross both halves of a wall, and then has four squares beside it.
        let beside = path.windows(2).filter(|step| is_cut(step)).flatten();
        let (beyond, before) = (beside.clone().map(distance).min()?, beside.map(distance).max()?);
        let length = path.len() as u8 - 1;
        let steps = (distance(&path[0]) - length).min(LONGEST);
        let late_steps = (before - beyond).saturating_sub(1).max(steps).min(LONGEST);
        (late_steps > 0).then_some(Detour {
            wall,
            steps,
            late_steps,
            approach: length - beyond - 1,
        })
    }

    #[test]
    fn lanes_agree_with_one_flood_for_each_wall() {
        let mut rng = crate::Rng::seed_from_u64(3);
        for (width, height, players) in [(9, 9, 2), (11, 11, 4), (4, 7, 2), (11, 3, 2)].repeat(8) {
            let mut game = Game::new(Rules::new(width, height, players).unwrap());
            while game.winner().is_none() && game.history().len() < 24 {
                let (moves, board) = (game.legal_moves(), *game.board());
                for player in board.rules().players() {
                    let (maze, paths) = (Maze::of(&board, player), board.shortest_paths(player));
                    let plain = |wall| plain_detour(&board, player, wall);
                    let expected: Detours = moves.walls.iter().filter_map(plain).collect();
                    let (mut late, mut now) = (Detours::new(), Detours::new());
                    maze.detours::<true>(&paths, moves.walls, &mut late);
                    assert_eq!(late, expected, "{board}");
                    maze.detours::<false>(&paths, moves.walls, &mut now);
                    let harmful = expected.iter().filter(|detour| detour.steps > 0);
                    let brief = |detour: &Detour| (detour.wall, detour.steps);
                    assert!(now.iter().map(brief).eq(harmful.map(brief)), "{board}");
                }
                game.play(moves.random(&mut rng)).unwrap();
            }
        }
    }
}
