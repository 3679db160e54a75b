//! Training folders of format version 1. They have no games, only each generation's samples.

use std::fs;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::TrainError;
use super::labels::{Fraction, LISTED_MOVES};
use super::log::{Log, VERSION};
use super::sample::{Samples, fitting_move};
use crate::board::{Board, Player, Rules, Setup, Square, WallSet};

/// A sample as it lies in the file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    walls: WallSet,
    pawns: [u8; 2],
    walls_left: [u8; 2],
    to_move: u16,
    value: u16,
    /// Moves' codes with their probabilities.
    policy: [[u16; 2]; LISTED_MOVES],
}

impl Stored {
    fn board(&self) -> Option<Board> {
        let players = [Player::One, Player::Two];
        let mut setup = Setup::new(Rules::STANDARD);
        setup.walls = self.walls;
        setup.to_move = *players.get(usize::from(self.to_move))?;
        for player in players {
            setup.pawns[player] = Square::from_index(self.pawns[player.index()].into())?;
            setup.walls_left[player] = self.walls_left[player.index()];
        }
        setup.validate().ok().filter(|board| board.winner().is_none())
    }

    fn add_to(&self, samples: &mut Samples) -> Option<()> {
        let board = self.board()?;
        let listed = self.policy.iter().take_while(|&&[_, chance]| chance > 0);
        let decode =
            |&[code, chance]: &[u16; 2]| Some((fitting_move(&board, code)?, Fraction(chance)));
        let policy: Vec<_> = listed.map(decode).collect::<Option<_>>()?;
        samples.push(&board, &[Fraction(self.value)], &policy, true);
        Some(())
    }
}

/// The `count` samples in the file at `path`. It has no checksum, so each is checked by the rules.
pub(super) fn read_samples(path: &Path, count: usize) -> Result<Samples, TrainError> {
    let bytes = fs::read(path).map_err(TrainError::io(path))?;
    if bytes.len() != count.saturating_mul(size_of::<Stored>()) {
        return Err(TrainError::damaged(path, format!("it should hold {count} samples")));
    }
    let mut samples = Samples::default();
    for (number, bytes) in (1..).zip(bytes.chunks(size_of::<Stored>())) {
        bytemuck::pod_read_unaligned::<Stored>(bytes).add_to(&mut samples).ok_or_else(|| {
            TrainError::damaged(path, format!("its sample {number} breaks the rules"))
        })?;
    }
    Ok(samples)
}

/// Brings a log of version 1 up to date. It gave a bound in place of the Elo of a clean sweep.
pub(super) fn upgrade(log: &mut Log) {
    log.version = VERSION;
    for generation in &mut log.generations {
        generation.elo.take_if(|_| matches!(generation.gate_score, Some(0.0 | 1.0)));
    }
}
