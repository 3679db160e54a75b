use std::collections::HashMap;
use std::path::Path;

use proptest::prelude::*;
use quoridor::board::Rules;
use quoridor::eval::net::Net;
use quoridor::spec::AgentSpec;
use safetensors::SafeTensors;

fn refusal(bytes: &[u8]) -> Option<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Net::load(file.path()).err().map(|error| error.to_string())
}

/// The built-in net with one field of its metadata changed, and without one tensor.
fn altered(key: &str, value: &str, dropped: &str) -> Vec<u8> {
    let mut metadata: HashMap<_, _> =
        SafeTensors::read_metadata(Net::BUILT_IN).unwrap().1.metadata().clone().unwrap();
    metadata.insert(key.to_owned(), value.to_owned());
    let tensors = SafeTensors::deserialize(Net::BUILT_IN).unwrap().tensors();
    safetensors::serialize(tensors.into_iter().filter(|(name, _)| name != dropped), Some(metadata))
        .unwrap()
}

fn with_last_weight(weight: f32) -> Vec<u8> {
    [&Net::BUILT_IN[..Net::BUILT_IN.len() - 4], &weight.to_le_bytes()].concat()
}

#[test]
fn a_bad_net_is_refused_with_its_reason() {
    assert_eq!(refusal(&altered("note", "extra fields are fine", "")), None);
    let cases = [
        (Vec::new(), "not a safetensors file"),
        (Net::BUILT_IN[..Net::BUILT_IN.len() / 2].to_vec(), "damaged"),
        (altered("format", "pt", ""), "not a Quoridor net"),
        (altered("version", "2", ""), "format version 2"),
        (altered("board", "7x7, 2 players, 6 walls each", ""), "made for 7x7"),
        (altered("note", "", "heads"), "`heads` should be F32"),
        (with_last_weight(f32::NAN), "not finite"),
        (with_last_weight(f32::INFINITY), "not finite"),
        (with_last_weight(0.125), "checksum"),
    ];
    for (bytes, reason) in cases {
        let message = refusal(&bytes).unwrap();
        assert!(message.contains(reason), "{message}");
    }
    assert!(Net::load(Path::new("no such file")).is_err());
}

#[test]
fn the_net_is_the_default_on_the_standard_game_alone() {
    let (spec, small): (AgentSpec, _) = ("mcts".parse().unwrap(), Rules::new(7, 7, 2).unwrap());
    assert!(spec.for_rules(&Rules::STANDARD).to_string().contains("eval=net"));
    for rules in [small, Rules::new(9, 9, 4).unwrap(), Rules::STANDARD.with_walls(11).unwrap()] {
        assert!(spec.for_rules(&rules).to_string().contains("eval=path"));
    }
    let refused = "mcts:eval=net".parse::<AgentSpec>().unwrap().build(&small).err().unwrap();
    assert!(refused.to_string().contains("the game is 7x7"), "{refused}");
}

#[test]
fn the_net_beats_the_path_evaluator_with_a_tenth_of_its_simulations() {
    let specs = ["mcts:sims=1000,eval=path", "mcts:sims=100"];
    let game = super::mcts::play_out(quoridor::game::Game::new(Rules::STANDARD), &specs, 0);
    assert_eq!(game.winner(), Some(quoridor::board::Player::Two));
}

proptest! {
    #![proptest_config(crate::common::seeded(48))]

    #[test]
    fn a_net_with_a_changed_header_is_refused(place in 0..400usize, bit in 0..8u32) {
        let mut bytes = Net::BUILT_IN.to_vec();
        bytes[place] ^= 1u8 << bit;
        prop_assert!(refusal(&bytes).is_some());
    }
}
