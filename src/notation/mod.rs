//! Text to and from moves, positions and games.

mod moves;
mod position;

pub use moves::ParseMoveError;
pub use position::{ParsePositionError, parse_position};
