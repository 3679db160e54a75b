//! The sequential probability ratio test: play until the games decide between two hypotheses.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::likelihood::{Bin, log_loss, moments, tilt};
use super::{ELO_PER_LOGIT, NORMALIZED_ELO_PER_DEVIATION, Pentanomial, logistic};

/// What an outcome that has not come up counts as, so that every hypothesis can be fitted.
const EMPTY_BIN: f64 = 1e-3;

/// The widest bound allowed. Five score values cannot express a much larger normalized lead.
const MAX_ELO: f64 = 200.0;

/// A test of "the first agent is `elo0` ahead" against "it is `elo1` ahead".
///
/// ```
/// use quoridor::arena::stats::{Hypothesis, Pentanomial, Sprt};
///
/// let test = Sprt::new(0.0, 10.0);
/// assert_eq!(test.decide(&Pentanomial([10, 0, 20, 0, 12])), None);
/// assert_eq!(test.decide(&Pentanomial([100, 0, 400, 0, 200])), Some(Hypothesis::H1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative, which is the larger.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    /// The scale of the two leads.
    pub model: SprtModel,
}

/// The scale on which an [`Sprt`] states its hypotheses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum SprtModel {
    /// Normalized Elo, with which the length of a test does not depend on the draw rate
    #[default]
    Normalized,
    /// Ordinary Elo
    Logistic,
}

/// The outcome of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is nearer `elo0`.
    H0,
    /// The lead is nearer `elo1`.
    H1,
}

/// Why a test cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SprtError {
    /// The text is not two numbers.
    #[error("expected ELO0,ELO1, such as 0,10")]
    Syntax,
    /// The bounds are equal, reversed or out of range.
    #[error("the test needs ELO0 < ELO1, both between -{MAX_ELO} and {MAX_ELO}, not {0} and {1}")]
    Bounds(f64, f64),
    /// An error rate is out of range.
    #[error("an error rate must be above 0 and below 0.5, not {0}")]
    ErrorRate(f64),
}

impl Sprt {
    /// A test in normalized Elo with 5% error rates.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, model: SprtModel::Normalized }
    }

    /// Checks that the test makes sense.
    pub fn validate(&self) -> Result<(), SprtError> {
        if !(-MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO) {
            return Err(SprtError::Bounds(self.elo0, self.elo1));
        }
        let unusable = [self.alpha, self.beta].into_iter().find(|&p| !(0.0 < p && p < 0.5));
        unusable.map_or(Ok(()), |rate| Err(SprtError::ErrorRate(rate)))
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        if pairs.pairs() == 0 {
            return 0.0;
        }
        let bins = pairs.bins().map(|bin| Bin { count: bin.count.max(EMPTY_BIN), ..bin });
        self.model.log_loss(bins, self.elo0) - self.model.log_loss(bins, self.elo1)
    }

    /// The hypothesis that `pairs` establish, if they suffice.
    pub fn decide(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        match self.llr(pairs) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl SprtModel {
    /// The log-likelihood that is lost by insisting on a lead of `elo`.
    fn log_loss(self, bins: [Bin; 5], elo: f64) -> f64 {
        let constrain = |offset: &dyn Fn(f64) -> f64| {
            let offsets = bins.map(|bin| Bin { score: offset(bin.score), ..bin });
            let scores = offsets.iter().map(|bin| bin.score);
            let (least, most) = (scores.clone().fold(0.0, f64::min), scores.fold(0.0, f64::max));
            (offsets, tilt(&offsets, least, most))
        };
        if self == Self::Logistic {
            let mean = logistic(elo / ELO_PER_LOGIT);
            let (offsets, tilt) = constrain(&|score| score - mean);
            return log_loss(&offsets, tilt);
        }
        // `mean - 1/2 = lead * deviation` is not linear in the frequencies, so it is linearised
        // around the latest fit until that settles.
        let lead = elo / NORMALIZED_ELO_PER_DEVIATION;
        let mut fitted = bins.map(|bin| Bin { count: 1.0, ..bin });
        let mut loss = f64::INFINITY;
        for _ in 0..10 {
            let (mean, variance) = moments(&fitted);
            let deviation =
                |score: f64| (variance + (score - mean).powi(2)) / variance.sqrt() / 2.0;
            let (offsets, tilt) = constrain(&|score| score - 0.5 - lead * deviation(score));
            for (fit, offset) in fitted.iter_mut().zip(offsets) {
                fit.count = offset.count / (1.0 + tilt * offset.score);
            }
            let previous = std::mem::replace(&mut loss, log_loss(&offsets, tilt));
            if (previous - loss).abs() < 1e-6 {
                break;
            }
        }
        loss
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    /// Reads `ELO0,ELO1`.
    fn from_str(text: &str) -> Result<Self, SprtError> {
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| SprtError::Syntax);
        let test = Self::new(number(elo0)?, number(elo1)?);
        test.validate().map(|()| test)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = match self.model {
            SprtModel::Normalized => "normalized Elo",
            SprtModel::Logistic => "Elo",
        };
        write!(f, "{} against {} {scale}", self.elo0, self.elo1)
    }
}
