//! The board: its geometry, squares, walls and moves, and the graph that the walls leave open.

mod bits;
mod edges;
mod geometry;
mod graph;
mod mirror;
mod moves;
mod paths;
mod pawn;
mod player;
mod rules;
mod setup;
mod square;
mod squares;
mod state;
mod validate;
mod wall;

pub use edges::EdgeSet;
pub use geometry::Geometry;
pub use graph::{Graph, Node};
pub use moves::{Move, MoveKind, MoveList, MoveSet};
pub use paths::{DistanceField, ShortestPaths};
pub use player::{PerPlayer, Player};
pub use rules::{Rules, RulesError};
pub use setup::Setup;
pub(crate) use square::STRIDE;
pub use square::{Side, Square};
pub(crate) use squares::spread;
pub use squares::{SquareSet, Squares};
pub use state::Board;
pub use validate::SetupError;
pub use wall::{Orientation, Wall, WallConflict, WallSet};
