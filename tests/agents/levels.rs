//! The ladder of levels. Their ratings are measured by matches, and not here.

use std::collections::HashSet;

use quoridor::agent::{Control, Limits};
use quoridor::board::{Board, Move, MoveKind, Player, Rules};
use quoridor::game::Game;
use quoridor::spec::{AgentSpec, Engines, Level};

use crate::{common, spec};

fn games(level: &str, rules: Rules, seeds: u64) -> impl Iterator<Item = Game> {
    (0..seeds).map(move |seed| common::play_up_to(Game::new(rules), &[level, "greedy"], seed, 60))
}

#[test]
fn every_level_moves_in_every_kind_of_game_within_a_callers_limits() {
    let control = Control { limits: Some(Limits::sims(20)), ..Control::default() };
    for (width, height, players) in [(9, 9, 2), (2, 3, 2), (11, 11, 4)] {
        let mut game = Game::new(Rules::new(width, height, players).unwrap());
        for level in Level::ALL {
            let mut agent = level.spec().build(&game.rules()).unwrap();
            let decision = agent.choose(&mut game, &control).unwrap();
            assert!(game.check(decision.mv).is_ok() && decision.sims <= 20, "{}", level.name);
        }
    }
}

#[test]
fn more_time_makes_a_level_no_stronger() {
    let control = Control { limits: Some(Limits::sims(5000)), ..Control::default() };
    let mut agent = spec("easy").build(&Rules::STANDARD).unwrap();
    let decision = agent.choose(&mut Game::new(Rules::STANDARD), &control).unwrap();
    assert_eq!(Some(decision.sims), spec("easy").limits().sims);
}

#[test]
fn a_word_plays_as_its_number_and_each_seed_has_its_own_game() {
    let moves = |level| {
        Vec::from_iter(games(level, Rules::STANDARD, 8).map(|game| game.history().to_vec()))
    };
    assert_eq!(moves("Easy"), moves("level:n=2"));
    assert!(HashSet::<Vec<Move>>::from_iter(moves("easy")).len() >= 7);
}

#[test]
fn a_beginners_walls_hinder_the_rival_and_its_steps_lead_home() {
    let distances = |board: &Board| [Player::One, Player::Two].map(|p| board.clone().distance(p));
    let mut walls = 0;
    for game in games("beginner", Rules::STANDARD, 10) {
        for (before, &mv) in game.boards().zip(game.history()).step_by(2) {
            let mut after = before;
            after.play_unchecked(mv);
            let ([own, rival], [own_after, rival_after]) = (distances(&before), distances(&after));
            if let MoveKind::Pawn(_) = mv.kind() {
                let left = |to| before.distance_from(to, Player::One);
                assert_eq!(before.pawn_moves().into_iter().filter_map(left).min(), Some(own_after));
            } else {
                walls += 1;
                assert!(rival_after - rival > own_after - own, "{mv} in {before}");
            }
        }
    }
    assert!(walls >= 10, "{walls} walls");
}

#[test]
fn a_level_that_does_not_exist_is_refused_with_the_choices() {
    let refusal = |text: &str| text.parse::<AgentSpec>().unwrap_err().to_string();
    assert!(refusal("level:n=13").contains("from 1 to 12"));
    assert!(refusal("level:n=0").contains("from 1 to 12"));
    assert!(refusal("hard:n=2").contains("hard has no option `n`"));
    assert!(refusal("begginer").contains("beginner, easy, medium, hard, expert, champion"));
}

#[test]
fn an_engine_may_have_the_name_of_a_level() {
    let file = "[expert]\nprotocol = 'uci'\ncmd = './expert'\ntime = '1s'";
    let engines = Engines::parse(file, "engines.toml".as_ref()).unwrap();
    assert!(engines.spec("expert").unwrap().is_external());
    assert!(!engines.spec("hard").unwrap().is_external());
}
