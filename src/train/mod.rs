//! Learning from games: a net from self-play, and options from matches.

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
pub mod tune;

pub use error::TrainError;
pub use folder::NET as NET_FILE;
pub use recipe::Recipe;
pub use run::{Generation, Training};
