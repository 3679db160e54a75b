//! The positions that a fast net's own searches meet, for the teacher to label.

use std::io;
use std::sync::mpsc::{Sender, channel};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Grid;
use super::planes::{CHANNELS, Encoder, view_of};
use super::selfplay::play_one;
use crate::Rng;
use crate::board::{Board, Move, Player};
use crate::eval::Evaluator;
use crate::eval::net::inputs::{self, Active};
use crate::eval::net::weights::value_head;
use crate::eval::net::{Net, moves};
use crate::game::Position;
use crate::legality::Referee;
use crate::train::selfplay::searcher;

/// The room for a position's inputs. The rare position that has more is left out.
pub const INPUT_SLOTS: usize = 256;
/// A move is listed as its features, and then its action.
pub const MOVE_FIELDS: usize = 8;
/// What fills the room that a list does not need.
pub const UNUSED: i16 = -1;

/// Positions, both as the teacher and as the fast net see them.
#[derive(Debug, Default)]
pub struct Leaves {
    /// The channels of each position's [`cells`](Grid::cells).
    pub planes: Vec<u8>,
    /// The inputs that are on, in [`INPUT_SLOTS`].
    pub inputs: Vec<i16>,
    /// The legal moves, in room for the [most](Grid::most_moves) that there can be.
    pub moves: Vec<i16>,
    /// The number of the value head.
    pub heads: Vec<u8>,
}

/// Plays `net` against itself, and shows `take` the leaves, `batch` at a time, until it returns false.
///
/// Each game is played at one of `sims`, and only the share `kept` of its leaves is shown.
pub fn explore<E: From<io::Error>>(
    net: &Net,
    sims: &[u64],
    kept: f64,
    batch: usize,
    seed: u64,
    mut take: impl FnMut(Leaves) -> Result<bool, E>,
) -> Result<(), E> {
    let ((seen, boards), grid) = (channel(), Grid::of(net.variants()));
    let rng = &mut Rng::seed_from_u64(seed);
    let recorder = Recorder { net: net.clone(), seen, kept, rng: Rng::seed_from_u64(rng.random()) };
    let mut mcts = searcher(recorder, sims.iter().copied().fold(1, u64::max));
    let (mut encoder, mut active) = (Encoder::new(grid), Active::new());
    let mut leaves = Leaves::with_room(grid, batch);
    loop {
        let sims = *sims.choose(rng).expect("there are depths to choose from");
        play_one(&mut mcts, net.variants(), sims, rng).map_err(io::Error::other)?;
        for board in boards.try_iter() {
            leaves.push(&board, grid, &mut encoder, &mut active);
            if leaves.heads.len() == batch
                && !take(std::mem::replace(&mut leaves, Leaves::with_room(grid, batch)))?
            {
                return Ok(());
            }
        }
    }
}

impl Leaves {
    fn with_room(grid: Grid, rows: usize) -> Self {
        Self {
            planes: Vec::with_capacity(rows * grid.cells() * CHANNELS),
            inputs: Vec::with_capacity(rows * INPUT_SLOTS),
            moves: Vec::with_capacity(rows * grid.most_moves() * MOVE_FIELDS),
            heads: Vec::with_capacity(rows),
        }
    }

    fn push(&mut self, board: &Board, grid: Grid, encoder: &mut Encoder, active: &mut Active) {
        let legal = encoder.push(board, &mut self.planes).to_list();
        inputs::write(board, &encoder.features, active);
        if active.rows().len() > INPUT_SLOTS {
            self.planes.truncate(self.heads.len() * grid.cells() * CHANNELS);
            return;
        }
        self.heads.push(value_head(board) as u8);
        self.inputs.extend(active.rows().iter().map(|&row| row as i16));
        self.inputs.resize(self.heads.len() * INPUT_SLOTS, UNUSED);
        let view = view_of(board);
        moves::for_each(board, &encoder.features, &legal, |index, rows| {
            self.moves.extend(rows[0].map(|row| row as i16));
            self.moves.push(grid.action(view, legal[index]) as i16);
        });
        self.moves.resize(self.heads.len() * grid.most_moves() * MOVE_FIELDS, UNUSED);
    }
}

/// A net that reports some of the positions that it is asked to value.
#[derive(Clone)]
struct Recorder {
    net: Net,
    seen: Sender<Board>,
    kept: f64,
    rng: Rng,
}

impl Evaluator for Recorder {
    fn value(&mut self, position: &mut Position, referee: &mut Referee, player: Player) -> f32 {
        if self.rng.random_bool(self.kept) && position.board().winner().is_none() {
            self.seen.send(*position.board()).expect("the receiver outlives the search");
        }
        self.net.value(position, referee, player)
    }

    fn rates_best_at_once(&self) -> bool {
        self.net.rates_best_at_once()
    }

    fn rate(
        &mut self,
        position: &mut Position,
        referee: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        self.net.rate(position, referee, moves, logits);
    }
}
