//! Match statistics: Elo with intervals, the sequential test, and tournament ratings.
//!
//! The unit of evidence is a round, one opening played with the seats rotated, never a single
//! game: the games of a round share the opening's bias, so they are not independent.
//!
//! ```
//! use quoridor::arena::stats::Pentanomial;
//!
//! let strength = Pentanomial([34, 54, 63, 64, 75]).strength().unwrap();
//! assert_eq!(strength.elo.value.unwrap().round(), 56.0);
//!
//! // A clean sweep has no Elo, only a bound.
//! let sweep = Pentanomial([0, 0, 0, 0, 20]).strength().unwrap();
//! assert_eq!(sweep.elo.to_string(), "at least +377.1");
//! ```

mod likelihood;
mod pentanomial;
mod ratings;
mod sprt;

pub use likelihood::Share;
pub use pentanomial::{Elo, Pentanomial, Strength};
pub use ratings::{Pairing, ratings};
pub use sprt::{Hypothesis, Sprt, SprtError, SprtModel};

/// Standard deviations on each side of a 95% interval.
const Z95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// Normalized Elo points in one standard deviation of a pair's score.
const NORMALIZED_ELO_PER_DEVIATION: f64 = std::f64::consts::SQRT_2 * ELO_PER_LOGIT;

/// The expected score of the side that is `logit` log-odds ahead.
fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
