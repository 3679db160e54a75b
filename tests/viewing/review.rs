//! Judging games, through the library.

use std::sync::atomic::AtomicBool;

use quoridor::agent::{Agent, Control, Decision, Fault};
use quoridor::analysis::{Analysis, AnalysisError, Judgement, Review, Verdict};
use quoridor::board::{Player, Rules};
use quoridor::game::Game;
use quoridor::notation::{Notation, parse_position};
use quoridor::spec::{AgentSpec, Level};

fn game(rules: Rules, position: &str, moves: &str) -> Game {
    let board = parse_position(position, rules).unwrap();
    let mut game = Game::from_board(board, Default::default());
    Notation::Modern.play(&mut game, moves).unwrap();
    game
}

fn thrown_away() -> Game {
    game(Rules::new(3, 4, 2).unwrap(), "/ / a1 c4 / 0 0 / 1", crate::THROWN_AWAY)
}

fn agent(spec: &str, game: &Game) -> Box<dyn Agent> {
    spec.parse::<AgentSpec>().unwrap().build(&game.rules()).unwrap()
}

fn judge(game: &Game, agent: &mut dyn Agent) -> Vec<Judgement> {
    Review::new(game, agent, Control::default()).map(Result::unwrap).collect()
}

fn verdicts(judged: &[Judgement]) -> Vec<(usize, Player, Verdict)> {
    judged.iter().filter_map(|one| Some((one.ply, one.player, one.verdict?))).collect()
}

#[test]
fn only_the_move_that_loses_a_won_game_is_marked() {
    let game = thrown_away();
    let judged = judge(&game, &mut *agent("mcts", &game));
    assert_eq!(verdicts(&judged), [(3, Player::One, Verdict::Blunder)]);
    assert_eq!(judged.iter().map(|one| one.after).collect::<Vec<_>>(), [1., 0., 0., 1., 0., 1.]);
    assert_eq!((judged[2].best, judged[2].before), ("a3".parse().unwrap(), 1.0));

    let mut fresh = agent("mcts", &game);
    let rest = Review::from_ply(&game, 2, &mut *fresh, Control::default());
    assert_eq!(verdicts(&rest.map(Result::unwrap).collect::<Vec<_>>()), verdicts(&judged));
}

#[test]
fn with_four_players_a_missed_win_is_the_movers_blunder() {
    let game = game(Rules::new(5, 5, 4).unwrap(), "/ / b4 d2 c5 e4 / 0 0 0 0 / 1", "b3 e2");
    let judged = judge(&game, &mut *agent("mcts", &game));
    assert_eq!(verdicts(&judged), [(1, Player::One, Verdict::Blunder)]);
    assert_eq!((judged[0].before, judged[0].after, judged[1].after), (1.0, 0.0, 1.0));
}

/// Always plays its first legal move, and thinks that whoever moves is winning.
struct Optimist;

impl Agent for Optimist {
    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        Ok(Decision { mv: game.legal_moves().nth(0), value: Some(0.9), sims: 1 })
    }
}

#[test]
fn a_drop_that_the_best_move_shares_is_no_mistake() {
    let judged = judge(&thrown_away(), &mut Optimist);
    assert!(judged.iter().any(|one| one.mv != one.best && one.after < 0.2));
    assert_eq!(verdicts(&judged), []);
}

#[test]
fn a_stopped_review_gives_no_verdict_and_a_finished_game_no_analysis() {
    let (mut game, stop) = (thrown_away(), AtomicBool::new(true));
    let control = Control { stop: Some(&stop), ..Control::default() };
    assert_eq!(Review::new(&game, &mut Optimist, control).count(), 0);
    let analysis = Analysis::of(&mut game, &mut Optimist, &Control::default());
    assert_eq!(analysis, Err(AnalysisError::GameOver(Player::Two)));
}

#[test]
fn every_level_can_be_built_for_every_kind_of_game() {
    for (width, height, players) in [(9, 9, 2), (2, 3, 2), (11, 11, 4)] {
        let rules = Rules::new(width, height, players).unwrap();
        for level in Level::ALL {
            assert!(level.spec().build(&rules).is_ok(), "{} on {rules}", level.name);
        }
    }
}
