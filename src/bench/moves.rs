//! Listing the legal moves of middlegames in which the mover has walls.

use std::hint::black_box;

use super::{Pass, games, is_middlegame};
use crate::board::{Board, Move, MoveList};
use crate::cpu;
use crate::game::Position;
use crate::legality::{Algorithm, Referee};

#[inline(always)]
fn list(position: &mut Position, referee: &mut Referee, list: &mut MoveList) {
    list.fill(&position.legal_moves(referee));
    black_box(list);
}

/// Includes the move and all the upkeep that it causes, as in a game or a search.
pub(super) fn in_play(algorithm: Algorithm) -> Pass {
    // Each game's last position before its middlegame, and the moves from there.
    let stretches: Vec<(Position, Vec<Move>)> = games(algorithm)
        .map(|mut game| {
            let opening = game.boards().skip(1).take_while(|board| !is_middlegame(board)).count();
            let moves = game.history()[opening..].to_vec();
            game.rewind(opening);
            game.legal_moves();
            (game.explore().0, moves)
        })
        .collect();
    let (mut referee, mut moves) = (Referee::new(algorithm), MoveList::default());
    Box::new(move || {
        cpu::fast(
            #[inline(always)]
            || {
                for (start, stretch) in &stretches {
                    let mut position = *start;
                    for &mv in stretch {
                        position.play_unchecked(&mut referee, mv);
                        list(&mut position, &mut referee, &mut moves);
                    }
                }
            },
        );
        stretches.iter().map(|(_, stretch)| stretch.len() as u64).sum()
    })
}

fn middlegames(algorithm: Algorithm) -> Vec<Board> {
    games(algorithm)
        .flat_map(|game| game.boards().filter(is_middlegame).collect::<Vec<_>>())
        .collect()
}

pub(super) fn again(algorithm: Algorithm) -> Pass {
    let (mut referee, mut moves) = (Referee::new(algorithm), MoveList::default());
    let boards = middlegames(algorithm).into_iter();
    let mut positions: Vec<_> = boards.map(|board| Position::new(board, &mut referee)).collect();
    let mut pass = move || {
        cpu::fast(
            #[inline(always)]
            || {
                for position in &mut positions {
                    list(position, &mut referee, &mut moves);
                }
            },
        );
        positions.len() as u64
    };
    // This one fills the caches.
    pass();
    Box::new(pass)
}

pub(super) fn fresh(algorithm: Algorithm) -> Pass {
    let (mut referee, mut moves) = (Referee::new(algorithm), MoveList::default());
    let boards = middlegames(algorithm);
    Box::new(move || {
        cpu::fast(
            #[inline(always)]
            || {
                for &board in &boards {
                    list(&mut Position::new(board, &mut referee), &mut referee, &mut moves);
                }
            },
        );
        boards.len() as u64
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_workload_lists_the_same_middlegames_and_the_mover_has_walls() {
        let boards = middlegames(Algorithm::default());
        assert!(boards.iter().all(|board| board.walls_left(board.to_move()) > 0));
        for prepare in [in_play, again, fresh] {
            assert_eq!(prepare(Algorithm::default())(), boards.len() as u64);
        }
    }
}
