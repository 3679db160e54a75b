//! The value and policy net of the standard game.
//!
//! ```text
//! inputs (sparse) -> 256 hidden -> 32 -> value
//!                               -> 32 context, 32 gate
//! a move's logit = gate . relu(context + the vectors of the move's five traits)
//! ```

mod file;
mod infer;
pub(crate) mod inputs;
pub(crate) mod survey;
pub(crate) mod traits;
mod view;
pub(crate) mod weights;

pub use file::NetError;
pub use infer::Net;
