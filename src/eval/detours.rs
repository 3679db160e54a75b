//! How much longer each wall would make a player's way, for sixteen walls at a time.

use arrayvec::ArrayVec;

use crate::board::{Board, Orientation, Player, ShortestPaths, SquareSet, Wall, WallSet};

/// Longer detours than this are reported as this.
pub const LONGEST: u8 = 12;

const LANES: usize = 16;

/// One rank of sixteen boards.
type Row = [u16; LANES];

/// A wall that lengthens a player's shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detour {
    pub wall: Wall,
    /// From 1 to [`LONGEST`].
    pub steps: u8,
}

/// Room for every wall of the largest board.
pub type Detours = ArrayVec<Detour, 200>;

/// Adds to `found` those of `walls` that lengthen `player`'s `paths`, on a board of at most `RANKS` ranks.
///
/// Each wall gets one lane of a vector, and all the lanes are flooded together.
#[inline(always)]
pub fn find<const RANKS: usize>(
    board: &Board,
    player: Player,
    paths: &ShortestPaths,
    walls: WallSet,
    found: &mut Detours,
) {
    // A wall that cuts every shortest path cuts the first.
    let suspects = walls & paths.first.cut_by();
    let mut queue = ArrayVec::<Wall, 200>::new();
    for orientation in Orientation::BOTH {
        for slot in suspects.lying(orientation) {
            queue.push(Wall { orientation, slot });
        }
    }
    for batch in queue.chunks(LANES) {
        let distances = flood::<RANKS>(board, player, batch, paths.distance + LONGEST);
        let mut kept = [Detour { wall: batch[0], steps: 0 }; LANES];
        let mut count = 0;
        for (&wall, &distance) in batch.iter().zip(&distances) {
            let steps = distance as u8 - paths.distance;
            kept[count % LANES] = Detour { wall, steps };
            count += usize::from(steps > 0);
        }
        found.try_extend_from_slice(&kept[..count]).expect("there is room for every wall");
    }
}

/// `player`'s distance, up to `limit`, with each one of `walls` added to the board.
#[inline(always)]
fn flood<const RANKS: usize>(board: &Board, player: Player, walls: &[Wall], limit: u8) -> Row {
    let (mut ranks, mut across, mut along) = ([0; LANES], [0; LANES], [0; LANES]);
    for (lane, wall) in walls.iter().enumerate().take(LANES) {
        let is_horizontal = u16::from(wall.orientation == Orientation::Horizontal);
        ranks[lane] = u16::from(wall.slot.rank());
        across[lane] = (0b11 * is_horizontal) << wall.slot.file();
        along[lane] = (1 - is_horizontal) << wall.slot.file();
    }
    let pawn = SquareSet::of(board.pawn(player));
    let [mut north, mut east, mut reached, mut goal] = [[[0; LANES]; RANKS]; 4];
    for rank in 0..RANKS {
        let (open, row) = (board.open(), rank as u8);
        let here = |lane: usize| ranks[lane] == rank as u16;
        let below = |lane: usize| ranks[lane] + 1 == rank as u16;
        north[rank] = lanes(|i| open.north.row(row) & !if here(i) { across[i] } else { 0 });
        east[rank] = lanes(|i| open.east.row(row) & !if here(i) | below(i) { along[i] } else { 0 });
        reached[rank] = [pawn.row(row); LANES];
        goal[rank] = [board.goal(player).row(row); LANES];
    }

    let mut distances = [1; LANES];
    for _ in 1..limit {
        let mut arrived = [0; LANES];
        let mut from_south = [0; LANES];
        for rank in 0..RANKS {
            let (row, up, right) = (reached[rank], north[rank], east[rank]);
            let above = if rank + 1 < RANKS { reached[rank + 1] } else { [0; LANES] };
            let grown = lanes(|i| {
                let sideways = ((row[i] & right[i]) << 1) | ((row[i] >> 1) & right[i]);
                row[i] | sideways | from_south[i] | (above[i] & up[i])
            });
            from_south = lanes(|i| row[i] & up[i]);
            arrived = lanes(|i| arrived[i] | (grown[i] & goal[rank][i]));
            reached[rank] = grown;
        }
        let walking = lanes(|i| u16::from(arrived[i] == 0));
        if walking == [0; LANES] {
            break;
        }
        distances = lanes(|i| distances[i] + walking[i]);
    }
    distances
}

#[inline(always)]
fn lanes(lane: impl Fn(usize) -> u16) -> Row {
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

    #[test]
    fn lanes_agree_with_one_flood_for_each_wall() {
        let mut rng = crate::Rng::seed_from_u64(3);
        for (width, height, players) in [(9, 9, 2), (11, 11, 4), (4, 7, 2), (11, 3, 2)].repeat(8) {
            let mut game = Game::new(Rules::new(width, height, players).unwrap());
            while game.winner().is_none() && game.history().len() < 24 {
                let (moves, board) = (game.legal_moves(), *game.board());
                for player in board.rules().players() {
                    let paths = board.shortest_paths(player);
                    let detour = |wall| {
                        let open = board.open() - WallSet::of(wall).blocked();
                        let after =
                            open.distance(SquareSet::of(board.pawn(player)), board.goal(player));
                        Detour { wall, steps: (after.unwrap() - paths.distance).min(LONGEST) }
                    };
                    let expected: Detours =
                        moves.walls.iter().map(detour).filter(|d| d.steps > 0).collect();
                    let mut found = Detours::new();
                    find::<11>(&board, player, &paths, moves.walls, &mut found);
                    assert_eq!(found, expected, "{board}");
                }
                game.play(moves.random(&mut rng)).unwrap();
            }
        }
    }
}
