//! The solver, the race table and their users, against published results and a plain second solver.

#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod limits;
mod perfect;
mod plain;
mod positions;
mod published;
mod race;
mod tables;
