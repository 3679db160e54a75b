use quoridor::board::{Board, Move, MoveSet, Player, Rules};
use quoridor::game::Game;
use quoridor::notation::{Notation, parse_position};
use quoridor::rl::Encoding;

use crate::{positions, rules};

fn observation(board: &Board) -> Vec<f32> {
    let encoding = Encoding::new(board.rules());
    let mut planes = vec![f32::NAN; encoding.observation_len()];
    encoding.observe(board, board.to_move(), &mut planes);
    planes
}

fn mask(game: &mut Game) -> Vec<bool> {
    let (encoding, legal) = (Encoding::new(game.rules()), game.legal_moves());
    let mut mask = vec![true; encoding.actions()];
    encoding.mask(game.board(), &legal, &mut mask);
    mask
}

#[test]
fn the_masked_actions_are_exactly_the_legal_moves() {
    let mut jumps = 0;
    for (width, height, players) in [(2, 3, 2), (4, 7, 2), (11, 11, 2), (5, 5, 4), (11, 11, 4)] {
        let rules = rules(width, height, players);
        let encoding = Encoding::new(rules);
        for mut game in positions(rules, 12) {
            let (board, mask) = (*game.board(), mask(&mut game));
            let mut moves = MoveSet::default();
            for action in (0..mask.len()).filter(|&action| mask[action]) {
                let mv = encoding.to_move(&board, action).unwrap();
                assert_eq!(encoding.to_action(&board, mv), Some(action));
                moves.insert(mv);
                jumps |= if action < 12 { 1 << action } else { 0 };
            }
            assert_eq!(moves, game.legal_moves(), "{board}");
            assert_eq!(encoding.to_move(&board, mask.len()), None);
        }
    }
    assert_eq!(jumps, 0xfff, "every pawn action comes up");
}

#[test]
fn a_boxed_in_player_has_the_pass() {
    let rules = rules(5, 5, 4).with_walls(1).unwrap();
    let board = parse_position("a1 / / a1 b1 e3 c1 / 0 0 0 0 / 1", rules);
    let mut game = Game::from_board(board.unwrap(), Default::default());
    let mask = mask(&mut game);
    assert_eq!(mask.iter().position(|&is_legal| is_legal), Some(44));
    assert_eq!(Encoding::new(rules).to_move(game.board(), 44), Some(Move::PASS));
}

#[test]
fn the_second_player_sees_the_board_turned_round() {
    let board = parse_position("a1 / / c2 b3 / 1 2 / 2", rules(3, 3, 2).with_walls(2).unwrap());
    let planes = observation(&board.unwrap());
    let plane = |index: usize, scale: f32| {
        Vec::from_iter(planes[9 * index..][..9].iter().map(|x| (x * scale).round() as i32))
    };
    assert_eq!(plane(0, 1.0), [0, 0, 0, 0, 1, 0, 0, 0, 0]);
    assert_eq!(plane(1, 1.0), [0; 9]);
    assert_eq!(plane(2, 1.0), [0, 1, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(plane(3, 10.0), [2; 9]);
    assert_eq!(plane(4, 3.0), [2, 3, 4, 1, 2, 3, 0, 0, 0]);
    assert_eq!(plane(5, 1.0), [0, 0, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(plane(6, 10.0), [1; 9]);
    assert_eq!(plane(7, 3.0), [0, 0, 0, 1, 1, 1, 2, 3, 4]);
}

#[test]
fn four_players_who_take_the_same_actions_see_the_same() {
    let rules = rules(9, 9, 4);
    let (encoding, mut game) = (Encoding::new(rules), Game::new(rules));
    for action in [0, 12 + 9, 1, 12 + 64 + 19] {
        for _ in 0..4 {
            game.play(encoding.to_move(game.board(), action).unwrap()).unwrap();
        }
        let seen = Player::ALL.map(|player| {
            let mut planes = vec![0.0; encoding.observation_len()];
            encoding.observe(game.board(), player, &mut planes);
            planes
        });
        assert!(seen.iter().all(|planes| *planes == seen[0]), "{}", game.board());
    }
}

#[test]
fn all_distances_at_once_are_those_of_each_square() {
    let mut walled_off = 0;
    for game in
        positions(rules(11, 11, 2), 2).chain(positions(rules(5, 5, 2).with_walls(8).unwrap(), 20))
    {
        let field = game.board().distance_field(Player::Two);
        for square in game.board().geometry().squares {
            assert_eq!(field.all()[square.index()], field.at(square).unwrap_or(u8::MAX));
            walled_off += usize::from(field.at(square).is_none());
        }
    }
    assert!(walled_off > 0);
}

#[test]
fn the_mirror_gives_the_arrays_of_the_mirrored_game() {
    let encoding = Encoding::new(Rules::STANDARD);
    let (cells, actions) =
        (encoding.mirrored_cells().unwrap(), encoding.mirrored_actions().unwrap());
    let [mut game, mut image] = ["e2 d9 a3h c6v f2", "e2 f9 h3h f6v d2"].map(|moves| {
        let mut game = Game::new(Rules::STANDARD);
        Notation::Modern.play(&mut game, moves).unwrap();
        game
    });
    let (planes, legal) = (observation(game.board()), mask(&mut game));
    assert_eq!(Vec::from_iter(cells.iter().map(|&at| planes[at])), observation(image.board()));
    assert_eq!(Vec::from_iter(actions.iter().map(|&at| legal[at])), mask(&mut image));
    assert_eq!(Encoding::new(rules(9, 9, 4)).mirrored_actions(), None);
}
