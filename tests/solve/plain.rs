//! A second solver that shares nothing with the real one: it lists positions with the game's own
//! move generator, and works backward from the finished ones.

use std::collections::{HashMap, VecDeque};

use quoridor::Rng;
use quoridor::board::{Board, Player, Rules, Setup};
use quoridor::game::{Game, Position};
use quoridor::legality::{Algorithm, Referee};
use quoridor::solve::RaceOutcome;
use rand::RngExt;

/// Every position that can follow one of `starts`, with its result.
pub fn solve(starts: impl IntoIterator<Item = Board>) -> Vec<(Board, RaceOutcome)> {
    let mut referee = Referee::new(Algorithm::default());
    let mut boards: Vec<Board> = starts.into_iter().collect();
    let mut numbers: HashMap<Setup, usize> = boards.iter().map(Board::setup).zip(0..).collect();
    let mut parents = vec![Vec::new(); boards.len()];
    let mut undecided_moves = Vec::new();
    while let Some(&board) = boards.get(undecided_moves.len()) {
        let moves = Position::new(board, &mut referee).legal_moves(&mut referee);
        for mv in moves.iter() {
            let mut child = board;
            child.play_unchecked(mv);
            let number = *numbers.entry(child.setup()).or_insert_with(|| {
                boards.push(child);
                parents.push(Vec::new());
                boards.len() - 1
            });
            parents[number].push(undecided_moves.len());
        }
        undecided_moves.push(moves.len());
    }

    let mut results = vec![RaceOutcome::Draw; boards.len()];
    let finished = (0..boards.len()).filter(|&number| boards[number].winner().is_some());
    let mut queue: VecDeque<_> = finished.map(|number| (number, 0)).collect();
    while let Some((number, plies)) = queue.pop_front() {
        let lost = plies % 2 == 0;
        results[number] = if lost { RaceOutcome::Loss(plies) } else { RaceOutcome::Win(plies) };
        for &parent in &parents[number] {
            if undecided_moves[parent] > 0 {
                undecided_moves[parent] = if lost { 0 } else { undecided_moves[parent] - 1 };
                if undecided_moves[parent] == 0 {
                    queue.push_back((parent, plies + 1));
                }
            }
        }
    }
    boards.into_iter().zip(results).collect()
}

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
