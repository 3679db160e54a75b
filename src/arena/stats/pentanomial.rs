//! Elo from seat-swapped pairs of games.

use std::fmt;

use serde::Serialize;

use super::likelihood::{Bin, deviations, moments, normal_cdf};
use super::{ELO_PER_LOGIT, NORMALIZED_ELO_PER_DEVIATION, Share, Z95};

/// How many pairs of games gave the first agent 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// What a [`Pentanomial`] says about the first agent's strength against the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Strength {
    /// The share of the points.
    pub score: Share,
    /// The same on the Elo scale.
    pub elo: Elo,
    /// The lead measured in standard deviations, which compares across openings and time
    /// controls. `None` while all pairs have ended alike.
    pub normalized_elo: Option<Elo>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

/// An Elo difference with its 95% interval. `None` stands for an infinite value, as after a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate.
    pub value: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Pentanomial {
    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs, seen by the second agent.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Elo, normalized Elo and the likelihood of superiority; `None` without a pair.
    pub fn strength(&self) -> Option<Strength> {
        let bins = self.bins();
        let score = Share::of(bins.iter().map(|bin| bin.score).zip(self.0))?;
        let (mean, variance) = moments(&bins);
        let normalized_elo = (variance > 0.0).then(|| {
            Elo::around(
                NORMALIZED_ELO_PER_DEVIATION * (mean - 0.5) / variance.sqrt(),
                NORMALIZED_ELO_PER_DEVIATION / (self.pairs() as f64).sqrt(),
            )
        });
        let los = normal_cdf(deviations(&bins, 0.5));
        Some(Strength { score, elo: score.into(), normalized_elo, los })
    }

    pub(super) fn bins(&self) -> [Bin; 5] {
        std::array::from_fn(|index| Bin { score: index as f64 / 4.0, count: self.0[index] as f64 })
    }
}

impl Elo {
    /// The lead that gives this `score`, unless it is 0 or 1.
    pub(crate) fn of_score(score: f64) -> Option<f64> {
        Some(ELO_PER_LOGIT * (score / (1.0 - score)).ln()).filter(|elo| elo.is_finite())
    }

    pub(super) fn around(value: f64, standard_error: f64) -> Self {
        let error = Z95 * standard_error;
        Self { value: Some(value), low: Some(value - error), high: Some(value + error) }
    }

    /// Half the width of the interval, if it has two ends.
    pub fn error(&self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }
}

impl From<Share> for Elo {
    fn from(share: Share) -> Self {
        let elo = Self::of_score;
        Self { value: elo(share.mean), low: elo(share.low), high: elo(share.high) }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value, self.low, self.high) {
            (Some(value), Some(low), Some(high)) => {
                write!(f, "{value:+.1} [{low:+.1}, {high:+.1}]")
            }
            // A bound on the far side of zero would read as the opposite of what happened.
            (_, Some(low @ 0.0..), _) => write!(f, "at least {low:+.1}"),
            (_, _, Some(high @ ..=0.0)) => write!(f, "at most {high:+.1}"),
            _ => f.write_str("too few games"),
        }
    }
}
