//! Taking moves back, and the positions that could recur.

use quoridor::board::{Board, Rules};
use quoridor::game::Game;
use rand::SeedableRng;

use crate::vectors::for_positions_on_every_board;
use crate::{game_at, mv, rules};

#[test]
fn undo_takes_back_each_move() {
    let mut game = Game::new(Rules::STANDARD);
    let mut before = Vec::new();
    for text in ["e2", "e2h", "c2h", "e8", "d2"] {
        before.push((*game.board(), game.legal_moves(), mv(text)));
        game.play(mv(text)).unwrap();
    }
    while let Some(undone) = game.undo() {
        assert_eq!(Some((*game.board(), game.legal_moves(), undone)), before.pop());
    }
    assert!(before.is_empty());
}

/// Holds the way back through `game` to the way forward.
fn assert_reversible(game: &mut Game) {
    let boards = Vec::from_iter(game.boards());
    let (now, earlier) = boards.split_last().unwrap();
    let recent = &earlier[earlier.len().saturating_sub(256)..];
    let recurring = recent.iter().filter(|board| board.walls() == now.walls());
    assert_eq!(game.recent_keys(), Vec::from_iter(recurring.map(Board::key)));
    for plies in [0, earlier.len() / 2, earlier.len() - 1, earlier.len()] {
        let mut rewound = game.clone();
        rewound.rewind(plies);
        assert_eq!(
            (rewound.board(), rewound.history()),
            (&boards[plies], &game.history()[..plies])
        );
    }
}

#[test]
fn a_game_taken_back_passes_through_the_boards_that_it_was_played_through() {
    for_positions_on_every_board(assert_reversible);
}

#[test]
fn so_does_a_long_one_from_a_position_in_which_a_player_must_pass() {
    let mut game = game_at(rules(9, 9, 4), "f1h1 / / h1 g1 e9 i1 / 0 0 0 0 / 4");
    let mut rng = quoridor::Rng::seed_from_u64(1);
    while game.history().len() < 300 {
        let mv = game.legal_moves().random(&mut rng);
        game.play(mv).unwrap();
        assert_reversible(&mut game);
        if game.winner().is_some() {
            game.undo();
        }
    }
}
