//! Move generation against other programs' results, and against itself.

use quoridor::board::{Board, Move, Rules, SquareSet};
use quoridor::game::{Game, perft};
use quoridor::legality::Algorithm;
use rand::{RngExt, SeedableRng};

use crate::{mv, names, rules};

/// Positions with their legal moves and perft 2, as judged by OpenSpiel 2.0.2.
const LEGAL_MOVES: &str = include_str!("../data/legal_moves.tsv");

#[test]
fn legal_moves_agree_with_openspiel() {
    let rows: Vec<_> = LEGAL_MOVES.lines().skip(1).collect();
    assert_eq!(rows.len(), 930);
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let [size, walls, moves, perft_2, legal] = fields[..] else { panic!("bad row {row}") };
        let (width, height) = size.split_once('x').unwrap();
        let rules = rules(width.parse().unwrap(), height.parse().unwrap(), 2);
        let board = Board::new(rules.with_walls(walls.parse().unwrap()).unwrap());
        for &algorithm in Algorithm::ALL {
            let mut game = Game::from_board(board, algorithm);
            moves.split_whitespace().for_each(|text| game.play(mv(text)).unwrap());
            let expected = names(legal.split_whitespace().map(mv));
            assert_eq!(names(game.legal_moves().iter()), expected, "{algorithm}: {size} {moves}");
            if algorithm.name() == Algorithm::default().name() {
                assert_eq!(perft(&game, 2).to_string(), perft_2, "{size} {moves}");
            }
        }
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let game = Game::new(Rules::STANDARD);
    let counts = [0, 1, 2, 3, 4].map(|depth| perft(&game, depth));
    assert_eq!(counts, [1, 131, 16_677, 2_062_264, 247_569_030]);
}

#[test]
#[ignore = "takes seconds in a release build, and minutes in any other"]
fn perft_5_gives_the_published_count() {
    assert_eq!(perft(&Game::new(Rules::STANDARD), 5), 28_837_934_502);
}

/// Calls `check` on each position of a random game on every board, with two players and with four.
pub fn for_positions_on_every_board(mut check: impl FnMut(&mut Game)) {
    let mut rng = quoridor::Rng::seed_from_u64(2);
    let sizes = (2..=11).flat_map(|width| (3..=11).map(move |height| (width, height)));
    let variants = sizes.flat_map(|(width, height)| [2, 4].map(|n| Rules::new(width, height, n)));
    for rules in variants.flatten() {
        let mut game = Game::new(rules);
        while game.winner().is_none() && game.history().len() < 100 {
            let mut moves = game.legal_moves();
            // Uniform play would spend every wall before a pawn has moved.
            if !moves.pawn.is_empty() && rng.random_ratio(2, 3) {
                moves = moves.pawn.into();
            }
            game.play(moves.random(&mut rng)).unwrap();
            check(&mut game);
        }
    }
}

#[test]
fn checking_a_move_agrees_with_the_move_list_for_every_possible_move() {
    for_positions_on_every_board(|game| {
        let every_move = (0..Move::CODES as u16).filter_map(Move::from_code);
        let accepted: Vec<_> = every_move.filter(|&mv| game.check(mv).is_ok()).collect();
        let moves = game.legal_moves();
        assert_eq!(*moves.to_list(), accepted, "{}", game.board());
        assert_eq!(moves.iter().collect::<Vec<_>>(), accepted);
        assert_eq!((0..moves.len()).map(|n| moves.nth(n)).collect::<Vec<_>>(), accepted);
    });
}

#[test]
fn cached_distances_agree_with_a_fresh_flood() {
    let mut board = None::<Board>;
    for_positions_on_every_board(|game| {
        // This board is asked at every ply, so its caches are as full as they can be.
        let board = match (&mut board, game.history()) {
            (Some(board), [_, .., last]) => {
                board.play_unchecked(*last);
                board
            }
            (board, _) => board.insert(*game.board()),
        };
        for player in board.rules().players() {
            let (pawn, goal) = (SquareSet::of(board.pawn(player)), board.goal(player));
            let fresh = board.open().distance(pawn, goal);
            assert_eq!(Some(board.distance(player)), fresh, "{board}");
            assert_eq!(Some({ *game.board() }.distance(player)), fresh, "{board}");
            let path = board.best_path(player);
            assert_eq!(Some(path.len() as u8), fresh, "{board}");
            assert_eq!((path & board.open()).distance(pawn, goal), fresh, "{board}");
        }
    });
}

#[test]
fn a_position_read_from_text_is_the_position_reached_in_play() {
    for_positions_on_every_board(|game| {
        let mut read = crate::game_at(game.rules(), &game.board().to_string());
        assert_eq!((read.board(), read.board().key()), (game.board(), game.board().key()));
        assert_eq!(read.legal_moves(), game.legal_moves(), "{}", game.board());
    });
}
