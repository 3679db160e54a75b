//! MCTS, its evaluators and their training.

mod mcts;
mod nets;
#[cfg(feature = "cli")]
mod training;
