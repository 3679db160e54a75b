//! Text to and from moves, positions and games.

mod diagram;
mod moves;
mod position;

pub use diagram::Diagram;
pub use moves::ParseMoveError;
pub use position::{ParsePositionError, parse_position};
