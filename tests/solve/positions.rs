//! Boards to solve.

use quoridor::Rng;
use quoridor::board::{Board, Player, Rules, Setup};
use quoridor::game::Game;
use rand::RngExt;

pub fn rules(width: u8, height: u8, walls: u8) -> Rules {
    Rules::new(width, height, 2).unwrap().with_walls(walls).unwrap()
}

/// An unfinished position after random play that places `walls` walls, or as many as will go.
pub fn scatter(width: u8, height: u8, walls: usize, hands: [u8; 2], rng: &mut Rng) -> Board {
    let mut game = Game::new(rules(width, height, Rules::MAX_WALLS));
    for _ in 0..3 * walls {
        let mut moves = game.legal_moves();
        if game.board().walls().len() == walls || moves.walls.is_empty() {
            break;
        }
        if rng.random_ratio(1, 3) {
            moves.walls = Default::default();
        }
        game.play(moves.random(rng)).unwrap();
        if game.winner().is_some() {
            game.undo();
        }
    }
    let mut setup = game.board().setup();
    [setup.walls_left[Player::One], setup.walls_left[Player::Two]] = hands;
    setup.validate().unwrap()
}

/// `board` with the pawns on every legal pair of squares short of their goals, and either to move.
pub fn every_pair(board: Board) -> impl Iterator<Item = Board> {
    let squares = board.geometry().squares.into_iter();
    let pairs = squares.clone().flat_map(move |one| squares.clone().map(move |two| [one, two]));
    pairs
        .flat_map(move |pair| {
            board.rules().players().filter_map(move |to_move| {
                let mut setup = Setup { to_move, ..board.setup() };
                [setup.pawns[Player::One], setup.pawns[Player::Two]] = pair;
                setup.validate().ok()
            })
        })
        .filter(|board| board.winner().is_none())
}
