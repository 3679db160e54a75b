//! Text to and from moves, positions and games.

mod diagram;
mod dialect;
#[cfg(feature = "full")]
mod games;
pub(crate) mod lines;
mod list;
mod moves;
mod numbers;
mod picture;
mod position;
mod words;

pub use diagram::Diagram;
pub use dialect::{Notation, UnknownNotation};
#[cfg(feature = "full")]
pub use games::{Entry, GameReader, ReadError};
pub use list::{MoveListError, MoveProblem};
pub use moves::ParseMoveError;
pub use picture::Picture;
pub use position::{ParsePositionError, parse_position};
