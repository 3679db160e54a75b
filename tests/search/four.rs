//! The search with four players.

use quoridor::agent::{Control, Line};
use quoridor::board::{Board, Player, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;
use rand::{RngExt, SeedableRng};

use crate::common::agent;

fn game_at(position: &str) -> Game {
    let board = parse_position(position, Rules::new(9, 9, 4).unwrap()).unwrap();
    Game::from_board(board, Algorithm::PATH)
}

fn lines(spec: &str, game: &mut Game) -> Vec<Line> {
    let mut mcts = agent(spec, game.rules());
    mcts.choose(game, &Control::default()).unwrap();
    mcts.lines()
}

#[test]
fn it_blocks_a_winner_whom_nobody_else_can_stop() {
    // Player 3 is a step from home, and player 2, who moves in between, has no wall.
    for eval in ["net", "path"] {
        let mut game = game_at("/ / a6 b3 e2 h7 / 3 0 0 0 / 1");
        let mv = lines(&format!("mcts:sims=3000,eval={eval}"), &mut game)[0].mv.to_string();
        assert!(["d1h", "e1h"].contains(&mv.as_str()), "{eval} played {mv}");
    }
}

#[test]
fn it_leaves_the_block_to_a_player_who_moves_in_between() {
    // Player 2 now has walls, and loses unless they spend their turn on one.
    for eval in ["net", "path"] {
        let mut game = game_at("/ / a6 f5 e2 h7 / 1 1 0 0 / 1");
        let best = &lines(&format!("mcts:sims=30000,eval={eval}"), &mut game)[0];
        let [mv, reply] = [best.pv[0], best.pv[1]].map(|mv| mv.to_string());
        assert!(!["d1h", "e1h"].contains(&mv.as_str()), "{eval}: {:?}", best.pv);
        assert!(["d1h", "e1h"].contains(&reply.as_str()), "{eval}: {:?}", best.pv);
        // Player 2 could let player 3 win, but would not, so nothing is proved.
        assert!(!best.proven && best.value > 0.1, "{eval}: {best:?}");
    }
}

#[test]
fn every_line_has_each_players_chance() {
    for spec in
        ["mcts:sims=4000", "mcts:sims=20000,eval=path,memory=1MB,threads=2", "mcts:eval=rollout"]
    {
        // Player 4 is far ahead, and only player 2, who is to move, has a wall.
        let lines = lines(spec, &mut game_at("/ / e1 a3 f9 c6 / 0 1 0 0 / 2"));
        for chances in lines.iter().map(|line| line.chances.unwrap()) {
            assert!((chances.0.iter().sum::<f32>() - 1.0).abs() < 0.01, "{spec}: {chances:?}");
        }
        let (best, chances) = (&lines[0], lines[0].chances.unwrap());
        assert!((best.value - chances[Player::Two]).abs() < 0.02, "{spec}: {best:?}");
        assert!(Player::ALL.iter().all(|&player| chances[player] <= chances[Player::Four]));
    }
    assert_eq!(lines("mcts:sims=10", &mut Game::new(Rules::STANDARD))[0].chances, None);
}

/// Whether `winner` reaches their goal within `plies`, whatever all the others do.
fn is_forced(board: &Board, winner: Player, plies: u8) -> bool {
    if board.winner().is_some() || plies == 0 {
        return board.winner() == Some(winner);
    }
    let mut outcomes = Game::from_board(*board, Algorithm::PATH).legal_moves().iter().map(|mv| {
        let mut next = *board;
        next.play_unchecked(mv);
        is_forced(&next, winner, plies - 1)
    });
    if board.to_move() == winner { outcomes.any(|won| won) } else { outcomes.all(|won| won) }
}

#[test]
fn a_proof_holds_against_all_three_rivals_together() {
    let rules = Rules::new(5, 5, 4).unwrap();
    let (mut rng, mut wins, mut losses) = (quoridor::Rng::seed_from_u64(1), 0, 0);
    for round in 0..60 {
        let mut game = Game::new(rules);
        let mut mcts = agent(&format!("mcts:sims=150,threads={}", 1 + round % 2), rules);
        while game.winner().is_none() && game.history().len() < 60 {
            mcts.new_game(0).unwrap();
            let best = mcts.choose(&mut game, &Control::default()).unwrap().mv;
            for line in mcts.lines().iter().filter(|line| line.proven) {
                let chances = line.chances.unwrap();
                let winner = Player::ALL.into_iter().find(|&p| chances[p] == 1.0).unwrap();
                let mut after = *game.board();
                after.play_unchecked(line.mv);
                assert!((0..=12).any(|plies| is_forced(&after, winner, plies)), "{after}");
                assert_eq!(line.value, f32::from(winner == game.board().to_move()));
                *(if line.value == 1.0 { &mut wins } else { &mut losses }) += 1;
            }
            let mv = if rng.random_bool(0.3) { game.legal_moves().random(&mut rng) } else { best };
            game.play(mv).unwrap();
        }
    }
    assert!(wins > 50 && losses > 50, "{wins} {losses}");
}

#[test]
fn a_player_who_is_boxed_in_passes() {
    let mut game = game_at("f1h1 / / h1 g1 e9 i1 / 0 0 0 0 / 4");
    assert_eq!(lines("mcts:sims=50", &mut game)[0].mv.to_string(), "pass");
}
