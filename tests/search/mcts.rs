use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use quoridor::agent::{Agent, Control, Decision, Limits, Progress};
use quoridor::board::{Player, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;
use quoridor::solve::Solver;
use rand::SeedableRng;

use crate::common::{agent, play_out};

pub fn game_at(position: &str) -> Game {
    Game::from_board(parse_position(position, Rules::STANDARD).unwrap(), Algorithm::PATH)
}

pub fn think(spec: &str, game: &mut Game) -> Decision {
    agent(spec, game.rules()).choose(game, &Control::default()).unwrap()
}

#[test]
fn a_hundred_simulations_beat_random_on_every_kind_of_board() {
    for (width, height, players) in [(9, 9, 2), (5, 5, 2), (11, 11, 2), (3, 9, 2), (9, 9, 4)] {
        for spec in ["mcts:sims=100", "mcts:sims=100,eval=path", "mcts:sims=100,eval=rollout"] {
            let rules = Rules::new(width, height, players).unwrap();
            let game = play_out(Game::new(rules), &["random", spec], 1);
            assert_eq!(
                game.winner().map(|winner| winner.index() % 2),
                Some(1),
                "{spec} on {rules}"
            );
        }
    }
}

#[test]
fn random_rollouts_beat_random_on_a_small_board() {
    let game = play_out(
        Game::new(Rules::new(5, 5, 2).unwrap()),
        &["mcts:sims=1000,eval=random", "random"],
        2,
    );
    assert_eq!(game.winner(), Some(Player::One));
}

#[test]
fn it_walls_a_pawn_that_is_about_to_win() {
    for eval in ["auto", "path", "rollout"] {
        let mut game = game_at("/ / a5 e2 / 10 0 / 1");
        let mv = think(&format!("mcts:sims=500,eval={eval}"), &mut game).mv.to_string();
        assert!(["d1h", "e1h"].contains(&mv.as_str()), "{eval} played {mv}");
    }
}

#[test]
fn a_won_game_is_proved_and_finished_by_the_shortest_way() {
    let start = game_at("/ / a5 i8 / 6 0 / 1");
    let decision = think("mcts:sims=100000", &mut start.clone());
    assert_eq!(decision.value, Some(1.0));
    assert!(decision.sims < 100);
    let game = play_out(start, &["mcts:sims=100"], 0);
    assert_eq!((game.winner(), game.history().len()), (Some(Player::One), 7));
}

#[test]
fn a_lost_game_is_still_played_towards_the_goal() {
    let decision = think("mcts", &mut game_at("/ / a6 i7 / 6 0 / 2"));
    assert_eq!((decision.mv.to_string().as_str(), decision.value), ("i6", Some(0.0)));
}

#[test]
fn the_tree_is_kept_from_move_to_move_but_not_from_game_to_game() {
    let (mut game, mut mcts) =
        (Game::new(Rules::STANDARD), agent("mcts:sims=1000", Rules::STANDARD));
    let visits_after_search = |mcts: &mut Box<dyn Agent>, game: &mut Game| {
        mcts.choose(game, &Control::default()).unwrap();
        mcts.lines().iter().map(|line| line.visits).sum::<u64>()
    };
    assert_eq!(visits_after_search(&mut mcts, &mut game), 1000);
    assert!(visits_after_search(&mut mcts, &mut game) > 1900);
    mcts.new_game(0).unwrap();
    assert_eq!(visits_after_search(&mut mcts, &mut game), 1000);
    mcts.lines()[0].pv[..2].iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(visits_after_search(&mut mcts, &mut game) > 1100);
    mcts.new_game(0).unwrap();
    assert_eq!(visits_after_search(&mut mcts, &mut game), 1000);
}

#[test]
fn a_search_goes_on_after_its_memory_is_full() {
    for threads in [1, 3] {
        let mut game = Game::new(Rules::STANDARD);
        let mut mcts =
            agent(&format!("mcts:sims=40000,memory=1MB,eval=path,threads={threads}"), game.rules());
        assert_eq!(mcts.choose(&mut game, &Control::default()).unwrap().sims, 40_000);
        let lines = mcts.lines();
        assert!(lines.iter().map(|line| line.visits).sum::<u64>() > 30_000);
        // Which lines survive in so little memory depends on how threads interleave.
        assert!(threads > 1 || lines[0].pv.len() > 2);
        for &mv in &lines[0].pv {
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn threads_play_whole_games() {
    let game =
        play_out(Game::new(Rules::STANDARD), &["mcts:sims=1000,threads=4,memory=1MB", "random"], 5);
    assert_eq!(game.winner(), Some(Player::One));
}

#[test]
fn an_unlimited_search_reports_progress_and_obeys_stop() {
    let (stop, heard) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    let progress = |progress: &Progress| {
        heard.lock().unwrap().push(progress.clone());
        stop.store(true, Ordering::Relaxed);
    };
    let control = Control {
        limits: Some(Limits::default()),
        stop: Some(&stop),
        progress: Some(&progress),
        ..Control::default()
    };
    let decision = agent("mcts:sims=1", Rules::STANDARD)
        .choose(&mut Game::new(Rules::STANDARD), &control)
        .unwrap();
    let heard = heard.into_inner().unwrap();
    assert_eq!((heard.len(), heard[0].lines[0].mv), (1, decision.mv));
    assert!(decision.sims > 1);
}

#[test]
fn a_repetition_is_scored_as_a_draw() {
    let mut game = game_at("/ / e2 e8 / 2 9 / 1");
    for mv in ["d2", "d8", "e2", "e8"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let mut mcts = agent("mcts:sims=3000,eval=path", game.rules());
    mcts.choose(&mut game, &Control::default()).unwrap();
    let best = &mcts.lines()[0];
    assert_eq!((best.mv.to_string().as_str(), best.value, best.proven), ("d2", 0.5, false));
}

#[test]
fn four_searchers_do_not_settle_for_shuffling() {
    let start = parse_position(
        "/ / c1 a3 c5 e3 / 2 2 2 2 / 1",
        Rules::new(5, 5, 4).unwrap().with_walls(2).unwrap(),
    );
    let mut game = Game::from_board(start.unwrap(), Algorithm::PATH);
    for mv in ["b1", "a2", "b5", "e2", "c1", "a3", "c5", "e3"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let mut mcts = agent("mcts:sims=3000,spread=16", game.rules());
    mcts.choose(&mut game, &Control::default()).unwrap();
    let again = mcts.lines().into_iter().find(|line| line.mv.to_string() == "b1").unwrap();
    assert_eq!((again.value, again.proven), (0.0, false));
}

#[test]
fn a_repetition_depends_on_the_game_and_not_on_an_earlier_search() {
    let mut mcts = agent("mcts:sims=3000,eval=path,spread=16", Rules::STANDARD);
    let mut value_of_d2 = |moves: [&str; 4]| {
        let mut game = game_at("/ / e2 e8 / 2 9 / 1");
        for mv in moves {
            game.play(mv.parse().unwrap()).unwrap();
        }
        mcts.choose(&mut game, &Control::default()).unwrap();
        mcts.lines().iter().find(|line| line.mv.to_string() == "d2").unwrap().value
    };
    assert!(value_of_d2(["f2", "d8", "e2", "e8"]) < 0.4);
    assert_eq!(value_of_d2(["d2", "d8", "e2", "e8"]), 0.5);
    assert!(value_of_d2(["f2", "d8", "e2", "e8"]) < 0.4);
}

#[test]
fn a_repetition_below_the_root_does_not_outlive_its_game() {
    // Player 1 is far behind. In the first game, `d2 d8` would repeat a position; in the second, nothing would.
    let values_after = |mcts: &mut Box<dyn Agent>, moves: [&str; 4]| {
        let mut game = game_at("/ / e2 e8 / 2 9 / 1");
        moves.iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        mcts.choose(&mut game, &Control::default()).unwrap();
        mcts.lines().iter().map(|line| (line.mv, line.value)).collect::<Vec<_>>()
    };
    let [mut used, mut fresh] =
        [(); 2].map(|()| agent("mcts:sims=3000,eval=path", Rules::STANDARD));
    values_after(&mut used, ["d2", "d8", "e2", "e8"]);
    let other_game = ["f2", "f8", "e2", "e8"];
    assert_eq!(values_after(&mut used, other_game), values_after(&mut fresh, other_game));
}

#[test]
fn proofs_with_walls_in_hand_agree_with_the_tablebase() {
    let start = Game::new(Rules::new(4, 5, 2).unwrap().with_walls(2).unwrap());
    let tablebase = Solver::default().tablebase(start.board()).unwrap();
    let (mut rng, mut proofs) = (quoridor::Rng::seed_from_u64(1), 0);
    for round in 0..120 {
        let mut game = start.clone();
        let threads = 1 + round % 2;
        let mut mcts = agent(&format!("mcts:sims=1000,eval=path,threads={threads}"), game.rules());
        while game.winner().is_none() && !game.board().is_race() {
            mcts.choose(&mut game, &Control::default()).unwrap();
            let truth = tablebase.moves(game.board());
            for line in mcts.lines().iter().filter(|line| line.proven) {
                let (_, outcome) = truth.iter().find(|(mv, _)| *mv == line.mv).unwrap();
                assert_eq!(line.value, outcome.score(), "{} in {}", line.mv, game.board());
                proofs += 1;
            }
            let mv = game.legal_moves().random(&mut rng);
            game.play(mv).unwrap();
        }
    }
    assert!(proofs > 1000, "{proofs}");
}

#[test]
fn a_won_game_that_goes_round_in_circles_is_finished_by_the_solver() {
    let rules = Rules::new(7, 4, 2).unwrap();
    let board = parse_position("c1 / a2d2 / e2 e4 / 1 2 / 1", rules).unwrap();
    let (mut game, spec) = (Game::from_board(board, Algorithm::PATH), "mcts:sims=16,eval=path");
    assert!(think(spec, &mut game).value < Some(0.9));

    for mv in ["f2", "f4", "e2", "e4"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let mut search = agent(spec, rules);
    let decision = search.choose(&mut game, &Control::default()).unwrap();
    assert_eq!(decision.value, Some(1.0));
    // The win's length is not known, so it must not be shown as a mate in one.
    assert!(search.lines().len() > 1 && !search.lines()[0].proven);
    assert!(["f2", "e3"].contains(&decision.mv.to_string().as_str()));
    // A millisecond is too short for the solver's tables, which take more than a megabyte.
    assert!(think("mcts:time=1ms,sims=16,eval=path", &mut game).value < Some(0.9));
    assert_eq!(play_out(game, &[spec, "perfect"], 1).winner(), Some(Player::One));
}
