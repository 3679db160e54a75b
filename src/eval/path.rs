//! The path heuristic: be nearer your goal than the others, and keep your walls.

use super::Evaluator;
use super::detours::{Detours, Maze};
use crate::board::{Board, Move, MoveKind, Player, WallSet};
use crate::cpu;
use crate::game::Position;
use crate::legality::Referee;

/// The [`score`] of being one step nearer the goal.
pub const STEP: i32 = 100;

/// The [`score`] of a wall in hand. A wall is worth placing when it costs a rival more than this.
pub const WALL: i32 = 150;

/// The [`score`] of a game that has been won.
pub const WIN: i32 = 1_000_000;

/// How far `player` is ahead of their best-placed rival, in hundredths of a step.
#[inline(always)]
pub fn score(position: &mut Position, player: Player) -> i32 {
    let rules = position.board().rules();
    if let Some(winner) = position.board().winner() {
        return if winner == player { WIN } else { -WIN };
    }
    let (mut own, mut rival) = (0, i32::MIN);
    for other in rules.players() {
        let waits = position.board().turns_before(other);
        let standing = WALL * i32::from(position.board().walls_left(other))
            - STEP * i32::from(position.distance(other))
            - STEP * waits as i32 / rules.player_count() as i32;
        if other == player { own = standing } else { rival = rival.max(standing) }
    }
    own - rival
}

/// The expected score of a player who is ahead by this [`score`].
///
/// It levels off slowly, so that a search still tells a fast win from a slow one.
#[inline(always)]
pub fn expected_score(score: i32) -> f32 {
    let lead = score as f32 / (4 * STEP) as f32;
    0.5 + 0.5 * lead / (1.0 + lead.abs())
}

/// Values a position by its [`score`], and a move by what it does to the shortest paths.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathEvaluator;

// Logits. A wall that changes nobody's distance gets 0.
const PAWN_MOVE: f32 = 2.5;
const PER_STEP_GAINED: f32 = 2.0;
const PER_STEP_OF_DETOUR: f32 = 1.3;
const CUTS_A_RIVAL_PATH: f32 = 1.0;
/// Beyond this a detour earns no more, or one wall would take all the visits.
const TELLING_DETOUR: u8 = 4;

/// What the logits are multiplied by. With four players they heed only one rival of three, and
/// deserve less trust.
#[inline(always)]
fn sharpness(board: &Board) -> f32 {
    if board.rules().player_count() == 2 { 1.5 } else { 0.75 }
}

impl Evaluator for PathEvaluator {
    fn value(&mut self, position: &mut Position, _: &mut Referee, player: Player) -> f32 {
        expected_score(score(position, player))
    }

    fn rate(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        cpu::fast(
            #[inline(always)]
            || {
                let walls = position.legal_walls(referee);
                let (mover, mut wall_logits) = (position.board().to_move(), [0.0; Move::CODES]);
                if !walls.is_empty() {
                    let rival = leading_rival(position);
                    rate_walls(position.board(), walls, rival, &mut wall_logits);
                }
                let distance = position.distance(mover);
                let board = position.board();
                for (&mv, logit) in moves.iter().zip(logits) {
                    let plain = match mv.kind() {
                        MoveKind::Pawn(to) => {
                            let after = board.distance_from(to, mover);
                            let gained = f32::from(distance) - f32::from(after.unwrap_or(distance));
                            PAWN_MOVE + PER_STEP_GAINED * gained
                        }
                        _ => wall_logits[usize::from(mv.code())],
                    };
                    *logit = sharpness(board) * plain;
                }
            },
        );
    }
}

/// The mover's rival who is nearest their goal; of equals, the one who moves sooner.
#[inline(always)]
fn leading_rival(position: &mut Position) -> Player {
    let (rules, mover) = (position.board().rules(), position.board().to_move());
    let (mut leader, mut other) = (rules.after(mover), rules.after(rules.after(mover)));
    while other != mover {
        if position.distance(other) < position.distance(leader) {
            leader = other;
        }
        other = rules.after(other);
    }
    leader
}

#[inline(always)]
fn rate_walls(board: &Board, walls: WallSet, rival: Player, logits: &mut [f32; Move::CODES]) {
    for (player, sign) in [(rival, 1.0), (board.to_move(), -1.0)] {
        let paths = board.shortest_paths(player);
        if player == rival {
            for wall in (walls & paths.edges.cut_by()).iter() {
                logits[usize::from(Move::wall(wall).code())] += CUTS_A_RIVAL_PATH;
            }
        }
        let mut found = Detours::new();
        Maze::of(board, player).detours::<false>(&paths, walls, &mut found);
        for detour in &found {
            let steps = f32::from(detour.steps.min(TELLING_DETOUR));
            logits[usize::from(Move::wall(detour.wall).code())] +=
                sign * PER_STEP_OF_DETOUR * steps;
        }
    }
}
