//! The solver and the race table against published results and a plain second solver.

mod plain;
mod race;
