use quoridor::Rng;
use quoridor::agent::{Agent, Perfect, PerfectConfig};
use quoridor::board::{Board, Player};
use quoridor::notation::parse_position;
use quoridor::solve::{Outcome, RaceOutcome, RaceTable, Solver, sprint};
use quoridor::spec::AgentSpec;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::perfect::play;
use crate::{plain, positions};

/// Checks every pair of pawns on the walls of `board`, and returns the result of `board` itself.
fn check(board: Board) -> RaceOutcome {
    let table = RaceTable::new(&board);
    for (board, expected) in plain::solve(positions::every_pair(board)) {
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
        check(positions::scatter(width, height, walls, [0, 0], &mut rng));
    }
}

#[test]
fn pawns_can_block_each_other_for_ever() {
    let board = parse_position("a1d2a3c3 / b1a4b4 / a2 b2 / 0 0 / 1", positions::rules(5, 5, 4));
    assert_eq!(check(board.unwrap()), RaceOutcome::Draw);
}

#[test]
fn a_long_race_is_counted_exactly() {
    let text = "b1e1g1i1b2g2j2b3f3h3j3b4g4j4c5e5j6f7i7c8e8b9f9h9a10c10e10h10j10 / \
                a1c1h1d2f2c3g3i3d4e4a5g5i5j5b6d6f6h6c7g7a8h8i8j8d9e9b10f10 / h1 k11 / 0 0 / 1";
    let board = parse_position(text, positions::rules(11, 11, 30));
    assert_eq!(check(board.unwrap()), RaceOutcome::Win(81));
}

#[test]
fn a_sprint_is_a_true_win_in_just_that_many_plies() {
    let mut rng = Rng::seed_from_u64(3);
    let mut claims = 0;
    for (width, height) in [(2, 7), (3, 3), (5, 5), (7, 4), (9, 9)].repeat(20) {
        let walls = rng.random_range(0..=usize::from(width * height) * 2 / 5);
        let board = positions::scatter(width, height, walls, [0, 0], &mut rng);
        let table = RaceTable::new(&board);
        for board in positions::every_pair(board) {
            let Some((winner, plies)) = sprint(&board) else { continue };
            let claim = if winner == board.to_move() {
                RaceOutcome::Win(plies)
            } else {
                RaceOutcome::Loss(plies)
            };
            assert_eq!(claim, table.outcome(&board), "{board}");
            claims += 1;
        }
    }
    assert!(claims > 10_000);
}

#[test]
fn a_sprint_holds_with_walls_in_hand() {
    let (mut rng, mut claims) = (Rng::seed_from_u64(4), 0);
    for hands in [[2, 0], [0, 2], [1, 1]].repeat(5) {
        let board = positions::scatter(5, 5, 4, hands, &mut rng);
        let tablebase = Solver::default().tablebase(&board).unwrap();
        for board in positions::every_pair(board) {
            if let Some((winner, _)) = sprint(&board) {
                let claim = if winner == board.to_move() { Outcome::Win } else { Outcome::Loss };
                assert_eq!(Some(claim), tablebase.outcome(&board), "{board}");
                claims += 1;
            }
        }
    }
    assert!(claims > 500, "only {claims} claims");
}

#[test]
fn mcts_wins_every_won_race_against_perfect_play() {
    let (mut rng, mut races) = (Rng::seed_from_u64(5), 0);
    let spec: AgentSpec = "mcts:sims=200,eval=path".parse().unwrap();
    for (size, walls) in [(5, 6), (9, 20)].repeat(6) {
        let board = positions::scatter(size, size, walls, [0, 0], &mut rng);
        let table = RaceTable::new(&board);
        // Close races, in which a jump or a block is likeliest to decide.
        let close = positions::every_pair(board).filter(|&(mut board)| {
            let mut distance = |player| board.distance(player);
            distance(Player::One).abs_diff(distance(Player::Two)) <= 1
        });
        let won = close.filter(|board| matches!(table.outcome(board), RaceOutcome::Win(9..)));
        let mut mcts = spec.build(&board.rules()).unwrap();
        let config = PerfectConfig { memory: Some(100_000_000), ..PerfectConfig::default() };
        let mut perfect = Perfect::new(config, board.rules()).unwrap();
        for start in won.sample(&mut rng, 8) {
            let mut agents: [&mut dyn Agent; 2] = [&mut *mcts, &mut perfect];
            agents.rotate_left(start.to_move().index());
            assert_eq!(play(start, agents, 1).winner(), Some(start.to_move()), "{start}");
            races += 1;
        }
    }
    assert!(races > 40, "only {races} races");
}
