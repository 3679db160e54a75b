use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use quoridor::agent::{Agent, Control, Fault, Limits, MctsConfig, Random};
use quoridor::arena::{Contest, Entrant, Format};
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::rl::{Encoding, Episode, Prediction, Samples, SelfPlay, SharedModel};
use rand::{RngExt, SeedableRng};

use crate::rules;

/// A model that reads each player's distance off the planes, and likes to step forward.
fn racer(rules: Rules) -> impl Fn(Vec<f32>) -> Prediction + Clone {
    let encoding = Encoding::new(rules);
    move |observations| {
        let area = usize::from(rules.width() * rules.height());
        let (mut values, mut logits) = (Vec::new(), Vec::new());
        for planes in observations.chunks(encoding.observation_len()) {
            let distances =
                Vec::from_iter(planes[2 * area..].chunks(3 * area).map(|own| {
                    (0..area).map(|cell| own[cell] * own[2 * area + cell]).sum::<f32>()
                }));
            let mean = distances.iter().sum::<f32>() / distances.len() as f32;
            values.extend(distances.iter().take(encoding.values()).map(|own| (mean - own).tanh()));
            logits.extend((0..encoding.actions()).map(|action| 3.0 * f32::from(action == 0)));
        }
        Prediction::new(&encoding, logits.len() / encoding.actions(), values, logits).unwrap()
    }
}

fn plan(rules: Rules, batch: usize) -> SelfPlay {
    SelfPlay { episode: Episode::new(rules), games: 6, sims: 32, batch, seed: 3 }
}

fn self_play(rules: Rules, batch: usize) -> Samples {
    let model = racer(rules);
    plan(rules, batch).run(|observations| io::Result::Ok(model(observations))).unwrap()
}

fn config(sims: u64) -> MctsConfig {
    MctsConfig { limits: Limits::sims(sims), ..MctsConfig::default() }
}

#[test]
fn self_play_teaches_legal_moves_and_who_won_whatever_the_batch() {
    for rules in [rules(5, 5, 2), rules(5, 5, 4)] {
        let Samples { encoding, observations, masks, policies, results } = self_play(rules, 4);
        let alone = self_play(rules, 1);
        assert!(observations == alone.observations && policies == alone.policies);
        for (policy, mask) in
            policies.chunks(encoding.actions()).zip(masks.chunks(encoding.actions()))
        {
            let legal: f32 = policy.iter().zip(mask).map(|(p, &legal)| p * f32::from(legal)).sum();
            assert!((legal - 1.0).abs() < 1e-3, "{legal}");
        }
        // The last mover has won, and so the one before has lost.
        let mut own = results.chunks(encoding.values()).rev().map(|values| values[0]);
        assert_eq!((own.next(), own.next()), (Some(1.0), Some(-1.0)));
    }
}

#[test]
fn a_failing_model_ends_self_play_and_spoils_no_later_run() {
    let (rules, mut calls) = (rules(5, 5, 2), 0);
    let (model, before) = (racer(rules), self_play(rules, 4));
    let failed = plan(rules, 4).run(|observations| {
        calls += 1;
        if calls < 20 { Ok(model(observations)) } else { Err(io::Error::other("out of luck")) }
    });
    assert_eq!((failed.unwrap_err().to_string().as_str(), calls), ("out of luck", 20));
    assert_eq!(self_play(rules, 4).policies, before.policies);
}

#[test]
fn a_shared_model_beats_random_play_in_batches() {
    for rules in [rules(5, 5, 2), rules(5, 5, 4)] {
        let (model, largest) = (racer(rules), Arc::new(AtomicUsize::new(0)));
        let seen = largest.clone();
        let shared = SharedModel::new(rules, move |observations| {
            // Like a real model, it is slow enough for the other threads to start meanwhile.
            if seen.fetch_max(observations.len(), Relaxed) <= Encoding::new(rules).observation_len()
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            Ok(model(observations))
        });
        let entrants = vec![
            Entrant::new("model", move || shared.agent(config(100))),
            Entrant::new("random", Random::default),
        ];
        let usual = Contest::new(Format::Match, entrants);
        let summary = Contest { rules, games: Some(16), threads: Some(8), ..usual }.run().unwrap();
        assert!(summary.wins[0] >= 15, "{:?}", summary.wins);
        assert!(largest.load(Relaxed) > Encoding::new(rules).observation_len());
    }
}

#[test]
fn a_model_need_not_repeat_itself() {
    let (rules, mut rng) = (rules(5, 5, 2), quoridor::Rng::seed_from_u64(1));
    let encoding = Encoding::new(rules);
    let shared = SharedModel::new(rules, move |_| {
        let logits = (0..encoding.actions()).map(|_| rng.random_range(-2.0..2.0)).collect();
        Ok(Prediction::new(&encoding, 1, vec![0.0], logits).unwrap())
    });
    let (mut agent, mut game) = (shared.agent(config(5000)), Game::new(rules));
    agent.choose(&mut game, &Control::default()).unwrap();
    assert!(agent.lines().len() > 10);
    for line in agent.lines() {
        let mut game = game.clone();
        assert!(line.pv.iter().all(|&mv| game.play(mv).is_ok()), "{:?}", line.pv);
    }
}

#[test]
fn a_shared_models_fault_is_its_agents() {
    let shared = SharedModel::new(Rules::STANDARD, |_| Err(Fault::Crash("no GPU".into())));
    let choose =
        |rules| shared.agent(config(50)).choose(&mut Game::new(rules), &Control::default());
    assert_eq!(choose(Rules::STANDARD), Err(Fault::Crash("no GPU".into())));
    assert!(choose(rules(5, 5, 2)).unwrap_err().to_string().contains("does not play 5x5"));
}
