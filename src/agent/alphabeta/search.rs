//! Negamax with principal-variation search.

use super::order::{History, MovePicker};
use super::table::{Bound, Entry, TranspositionTable};
use crate::agent::budget::Budget;
use crate::agent::greedy::{Candidates, score_after};
use crate::board::{Move, MoveKind, MoveSet};
use crate::cpu;
use crate::eval::path::{self, WIN};
use crate::game::Position;
use crate::legality::Referee;

/// Above every score.
pub(super) const INFINITY: i32 = WIN + 1;

/// A win in `n` plies scores `WIN - n`, so scores beyond this are decided games.
pub(super) const DECIDED: i32 = WIN / 2;

/// A child's score as its parent sees it: negated, and with any win or loss one ply later.
#[inline(always)]
fn to_parent(score: i32) -> i32 {
    -score + if score.abs() > DECIDED { score.signum() } else { 0 }
}

/// The inverse of [`to_parent`], for the edges of a window.
#[inline(always)]
fn to_child(bound: i32) -> i32 {
    -bound - if bound.abs() > DECIDED { bound.signum() } else { 0 }
}

/// One move's search.
pub(super) struct Search<'a> {
    pub referee: &'a mut Referee,
    pub table: &'a mut TranspositionTable,
    pub budget: Budget<'a>,
    pub history: History,
    /// The keys of the game's and the search's earlier positions, oldest first.
    pub ancestors: Vec<u64>,
    /// Whether late moves get a shallower search first.
    pub reduce: bool,
    /// The only moves to try at the root. Searching the root clears this.
    pub root_moves: Option<MoveSet>,
}

impl Search<'_> {
    /// The best move and its score, which is exact if it lies between `alpha` and `beta`.
    ///
    /// `repeatable` counts the plies since the last wall. If the budget runs out, the result
    /// covers only the moves whose search had ended.
    pub fn best_move(
        &mut self,
        position: &mut Position,
        depth: u8,
        window: (i32, i32),
        repeatable: usize,
    ) -> Option<(Move, i32)> {
        cpu::fast(
            #[inline(always)]
            || {
                let (key, mover) = (position.board().key(), position.board().to_move());
                let hint = self.table.get(key).map(|entry| entry.best);
                let mut candidates = Candidates::of(position, self.referee);
                let is_narrowed = self.root_moves.is_some();
                if is_narrowed && let Some(moves) = self.root_moves.take() {
                    candidates.keep(moves);
                }
                let mut picker = MovePicker::new(mover, &candidates, hint);
                let (mut alpha, beta) = window;
                let (mut best, mut tried) = (None::<(Move, i32)>, 0);

                self.ancestors.push(key);
                while let Some(mv) = picker.next(&self.history) {
                    let idle =
                        matches!(mv.kind(), MoveKind::Wall(wall) if candidates.idle.contains(wall));
                    let reduction = self.reduction(depth, tried, idle, mv);
                    let mut child = position.after(self.referee, mv);
                    let repeatable = if mv.is_wall() { 0 } else { repeatable + 1 };

                    // All but the first move are expected to fail, which is cheap to confirm.
                    let mut score = INFINITY;
                    if tried > 0 {
                        score = self.score_of(
                            &mut child,
                            depth - 1 - reduction,
                            (alpha, alpha + 1),
                            repeatable,
                        );
                    }
                    if tried == 0 || (score > alpha && (reduction > 0 || score < beta)) {
                        score = self.score_of(&mut child, depth - 1, (alpha, beta), repeatable);
                    }
                    if self.budget.is_exhausted() {
                        break;
                    }
                    if best.is_none_or(|(_, highest)| score > highest) {
                        best = Some((mv, score));
                    }
                    (alpha, tried) = (alpha.max(score), tried + 1);
                    if alpha >= beta {
                        self.history.reward(mover, mv, depth);
                        break;
                    }
                }
                self.ancestors.pop();

                let (mv, score) = best?;
                if !self.budget.is_exhausted() {
                    let bound = match score {
                        _ if score >= beta || is_narrowed => Bound::AtLeast,
                        _ if score <= window.0 => Bound::AtMost,
                        _ => Bound::Exact,
                    };
                    self.table.put(key, Entry { score, bound, depth, best: mv });
                }
                best
            },
        )
    }

    /// How many plies shallower a move is searched until it shows promise.
    #[inline(always)]
    fn reduction(&self, depth: u8, tried: u32, idle: bool, mv: Move) -> u8 {
        if !self.reduce || tried < 3 || !mv.is_wall() {
            return 0;
        }
        let plies = if idle { 2 + depth / 4 } else { depth / 4 + u8::from(tried > 6 && depth > 2) };
        plies.min(depth - 1)
    }

    /// The score of `child` for the player who has just moved, within that player's window.
    fn score_of(
        &mut self,
        child: &mut Position,
        depth: u8,
        (alpha, beta): (i32, i32),
        repeatable: usize,
    ) -> i32 {
        cpu::fast(
            #[inline(always)]
            || {
                self.budget.spend(1);
                if child.board().winner().is_some() {
                    return to_parent(-WIN);
                }
                let key = child.board().key();
                if self.ancestors.iter().rev().take(repeatable).any(|&earlier| earlier == key) {
                    return 0;
                }
                let (alpha, beta) = (to_child(beta), to_child(alpha));
                to_parent(match depth {
                    0 => path::score(child, child.board().to_move()),
                    1 => self.frontier(child, beta),
                    _ => match self.table.get(key) {
                        Some(known) if known.depth >= depth && is_cutoff(known, alpha, beta) => {
                            known.score
                        }
                        _ => self
                            .best_move(child, depth, (alpha, beta), repeatable)
                            .map_or(0, |(_, score)| score),
                    },
                })
            },
        )
    }

    /// A search of one ply, which needs no table, no ordering and hardly ever an idle wall.
    #[inline(always)]
    fn frontier(&mut self, position: &mut Position, beta: i32) -> i32 {
        for player in position.board().rules().players() {
            position.distance(player);
        }
        // Most cut-offs come from a pawn move, before any wall has been judged.
        let best = self.best_leaf(position, position.board().pawn_moves().into(), beta);
        if best >= beta {
            return best;
        }
        let candidates = Candidates::of(position, self.referee);
        let mut walls = candidates.active.walls;
        if best < candidates.idle_ceiling() {
            walls |= candidates.idle;
        }
        best.max(self.best_leaf(position, walls.into(), beta))
    }

    /// The best static score after any of `moves`, or the first that reaches `beta`.
    #[inline(always)]
    fn best_leaf(&mut self, position: &Position, moves: MoveSet, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for mv in moves.iter() {
            self.budget.spend(1);
            best = best.max(score_after(position, self.referee, mv).min(to_parent(-WIN)));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// Whether an earlier entry answers a search with this window.
#[inline(always)]
fn is_cutoff(known: Entry, alpha: i32, beta: i32) -> bool {
    match known.bound {
        Bound::Exact => true,
        Bound::AtLeast => known.score >= beta,
        Bound::AtMost => known.score <= alpha,
    }
}
