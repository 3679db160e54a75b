//! Evaluators that play the game out.

use rand::{RngExt, SeedableRng};

use super::{Evaluator, PathEvaluator, path};
use crate::board::{
    Board, EdgeSet, Move, MoveKind, MoveSet, PerPlayer, Player, SquareSet, WallSet,
};
use crate::game::Position;
use crate::legality::Referee;
use crate::{Rng, cpu};

/// Plays on by `choose`, and gives 1 to the winner and 0 to the others.
///
/// A game that is still going after four plies for each square goes to whoever is ahead.
#[inline(always)]
fn play_out(
    start: &Position,
    referee: &mut Referee,
    mut choose: impl FnMut(&mut Position, &mut Referee) -> Move,
) -> PerPlayer<f32> {
    cpu::fast(
        #[inline(always)]
        || {
            let mut position = *start;
            for _ in 0..4 * position.board().geometry().squares.len() {
                let mv = choose(&mut position, referee);
                position.play_unchecked(referee, mv);
                if position.board().winner().is_some() {
                    break;
                }
            }
            let mut values = PerPlayer::default();
            for player in position.board().rules().players() {
                values[player] = f32::from(path::score(&mut position, player) > 0);
            }
            values
        },
    )
}

/// Plays uniformly random moves, and has no opinion on priors: textbook MCTS.
#[derive(Clone, Debug)]
pub struct RandomRollout(Rng);

impl Default for RandomRollout {
    fn default() -> Self {
        Self(Rng::seed_from_u64(0))
    }
}

impl Evaluator for RandomRollout {
    fn reseed(&mut self, seed: u64) {
        self.0 = Rng::seed_from_u64(seed);
    }

    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        self.values(position, referee)[player]
    }

    fn values(&mut self, position: &mut Position, referee: &mut Referee) -> PerPlayer<f32> {
        play_out(
            position,
            referee,
            #[inline(always)]
            |position, referee| position.legal_moves(referee).random(&mut self.0),
        )
    }
}

/// Mostly walks a shortest path, and otherwise walls the next player's. Its priors are [`PathEvaluator`]'s.
#[derive(Clone, Debug)]
pub struct GuidedRollout(Rng);

impl Default for GuidedRollout {
    fn default() -> Self {
        Self(Rng::seed_from_u64(0))
    }
}

/// The share of a guided rollout's turns on which a player with walls tries to place one.
const WALL_CHANCE: f64 = 0.3;

/// The path that each player is walking; empty when it must be found again.
///
/// The board's own cache will not do, since its choice among equal paths depends on the legality algorithm.
#[derive(Default)]
struct Routes(PerPlayer<EdgeSet>);

impl Routes {
    #[inline(always)]
    fn of(&mut self, board: &Board, player: Player) -> EdgeSet {
        if self.0[player].is_empty() {
            self.0[player] = board.shortest_paths(player).first;
        }
        self.0[player]
    }

    #[inline(always)]
    fn update(&mut self, board: &Board, mv: Move) {
        match mv.kind() {
            MoveKind::Pawn(to) => {
                let plan = &mut self.0[board.to_move()];
                let step = EdgeSet::between(board.pawn(board.to_move()), to);
                *plan = if plan.intersects(step) { *plan - step } else { EdgeSet::EMPTY };
            }
            MoveKind::Wall(wall) => {
                let blocked = WallSet::of(wall).blocked();
                for plan in self.0.0.iter_mut().filter(|plan| plan.intersects(blocked)) {
                    *plan = EdgeSet::EMPTY;
                }
            }
            MoveKind::Pass => {}
        }
    }
}

impl GuidedRollout {
    #[inline(always)]
    fn choose(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        routes: &mut Routes,
    ) -> Move {
        let board = position.board();
        let mover = board.to_move();
        let own = routes.of(board, mover);
        if board.walls_left(mover) > 0 && self.0.random_bool(WALL_CHANCE) {
            let harmful = routes.of(board, board.next_to_move()).cut_by() - own.cut_by();
            let walls = position.placeable(referee, harmful);
            if !walls.is_empty() {
                return MoveSet { walls, ..MoveSet::default() }.random(&mut self.0);
            }
        }
        let board = position.board();
        match (own.neighbours(SquareSet::of(board.pawn(mover))) - board.occupied()).first() {
            Some(next) => Move::pawn(next),
            None => around_a_pawn(position, referee, &mut self.0),
        }
    }
}

/// The best move for a pawn whose next square is taken.
fn around_a_pawn(position: &mut Position, referee: &mut Referee, rng: &mut Rng) -> Move {
    let board = position.board();
    let distance = |&to: &_| board.distance_from(to, board.to_move());
    match board.pawn_moves().into_iter().min_by_key(distance) {
        Some(to) => Move::pawn(to),
        None => position.legal_moves(referee).random(rng),
    }
}

impl Evaluator for GuidedRollout {
    fn reseed(&mut self, seed: u64) {
        self.0 = Rng::seed_from_u64(seed);
    }

    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        self.values(position, referee)[player]
    }

    fn values(&mut self, position: &mut Position, referee: &mut Referee) -> PerPlayer<f32> {
        let mut routes = Routes::default();
        play_out(
            position,
            referee,
            #[inline(always)]
            |position, referee| {
                let mv = self.choose(position, referee, &mut routes);
                routes.update(position.board(), mv);
                mv
            },
        )
    }

    fn rate(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        PathEvaluator.rate(position, referee, moves, logits);
    }
}
