//! One slip of the keys never loads another game, unless it makes one move of another.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::Index;
use quoridor::board::{Move, Rules};
use quoridor::game::Game;
use quoridor::notation::{GameReader, Notation};
use rand::{RngExt, SeedableRng};

use crate::seeded;

/// What a slip may type.
const KEYS: &str = "abehvx0123456789 ,.";

/// How a game is laid out: its notation, what follows each move, and what precedes each round.
const LAYOUTS: [(Notation, [&str; 2], &str); 8] = [
    (Notation::Modern, [" ", " "], ""),
    (Notation::Barricade, [",", ","], ""),
    (Notation::Barricade, [" ", " "], ""),
    (Notation::Modern, ["\n", "\n"], ""),
    (Notation::Modern, [" ", " "], "N. "),
    (Notation::Modern, [" ", " "], "N."),
    (Notation::Barricade, [" ", " "], "N "),
    (Notation::Modern, [" ", "\n"], "N. "),
];

/// Moves of which half are pawn moves, most of them sideways so that the `h` file is reached.
fn moves(plies: usize, seed: u64) -> Vec<Move> {
    let (mut rng, mut game) = (quoridor::Rng::seed_from_u64(seed), Game::new(Rules::STANDARD));
    for opening in ["f1", "f9", "g1", "g9"] {
        game.play(opening.parse().unwrap()).unwrap();
    }
    while game.winner().is_none() && game.history().len() < plies {
        let legal = game.legal_moves();
        let mv = if rng.random() { legal } else { legal.pawn.into() }.random(&mut rng);
        game.play(mv).unwrap();
    }
    game.history().to_vec()
}

/// The text of a game, and where each move lies in it.
fn written(moves: &[Move], layout: usize) -> (String, Vec<Range<usize>>) {
    let (notation, after, number) = LAYOUTS[layout];
    let (mut text, mut places) = (String::new(), Vec::new());
    for (ply, &mv) in moves.iter().enumerate() {
        if ply % 2 == 0 {
            text += &number.replace('N', &(ply / 2 + 1).to_string());
        }
        let start = text.len();
        text += &notation.write(mv, &Rules::STANDARD);
        places.push(start..text.len());
        text += after[ply % 2];
    }
    text.pop();
    (text, places)
}

fn read(text: &str) -> Result<Vec<Vec<Move>>, String> {
    let games =
        GameReader::new(text.as_bytes(), "f", &Game::new(Rules::STANDARD), Notation::Modern);
    let moves = games.map(|entry| entry.map(|entry| entry.game.history().to_vec()));
    moves.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

/// Checks `text` with `typed` in the place of its bytes `cut`.
fn check(moves: &[Move], layout: usize, cut: Range<usize>, typed: &str) {
    let (mut text, mut places) = written(moves, layout);
    // A key in the place of the space before a move becomes a part of it.
    for place in places.iter_mut().filter(|place| place.start == cut.end && !typed.is_empty()) {
        place.start = cut.start;
    }
    let hit = places.iter().position(|place| place.start <= cut.start && cut.end <= place.end);
    text.replace_range(cut.clone(), typed);
    let word = hit.map(|ply| &text[places[ply].start..places[ply].end + typed.len() - cut.len()]);
    let mut meant = moves.to_vec();
    let other_move = word.and_then(|word| word.trim_matches([' ', ',', '.']).parse().ok());
    if let Some((ply, mv)) = hit.zip(other_move) {
        meant[ply] = mv;
    }
    match (read(&text), word) {
        (Ok(games), _) => assert_eq!(games, [meant], "{text}"),
        (Err(error), Some(word)) if typed.is_empty() && other_move.is_none() => {
            let named = error.split('`').nth(1).unwrap_or_else(|| panic!("{text}: {error}"));
            assert!(named.ends_with(word), "{text}: {error}");
        }
        (Err(_), _) => {}
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_lost_letter_is_named(plies in 5..18usize, seed: u64, layout in 0..LAYOUTS.len()) {
        let moves = moves(plies, seed);
        let text = written(&moves, layout).0;
        prop_assert_eq!(read(&text), Ok(vec![moves.clone()]));
        (0..text.len()).for_each(|at| check(&moves, layout, at..at + 1, ""));
    }

    #[test]
    fn a_wrong_or_added_key_loads_no_other_game(
        plies in 5..18usize,
        seed: u64,
        layout in 0..LAYOUTS.len(),
        key: Index,
    ) {
        let (moves, key) = (moves(plies, seed), key.index(KEYS.len()));
        let text = written(&moves, layout).0;
        for (at, byte) in text.bytes().enumerate() {
            check(&moves, layout, at..at, &KEYS[key..=key]);
            // Without a line end, or with a second move 1, it is a sound file of other games.
            if byte != b'\n' && !(text[..at].ends_with('\n') && &KEYS[key..=key] == "1") {
                check(&moves, layout, at..at + 1, &KEYS[key..=key]);
            }
        }
    }
}
