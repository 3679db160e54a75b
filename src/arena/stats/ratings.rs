//! Bradley-Terry ratings: the one number for each agent that best explains all the pairings.

use super::likelihood::moments;
use super::{ELO_PER_LOGIT, Elo, Pentanomial, logistic};

/// A prior: pseudo-counts of won and of lost pairs, added to every pairing. They keep a sweep's
/// rating finite, and give a pairing whose pairs all ended alike some variance.
const PRIOR: f64 = 0.25;

/// The results between two agents, seen by the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The agents' indices.
    pub agents: [usize; 2],
    /// Their pairs of games.
    pub pairs: Pentanomial,
}

/// A pairing as the fit uses it.
struct Evidence {
    agents: [usize; 2],
    pairs: f64,
    mean: f64,
    variance: f64,
}

/// Each agent's Elo above the average of the field, with a 95% interval.
///
/// An agent that won or lost every game gets a bound. Returns `None` until the pairings
/// connect all the agents.
///
/// # Panics
/// If a pairing names an index that is not below `agents`.
pub fn ratings(agents: usize, pairings: &[Pairing]) -> Option<Vec<Elo>> {
    let played = || pairings.iter().filter(|pairing| pairing.pairs.pairs() > 0);
    let evidence: Vec<Evidence> = played().map(Evidence::from).collect();
    let mut logits = vec![0.0; agents];
    let mut sensitivity = Vec::new();
    // Newton's method on the log-likelihood, which is concave.
    for _ in 0..100 {
        // The constant term pins the average rating, which the games say nothing about.
        let mut curvature = vec![vec![1.0; agents]; agents];
        let mut gradient = vec![0.0; agents];
        for &Evidence { agents: [a, b], pairs, mean, .. } in &evidence {
            let expected = logistic(logits[a] - logits[b]);
            for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[one] += sign * pairs * (mean - expected);
                curvature[one][one] += pairs * expected * (1.0 - expected);
                curvature[one][other] -= pairs * expected * (1.0 - expected);
            }
        }
        sensitivity = inverse(curvature)?;
        let step_of = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(x, y)| x * y).sum();
        let steps: Vec<f64> = sensitivity.iter().map(step_of).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (logit, step) in logits.iter_mut().zip(steps) {
            *logit += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }

    let rating = |agent: usize| {
        // Each pairing's measured variance, carried through to the rating. The model's own
        // variance would assume that the two games of a pair are independent.
        let row = &sensitivity[agent];
        let spread = |of: &Evidence| {
            of.pairs * of.variance * (row[of.agents[0]] - row[of.agents[1]]).powi(2)
        };
        let error = evidence.iter().map(spread).sum::<f64>().sqrt();
        let elo = Elo::around(ELO_PER_LOGIT * logits[agent], ELO_PER_LOGIT * error);
        let always = |bin| played().filter_map(|p| p.seen_by(agent)).all(|p| p.0[bin] == p.pairs());
        match (always(0), always(4)) {
            (true, _) => Elo { value: None, low: None, ..elo },
            (_, true) => Elo { value: None, high: None, ..elo },
            _ => elo,
        }
    };
    Some((0..agents).map(rating).collect())
}

impl Pairing {
    /// The pairs from the side of `agent`, if it took part.
    pub(crate) fn seen_by(&self, agent: usize) -> Option<Pentanomial> {
        let side = self.agents.iter().position(|&index| index == agent)?;
        Some(if side == 0 { self.pairs } else { self.pairs.reversed() })
    }
}

impl From<&Pairing> for Evidence {
    fn from(pairing: &Pairing) -> Self {
        let mut bins = pairing.pairs.bins();
        bins[0].count += PRIOR;
        bins[4].count += PRIOR;
        let (mean, variance) = moments(&bins);
        let pairs = pairing.pairs.pairs() as f64 + 2.0 * PRIOR;
        Self { agents: pairing.agents, pairs, mean, variance }
    }
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no row exchanges.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for column in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[column]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[column]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, by)| *entry -= factor * by);
        }
        matrix[column] = pivot_row;
    }
    Some(matrix)
}
