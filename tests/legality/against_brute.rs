//! Every algorithm gives the verdicts of `brute`, however it is asked.

use quoridor::Rng;
use quoridor::board::{Board, Move, MoveSet, Rules, Setup, WallSet};
use quoridor::game::Position;
use quoridor::legality::{Algorithm, Referee};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::{all_rules, mixed_move};

/// One referee for each algorithm, kept from board to board so that stale scratch space shows.
struct Panel {
    referees: Vec<Referee>,
    /// The stranding walls met, to show that the test had something to find.
    stranding: usize,
}

/// The same position under each of the panel's algorithms.
type Positions = Vec<Position>;

impl Panel {
    fn new() -> Self {
        Self { referees: Algorithm::ALL.iter().copied().map(Referee::new).collect(), stranding: 0 }
    }

    fn start(&mut self, board: Board) -> Positions {
        self.referees.iter_mut().map(|referee| Position::new(board, referee)).collect()
    }

    fn after(&mut self, positions: &Positions, mv: Move) -> Positions {
        let pairs = positions.iter().zip(&mut self.referees);
        pairs.map(|(position, referee)| position.after(referee, mv)).collect()
    }

    /// Holds each algorithm's verdicts on `candidates` against those of `brute` on a fresh board.
    fn judge(&mut self, positions: &mut Positions, candidates: WallSet) -> WallSet {
        let (board, mut brute) = (*positions[0].board(), Referee::new(Algorithm::BRUTE));
        let expected = Position::new(board, &mut brute).placeable(&mut brute, candidates);
        self.stranding += ((candidates & board.free_walls()) - expected).len();
        for (position, referee) in positions.iter_mut().zip(&mut self.referees) {
            let wrong: Vec<_> =
                (position.placeable(referee, candidates) ^ expected).iter().collect();
            assert!(wrong.is_empty(), "{referee:?} on {wrong:?} in {board} ({})", board.rules());
        }
        expected
    }

    fn judge_all(&mut self, positions: &mut Positions) -> WallSet {
        let free = positions[0].board().free_walls();
        self.judge(positions, free)
    }
}

/// A legal move, found without filling any cache of the positions under test.
fn any_move(board: &Board, rng: &mut Rng) -> Option<Move> {
    let mut referee = Referee::default();
    let moves = Position::new(*board, &mut referee).legal_moves(&mut referee);
    (moves != MoveSet::default()).then(|| mixed_move(moves, rng))
}

/// Plays a game on every board, and calls `ask` on each ply.
fn play_everywhere(seed: u64, mut ask: impl FnMut(&mut Panel, &mut Positions, &mut Rng)) -> usize {
    let (mut panel, mut rng) = (Panel::new(), Rng::seed_from_u64(seed));
    for rules in all_rules() {
        // Few sizes allow four players, so each of those gets more games.
        for _ in 0..if rules.player_count() == 4 { 4 } else { 1 } {
            let mut positions = panel.start(Board::new(rules));
            for _ in 0..rules.geometry().squares.len() + 10 {
                ask(&mut panel, &mut positions, &mut rng);
                let Some(mv) = any_move(positions[0].board(), &mut rng) else { break };
                positions = panel.after(&positions, mv);
            }
        }
    }
    panel.stranding
}

#[test]
fn on_every_ply() {
    let stranding = play_everywhere(1, |panel, positions, _| _ = panel.judge_all(positions));
    assert!(stranding > 5000, "{stranding}");
}

#[test]
fn when_asked_only_now_and_then() {
    let stranding = play_everywhere(2, |panel, positions, rng| {
        if rng.random_ratio(1, 6) {
            panel.judge_all(positions);
        }
    });
    assert!(stranding > 1000, "{stranding}");
}

#[test]
fn one_wall_at_a_time() {
    let stranding = play_everywhere(3, |panel, positions, rng| {
        for wall in positions[0].board().free_walls().iter().sample(rng, 4) {
            panel.judge(positions, WallSet::of(wall));
        }
        // What was learnt of single walls must not spoil the rest.
        if rng.random_ratio(1, 10) {
            panel.judge_all(positions);
        }
    });
    assert!(stranding > 1000, "{stranding}");
}

/// A tree search jumps between branches, and a thread may serve boards of several sizes.
#[test]
fn in_any_order() {
    let (mut panel, mut rng) = (Panel::new(), Rng::seed_from_u64(4));
    let mut lines: Vec<_> = all_rules().map(|rules| vec![panel.start(Board::new(rules))]).collect();
    for _ in 0..2500 {
        let line = lines.iter_mut().choose(&mut rng).unwrap();
        line.truncate(line.len().saturating_sub(rng.random_range(0..4)).max(1));
        let parent = line.last().unwrap().clone();
        for _ in 0..rng.random_range(1..6) {
            let last = line.last().unwrap();
            let Some(mv) = any_move(last[0].board(), &mut rng) else { break };
            line.push(panel.after(last, mv));
        }
        panel.judge_all(line.last_mut().unwrap());
        // An unjudged ancestor comes after its descendant, and then again, as a transposition.
        if rng.random_ratio(1, 4) {
            panel.judge_all(&mut parent.clone());
            panel.judge_all(&mut parent.clone());
        }
    }
    assert!(panel.stranding > 1000, "{}", panel.stranding);
}

/// Pawns anywhere, their goals included, among walls that are tried at random.
fn any_setup(rules: Rules, rng: &mut Rng) -> Board {
    let (geometry, mut board) = (rules.geometry(), Board::new(rules));
    let mut change = |edit: &mut dyn FnMut(&mut Setup)| {
        let mut setup = board.setup();
        edit(&mut setup);
        board = setup.validate().unwrap_or(board);
    };
    change(&mut |setup| setup.walls_left.0 = [3; 4]);
    for player in rules.players() {
        change(&mut |setup| {
            setup.pawns[player] = geometry.squares.into_iter().choose(rng).unwrap()
        });
    }
    let walls = WallSet::in_slots(geometry.slots);
    for _ in 0..rng.random_range(0..=geometry.slots.len()) {
        change(&mut |setup| setup.walls |= WallSet::of(walls.iter().choose(rng).unwrap()));
    }
    board
}

#[test]
fn from_setups() {
    let (mut panel, mut rng) = (Panel::new(), Rng::seed_from_u64(5));
    for rules in all_rules() {
        for _ in 0..3 * rules.player_count() {
            let mut positions = panel.start(any_setup(rules, &mut rng));
            for _ in 0..4 {
                if rng.random_ratio(2, 3) {
                    panel.judge_all(&mut positions);
                }
                let Some(mv) = any_move(positions[0].board(), &mut rng) else { break };
                positions = panel.after(&positions, mv);
            }
        }
    }
    assert!(panel.stranding > 1000, "{}", panel.stranding);
}
