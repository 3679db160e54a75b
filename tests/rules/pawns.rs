//! Steps, jumps, winning and passing.

use quoridor::board::{Board, Move, Player, Rules, Square};
use quoridor::game::IllegalMove;

use crate::{assert_verdict, game_at, games_at, mv, names, rules};

fn pawn_moves(rules: Rules, position: &str) -> String {
    names(game_at(rules, position).legal_moves().iter().filter(|mv| !mv.is_wall()))
}

#[test]
fn games_start_as_the_rules_say() {
    for (rules, start) in [
        (Rules::STANDARD, "/ / e1 e9 / 10 10 / 1"),
        (rules(2, 3, 2), "/ / b1 b3 / 0 0 / 1"),
        (rules(8, 3, 2), "/ / e1 e3 / 3 3 / 1"),
        (rules(11, 11, 2), "/ / f1 f11 / 15 15 / 1"),
        (rules(9, 9, 4), "/ / e1 a5 e9 i5 / 5 5 5 5 / 1"),
        (rules(5, 5, 4), "/ / c1 a3 c5 e3 / 1 1 1 1 / 1"),
    ] {
        assert_eq!(Board::new(rules).to_string(), start);
    }
}

#[test]
fn a_pawn_steps_through_open_edges_only() {
    assert_eq!(pawn_moves(Rules::STANDARD, "/ / e5 e9 / 0 0 / 1"), "d5 e4 e6 f5");
    assert_eq!(pawn_moves(Rules::STANDARD, "d5 / e4 / e5 e9 / 0 0 / 1"), "d5 e4");
}

#[test]
fn a_pawn_does_not_wrap_around_the_widest_board() {
    assert_eq!(pawn_moves(rules(11, 11, 2), "/ / k5 a6 / 0 0 / 1"), "j5 k4 k6");
    assert_eq!(pawn_moves(rules(11, 11, 2), "/ / k5 a6 / 0 0 / 2"), "a5 a7 b6");
}

#[test]
fn a_pawn_jumps_straight_when_it_can() {
    assert_eq!(pawn_moves(Rules::STANDARD, "/ / e4 e5 / 0 0 / 1"), "d4 e3 e6 f4");
    assert_eq!(pawn_moves(Rules::STANDARD, "/ / e4 f4 / 0 0 / 1"), "d4 e3 e5 g4");
}

#[test]
fn a_wall_between_two_pawns_stops_any_jump() {
    assert_eq!(pawn_moves(Rules::STANDARD, "e4 / / e4 e5 / 0 0 / 1"), "d4 e3 f4");
}

#[test]
fn a_wall_behind_the_pawn_turns_the_jump_to_its_open_sides() {
    assert_eq!(pawn_moves(Rules::STANDARD, "e5 / / e4 e5 / 0 0 / 1"), "d4 d5 e3 f4 f5");
    assert_eq!(pawn_moves(Rules::STANDARD, "e5 / d5 / e4 e5 / 0 0 / 1"), "d4 e3 f4 f5");
    assert_eq!(pawn_moves(Rules::STANDARD, "e5 / d5e4 / e4 e5 / 0 0 / 1"), "d4 e3");
}

#[test]
fn the_edge_behind_the_pawn_turns_the_jump_too() {
    assert_eq!(pawn_moves(Rules::STANDARD, "/ / e8 e9 / 0 0 / 1"), "d8 d9 e7 f8 f9");
    assert_eq!(pawn_moves(Rules::STANDARD, "/ / a8 a9 / 0 0 / 1"), "a7 b8 b9");
}

#[test]
fn a_third_pawn_turns_the_jump_and_is_never_jumped() {
    let four = rules(9, 9, 4);
    assert_eq!(pawn_moves(four, "/ / e4 e5 e6 i5 / 0 0 0 0 / 1"), "d4 d5 e3 f4 f5");
    assert_eq!(pawn_moves(four, "/ / e4 e5 e6 f5 / 0 0 0 0 / 1"), "d4 d5 e3 f4");
    // A pawn on the side is no obstacle to the straight jump.
    assert_eq!(pawn_moves(four, "/ / e4 e5 d5 f5 / 0 0 0 0 / 1"), "d4 e3 e6 f4");
}

#[test]
fn a_square_that_two_jumps_reach_is_one_move() {
    let position = "e5 / f3 / e4 e5 f4 i9 / 0 0 0 0 / 1";
    assert_eq!(pawn_moves(rules(9, 9, 4), position), "d4 d5 e3 f3 f5");
}

#[test]
fn a_refused_pawn_move_has_its_reason() {
    let (position, e4) = ("e4 / / e4 d4 / 0 0 / 1", Square::at(4, 3));
    assert_verdict(Rules::STANDARD, position, "e5", Err(IllegalMove::Blocked(e4)));
    assert_verdict(Rules::STANDARD, position, "d4", Err(IllegalMove::Occupied));
    assert_verdict(Rules::STANDARD, position, "d3", Err(IllegalMove::OutOfReach(e4)));
    assert_verdict(Rules::STANDARD, position, "j4", Err(IllegalMove::OffBoard));
    assert_verdict(Rules::STANDARD, position, "pass", Err(IllegalMove::NeedlessPass));
}

#[test]
fn each_of_four_players_wins_on_the_far_side() {
    for (player, step) in Player::ALL.into_iter().zip(["c5", "e3", "c1", "a3"]) {
        let position = format!("/ / c4 d3 c2 b3 / 1 1 1 1 / {}", player.number());
        let mut game = game_at(rules(5, 5, 4), &position);
        game.play(mv(step)).unwrap();
        assert_eq!(game.winner(), Some(player));
        assert!(game.legal_moves().is_empty());
        assert_eq!(game.play(mv("a1h")), Err(IllegalMove::GameOver(player)));
    }
}

#[test]
fn a_boxed_in_fourth_player_passes() {
    // Player 4 is at the end of a corridor, behind two pawns.
    let (four, boxed_in) = (rules(9, 9, 4), "f1h1 / / h1 g1 e9 i1 / 0 0 0 0 / 4");
    for mut game in games_at(four, boxed_in) {
        assert_eq!(*game.legal_moves().to_list(), [Move::PASS]);
        game.play(Move::PASS).unwrap();
        assert_eq!(game.board().to_string(), "f1h1 / / h1 g1 e9 i1 / 0 0 0 0 / 1");
    }
    let with_a_wall = "f1h1 / / h1 g1 e9 i1 / 0 0 0 1 / 4";
    assert_verdict(four, with_a_wall, "pass", Err(IllegalMove::NeedlessPass));
    assert_verdict(four, with_a_wall, "a5h", Ok(()));
}
