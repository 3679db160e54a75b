//! The hand-written gradient, and the integer net, against the net in floating point.

use rand::SeedableRng;

use super::heads::VALUE_WEIGHT;
use super::*;
use crate::board::Rules;
use crate::eval::net::{BuiltIn, Net, Variants};
use crate::eval::{Evaluator, math};
use crate::game::{Game, Position};
use crate::train::labels::Fraction;
use crate::train::sample::Sample;
use crate::train::selfplay;

const POSITION: &str = "d3f3c6 / e5g7 / e3 d7 / 7 8 / 2";

fn examples() -> [Samples; 3] {
    [
        Samples::example(POSITION, &[0.9], &[("e7", 0.5), ("c2v", 0.3)], true),
        Samples::example(
            "a3c3 / c4 / b2 f6 / 1 0 / 1",
            &[0.2],
            &[("c2", 0.1), ("e5h", 0.9)],
            false,
        ),
        Samples::example(POSITION, &[0.4], &[], false),
    ]
}

fn loss(weights: &Weights, samples: &[Sample]) -> Loss {
    Gradient::new(weights).compute(weights, samples, true)
}

#[test]
fn gradients_agree_with_finite_differences_in_every_tensor() {
    assert_exact_gradients(Variants::STANDARD, &examples());
    let (position, policy) = ("d3 / e5 / e3 b5 d7 h4 / 5 4 5 4 / 2", [("c5", 0.5), ("c2v", 0.3)]);
    let example = Samples::example(position, &[0.1, 0.5, 0.3], &policy, true);
    assert_exact_gradients(Variants::new(4, None, None).unwrap(), &[example]);
}

fn assert_exact_gradients(variants: Variants, examples: &[Samples]) {
    let mut weights = init::random(128, variants, &mut Rng::seed_from_u64(7));
    let batch: Vec<_> = examples.iter().map(|samples| samples.get(0, false)).collect();
    let mut exact = Gradient::new(&weights);
    exact.compute(&weights, &batch, false);
    for (index, grads) in exact.sum.tensors_mut().into_iter().enumerate() {
        // Along the gradient itself, the loss must rise by the gradient's length.
        let length = grads.iter().map(|grad| grad * grad).sum::<f32>().sqrt();
        let mut loss_after = |step: f32| {
            let mut tensors = weights.tensors_mut();
            tensors[index]
                .iter_mut()
                .zip(&**grads)
                .for_each(|(w, grad)| *w += step * grad / length);
            let loss = loss(&weights, &batch);
            f64::from(VALUE_WEIGHT) * loss.value + loss.policy
        };
        let [below, here, above] = [-0.002, 0.002, 0.002].map(&mut loss_after);
        loss_after(-0.002);
        // A unit that switches on or off in between bends the loss, so the two sides may differ.
        let [before, after] =
            [here - below, above - here].map(|rise| rise / 0.002 / f64::from(length));
        assert!(before.min(after) < 1.03 && before.max(after) > 0.97, "{index}: {before} {after}");
        assert!((before - after).abs() < 0.2, "{index}: {before} {after}");
    }
}

/// Positions from self-play, labelled with what `net` says of them in integers.
fn labelled_by(mut net: Net, rules: Rules) -> Samples {
    let (mut mcts, rng) = (selfplay::searcher(net.clone(), 16), &mut Rng::seed_from_u64(1));
    let (mut samples, referee) = (Samples::default(), &mut Default::default());
    for _ in 0..6 {
        let mut game = Game::new(rules);
        for code in selfplay::play(&mut mcts, rules, 16, rng).unwrap().moves {
            let (board, moves) = (*game.board(), game.legal_moves().to_list());
            let (position, mut priors) =
                (&mut Position::new(board, referee), vec![0.0; moves.len()]);
            net.rate(position, referee, &moves, &mut priors);
            math::softmax(&mut priors, 1.0);
            let policy: Vec<_> =
                moves.iter().copied().zip(priors.into_iter().map(Fraction::new)).collect();
            let mut chances = net.values(position, referee).0.map(Fraction::new);
            chances[..rules.player_count()].rotate_left(board.to_move().index());
            samples.push(&board, &chances[..rules.player_count() - 1], &policy, false);
            game.play(crate::board::Move::from_code(code).unwrap()).unwrap();
        }
    }
    samples
}

fn assert_close(weights: Weights, labelled: Samples, most: f64) {
    let Loss { value, policy, values, .. } = Fitter::new(weights).loss(&[labelled]);
    let (value, policy) = (value / values as f64, policy / values as f64);
    assert!(values > 200 && value < most && policy < 4.0 * most, "{values}: {value} {policy}");
}

#[test]
fn the_built_in_nets_say_the_same_in_integers_as_in_floats() {
    for (width, height, players) in [(9, 9, 2), (11, 8, 2), (9, 9, 4)] {
        let rules = Rules::new(width, height, players).unwrap();
        let (weights, _) = Weights::deserialize(BuiltIn::of(rules).file).unwrap();
        assert_close(weights, labelled_by(Net::built_in_for(rules), rules), 1e-4);
    }
}

#[test]
fn a_widened_net_says_what_it_said_before() {
    let (weights, _) = Weights::read("tests/data/version_1/latest.safetensors".as_ref()).unwrap();
    let wide = init::widened(&weights, 384, &mut Rng::seed_from_u64(1));
    assert_eq!(wide.width, 384);
    assert_close(wide, labelled_by(Net::new(&weights), Rules::STANDARD), 2e-3);
}

#[test]
fn only_the_first_layer_is_held_within_a_byte() {
    let mut weights = init::random(128, Variants::STANDARD, &mut Rng::seed_from_u64(7));
    (weights.input[0][0], weights.heads.value_out[0]) = (3.0, 3.0);
    let (mut fitter, [samples, ..]) = (Fitter::new(weights), examples());
    fitter.fit(&[&samples], 1, 1e-3, &mut Rng::seed_from_u64(1), &AtomicBool::new(false));
    assert!(fitter.average().input[0][0] < 1.0 && fitter.average().heads.value_out[0] > 2.9);
}
