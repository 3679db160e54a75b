//! The likelihood of a mean score, for scores that take a few values between 0 and 1.
//!
//! Among all distributions with a given mean, the likeliest is the observed one *tilted*:
//! each frequency is divided by `1 + tilt * (score - mean)`. Intervals and the sequential test
//! both come down to finding that one number.

use serde::Serialize;

use super::Z95;

/// A score, and how often it came up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bin {
    pub score: f64,
    pub count: f64,
}

/// A mean score between 0 and 1, with its 95% likelihood-ratio interval.
///
/// Unlike `mean ± 1.96 standard errors`, the interval keeps its coverage when the sample is small,
/// lopsided or all alike. On large samples the two agree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    /// The observed mean.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Share {
    /// From `(score, count)` pairs; `None` if nothing was counted.
    pub fn of(counts: impl IntoIterator<Item = (f64, u64)>) -> Option<Self> {
        let bin = |(score, count)| Bin { score, count: count as f64 };
        let bins: Vec<Bin> = counts.into_iter().map(bin).collect();
        if total(&bins) == 0.0 {
            return None;
        }
        let (mean, _) = moments(&bins);
        Some(Self { mean, low: bound(&bins, mean, 0.0), high: bound(&bins, mean, 1.0) })
    }
}

fn total(bins: &[Bin]) -> f64 {
    bins.iter().map(|bin| bin.count).sum()
}

/// The mean and the variance.
pub(super) fn moments(bins: &[Bin]) -> (f64, f64) {
    let average = |of: &dyn Fn(f64) -> f64| {
        bins.iter().map(|bin| bin.count * of(bin.score)).sum::<f64>() / total(bins)
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)))
}

/// The last plausible mean on the way from the observed `mean` to `extreme`.
fn bound(bins: &[Bin], mean: f64, extreme: f64) -> f64 {
    if mean == extreme {
        return extreme;
    }
    let (mut plausible, mut rejected) = (mean, extreme);
    for _ in 0..40 {
        let middle = plausible.midpoint(rejected);
        if deviations(bins, middle).abs() <= Z95 {
            plausible = middle;
        } else {
            rejected = middle;
        }
    }
    plausible
}

/// How far the sample lies above `mean`, on the scale of a standard normal variable.
pub(super) fn deviations(bins: &[Bin], mean: f64) -> f64 {
    let seen = bins.iter().filter(|bin| bin.count > 0.0);
    let offsets: Vec<Bin> = seen.map(|&bin| Bin { score: bin.score - mean, ..bin }).collect();
    // Scores of 0 and 1 are possible whether or not they were seen, which limits the tilt.
    let tilt = tilt(&offsets, -mean, 1.0 - mean);
    let signed_root = (2.0 * log_loss(&offsets, tilt)).max(0.0).sqrt().copysign(tilt);
    // A small-sample correction, as in Student's t. Without it, ten even pairs cover only 90%.
    signed_root / (1.0 + (Z95 * Z95 + 1.0) / (4.0 * total(bins)))
}

/// The log-likelihood that is lost by tilting the observed frequencies.
pub(super) fn log_loss(offsets: &[Bin], tilt: f64) -> f64 {
    offsets.iter().map(|bin| bin.count * (tilt * bin.score).ln_1p()).sum()
}

/// The tilt that brings the mean of `offsets` to zero, given the extremes that an offset can take.
///
/// It is the root of a falling function: Newton's method, with bisection where that overshoots.
pub(super) fn tilt(offsets: &[Bin], least: f64, most: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    let mut tilt = 0.0;
    for _ in 0..100 {
        let (mut mean, mut slope) = (0.0, 0.0);
        for bin in offsets {
            let tilted = bin.score / (1.0 + tilt * bin.score);
            mean += bin.count * tilted;
            slope += bin.count * tilted * tilted;
        }
        if mean == 0.0 {
            break;
        }
        *(if mean > 0.0 { &mut low } else { &mut high }) = tilt;
        let newton = tilt + mean / slope;
        let next = if low < newton && newton < high { newton } else { low.midpoint(high) };
        if (next - tilt).abs() <= 1e-13 * tilt.abs() {
            break;
        }
        tilt = next;
    }
    tilt
}

/// The standard normal distribution function.
pub(super) fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}
