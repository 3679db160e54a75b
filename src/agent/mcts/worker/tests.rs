//! Threads' simulations, interleaved by hand.

use super::*;
use crate::board::{Move, MoveKind, Player, Rules};
use crate::eval::PathEvaluator;
use crate::game::Game;
use crate::notation::parse_position;

/// Runs `test` with three workers on a search of `position`.
fn with_search(position: &str, test: impl FnOnce(Shared, &mut [Worker; 3])) {
    let (tree, tuning) = (&Tree::new(1 << 22, false).unwrap(), &Tuning::default());
    let board = parse_position(position, Rules::STANDARD).unwrap();
    let root = &Root::new(&mut Game::from_board(board, Default::default()));
    let mut workers = [(); 3].map(|()| Worker::new(Box::new(PathEvaluator)));
    let root_id = workers[0].prepare_root(tree, tuning, root).unwrap();
    test(Shared { tree, tuning, root, root_id, has_threads: true }, &mut workers);
}

const START: &str = "/ / e1 e9 / 10 10 / 1";

fn root_edges<'a>(shared: Shared<'a>) -> &'a [Edge] {
    shared.tree.edges(shared.tree.node(shared.root_id).span())
}

#[test]
fn overlapping_simulations_count_once_each_and_leave_no_virtual_loss() {
    with_search(START, |shared, workers| {
        let (tree, node) = (shared.tree, shared.tree.node(shared.root_id));
        for round in 1..=300 {
            let leaves = workers.each_mut().map(|worker| worker.descend(shared, None).unwrap());
            workers.iter().zip(leaves).for_each(|(worker, leaf)| worker.back_up(shared, leaf));
            // A refresh counts the visits still under way, which then count once more.
            assert!(node.visits.get().abs_diff(1 + 3 * round) <= 2, "in round {round}");
            for edge in root_edges(shared).iter().filter(|edge| edge.visits.get() > 0) {
                assert_eq!(edge.score.get().0, -tree.node(edge.child.get()).score.get().0);
            }
        }
        let running = node.score.get().0;
        let exact = shared.tuning.refresh(node, root_edges(shared), true).0;
        assert!((running - exact).abs() < 0.005, "{running} against {exact}");
    });
}

#[test]
fn a_simulation_under_way_makes_its_edges_look_worse() {
    with_search(START, |shared, [first, ..]| {
        first.simulate(shared, Some(0)).unwrap();
        let before = root_edges(shared)[0].score.get();
        first.descend(shared, Some(0)).unwrap();
        assert!(root_edges(shared)[0].score.get() < before);
    });
}

#[test]
fn a_leaf_that_another_thread_is_valuing_is_left_alone() {
    with_search(START, |shared, [worker, ..]| {
        let edge = &root_edges(shared)[0];
        assert!(edge.child.claim());
        assert_eq!(worker.simulate(shared, Some(0)), Err(Halt::Collision));
        assert_eq!((edge.visits.get(), edge.score.get()), (0, Score::DRAW));
        assert_eq!(edge.child.get(), NodeId::PENDING);
    });
}

#[test]
fn one_threads_streak_does_not_bind_another() {
    with_search(START, |shared, [first, second, _]| {
        let (id, edges) = (shared.root_id, root_edges(shared));
        edges[5].visits.set(1000);
        assert_eq!(first.streaks.select(id, edges, || 5), 5);
        assert_eq!(second.streaks.select(id, edges, || 2), 2);
        assert_eq!(first.streaks.select(id, edges, || 2), 5);
    });
}

#[test]
fn a_race_proof_outlasts_another_threads_simulation() {
    // After the last wall, the game is a race between pawns that have yet to meet.
    with_search("/ / e3 e5 / 1 0 / 1", |shared, [slow, fast, _]| {
        let edges = root_edges(shared);
        let index = edges.iter().position(|edge| edge.choice().mv().is_wall()).unwrap();
        slow.simulate(shared, Some(index)).unwrap();
        let leaf = slow.descend(shared, Some(index)).unwrap();
        let child = shared.tree.node(edges[index].child.get());
        (0..8).for_each(|_| fast.simulate(shared, Some(index)).unwrap());
        let proof = child.score.get();
        assert!(proof.is_proven() && slow.path.len() > 1);

        slow.back_up(shared, leaf);
        assert_eq!(child.score.get(), proof);
        // Even if the proof is overwritten between a load and a store, the next visit finds it again.
        child.score.set(Score::DRAW);
        fast.simulate(shared, Some(index)).unwrap();
        assert_eq!(child.score.get(), proof);
    });
}

/// Is sure that both pawns should walk west and then shuffle there.
struct Shuffler;

impl Evaluator for Shuffler {
    fn value(&mut self, _: &mut Position, _: &mut Referee, _: Player) -> f32 {
        0.5
    }

    fn rate(
        &mut self,
        position: &mut Position,
        _: &mut Referee,
        moves: &[Move],
        logits: &mut [f32],
    ) {
        let rank = position.board().pawn(position.board().to_move()).rank();
        for (mv, logit) in moves.iter().zip(logits) {
            if let MoveKind::Pawn(to) = mv.kind()
                && to.rank() == rank
            {
                *logit = 400.0 - 20.0 * f32::from(to.file());
            }
        }
    }
}

#[test]
fn a_line_that_goes_round_in_circles_has_an_end() {
    with_search(START, |shared, _| {
        let mut worker = Worker::new(Box::new(Shuffler));
        let west =
            root_edges(shared).iter().position(|edge| edge.choice().mv().to_string() == "d1");
        (0..3 * DEEPEST).for_each(|_| worker.simulate(shared, west).unwrap());
        assert_eq!(worker.path.len(), DEEPEST);
    });
}
