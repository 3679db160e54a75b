//! Learning a net from self-play.

mod error;
mod fit;
mod folder;
mod gate;
mod gradient;
mod gumbel;
mod plot;
mod recipe;
mod run;
mod sample;
mod selfplay;

pub use error::TrainError;
pub use folder::NET as NET_FILE;
pub use recipe::Recipe;
pub use run::{Generation, Training};
