//! A position's value, and the priors of its moves.

pub mod path;
