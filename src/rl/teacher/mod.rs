//! The engine's side of training with a teacher, which `docs/training.md` describes.
//!
//! A teacher is a convolutional net that is far too slow to play with. It learns by self-play on a
//! GPU, and a fast net then learns to copy it. Both are fitted by `quoridor_engine.teacher`; this
//! module plays the games and turns positions into arrays. It is for games of two.

mod leaves;
mod planes;
mod replay;
mod selfplay;
#[cfg(test)]
mod tests;

pub use leaves::{INPUT_SLOTS, Leaves, MOVE_FIELDS, UNUSED, explore};
pub use planes::{CHANNELS, Grid};
pub use replay::{Counts, ReplayBuffer, Targets};
pub use selfplay::{play_with_net, play_with_teacher};
