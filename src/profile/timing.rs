//! A stopwatch for short stretches, and robust summaries of what it reads.

use std::sync::LazyLock;
use std::time::Instant;

/// What reading the clock adds to a reading, which is about what the fastest algorithms take.
static OVERHEAD: LazyLock<u128> = LazyLock::new(|| {
    (0..1000).map(|_| Instant::now().elapsed().as_nanos()).min().unwrap_or_default()
});

/// The nanoseconds that `work` takes, and at least one.
#[inline(always)]
pub(super) fn nanoseconds(work: impl FnOnce()) -> f64 {
    let (overhead, started) = (*OVERHEAD, Instant::now());
    crate::cpu::fast(work);
    started.elapsed().as_nanos().saturating_sub(overhead).max(1) as f64
}

/// Repeated measurements of one quantity. Quantiles ignore the odd one that was interrupted.
#[derive(Clone, Debug, Default)]
pub(super) struct Samples(Vec<f64>);

impl Samples {
    pub fn push(&mut self, sample: f64) {
        self.0.push(sample);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn median(&self) -> Option<f64> {
        self.quantile(0.5)
    }

    pub fn least(&self) -> Option<f64> {
        self.quantile(0.0)
    }

    pub fn most(&self) -> Option<f64> {
        self.quantile(1.0)
    }

    /// Half the distance between the quartiles, if there are two samples to differ.
    pub fn spread(&self) -> Option<f64> {
        (self.len() > 1).then_some((self.quantile(0.75)? - self.quantile(0.25)?) / 2.0)
    }

    fn quantile(&self, share: f64) -> Option<f64> {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let place = share * sorted.len().checked_sub(1)? as f64;
        let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
        Some(below + (above - below) * place.fract())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_median_nor_spread() {
        for last in [14.0, 1000.0] {
            let samples = Samples(vec![last, 10.0, 13.0, 11.0, 12.0]);
            assert_eq!((samples.median(), samples.spread()), (Some(12.0), Some(1.0)));
        }
        assert_eq!(Samples(vec![1.0, 2.0]).median(), Some(1.5));
        assert_eq!(Samples(vec![1.0]).spread(), None);
        assert_eq!(Samples::default().median(), None);
    }
}
