//! A quick proof for the commonest ending: the leader is past the other pawn and cannot be walled.

use crate::board::{Board, Player, SquareSet};

/// The player who wins by just running, and the plies that it takes, if that is certain.
///
/// It is certain when their opponent has no walls, needs longer, and is far enough behind on the
/// leader's own way never to stand next to them with the move: nobody can then jump or block.
/// The game must have two players, and not be over.
#[inline(always)]
pub fn sprint(board: &Board) -> Option<(Player, u16)> {
    let (mover, waiter) = (board.to_move(), board.next_to_move());
    for (leader, trailer) in [(mover, waiter), (waiter, mover)] {
        if board.walls_left(trailer) == 0
            && let Some(plies) = run(board, leader, trailer)
        {
            return Some((leader, plies));
        }
    }
    None
}

#[inline(always)]
fn run(board: &Board, leader: Player, trailer: Player) -> Option<u16> {
    let grow = |squares| squares | board.open().neighbours(squares);
    let chaser = SquareSet::of(board.pawn(trailer));
    // Both floods run from the goals, the trailer's by as many steps as the trailer has turns.
    let (mut ahead, mut home) = (grow(board.goal(leader)), board.goal(trailer));
    let mut plies = 1;
    while !(ahead | home).intersects(chaser) {
        if ahead.contains(board.pawn(leader)) {
            if board.to_move() == leader {
                return Some(plies);
            }
            return (!grow(ahead | home).intersects(chaser)).then_some(plies + 1);
        }
        (ahead, home, plies) = (grow(ahead), grow(home), plies + 2);
    }
    None
}
