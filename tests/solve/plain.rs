//! A second solver that shares nothing with the real one: it lists positions with the game's own
//! move generator, and works backward from the finished ones.

use std::collections::{HashMap, VecDeque};

use quoridor::board::{Board, Setup};
use quoridor::game::Position;
use quoridor::legality::{Algorithm, Referee};
use quoridor::solve::RaceOutcome;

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
