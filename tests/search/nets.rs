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

/// The built-in net with one weight changed, as a script would save it: with its checksum or without.
fn edited(weight: f32, keeps_checksum: bool) -> Vec<u8> {
    let (start, header) = SafeTensors::read_metadata(Net::BUILT_IN).unwrap();
    let mut metadata = header.metadata().clone().unwrap();
    metadata.retain(|key, _| keeps_checksum || key != "sha256");
    let mut bytes = Net::BUILT_IN.to_vec();
    let place = size_of::<u64>() + start + header.info("value_out").unwrap().data_offsets.0;
    bytes[place..][..4].copy_from_slice(&weight.to_le_bytes());
    safetensors::serialize(SafeTensors::deserialize(&bytes).unwrap().tensors(), Some(metadata))
        .unwrap()
}

#[test]
fn an_edited_net_opens_without_its_checksum() {
    assert!(refusal(&edited(0.125, true)).unwrap().contains("delete `sha256` from its metadata"));
    assert_eq!(refusal(&edited(0.125, false)), None);
}

#[test]
fn a_net_of_format_version_1_says_what_it_said_in_its_release() {
    let answers = [
        ("d3f3c6 / e5g7 / e3 d7 / 7 8 / 2", "h7h", 0.5342587),
        ("h2d3f3d4e5a6c6g6 / c4g4d5 / f7 h6 / 3 6 / 2", "h5", 0.33775416),
        ("a3c3e3g3b6d6f6h6 / c4 / e2 e8 / 1 1 / 1", "f2", 0.52961653),
    ];
    for (position, mv, value) in answers {
        let spec = "mcts:sims=1,net=tests/data/version_1/latest.safetensors";
        let decision = super::mcts::think(spec, &mut super::mcts::game_at(position));
        assert_eq!((decision.mv.to_string().as_str(), decision.value), (mv, Some(value)));
    }
}

#[test]
fn a_bad_net_is_refused_with_its_reason() {
    assert_eq!(refusal(&altered("note", "extra fields are fine", "")), None);
    let cases = [
        (Vec::new(), "not a safetensors file"),
        (Net::BUILT_IN[..Net::BUILT_IN.len() / 2].to_vec(), "damaged"),
        (altered("format", "pt", ""), "not a Quoridor net"),
        (altered("version", "3", ""), "format version 3"),
        (altered("board", "7x7, 2 players, 6 walls each", ""), "made for 7x7"),
        (altered("note", "", "moves"), "`moves` should be F32"),
        (altered("note", "", "input"), "needs a tensor `input`"),
        (edited(f32::NAN, false), "not finite"),
        (edited(f32::INFINITY, false), "not finite"),
        (edited(0.125, true), "checksum"),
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
    fn a_net_with_a_changed_header_is_refused(place in 0..800usize, bit in 0..8u32) {
        // A net may do without its checksum, so a slip in that key's name does no harm.
        let key = Net::BUILT_IN.windows(6).position(|word| word == b"sha256").unwrap();
        prop_assume!(!(key..key + 6).contains(&place));
        let mut bytes = Net::BUILT_IN.to_vec();
        bytes[place] ^= 1u8 << bit;
        prop_assert!(refusal(&bytes).is_some());
    }
}
