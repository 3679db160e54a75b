//! MCTS, its evaluators and their training.

#[path = "../common/mod.rs"]
mod common;
mod four;
mod mcts;
mod nets;
#[cfg(feature = "cli")]
mod training;
