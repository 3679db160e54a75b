use proptest::prelude::*;
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::notation::{MoveListError, MoveProblem, Notation};

use crate::{random_game, seeded};

const GAME: &str = "e2 e8 e3h c6v";

fn read(notation: Notation, text: &str) -> Result<String, MoveListError> {
    let mut game = Game::new(Rules::STANDARD);
    notation.play(&mut game, text)?;
    Ok(Notation::Modern.write_game(&game, false))
}

#[test]
fn one_game_in_each_notation() {
    let mut game = Game::new(Rules::STANDARD);
    Notation::Modern.play(&mut game, GAME).unwrap();
    let spellings = [GAME, "e2,e8,he3,vc6", "e8 e2 e6h c3v", "E8, E2, E7 h, C4 v", "e2 e8 e4h c7v"];
    for (notation, text) in Notation::ALL.into_iter().zip(spellings) {
        assert_eq!(notation.write_game(&game, false), text);
        assert_eq!(read(notation, text).unwrap(), GAME);
    }
}

#[test]
fn lists_as_people_write_them() {
    for text in [
        "1. e2 e8 2. e3h c6v",
        "1.e2 1...e8 2.e3h 2...c6v 1-0",
        "1) e2, e8; 2) he3, vc6 ½-½",
        "1 e2 e8 2 e3h c6v",
        "\u{feff}E2\u{a0}E8\r\nE3H\tC6V *",
        "0.734 e2 e8 e3h c6v",
        "e2! {a\nlong comment} e8?! (or d9 (or f9)) e3 h c6 vertical # the end",
        r#"["e2", "e8", "e3h", "c6v"] // JSON"#,
    ] {
        assert_eq!(read(Notation::Modern, text).as_deref(), Ok(GAME), "{text}");
    }
}

#[test]
fn the_h_file_is_not_an_orientation() {
    assert_eq!(read(Notation::Modern, "hh3 h5h vh7").unwrap(), "h3h h5h h7v");
    let error = read(Notation::Modern, "h3").unwrap_err();
    assert!(matches!(error.problem, MoveProblem::Illegal(_)));
}

#[test]
fn errors_name_the_move_and_the_reason() {
    let message = |text| read(Notation::Modern, text).unwrap_err().to_string();
    assert!(message("e2 e8 e3x").starts_with("move 3, `e3x`, is not a move"));
    assert!(message("e2 8 e3h").starts_with("move 2, `8`, is not a move"));
    for (text, word) in [
        ("e2,e8,e3,e7,e4,6,hd3,he6", "move 6, `6`"),
        ("e2 e8 e3 e7 e4 e6 e5 4", "move 8, `4`"),
        ("1 a3h b5h", "move 1, `1`"),
        ("e2 b e8", "move 2, `b`"),
        ("e2,h,e3", "move 2, `h`"),
        ("1. e2 e8 3. e3", "move 3, `3.`"),
        ("1.e2 e8 2.3", "move 3, `2.3`"),
    ] {
        assert!(message(text).starts_with(&format!("{word}, is not a move")), "{}", message(text));
    }
    assert!(message("f1 f9 g1 g9 g2 h a3h").starts_with("move 5, `g2 h`, may be a wall, or"));
    assert_eq!(message("e2 1-0 e8"), "move 2, `e8`, comes after the game's result");
    assert_eq!(message("e2 { e8"), "move 2, `{`, opens a comment that is never closed");
    assert!(message("e8 e2 e6h").ends_with("legal with --notation glendenning"));
    assert!(message("E8 E2 E7 h").ends_with("legal with --notation qtp"));
    assert!(!message("e2 e8 e2h e7 e3").contains("--notation"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_notation_reads_what_it_writes(
        (width, height, players) in prop_oneof![(2..=11u8, 3..=11u8, Just(2u8)), Just((9, 9, 4))],
        seed: u64,
        numbered: bool,
    ) {
        let game = random_game(Rules::new(width, height, players).unwrap(), 60, seed);
        for notation in Notation::ALL {
            let mut copy = Game::new(game.rules());
            notation.play(&mut copy, &notation.write_game(&game, numbered)).unwrap();
            prop_assert_eq!(copy.history(), game.history());
        }
    }

    #[test]
    fn a_refused_list_leaves_the_game_alone(text in r"(e2 |e8 |[a-l][0-9]{1,2}[hv]? |[{}()#/.,1-3 …]|\PC){0,12}") {
        for notation in Notation::ALL {
            let mut game = random_game(Rules::STANDARD, 2, 1);
            if notation.play(&mut game, &text).is_err() {
                prop_assert_eq!(game.history().len(), 2);
            }
        }
    }
}
