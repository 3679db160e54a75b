//! `play`, typed into through a pipe.

use crate::{RACE, assert_has, assert_refused, quoridor, stdout};

fn play(arguments: &str, typed: &str) -> String {
    stdout(quoridor(&format!("play {arguments}")).stdin(typed))
}

#[test]
fn a_person_takes_a_hint_and_beats_an_agent() {
    let text = play(&format!("greedy {RACE}"), "hint\na2\r\nA3\na4\na3\n");
    for part in ["Try a2", "Player 2 plays c3", "Player 1 wins", "a3 is illegal: the game is over"]
    {
        assert_has(&text, part);
    }
    assert!(text.ends_with("moves 1. a2 c3 2. a3 c2 3. a4\n"));
}

#[test]
fn every_refusal_has_its_reason() {
    let text = play("human --board 3 --walls 2", "b3\na1 h\na1v\nb2h\nb1v\nzz\nundo\n");
    for reason in ["a pawn stands there", "crosses a1h", "leave player 1 no path", "not a move"] {
        assert_has(&text, reason);
    }
    assert!(text.ends_with("Game: 1. a1h\n"));
}

#[test]
fn undo_takes_back_the_replies_but_not_an_agents_opening() {
    assert!(play("greedy --players 4", "e2\nundo\nd1\nundo\n").ends_with("Game: startpos\n"));
    let text = play(&format!("greedy human {RACE}"), "c3\nundo\nundo\n");
    assert_has(&text, "no move to take back");
    assert!(text.ends_with("moves 1. a2\n"));
}

#[test]
fn a_saved_game_loads_with_its_rules_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments, typed| stdout(quoridor(arguments).stdin(typed).current_dir(&folder));
    std::fs::write(folder.path().join("game-1.txt"), "precious").unwrap();
    let typed = "save game-1.txt\nsave no/folder\nsave\nb2h\nsave\n";
    let text = run("play human --board 4x5 --position 'a1 / / c1 c5 / 1 2 / 2'", typed);
    for part in ["game-1.txt exists", "cannot write no/folder", "Saved to game-2.txt"] {
        assert_has(&text, part);
    }
    assert_eq!(std::fs::read(folder.path().join("game-1.txt")).unwrap(), b"precious");

    let resumed = run("play human --load game-2.txt", "e1\n");
    assert_has(&resumed, "4x5, 2 players");
    assert!(resumed.ends_with("Game: a1 / / c1 c5 / 1 2 / 2 moves 1. b2h\n"));
}

#[test]
fn seats_must_fit_the_game() {
    assert_refused(quoridor("play greedy greedy"), "no seat is `human`");
    assert_refused(quoridor("play human greedy greedy"), "3 players are named, but the game has 2");
    assert_refused(quoridor("play alphabeta --players 4"), "two players");
}

#[test]
fn a_level_is_introduced_with_its_rating() {
    assert_has(&play("", ""), "Player 2 is medium (level 4 of 12, rated ");
    assert_has(&play("level:n=3", "e2\n"), "Player 2 is level:n=3 (level 3 of 12, rated ");
}
