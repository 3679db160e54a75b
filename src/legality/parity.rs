//! `parity`: the loop test of `path`, with no path.
//!
//! Any line from pawn to goal tells whether a loop parts them, even a line through walls, if its
//! crossings of the old walls are counted too. The line here runs straight ahead from the pawn, and
//! each post stores whether the walls between it and its component's root cross that line an odd
//! number of times: a union-find with parity, in which the border is a root and is even.
//!
//! Bending the line round every odd post gives one that crosses no wall, which can stand in for a path.

use bytemuck::{Pod, Zeroable};

use super::loops::{Loops, anchors, links};
use super::{Legality, SearchCounter};
use crate::board::{
    Board, EdgeSet, Move, MoveKind, Player, Side, Square, SquareSet, Wall, WallSet,
};

#[derive(Default)]
pub(super) struct Parity;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Posts {
    loops: Loops,
    /// Each player's odd posts.
    odd: [SquareSet; 4],
}

/// For each side and square, the names of the edges that lead straight from that square to that
/// side. They also name the posts that flank those edges to the north or east.
static RAYS: [[SquareSet; Square::COUNT]; 4] = {
    const END: u8 = Square::COUNT.isqrt() as u8;
    let mut rays = [[SquareSet::EMPTY; Square::COUNT]; 4];
    let mut index = 0;
    while let Some(square) = Square::from_index(index) {
        let (file, rank) = (square.file(), square.rank());
        rays[Side::North as usize][index] = SquareSet::rectangle((file, file + 1), (rank, END));
        rays[Side::East as usize][index] = SquareSet::rectangle((file, END), (rank, rank + 1));
        rays[Side::South as usize][index] = SquareSet::rectangle((file, file + 1), (0, rank));
        rays[Side::West as usize][index] = SquareSet::rectangle((0, file), (rank, rank + 1));
        index += 1;
    }
    rays
};

/// The straight line from `player`'s pawn to their goal, bent round each of the `odd` posts.
#[inline(always)]
fn line(board: &Board, player: Player, odd: SquareSet) -> EdgeSet {
    let goal = board.goal_side(player);
    let ray = RAYS[goal as usize][board.pawn(player).index()];
    let straight = match goal {
        Side::North | Side::South => EdgeSet { north: ray, east: SquareSet::EMPTY },
        Side::East | Side::West => EdgeSet { north: SquareSet::EMPTY, east: ray },
    };
    straight
        ^ EdgeSet { north: odd ^ odd.shifted(Side::East), east: odd ^ odd.shifted(Side::North) }
}

impl Posts {
    /// The union: joins the components at the posts of `wall`, which is added to `walls`.
    #[inline(always)]
    fn join(&mut self, board: &Board, walls: WallSet, wall: Wall) {
        for player in board.rules().players() {
            let odd = &mut self.odd[player.index()];
            let [near, far] = line(board, player, *odd).cut_by_halves();
            if (near | far).contains(wall) {
                let crossed = [near.contains(wall), far.contains(wall)];
                *odd ^= to_flip(board, player, walls, wall, crossed);
            }
        }
    }

    /// Follows the mover's straight line to `to`: the posts that it sweeps over change parity.
    #[inline(always)]
    fn sweep(&mut self, board: &Board, to: Square) {
        let mover = board.to_move();
        let (goal, (trail, _)) =
            (board.goal_side(mover), board.open().trail(board.pawn(mover), to));
        let sideways = match goal {
            Side::North | Side::South => trail.east,
            Side::East | Side::West => trail.north,
        };
        for edge in sideways {
            self.odd[mover.index()] ^= RAYS[goal as usize][edge.index()] & board.geometry().slots;
        }
    }
}

/// The posts whose parity must change so that the line misses the `crossed` halves of `wall`.
#[inline(always)]
fn to_flip(
    board: &Board,
    player: Player,
    walls: WallSet,
    wall: Wall,
    crossed: [bool; 2],
) -> SquareSet {
    let (geometry, goal) = (board.geometry(), board.goal_side(player));
    let (links, middle) = (links(walls, geometry), SquareSet::of(wall.slot));
    // The wall's posts fall in two groups, of which exactly one must flip, with all that it holds.
    let mut groups = [middle, SquareSet::EMPTY];
    let mut ends_on_border = false;
    for (end, crossed) in wall.orientation.ends().into_iter().zip(crossed) {
        let post = middle.shifted(end) & geometry.slots;
        groups[usize::from(crossed)] |= post;
        ends_on_border |= crossed && post.is_empty() && end != goal;
    }
    let borders = Side::ALL.into_iter().filter(|&side| side != goal);
    let rooted = borders.fold(SquareSet::EMPTY, |set, side| set | anchors(walls, geometry, side));
    // The border stays even. It cannot be in both groups, or the wall would not be legal.
    let beyond = links.flood(groups[1]);
    if ends_on_border || beyond.intersects(rooted) { links.flood(groups[0]) } else { beyond }
}

impl Legality for Parity {
    type State = Posts;

    fn start(&mut self, board: &mut Board) -> Posts {
        let (mut posts, mut placed) = (Posts::zeroed(), WallSet::EMPTY);
        for wall in board.walls().iter() {
            posts.join(board, placed, wall);
            placed |= WallSet::of(wall);
        }
        posts
    }

    fn before_move(&mut self, posts: &mut Posts, board: &mut Board, mv: Move) {
        match mv.kind() {
            MoveKind::Pawn(to) => posts.sweep(board, to),
            MoveKind::Wall(wall) => posts.join(board, board.walls(), wall),
            MoveKind::Pass => {}
        }
    }

    #[inline(always)]
    fn stranding(
        &mut self,
        posts: &mut Posts,
        board: &mut Board,
        candidates: WallSet,
        _: &mut impl SearchCounter,
    ) -> WallSet {
        posts.loops.catch_up(board);
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            let joined = posts.loops.joined(board.geometry(), board.goal_side(player));
            stranding |= joined.crossed_oddly_by(line(board, player, posts.odd[player.index()]));
        }
        stranding & candidates
    }
}
