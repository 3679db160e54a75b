//! Moves, positions and diagrams as text.

use proptest::prelude::*;
use quoridor::board::{Move, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::{Diagram, parse_position};

use crate::{game_at, mv, rules};

#[test]
fn every_move_reads_back_in_either_case() {
    for mv in (0..Move::CODES as u16).filter_map(Move::from_code) {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        assert_eq!(mv.to_string().to_uppercase().parse(), Ok(mv));
    }
}

#[test]
fn a_wall_may_have_its_orientation_first() {
    assert_eq!([mv("he3"), mv("vc10"), mv("hh3")], [mv("e3h"), mv("c10v"), mv("h3h")]);
    assert!(!mv("h3").is_wall());
}

#[test]
fn near_misses_are_not_moves() {
    for text in
        ["", "e", "2", "e0", "e12", "l1", "e03", "e3x", "e3hh", "he3h", "e 3", "é3", "passe"]
    {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn an_impossible_position_names_the_item_and_the_reason() {
    for (position, message) in [
        ("/ / e1 e9 / 10 10", "5 fields"),
        ("e3x / / e1 e9 / 9 9 / 1", "horizontal walls in `e3x`"),
        ("/ / e1 / 9 9 / 1", "pawns in `e1`: expected 2 squares"),
        ("/ / e1 e9 / 9 -1 / 1", "walls left in `9 -1`"),
        ("/ / e1 e9 / 9 9 / 3", "player 3 is to move"),
        ("e3e3 / / e1 e9 / 9 9 / 1", "e3 is listed twice"),
        ("e3f3 / / e1 e9 / 9 9 / 1", "e3h cannot be there: it overlaps f3h"),
        ("e3 / e3 / e1 e9 / 9 9 / 1", "e3h cannot be there: it crosses e3v"),
        ("i3 / / e1 e9 / 9 9 / 1", "i3h cannot be there: it is off the board"),
        ("/ / j1 e9 / 9 9 / 1", "j1 is off the board"),
        ("/ / e5 e5 / 9 9 / 1", "two pawns stand on e5"),
        ("/ / e1 e9 / 11 9 / 1", "player 1 has 11 walls left"),
        ("e3 / / e1 e9 / 10 10 / 1", "21 walls"),
        ("a2 / b1 / a1 e9 / 9 9 / 1", "player 1 has no path"),
        ("/ / e9 e1 / 9 9 / 1", "more than one pawn is on its goal"),
    ] {
        let error = parse_position(position, Rules::STANDARD).unwrap_err().to_string();
        assert!(error.contains(message), "{position}: {error}");
    }
}

#[test]
fn a_diagram_shows_walls_pawns_paths_and_the_last_move() {
    let game = game_at(rules(4, 4, 2), "c2 / a1 / c1 c4 / 1 1 / 1");
    let diagram = Diagram::new(game.board()).paths(true).last_move(Some(mv("c2h")));
    let expected = "   \
   ┌───────────────┐
 4 │ ·   ¹  (2)  · │
   │               │
 3 │ ·  ¹ ²  ²   · │
   │        ═══════│
 2 │ · ┃¹ ²  ·   · │
   │   ┃           │
 1 │ · ┃¹ ² (1)  · │
   └───────────────┘
     a   b   c   d
Player 1 on c1: 1 wall left, 4 steps to go, to move
  ¹ best path: b1 b2 b3 b4
Player 2 on c4: 1 wall left, 4 steps to go
  ² best path: c3 b3 b2 b1";
    assert_eq!(diagram.to_string(), expected);
    assert!(diagram.colour(true).to_string().contains('\x1b'));
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let two = (2..=11u8, 3..=11u8).prop_map(|(width, height)| rules(width, height, 2));
    let four = (2..=5u8).prop_map(|half| rules(2 * half + 1, 2 * half + 1, 4));
    prop_oneof![Just(Rules::STANDARD), two, four]
}

/// Text that is a position often enough to reach the checks behind the syntax.
const NEARLY_A_POSITION: &str = "([a-k][1-9]){0,3} / ([a-k](10|[1-9])){0,3} / ([a-k](11|[1-9]) ){2}(([a-k][1-9] ){2})?/ ([0-3] ){2}(([0-9] ){2})?/ [0-4]";

proptest! {
    #![proptest_config(crate::common::seeded(4000))]

    #[test]
    fn text_that_reads_as_a_move_spells_that_move(text in prop_oneof!["\\PC{0,5}", "[hvHV]?[a-lA-L][0-9]{1,2}[hvx]?"]) {
        if let Ok(mv) = text.parse::<Move>() {
            let (lower, written) = (text.to_lowercase(), mv.to_string());
            prop_assert!(written == lower || written == [&lower[1..], &lower[..1]].concat());
        }
    }

    #[test]
    fn text_that_reads_as_a_position_can_be_played_from(
        rules in any_rules(),
        text in prop_oneof!["\\PC{0,12}(/\\PC{0,6}){4}", NEARLY_A_POSITION, NEARLY_A_POSITION],
    ) {
        if let Ok(board) = parse_position(&text, rules) {
            prop_assert_eq!(parse_position(&board.to_string(), rules), Ok(board));
            let [fast, brute] = [Algorithm::PATH, Algorithm::BRUTE].map(|judge| Game::from_board(board, judge).legal_moves());
            prop_assert_eq!(fast, brute);
            prop_assert_eq!(fast.is_empty(), board.winner().is_some());
            prop_assert!(Diagram::new(&board).paths(true).to_string().contains("(1)"));
        }
    }
}
