use quoridor::Rng;
use quoridor::board::{Board, Player};
use quoridor::game::Game;
use quoridor::notation::parse_position;
use quoridor::solve::{Outcome, Solver};
use rand::SeedableRng;

use crate::plain;
use crate::positions::{self, rules};

/// Compares all that can follow `root`, with the pawns anywhere. Returns the number of draws.
fn check(root: Board) -> usize {
    let tablebase = Solver::default().tablebase(&root).unwrap();
    let results = plain::solve(positions::every_pair(root));
    for (board, expected) in &results {
        assert_eq!(tablebase.outcome(board), Some((*expected).into()), "{board} from {root}");
    }
    let solution = Solver::default().solve(&root).unwrap();
    assert_eq!(solution.moves.len(), tablebase.moves(&root).len());
    assert!(tablebase.moves(&root).iter().all(|judged| solution.moves.contains(judged)));
    assert_eq!(Some(solution.moves[0].1), tablebase.outcome(&root));
    results.iter().filter(|(_, result)| Outcome::from(*result) == Outcome::Draw).count()
}

#[test]
fn whole_games_agree_with_the_plain_solver() {
    for (width, height, walls) in
        [(2, 3, 1), (3, 3, 30), (4, 3, 3), (3, 4, 2), (2, 7, 3), (4, 4, 1)]
    {
        check(Board::new(rules(width, height, walls)));
    }
}

#[test]
fn positions_with_uneven_hands_agree_with_the_plain_solver() {
    let mut rng = Rng::seed_from_u64(2);
    for (width, height, walls, hands) in [
        (4, 3, 0, [1, 3]),
        (3, 5, 1, [2, 0]),
        (3, 5, 2, [3, 20]),
        (4, 4, 2, [17, 9]),
        (5, 4, 4, [2, 3]),
        (5, 5, 6, [0, 2]),
        (6, 6, 14, [1, 1]),
        (9, 9, 40, [1, 0]),
        (11, 11, 58, [0, 0]),
    ] {
        check(positions::scatter(width, height, walls, hands, &mut rng));
    }
}

#[test]
fn draws_and_mirrored_positions_agree_with_the_plain_solver() {
    let position = |text| parse_position(text, rules(5, 5, 10)).unwrap();
    assert!(check(position("a1d2a3c3 / b1a4b4 / a2 b2 / 1 1 / 1")) > 0);
    // Its own mirror image, and then its own image from the other end as well.
    check(position("a1d1b3a4d4 / / c1 c5 / 0 0 / 1"));
    check(position("a1d1 / b2c2a4d4 / c1 c5 / 2 1 / 2"));
    check(position("a2d2a3d3 / b1c1b4c4 / c1 c5 / 2 2 / 1"));
}

#[test]
fn positions_that_cannot_follow_have_no_outcome() {
    let rules = rules(4, 4, 3);
    let position = |text| parse_position(text, rules).unwrap();
    let tablebase = Solver::default().tablebase(&position("a1 / / c1 c4 / 2 2 / 1")).unwrap();
    assert!(tablebase.outcome(&position("a1 / c2 / a2 d3 / 2 1 / 1")).is_some());
    for text in ["b1 / / c1 c4 / 2 2 / 1", "a1 / c2 / c1 c4 / 3 0 / 1", "a1 / / c1 c4 / 1 2 / 1"] {
        assert_eq!(tablebase.outcome(&position(text)), None, "{text}");
        assert_eq!(tablebase.best_moves(&position(text)), []);
    }
    assert_eq!(tablebase.outcome(&Board::new(positions::rules(4, 5, 2))), None);
}

#[test]
fn more_walls_than_fit_change_nothing() {
    let winner = |walls| Solver::default().solve(&Board::new(rules(3, 5, walls))).unwrap().winner;
    assert_eq!([8, 15, 16, 30].map(winner), [Some(Player::Two); 4]);
}

/// No published entry confirms this board, so the table is tried in other ways along random games.
#[test]
#[ignore = "takes minutes and 6 GB, in a release build"]
fn the_4x7_table_follows_the_rules_and_agrees_with_the_plain_solver() {
    let mut rng = Rng::seed_from_u64(6);
    for walls in [7, 10] {
        let rules = rules(4, 7, walls);
        let tablebase = Solver::default().tablebase(&Board::new(rules)).unwrap();
        assert_eq!(tablebase.outcome(&Board::new(rules)), Some(Outcome::Win));
        let (mut sampled, mut solved) = (0, 0);
        for number in 0..20_000 {
            let mut game = Game::new(rules);
            while game.winner().is_none() && game.history().len() < 30 {
                let best = tablebase.moves(game.board()).iter().map(|&(_, result)| result).max();
                assert_eq!(best, tablebase.outcome(game.board()), "{}", game.board());
                sampled += 1;
                let mv = game.legal_moves().random(&mut rng);
                game.play(mv).unwrap();
            }
            let late = game.boards().find(|board| board.walls().len() == 7).filter(|_| number < 40);
            for (board, expected) in plain::solve(late) {
                assert_eq!(tablebase.outcome(&board), Some(expected.into()), "{board}");
                solved += 1;
            }
        }
        println!("{rules}: {sampled} positions follow from their moves, {solved} solved again");
        assert!(sampled > 400_000 && solved > 1_000_000);
    }
}
