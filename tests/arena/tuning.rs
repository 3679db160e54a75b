//! The tuner, on an agent whose options are plainly wrong.

use std::sync::atomic::AtomicBool;

use quoridor::arena::tune::Tuner;
use quoridor::arena::{Contest, Format};
use quoridor::board::Rules;

use crate::contest;

fn tuner(agent: &str, targets: &[&str]) -> Tuner {
    Tuner {
        agent: agent.parse().unwrap(),
        targets: targets.iter().map(|text| text.parse().unwrap()).collect(),
        games: 400,
        pairs_per_step: 4,
        confirmation_games: 200,
        conditions: Contest {
            rules: Rules::new(7, 7, 2).unwrap(),
            ..contest(Format::Match, &[], 0)
        },
    }
}

#[test]
fn tuning_climbs_and_fresh_games_confirm_it() {
    let tuned =
        tuner("mcts:sims=4", &["sims=2..100"]).run(&AtomicBool::new(false), |_, _| {}).unwrap();
    assert!(tuned.parameters[0].value > 25.0, "{:?}", tuned.parameters);
    assert_eq!(tuned.agent.limits().sims, Some(tuned.parameters[0].value as u64));
    assert!(tuned.confirmation.unwrap().strength.unwrap().score.low > 0.5);
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    for (agent, targets, complaint) in [
        ("random", &[][..], "no option"),
        ("mcts", &["depth"], "no number 'depth'"),
        ("mcts", &["cpuct=3..1"], "not 3..1"),
        ("mcts", &["cpuct=0..NaN"], "not 0..NaN"),
        ("mcts", &["cpuct", "cpuct"], "twice"),
    ] {
        let error = tuner(agent, targets).run(&AtomicBool::new(false), |_, _| {}).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
