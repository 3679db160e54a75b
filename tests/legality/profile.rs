//! The profiler as a library, with algorithms of the test's own that show what it does to them.

use std::cell::RefCell;
use std::time::Duration;

use quoridor::board::{Board, Move, Rules, WallSet};
use quoridor::game::Game;
use quoridor::legality::{Algorithm, Legality, SearchCounter};
use quoridor::notation::Notation;
use quoridor::profile::{Games, Profile, ProfileError, Report};

use crate::standard;

/// Allows every wall that fits, and reports one search for each position.
#[derive(Default)]
struct Careless;

impl Legality for Careless {
    type State = ();

    fn stranding(
        &mut self,
        _: &mut (),
        _: &mut Board,
        _: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        counter.search();
        WallSet::EMPTY
    }
}

thread_local! {
    /// The plies that each instance of [`Spy`] was asked about, in order.
    static VISITS: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) };
}

/// As careless, but it notes each ply that it is asked about, and is slow to follow a wall.
#[derive(Default)]
struct Spy(Vec<u32>);

const UPKEEP: Duration = Duration::from_micros(200);

impl Legality for Spy {
    type State = u32;

    fn before_move(&mut self, ply: &mut u32, _: &mut Board, mv: Move) {
        *ply += 1;
        if mv.is_wall() {
            std::thread::sleep(UPKEEP);
        }
    }

    fn stranding(
        &mut self,
        ply: &mut u32,
        _: &mut Board,
        _: WallSet,
        _: &mut impl SearchCounter,
    ) -> WallSet {
        self.0.push(*ply);
        WallSet::EMPTY
    }
}

impl Drop for Spy {
    fn drop(&mut self) {
        VISITS.with_borrow_mut(|visits| visits.push(std::mem::take(&mut self.0)));
    }
}

/// The last wall leaves the first player in a pocket that d1h or d2h would close.
const POCKET: &str = "c1v e8 a5h e1v";

fn games(rules: Rules, lists: &[&str]) -> Games {
    let mut games = Games::new(rules);
    for list in lists {
        let mut game = Game::new(rules);
        Notation::default().play(&mut game, list).unwrap();
        games.push(&game).unwrap();
    }
    games
}

fn run(algorithms: &[Algorithm], games: &Games, by_walls: bool) -> Result<Report, ProfileError> {
    let time = Duration::from_millis(1);
    Profile { algorithms: algorithms.to_vec(), time, by_walls, seed: 1 }.run(games, || ())
}

#[test]
fn a_wrong_algorithm_is_reported_with_its_first_position() {
    let games = games(Rules::STANDARD, &["e2 e8", &format!("{POCKET} d1")]);
    let report =
        run(&[Algorithm::new::<Careless>("careless", ""), Algorithm::PATH], &games, false).unwrap();
    let row = |name| report.algorithms.iter().find(|row| row.name == name).unwrap();
    assert_eq!(report.algorithms.len(), 2);
    assert_eq!(row("path").mismatches, 0);
    assert!(row("path").random_games_per_second.is_some());

    let careless = row("careless");
    assert_eq!((careless.mismatches, careless.searches_per_position), (2, 1.0));
    assert_eq!(careless.random_games_per_second, None);
    assert_eq!(
        careless.first_mismatch.as_ref().unwrap().to_string(),
        "in \"a5 / c1e1 / e1 e8 / 8 9 / 1\", wrongly allows d1h d2h \
         (reached from \"/ / e1 e9 / 10 10 / 1\" by \"c1v e8 a5h e1v\")"
    );
}

#[test]
fn each_pass_starts_afresh_and_visits_every_ply_in_order() {
    let games = games(Rules::STANDARD, &[POCKET, "e2 e8"]);
    run(&[Algorithm::new::<Spy>("spy", "")], &games, false).unwrap();
    let visits = VISITS.take();
    assert!(visits.len() >= 4, "{visits:?}");
    assert!(visits.iter().all(|plies| plies == &[0, 1, 2, 3, 4, 0, 1, 2]), "{visits:?}");
}

#[test]
fn upkeep_is_charged_to_the_position_that_a_move_leads_to() {
    let report =
        run(&[Algorithm::new::<Spy>("spy", "")], &games(Rules::STANDARD, &[POCKET]), true).unwrap();
    let (row, upkeep) = (&report.algorithms[0], UPKEEP.as_nanos() as f64);
    assert!(row.ns_per_position * 5.0 >= 3.0 * upkeep);
    let stages: Vec<_> = row.by_walls.iter().map(|cost| (cost.walls, cost.positions)).collect();
    assert_eq!(stages, [(0, 1), (1, 2), (2, 1), (3, 1)]);
    assert!(
        row.by_walls[1..].iter().all(|cost| cost.ns_per_position * cost.positions as f64 >= upkeep)
    );
    assert!(VISITS.take().iter().all(|plies| plies.is_empty() || plies == &[0, 1, 2, 3, 4]));
}

#[test]
fn searches_are_counted() {
    let report = run(Algorithm::ALL, &games(Rules::new(5, 5, 2).unwrap(), &[""]), false).unwrap();
    for row in report.algorithms {
        let expected = match row.name {
            "brute" | "flood" | "astar" => 2.0 * 32.0,
            "decremental" => 32.0,
            // Two paths up the middle file, and the eight walls across each.
            "path-search" => 2.0 + 2.0 * 8.0,
            "bridge" => 2.0,
            _ => 0.0,
        };
        assert_eq!(row.searches_per_position, expected, "{}", row.name);
    }
}

#[test]
fn only_positions_with_a_wall_to_place_count() {
    let one_each = Rules::STANDARD.with_walls(1).unwrap();
    assert_eq!(games(one_each, &["a1h e8 e2 a3h e3 e7"]).positions(), 3);

    let mut races = Games::new(Rules::STANDARD);
    races.push(&Game::from_board(standard("/ / e1 e9 / 0 0 / 1"), Algorithm::PATH)).unwrap();
    assert!(matches!(run(Algorithm::ALL, &races, false), Err(ProfileError::NothingToJudge)));
    assert!(matches!(races.push(&Game::new(one_each)), Err(ProfileError::MixedRules(..))));
}

#[test]
fn the_seed_decides_the_games_and_no_agent_repeats_one() {
    let positions = |count, seed| {
        let greedy = "greedy".parse().unwrap();
        Games::played(&greedy, Rules::STANDARD, Some(count), seed, || ()).unwrap().positions()
    };
    assert_eq!(positions(10, 1), positions(10, 1));
    assert_ne!(positions(10, 1), positions(10, 2));
    assert_ne!(positions(10, 1), 10 * positions(1, 1));
}
