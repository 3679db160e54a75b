use std::collections::HashMap;
use std::path::Path;

use proptest::prelude::*;
use quoridor::board::Rules;
use quoridor::eval::net::{Net, Variants};
use quoridor::game::Game;
use quoridor::spec::AgentSpec;
use rand::SeedableRng;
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
        (altered("board", "7x7", ""), "names no games"),
        (altered("board", "any board, 4 players, any walls", ""), "`input` should be"),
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
fn a_net_plays_only_the_games_that_its_file_names() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, altered("board", "7x7, 2 players, any walls", "")).unwrap();
    let spec: AgentSpec = format!("mcts:net={}", file.path().display()).parse().unwrap();
    assert!(spec.build(&Rules::new(7, 7, 2).unwrap().with_walls(1).unwrap()).is_ok());
    let refused = spec.build(&Rules::STANDARD).err().unwrap().to_string();
    assert!(
        refused.contains("made for 7x7, 2 players, any walls, and the game is 9x9"),
        "{refused}"
    );
}

#[test]
fn a_net_is_the_default_in_every_game_and_plays_it() {
    let sizes = (2..=11).flat_map(|width| (3..=11).map(move |height| (width, height)));
    let games =
        sizes.flat_map(|(width, height)| [2, 4].map(|count| Rules::new(width, height, count)));
    for (index, usual) in games.flatten().enumerate() {
        let rules = usual.with_walls([usual.walls(), Rules::MAX_WALLS, 1, 0][index % 4]).unwrap();
        assert!("mcts".parse::<AgentSpec>().unwrap().to_string().contains("eval=net"));
        // Random play crowds the board, which takes every input to its limit.
        let game = crate::common::play_out(Game::new(rules), &["random", "mcts:sims=20"], 1);
        assert!(game.winner().is_some() || rules.walls() == Rules::MAX_WALLS, "{rules}");
    }
}

#[test]
fn the_nets_beat_the_path_evaluator_with_a_fifth_of_its_simulations() {
    for (width, height, players) in [(9, 9, 2), (7, 7, 2), (11, 8, 2), (9, 9, 4)] {
        let rules = Rules::new(width, height, players).unwrap();
        let is_won = |seed: &u64| {
            let (mut game, rng) = (Game::new(rules), &mut quoridor::Rng::seed_from_u64(*seed));
            let mv = game.legal_moves().random(rng);
            game.play(mv).unwrap();
            let game =
                crate::common::play_out(game, &["mcts:sims=500,eval=path", "mcts:sims=100"], 0);
            game.winner().is_some_and(|winner| winner.index() % 2 == 1)
        };
        let wins = (0..16).filter(is_won).count();
        assert!(wins > 9, "{wins} on {rules}");
    }
}

#[test]
fn the_built_in_nets_together_are_under_eight_megabytes() {
    let files = std::fs::read_dir("src/eval/net").unwrap().map(Result::unwrap);
    let nets = files.filter(|file| file.path().extension() == Some("safetensors".as_ref()));
    let sizes = Vec::from_iter(nets.map(|file| file.metadata().unwrap().len()));
    assert!(sizes.len() == 3 && sizes.iter().sum::<u64>() < 8_000_000, "{sizes:?}");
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
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        // A slip in its board makes it a net for another game, which is refused when it is to play.
        prop_assert!(!Net::load(file.path()).is_ok_and(|net| net.variants() == Variants::STANDARD));
    }

    #[test]
    fn variants_are_refused_or_read_back(
        text in "(any board|[0-9]{1,2}x[0-9]), [24] players, (any walls|[0-9]{1,2} walls? each)|.*"
    ) {
        if let Ok(variants) = text.parse::<Variants>() {
            prop_assert_eq!(variants.to_string(), text);
        }
    }
}
