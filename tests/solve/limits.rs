use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use quoridor::board::{Board, Rules};
use quoridor::notation::parse_position;
use quoridor::solve::{Progress, SolveError, Solver};

use crate::positions::rules;

#[test]
fn the_memory_limit_is_held_against_the_figure_that_is_reported() {
    let board = Board::new(rules(4, 4, 3));
    let within = |memory| Solver { memory: Some(memory), ..Solver::default() }.solve(&board);
    let Err(SolveError::Memory { needed, limit: 1000 }) = within(1000) else {
        panic!("not refused")
    };
    assert!(within(needed - 1).is_err());
    assert_eq!(within(needed).unwrap().memory, needed);
}

#[test]
fn games_beyond_any_memory_and_games_of_four_are_refused() {
    let unlimited = Solver { memory: Some(u64::MAX), ..Solver::default() };
    let error = unlimited.solve(&Board::new(Rules::STANDARD)).unwrap_err();
    assert!(matches!(error, SolveError::Memory { needed: u64::MAX, .. }));
    let four = Board::new(Rules::new(5, 5, 4).unwrap());
    assert!(matches!(unlimited.solve(&four), Err(SolveError::FourPlayers)));
}

/// Stops a run of `board` in its first table's layer of two walls.
fn interrupt(board: &Board, folder: &Path) {
    let stop = AtomicBool::new(false);
    let progress = |progress: Progress| stop.store(progress.walls == 2, Ordering::Relaxed);
    let solver = Solver {
        checkpoints: Some(folder),
        stop: Some(&stop),
        progress: Some(&progress),
        memory: None,
    };
    assert!(matches!(solver.solve(board), Err(SolveError::Stopped)));
}

#[test]
fn a_run_resumes_from_its_last_layer() {
    let folder = tempfile::tempdir().unwrap();
    let uneven = parse_position("a1 / / c1 c4 / 2 3 / 2", rules(4, 4, 3)).unwrap();
    for board in [Board::new(rules(4, 4, 3)), uneven] {
        interrupt(&board, folder.path());
        let heard = Mutex::new(Vec::new());
        let progress = |progress| heard.lock().unwrap().push(progress);
        let solver = Solver {
            checkpoints: Some(folder.path()),
            progress: Some(&progress),
            ..Solver::default()
        };
        let expected = Solver::default().solve(&board).unwrap();
        assert_eq!(solver.solve(&board).unwrap(), expected);
        let heard: Vec<Progress> = heard.lock().unwrap().clone();
        assert_eq!(heard[0].walls, 3);
        assert_eq!(heard.last().unwrap().done, heard[0].total);
        assert_eq!(solver.solve(&board).unwrap(), expected);
    }
}

/// The file is from `quoridor solve --board 3x4 --walls 2 --checkpoint FOLDER` in version 0.1.0.
#[test]
fn a_checkpoint_of_version_0_1_0_opens_whole() {
    let (folder, board) = (tempfile::tempdir().unwrap(), Board::new(rules(3, 4, 2)));
    let saved = include_bytes!("../data/3x4-2-2-0-0.layer");
    fs::write(folder.path().join("3x4-2-2-0-0.layer"), saved).unwrap();
    let layers = Mutex::new(Vec::new());
    let progress = |progress: Progress| layers.lock().unwrap().push(progress.walls);
    let solver =
        Solver { checkpoints: Some(folder.path()), progress: Some(&progress), ..Solver::default() };
    assert_eq!(solver.solve(&board).unwrap(), Solver::default().solve(&board).unwrap());
    // It resumed at the saved layer of one wall, and solved only the last.
    assert_eq!(*layers.lock().unwrap(), [1, 0]);
}

#[test]
fn runs_at_the_same_time_share_a_folder() {
    let board = Board::new(rules(4, 4, 2));
    let expected = Solver::default().solve(&board).unwrap();
    for _ in 0..5 {
        let folder = tempfile::tempdir().unwrap();
        let solve =
            || Solver { checkpoints: Some(folder.path()), ..Solver::default() }.solve(&board);
        std::thread::scope(|scope| {
            let runs = [(); 4].map(|()| scope.spawn(solve));
            runs.into_iter().for_each(|run| assert_eq!(run.join().unwrap().unwrap(), expected));
        });
    }
}

#[test]
fn a_damaged_checkpoint_is_refused_and_kept() {
    let (folder, board) = (tempfile::tempdir().unwrap(), Board::new(rules(4, 4, 3)));
    interrupt(&board, folder.path());
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let sound = fs::read(&path).unwrap();
    let flipped = (0..80).chain([sound.len() - 1]).map(|place| {
        let mut bytes = sound.clone();
        bytes[place] ^= 1;
        bytes
    });
    for bytes in flipped.chain([Vec::new(), sound[..sound.len() / 2].to_vec()]) {
        fs::write(&path, &bytes).unwrap();
        let solver = Solver { checkpoints: Some(folder.path()), ..Solver::default() };
        assert!(matches!(solver.solve(&board), Err(SolveError::Checkpoint(..))));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
