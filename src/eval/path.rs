//! The path heuristic: be nearer your goal than the others, and keep your walls.

use crate::board::Player;
use crate::game::Position;

/// The [`score`] of being one step nearer the goal.
pub const STEP: i32 = 100;

/// The [`score`] of a wall in hand. A wall is worth placing when it costs a rival more than this.
pub const WALL: i32 = 150;

/// The [`score`] of a game that has been won.
pub const WIN: i32 = 1_000_000;

/// How far `player` is ahead of their best-placed rival, in hundredths of a step.
#[inline(always)]
pub fn score(position: &mut Position, player: Player) -> i32 {
    let (rules, mover) = (position.board().rules(), position.board().to_move());
    if let Some(winner) = position.board().winner() {
        return if winner == player { WIN } else { -WIN };
    }
    let (mut own, mut rival) = (0, i32::MIN);
    for other in rules.players() {
        let waits = (other.index() + 4 - mover.index()) & (rules.player_count() - 1);
        let standing = WALL * i32::from(position.board().walls_left(other))
            - STEP * i32::from(position.distance(other))
            - STEP * waits as i32 / rules.player_count() as i32;
        if other == player { own = standing } else { rival = rival.max(standing) }
    }
    own - rival
}
