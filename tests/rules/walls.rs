//! Where a wall fits, and whom it may not strand.

use quoridor::board::{MoveKind, Player, Rules, Wall, WallConflict};
use quoridor::game::IllegalMove::{Conflict, NoWallsLeft, Strands};

use crate::{assert_verdict, game_at, mv, rules};

const STANDARD: Rules = Rules::STANDARD;

fn wall(text: &str) -> Wall {
    match mv(text).kind() {
        MoveKind::Wall(wall) => wall,
        _ => panic!("{text} is not a wall"),
    }
}

#[test]
fn walls_may_touch_but_not_overlap_or_cross() {
    let position = "e3 / / e1 e9 / 9 10 / 2";
    for text in ["d3h", "e3h", "f3h"] {
        assert_verdict(
            STANDARD,
            position,
            text,
            Err(Conflict(WallConflict::Overlaps(wall("e3h")))),
        );
    }
    assert_verdict(STANDARD, position, "e3v", Err(Conflict(WallConflict::Crosses(wall("e3h")))));
    for end_to_end_or_in_a_t in ["c3h", "g3h", "d3v", "f3v", "e2v", "e4v"] {
        assert_verdict(STANDARD, position, end_to_end_or_in_a_t, Ok(()));
    }
}

#[test]
fn a_wall_may_pass_between_two_that_meet_end_to_end() {
    assert_verdict(STANDARD, "c3e3 / / e1 e9 / 9 9 / 1", "d3v", Ok(()));
}

#[test]
fn a_wall_lies_wholly_on_the_board() {
    for text in ["i1h", "i1v", "a9h", "a9v", "k11h"] {
        assert_verdict(
            STANDARD,
            "/ / e1 e9 / 10 10 / 1",
            text,
            Err(Conflict(WallConflict::OffBoard)),
        );
    }
}

#[test]
fn only_a_wall_in_hand_can_be_placed() {
    assert_verdict(STANDARD, "/ / e1 e9 / 0 10 / 1", "e3h", Err(NoWallsLeft(Player::One)));
    assert_verdict(STANDARD, "/ / e1 e9 / 0 10 / 2", "e3h", Ok(()));
}

#[test]
fn the_mover_may_not_wall_in_the_opponent_or_themselves() {
    for mover in [1, 2] {
        let position = format!("/ d1f1 / e1 e9 / 9 9 / {mover}");
        assert_verdict(STANDARD, &position, "e2h", Err(Strands(Player::One)));
    }
}

#[test]
fn a_wall_whose_two_edges_are_only_together_a_cut_is_illegal() {
    // Both a2-a3 and b2-b3 lead out of the pocket, so neither is a bridge.
    let position = "/ b1 / a1 e9 / 9 10 / 2";
    assert_verdict(STANDARD, position, "a2h", Err(Strands(Player::One)));
    assert_verdict(STANDARD, position, "b2h", Ok(()));
}

#[test]
fn a_region_with_nobody_in_it_may_be_sealed() {
    assert_verdict(STANDARD, "/ b1 / e1 e9 / 9 10 / 2", "a2h", Ok(()));
    assert_verdict(STANDARD, "d3 / c4e4 / e1 e9 / 9 8 / 2", "d5h", Ok(()));
    assert_verdict(STANDARD, "d3 / c4e4 / e1 d4 / 9 8 / 2", "d5h", Err(Strands(Player::Two)));
}

#[test]
fn a_pawn_may_be_sealed_in_with_a_part_of_its_goal() {
    assert_verdict(STANDARD, "/ b1 / e1 a2 / 9 10 / 1", "a2h", Ok(()));
}

#[test]
fn a_wall_may_not_close_the_last_gap_across_the_board() {
    let position = "a4c4e4 / / e1 e8 / 6 6 / 1";
    assert_verdict(rules(8, 8, 2), position, "g4h", Err(Strands(Player::One)));
    let stranded: Vec<_> =
        game_at(rules(8, 8, 2), position).board().stranded_by(wall("g4h")).collect();
    assert_eq!(stranded, [Player::One, Player::Two]);
    // Once the pawns have passed each other, nobody needs the gap.
    assert_verdict(rules(8, 8, 2), "a4c4e4 / / e5 e4 / 6 6 / 1", "g4h", Ok(()));
}

#[test]
fn a_pawn_never_blocks_a_path() {
    // After it, the only way north is through player 2's square.
    assert_verdict(STANDARD, "a4c4e4 / / e1 i4 / 8 9 / 1", "g4h", Ok(()));
}

#[test]
fn each_of_four_players_keeps_a_path_to_their_own_side() {
    let four = rules(9, 9, 4);
    // The corner at a1 holds goal squares of players 3 and 4, but none of players 1 and 2.
    for (pawns, verdict) in [
        ("b2 a5 e9 i5", Err(Strands(Player::One))),
        ("e1 b2 e9 i5", Err(Strands(Player::Two))),
        ("e1 a5 b2 i5", Ok(())),
        ("e1 a5 e9 b2", Ok(())),
    ] {
        assert_verdict(four, &format!("/ b1 / {pawns} / 4 5 5 5 / 1"), "a2h", verdict);
    }
    for (pawns, stranded) in [("e1 a5 h8 i5", Player::Three), ("e1 a5 e9 h8", Player::Four)] {
        assert_verdict(
            four,
            &format!("/ g8 / {pawns} / 4 5 5 5 / 1"),
            "h7h",
            Err(Strands(stranded)),
        );
    }
}
