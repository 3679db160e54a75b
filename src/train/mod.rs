//! Learning from games: a net from self-play, and options from matches.

mod error;
mod fit;
mod folder;
pub(crate) mod games;
mod gate;
pub(crate) mod gumbel;
mod labels;
mod learner;
mod log;
mod mix;
mod plot;
mod recipe;
mod run;
mod sample;
mod selfplay;
mod version_1;
mod window;

#[doc(no_inline)]
pub use crate::arena::tune;
pub use error::TrainError;
pub use folder::NET as NET_FILE;
pub use log::Generation;
pub use recipe::Recipe;
pub use run::{Stage, Training};
