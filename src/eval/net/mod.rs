//! The value and policy nets. `docs/net.md` describes them.
//!
//! ```text
//! inputs (sparse) -> hidden -> 32 -> 32 -> value, with a head for each mix of walls in hand
//!                           -> 32 context, 32 gate
//! a move's logit = gate . relu(context + the vectors of the move's features)
//! ```

mod built_in;
mod evaluator;
mod file;
pub(crate) mod inputs;
mod layer;
pub(crate) mod moves;
pub(crate) mod paths;
mod quantised;
mod rivals;
mod variants;
mod version_1;
mod view;
pub(crate) mod weights;

pub(crate) use built_in::BuiltIn;
pub use built_in::MissingNet;
pub use evaluator::Net;
pub use file::NetError;
pub(crate) use file::Precision;
pub use variants::{UnknownVariants, Variants};
