use quoridor::board::{Board, Player};
use quoridor::solve::Solver;

use crate::positions::rules;

/// Checks the entries that `wanted` picks by width, height and walls, and returns their number.
fn check(wanted: impl Fn(u8, u8, u8) -> bool) -> usize {
    let table = include_str!("../data/solved_boards.tsv");
    let mut checked = 0;
    for line in table.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let mut fields = line.split('\t');
        let (width, height) = fields.next().unwrap().split_once('x').unwrap();
        let (width, height) = (width.parse().unwrap(), height.parse().unwrap());
        for (walls, published) in (0..).zip(fields) {
            if published != "?" && wanted(width, height, walls) {
                let rules = rules(width, height, walls);
                let winner = Solver::default().solve(&Board::new(rules)).unwrap().winner;
                assert_eq!(winner.map(Player::number), published.parse().ok(), "{rules}");
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn the_quick_entries_agree() {
    assert_eq!(check(|width, height, walls| width * height <= 18 || walls <= 1), 119);
}

#[test]
fn eight_by_three_with_three_walls_is_a_draw() {
    let solution = Solver::default().solve(&Board::new(rules(8, 3, 3))).unwrap();
    assert_eq!(solution.winner, None);
}

#[test]
fn four_by_three_has_the_published_number_of_states() {
    let solution = Solver::default().solve(&Board::new(rules(4, 3, 3))).unwrap();
    assert_eq!(solution.positions, 63_184);
}

#[test]
#[ignore = "takes minutes and 3 GB, in a release build"]
fn all_entries_of_up_to_28_squares_and_6x5_with_4_walls_agree() {
    let wanted = |width, height, walls| width * height <= 28 || width * height == 30 && walls <= 4;
    assert_eq!(check(wanted), 188);
}
