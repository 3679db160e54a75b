//! The solver, the race table and their users, against published results and a plain second solver.

#[cfg(feature = "cli")]
mod command;
mod limits;
mod perfect;
mod plain;
mod published;
mod race;
mod tables;
