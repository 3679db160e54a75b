//! How the agents other than MCTS play.

use std::sync::atomic::AtomicBool;

use quoridor::agent::{Control, Decision, Limits};
use quoridor::board::{Board, Move, Player, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;

use crate::common::play_up_to;
use crate::spec;

const FOR_ANY_GAME: [&str; 5] = [
    "greedy",
    "hill-climb",
    "lookahead:depth=3",
    "dijkstra:nodes=1000",
    "dijkstra:nodes=1000,opponent=runner,prerun=4,queue=20",
];
const ALPHABETA: &str = "alphabeta:nodes=1000,memory=1MB";

fn all_agents() -> impl Iterator<Item = &'static str> {
    FOR_ANY_GAME.into_iter().chain([ALPHABETA])
}

fn game_at(rules: Rules, position: &str) -> Game {
    Game::from_board(parse_position(position, rules).unwrap(), Algorithm::default())
}

fn decide(agent: &str, game: &mut Game, control: &Control) -> Decision {
    spec(agent).build(&game.rules()).unwrap().choose(game, control).unwrap()
}

fn choice(agent: &str, position: &str) -> String {
    decide(agent, &mut game_at(Rules::STANDARD, position), &Control::default()).mv.to_string()
}

#[test]
fn each_agent_beats_random_on_boards_of_every_shape() {
    for (width, height, players) in
        [(2, 7, 2), (5, 5, 2), (4, 11, 2), (9, 9, 2), (11, 11, 2), (9, 9, 4)]
    {
        let rules = Rules::new(width, height, players).unwrap();
        for agent in all_agents().filter(|&agent| players == 2 || agent != ALPHABETA) {
            let won = |&seed: &u64| {
                let winner = play_up_to(Game::new(rules), &["random", agent], seed, 300).winner();
                matches!(winner, Some(Player::Two | Player::Four))
            };
            let wins = (0..6).filter(won).count();
            assert!(wins >= 5, "{agent} won {wins} of 6 on {rules}");
        }
    }
}

#[test]
fn the_searchers_beat_greedy() {
    for agent in ["lookahead:depth=4", "dijkstra:nodes=10000", "alphabeta:nodes=5000"] {
        let won = |&seed: &u64| {
            let (agents, seat) = match seed % 2 {
                0 => ([agent, "greedy"], Player::One),
                _ => (["greedy", agent], Player::Two),
            };
            play_up_to(Game::new(Rules::STANDARD), &agents, seed, 300).winner() == Some(seat)
        };
        let wins = (0..20).filter(won).count();
        assert!(wins >= 14, "{agent} won {wins} of 20");
    }
}

#[test]
fn a_seed_gives_the_same_game_under_every_legality_algorithm() {
    let board = Board::new(Rules::new(7, 7, 2).unwrap());
    for agent in all_agents() {
        let play =
            |algorithm| play_up_to(Game::from_board(board, algorithm), &[agent, "greedy"], 7, 300);
        let expected = play(Algorithm::BRUTE);
        for &algorithm in Algorithm::ALL {
            assert_eq!(play(algorithm).history(), expected.history(), "{agent} under {algorithm}");
        }
    }
}

#[test]
fn a_new_game_forgets_the_last() {
    for text in all_agents() {
        let mut agent = spec(text).build(&Rules::STANDARD).unwrap();
        let mut game = game_at(Rules::STANDARD, "d3f6 / c5 / e4 e6 / 8 9 / 2");
        let [first, second] = [(); 2].map(|()| {
            agent.new_game(3).unwrap();
            agent.choose(&mut game, &Control::default()).unwrap()
        });
        assert_eq!(first, second, "{text}");
    }
}

#[test]
fn a_win_in_one_is_taken() {
    for agent in all_agents().filter(|&agent| agent != "hill-climb") {
        assert_eq!(choice(agent, "/ / a8 e2 / 5 5 / 1"), "a9", "{agent}");
    }
}

#[test]
fn the_searchers_stop_a_win_in_one() {
    for agent in ["lookahead:depth=2", "dijkstra", "alphabeta:depth=2"] {
        let wall = choice(agent, "/ / a7 e2 / 1 0 / 1");
        assert!(wall == "d1h" || wall == "e1h", "{agent} played {wall}");
    }
}

#[test]
fn greedy_places_a_wall_only_where_it_gains_more_than_a_step() {
    assert_eq!(choice("greedy", "/ / e1 e9 / 10 10 / 1"), "e2");
    let wall = choice("greedy", "/ / i1 a9 / 10 10 / 1");
    assert!(wall.starts_with('a') && wall.ends_with('h'), "{wall}");
}

#[test]
fn a_boxed_in_player_passes() {
    let mut game = game_at(Rules::new(9, 9, 4).unwrap(), "f1h1 / / h1 g1 e9 i1 / 0 0 0 0 / 4");
    for agent in FOR_ANY_GAME {
        assert_eq!(decide(agent, &mut game, &Control::default()).mv, Move::PASS, "{agent}");
    }
}

#[test]
fn hill_climb_leaves_a_plateau_by_a_way_that_is_new() {
    // The path turns aside on e5, so player 1 can only jump into a dead end or step back.
    let plateau = "e7 / d3e3d6e6 / e4 e5 / 0 0 / 1";
    assert_eq!(choice("hill-climb", plateau), "e6");

    let mut game = game_at(Rules::STANDARD, "e7 / d3e3d6e6 / e6 e5 / 0 0 / 2");
    for text in ["e7", "e5", "e6", "e4", "e5"] {
        game.play(text.parse().unwrap()).unwrap();
    }
    assert_eq!(game.board().to_string(), plateau);
    assert_eq!(decide("hill-climb", &mut game, &Control::default()).mv.to_string(), "e3");
}

#[test]
fn a_search_without_limits_ends_when_it_is_stopped() {
    let stop = AtomicBool::new(true);
    let control =
        Control { limits: Some(Limits::default()), stop: Some(&stop), ..Control::default() };
    for agent in ["dijkstra", "alphabeta"] {
        let mut game = Game::new(Rules::STANDARD);
        let decision = decide(agent, &mut game, &control);
        assert!(decision.sims < 1000 && game.check(decision.mv).is_ok(), "{agent}: {decision:?}");
    }
}

#[test]
fn alphabeta_keeps_to_its_nodes_and_gives_a_legal_line() {
    let mut agent = spec("alphabeta:nodes=20000").build(&Rules::STANDARD).unwrap();
    let mut game = Game::new(Rules::STANDARD);
    let decision = agent.choose(&mut game, &Control::default()).unwrap();
    assert!((20_000..20_300).contains(&decision.sims), "{decision:?}");
    let line = &agent.lines()[0];
    assert!(line.pv.len() > 2 && line.pv[0] == decision.mv, "{line:?}");
    line.pv.iter().for_each(|&mv| game.play(mv).unwrap());
}
