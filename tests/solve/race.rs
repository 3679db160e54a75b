use quoridor::Rng;
use quoridor::board::Board;
use quoridor::notation::parse_position;
use quoridor::solve::{RaceOutcome, RaceTable};
use rand::{RngExt, SeedableRng};

use crate::plain;

/// Checks every pair of pawns on the walls of `board`, and returns the result of `board` itself.
fn check(board: Board) -> RaceOutcome {
    let table = RaceTable::new(&board);
    for (board, expected) in plain::solve(plain::every_pair(board)) {
        assert_eq!(table.outcome(&board), expected, "{board}");
    }
    table.outcome(&board)
}

#[test]
fn every_pair_agrees_with_the_plain_solver_to_the_ply() {
    let mut rng = Rng::seed_from_u64(1);
    let small = [(2, 3), (3, 3), (2, 11), (11, 3), (4, 7), (5, 5), (6, 4)].repeat(12);
    for (width, height) in small.into_iter().chain([(9, 9), (11, 11), (10, 11)].repeat(3)) {
        let walls = rng.random_range(0..=usize::from(width * height) * 2 / 5);
        check(plain::scatter(width, height, walls, [0, 0], &mut rng));
    }
}

#[test]
fn pawns_can_block_each_other_for_ever() {
    let board = parse_position("a1d2a3c3 / b1a4b4 / a2 b2 / 0 0 / 1", plain::rules(5, 5, 4));
    assert_eq!(check(board.unwrap()), RaceOutcome::Draw);
}

#[test]
fn a_long_race_is_counted_exactly() {
    let text = "b1e1g1i1b2g2j2b3f3h3j3b4g4j4c5e5j6f7i7c8e8b9f9h9a10c10e10h10j10 / \
                a1c1h1d2f2c3g3i3d4e4a5g5i5j5b6d6f6h6c7g7a8h8i8j8d9e9b10f10 / h1 k11 / 0 0 / 1";
    let board = parse_position(text, plain::rules(11, 11, 30));
    assert_eq!(check(board.unwrap()), RaceOutcome::Win(81));
}
