//! From text to an agent's options, and back.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use quoridor::agent::Limits;
use quoridor::board::Rules;
use quoridor::spec::AgentSpec;

use crate::spec;

#[test]
fn a_spec_displays_as_resolved_and_is_labelled_as_given() {
    let typed = spec(" Dijkstra : Weight = 0.5 , opponent=RUNNER, ");
    assert_eq!(
        typed.to_string(),
        "dijkstra:nodes=200000,opponent=runner,queue=250000,prerun=0,weight=0.5"
    );
    assert_eq!(typed.label(), "dijkstra:opponent=runner,weight=0.5");
    assert_eq!(spec("greedy").to_string(), "greedy");
}

#[test]
fn giving_a_limit_lifts_the_default_ones() {
    let second = Duration::from_secs(1);
    assert_eq!(spec("alphabeta").limits(), Limits::sims(200_000));
    assert_eq!(spec("alphabeta:time=1s").limits(), Limits::time(second));
    assert_eq!(spec("alphabeta:depth=3").limits(), Limits::default());
    for name in ["mcts", "alphabeta", "dijkstra"] {
        let on_a_clock = spec(&format!("{name}:clock=14s")).limits();
        assert_eq!((on_a_clock.sims, on_a_clock.time_for_move()), (None, Some(second)));
    }
    assert_eq!(spec("alphabeta:time=none").limits(), Limits::sims(200_000));
    for both in ["alphabeta:nodes=5,time=1s", "alphabeta:time=1s,nodes=5"] {
        assert_eq!(spec(both).limits(), Limits { sims: Some(5), ..Limits::time(second) });
    }
}

#[test]
fn any_agent_may_have_a_clock() {
    let timed = spec("greedy:clock=1m30s,inc=0.1s");
    assert_eq!(timed.timing().clock, Some(Duration::from_secs(90)));
    assert_eq!(timed.to_string(), "greedy:clock=1m30s,inc=100ms");
}

#[test]
fn a_bad_spec_names_the_item_and_the_reason() {
    for (text, message) in [
        ("", "no agent ``"),
        ("gredy", "no agent `gredy`; the agents are mcts, level, random, greedy"),
        ("greedy:depth=2", "greedy has no option `depth`"),
        ("lookahead:2", "`2` is not of the form key=value"),
        ("lookahead:depth=2,depth=3", "`depth` is given twice"),
        ("lookahead:depth=0", "depth must be a whole number from 1 to 100, not `0`"),
        ("lookahead:depth=-1", "not `-1`"),
        ("lookahead:depth=none", "not `none`"),
        ("lookahead:depth=1,,2", "not `1,2`"),
        ("dijkstra:nodes=99999999999999999999", "nodes must be"),
        ("dijkstra:weight=NaN", "weight must be a number from 0 to 10"),
        ("dijkstra:weight=inf", "weight must be"),
        ("dijkstra:opponent=kind", "opponent must be greedy|runner"),
        ("alphabeta:time=100", "time must be a time from 100us"),
        ("alphabeta:time=0s", "time must be"),
        ("alphabeta:memory=256", "memory must be a size from 64kB to 1TB"),
        ("mcts:sims=none", "it needs a limit: sims, time or clock"),
        ("alphabeta:nodes=none", "it needs a limit"),
        ("alphabeta:inc=1s", "inc needs a clock"),
    ] {
        let error = text.parse::<AgentSpec>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn an_agent_that_cannot_play_is_not_built() {
    let refusal = |text, rules| spec(text).build(&rules).err().unwrap().to_string();
    assert!(refusal("alphabeta", Rules::new(9, 9, 4).unwrap()).contains("two players"));
    assert!(refusal("alphabeta:memory=1TB", Rules::STANDARD).contains("memory is free"));
}

#[test]
fn a_tuner_can_set_every_number_and_cannot_leave_its_range() {
    for mut spec in AgentSpec::all() {
        for number in spec.numbers() {
            let (low, high) = (*number.range.start(), *number.range.end());
            assert!(number.range.contains(&number.value), "{spec}: {}", number.key);
            for (asked, expected) in
                [(low - 0.3, low), (f64::INFINITY, high), (number.value, number.value)]
            {
                spec.set_number(number.key, asked).unwrap();
                let now = spec.numbers().into_iter().find(|other| other.key == number.key);
                assert_eq!(now.unwrap().value, expected, "{spec}");
            }
            assert!(spec.set_number(number.key, f64::NAN).is_err());
        }
    }
}

/// A real agent with some of its real options, and values of every sort.
fn nearly_a_spec() -> impl Strategy<Value = String> {
    let value = "[0-9]{1,2}|[0-9]{1,21}|-?[0-9]\\.[0-9]{1,9}(e-?[0-9]{1,3})?|[0-9]{1,4}(\\.[0-9])?(ns|ms|s|m|y|kB|MB|GiB)|none|true|nan|greedy|path|\\PC{0,4}";
    select(AgentSpec::all()).prop_flat_map(move |spec| {
        let options = spec.options().into_iter().chain(spec.timing().options());
        let keys: Vec<_> = options.map(|option| option.key).collect();
        let option = (select(keys), value).prop_map(|(key, value)| format!("{key}={value}"));
        let options = proptest::collection::vec(option, 0..3);
        options.prop_map(move |options| format!("{}:{}", spec.name(), options.join(",")))
    })
}

proptest! {
    #![proptest_config(crate::common::seeded(2000))]

    #[test]
    fn a_spec_that_parses_reads_back_the_same(text in prop_oneof![1 => "\\PC{0,20}", 4 => nearly_a_spec()]) {
        if let Ok(parsed) = text.parse::<AgentSpec>() {
            for written in [parsed.to_string(), parsed.label()] {
                let again = spec(&written);
                prop_assert_eq!(again.to_string(), parsed.to_string());
                prop_assert_eq!((again.limits(), again.timing()), (parsed.limits(), parsed.timing()));
            }
        }
    }
}
