//! MCTS, its evaluators and their training.

mod mcts;
