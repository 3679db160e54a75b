//! The statistics, against published figures and against simulated matches of known strength.

use quoridor::arena::stats::{Elo, Hypothesis, Pairing, Pentanomial, Sprt, SprtModel, ratings};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

#[track_caller]
fn assert_within_a_percent(actual: f64, expected: f64) {
    let tolerance = 0.01 * expected.abs() + 0.005;
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

/// The figures in this test and the next are from the test suite of Disservin/fastchess.
#[test]
fn elo_agrees_with_fastchess() {
    for (counts, expected) in [
        ([34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28, 100.0]),
        ([332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96, 5.05]),
        ([7895, 8757, 5685, 568, 9999], [-21.04, 2.95, -19.01, 2.65, 0.0]),
    ] {
        let strength = Pentanomial(counts).strength().unwrap();
        let (elo, normalized) = (strength.elo, strength.normalized_elo.unwrap());
        let los = Some(100.0 * strength.los);
        let actual = [elo.value, elo.error(), normalized.value, normalized.error(), los];
        for (actual, expected) in actual.into_iter().zip(expected) {
            assert_within_a_percent(actual.unwrap(), expected);
        }
    }
}

#[test]
fn llr_agrees_with_fastchess() {
    use SprtModel::{Logistic, Normalized};
    for (counts, model, elo0, elo1, llr) in [
        ([365, 16618, 36229, 16974, 390], Normalized, 0.0, 2.0, 2.25),
        ([127, 4883, 10712, 5150, 104], Normalized, -1.75, 0.25, 3.01),
        ([0, 0, 0, 0, 5550], Normalized, 0.0, 5.0, 111.82),
        ([223, 9863, 21279, 10037, 246], Logistic, 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], Logistic, 0.0, 2.0, -4.98),
    ] {
        let test = Sprt { model, ..Sprt::new(elo0, elo1) };
        assert_within_a_percent(test.llr(&Pentanomial(counts)), llr);
    }
}

#[test]
fn pairs_that_all_end_alike_give_bounds() {
    let strength = |counts| Pentanomial(counts).strength().unwrap();
    assert_eq!(strength([20, 0, 0, 0, 0]).elo.to_string(), "at most -377.1");
    let level = strength([0, 0, 20, 0, 0]);
    assert_eq!(level.elo.to_string(), "+0.0 [-35.7, +35.7]");
    assert_eq!((level.los, level.normalized_elo), (0.5, None));
    assert_eq!(Pentanomial::default().strength(), None);
}

#[test]
fn no_sample_gives_a_non_finite_figure() {
    let sizes = [0, 1, 7, 1_000_000];
    for code in 1..sizes.len().pow(5) {
        let pairs = Pentanomial(std::array::from_fn(|bin| sizes[code >> (2 * bin) & 3]));
        let strength = pairs.strength().unwrap();
        let score = strength.score;
        assert!(score.low <= score.mean && score.mean <= score.high, "{pairs:?}");
        assert!(score.low < score.high && (0.0..=1.0).contains(&strength.los), "{pairs:?}");
        for model in [SprtModel::Normalized, SprtModel::Logistic] {
            for (elo0, elo1) in [(0.0, 5.0), (-200.0, 200.0), (150.0, 200.0)] {
                let llr = Sprt { model, ..Sprt::new(elo0, elo1) }.llr(&pairs);
                assert!(llr.is_finite(), "{pairs:?} {model:?} {elo0} {elo1}");
            }
        }
    }
}

/// Adds a pair of drawless games whose expected score is `score`, from an opening that favours
/// one seat.
fn play_pair(pairs: &mut Pentanomial, score: f64, rng: &mut Rng) {
    let bias = 0.6 * score.min(1.0 - score);
    let wins = [score + bias, score - bias].map(|chance| usize::from(rng.random_bool(chance)));
    pairs.0[2 * (wins[0] + wins[1])] += 1;
}

fn play_pairs(count: u32, score: f64, rng: &mut Rng) -> Pentanomial {
    let mut pairs = Pentanomial::default();
    (0..count).for_each(|_| play_pair(&mut pairs, score, rng));
    pairs
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let mut rng = Rng::seed_from_u64(1);
    for (count, score) in [(10, 0.5), (20, 0.5), (20, 0.8), (20, 0.95), (200, 0.55), (200, 0.95)] {
        let covers = |_: &u32| {
            let share = play_pairs(count, score, &mut rng).strength().unwrap().score;
            (share.low..=share.high).contains(&score)
        };
        let coverage = (0..1500).filter(covers).count() as f64 / 1500.0;
        println!("{count} pairs at {score}: {coverage:.3}");
        assert!((0.93..0.995).contains(&coverage), "{count} pairs at {score}: {coverage}");
    }
}

#[test]
fn sprt_keeps_its_error_rates() {
    let mut rng = Rng::seed_from_u64(2);
    let score = expected_score(40.0);
    // The variance of a pair's score in `play_pair` gives the same lead in normalized Elo.
    let variance = (score * (1.0 - score) - (0.6 * (1.0 - score)).powi(2)) / 2.0;
    let normalized = 800.0 / 10f64.ln() * (score - 0.5) / (2.0 * variance).sqrt();
    let logistic = Sprt { model: SprtModel::Logistic, ..Sprt::new(0.0, 40.0) };
    for test in [logistic, Sprt::new(0.0, normalized)] {
        for (truth, score) in [(Hypothesis::H0, 0.5), (Hypothesis::H1, score)] {
            let errs = |_: &u32| {
                let mut pairs = Pentanomial::default();
                let mut decisions = std::iter::repeat_with(|| {
                    play_pair(&mut pairs, score, &mut rng);
                    test.decide(&pairs)
                });
                decisions.find_map(|decision| decision) != Some(truth)
            };
            let rate = (0..500).filter(errs).count() as f64 / 500.0;
            println!("{test} under {truth:?}: {rate:.3}");
            assert!((0.02..0.075).contains(&rate), "{test} under {truth:?}: {rate}");
        }
    }
}

#[test]
fn rating_intervals_cover_the_truth() {
    let mut rng = Rng::seed_from_u64(3);
    let truth = [-180.0, -20.0, 50.0, 150.0];
    let round_robin = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    for schedule in [&round_robin[..], &round_robin[..3]] {
        let mut covered = 0;
        for _ in 0..500 {
            let play = |&[a, b]: &[usize; 2]| Pairing {
                agents: [a, b],
                pairs: play_pairs(40, expected_score(truth[a] - truth[b]), &mut rng),
            };
            let fitted = ratings(4, &schedule.iter().map(play).collect::<Vec<_>>()).unwrap();
            let covers =
                |(elo, truth): &(&Elo, f64)| elo.low < Some(*truth) && Some(*truth) < elo.high;
            covered += fitted.iter().zip(truth).filter(covers).count();
        }
        assert!((1860..1950).contains(&covered), "{covered} of 2000");
    }
}

#[test]
fn ratings_need_a_connected_field_and_bound_a_sweep() {
    let sweep = |agents| Pairing { agents, pairs: Pentanomial([0, 0, 0, 0, 10]) };
    assert_eq!(ratings(3, &[sweep([0, 1])]), None);
    let chain = ratings(3, &[sweep([0, 1]), sweep([1, 2])]).unwrap();
    assert!(chain[0].low > Some(0.0) && chain[0].high.is_none());
    assert!(chain[1].error() > Some(100.0));
    assert!(chain[2].low.is_none() && chain[2].high < Some(0.0));
}
