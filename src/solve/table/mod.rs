//! Tables that say where one player, the *attacker*, can force a win.
//!
//! Walls are never removed, so the layouts with `n` walls depend only on those with `n + 1`: the
//! table is solved backward, one [`Layer`] at a time. A position that neither player's table gives
//! as won is a draw.

mod checkpoint;
mod lanes;
mod layer;
mod layout;
mod maze;
mod pairs;
mod pawns;
mod rank;
mod row_index;
mod rows;
mod scale;
mod space;
mod view;
mod worker;

use std::path::Path;

use super::SolveError;
use crate::board::{Board, Square};
use checkpoint::Checkpoint;
use layer::Layer;
use layout::Layout;
use pawns::PawnGame;
use space::StateSpace;
pub(super) use view::View;

/// Which layers stay in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Enough to judge the first position and its moves.
    LastTwo,
    All,
}

/// Is called with the layer being solved and the layouts done since the last call. If it returns
/// `None`, the work stops.
pub(super) type OnProgress<'a> = &'a (dyn Fn(usize, f64) -> Option<()> + Sync);

/// The attacker's wins in the positions that can follow one board.
#[derive(Debug)]
pub(super) struct WinTable {
    space: StateSpace,
    /// Those that are in memory, the deepest first.
    layers: Vec<Layer>,
}

impl WinTable {
    /// A table that knows its size, but holds no layer yet.
    pub fn plan(root: &Board, view: View) -> Self {
        Self { space: StateSpace::new(view.problem(root)), layers: Vec::new() }
    }

    /// Whether this is the very table that [`Self::plan`] would make.
    pub fn is_plan_for(&self, root: &Board, view: View) -> bool {
        self.space.problem == view.problem(root)
    }

    pub fn layouts(&self) -> u64 {
        self.space.ranking.bucket_sizes().fold(0, u64::saturating_add)
    }

    /// The legal, unfinished positions for both movers, once solved.
    pub fn positions(&self) -> u64 {
        2 * self.layers.last().map_or(0, |layer| layer.positions)
    }

    /// The bytes that stay in use after solving.
    pub fn kept_bytes(&self, keep: Keep) -> u64 {
        let deepest = self.space.deepest();
        let kept = 0..=if keep == Keep::All { deepest } else { deepest.min(1) };
        let layers = kept.map(|walls| self.space.layer_bytes(walls));
        layers.fold(self.space.ranking.bytes(), u64::saturating_add)
    }

    /// The bytes that solving takes on top of [`Self::kept_bytes`].
    pub fn temporary_bytes(&self, keep: Keep, threads: usize) -> u64 {
        let bytes = |walls| self.space.layer_bytes(walls);
        let layers = (1..=self.space.deepest()).filter(|&walls| walls > 1 && keep == Keep::LastTwo);
        let peak = layers.map(|walls| bytes(walls).saturating_add(bytes(walls - 1))).max();
        peak.unwrap_or(0).saturating_add(threads as u64 * PawnGame::bytes(self.space.problem.grid))
    }

    pub fn solve(
        &mut self,
        keep: Keep,
        checkpoints: Option<&Path>,
        on_progress: OnProgress,
    ) -> Result<(), SolveError> {
        let space = &self.space;
        let mut unsolved = space.deepest() + 1;
        if !(0..unsolved).all(|walls| space.scale(walls).fits()) {
            return Err(SolveError::TooManySplits);
        }
        let checkpoint = checkpoints.map(|folder| Checkpoint::open(folder, space)).transpose()?;
        if let Some(layer) = checkpoint.as_ref().map_or(Ok(None), Checkpoint::load)? {
            unsolved = layer.walls;
            tracing::debug!(walls = layer.walls, "resumed from a checkpoint");
            on_progress(unsolved, space.ranking.bucket_sizes().skip(unsolved).sum::<u64>() as f64);
            self.layers.push(layer);
        }
        for walls in (0..unsolved).rev() {
            let layouts = space.ranking.bucket_size(walls);
            let _span = tracing::debug_span!("layer", walls, layouts).entered();
            if keep == Keep::LastTwo {
                self.layers.retain(|layer| layer.walls == walls + 1);
            }
            let mut layer = Layer::allocate(space, walls).map_err(SolveError::Allocation)?;
            layer
                .solve(space, self.layers.last(), &|share| {
                    on_progress(walls, share * layouts as f64)
                })
                .ok_or(SolveError::Stopped)?;
            // Judging the first moves takes the layer of one wall, so that is the last one saved.
            if let Some(checkpoint) = checkpoint.as_ref().filter(|_| walls > 0) {
                checkpoint.save(&layer)?;
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    /// Tells for any squares of players 1 and 2 short of their goals whether the attacker wins,
    /// with the walls and the mover of `board`. It is `None` if the table does not reach there.
    pub fn wins(&self, board: &Board, view: View) -> Option<impl Fn(Square, Square) -> bool> {
        let (root, asked) = (self.space.problem, view.problem(board));
        if asked.grid != root.grid || asked.base.union(root.base) != asked.base {
            return None;
        }
        let added = Layout {
            horizontal: asked.base.horizontal ^ root.base.horizontal,
            vertical: asked.base.vertical ^ root.base.vertical,
        };
        let spent = |side: usize| root.hands[side].checked_sub(asked.hands[side]);
        let walls = usize::from(spent(0)? + spent(1)?);
        if added.slots().count_ones() as usize != walls {
            return None;
        }
        let row = self.layers.iter().find(|layer| layer.walls == walls)?.row(&self.space, added);
        let attacker_moves = board.to_move() == view.attacker();
        Some(move |one, two| asked.hands[0] >= row.threshold(view.pair(one, two), attacker_moves))
    }
}
