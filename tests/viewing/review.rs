//! Judging games, through the library.

use std::sync::atomic::AtomicBool;

use quoridor::agent::{Agent, Control, Decision, Fault, Line};
use quoridor::analysis::{Analysis, AnalysisError, Judgement, Review, Verdict};
use quoridor::board::{Board, Player, Rules};
use quoridor::game::Game;
use quoridor::notation::{Notation, parse_position};
use quoridor::spec::AgentSpec;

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
    assert!(judged.iter().any(|one| one.seemed > Some(0.8) && one.after < 0.2));
    assert_eq!(verdicts(&judged), []);
}

/// Takes the mover's score from `guess` within its own limits, and proves the truth when given more.
struct Shortsighted {
    guess: fn(&Board) -> f32,
    exact: Box<dyn Agent>,
    lines: Vec<Line>,
}

impl Shortsighted {
    fn new(guess: fn(&Board) -> f32) -> Self {
        Self { guess, exact: agent("mcts", &thrown_away()), lines: Vec::new() }
    }
}

impl Agent for Shortsighted {
    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        if control.limits.is_none() {
            self.lines.clear();
            let value = Some((self.guess)(game.board()));
            return Ok(Decision { mv: game.legal_moves().nth(0), value, sims: 100 });
        }
        let decision = self.exact.choose(game, control);
        self.lines = self.exact.lines();
        decision
    }

    fn lines(&self) -> Vec<Line> {
        self.lines.clone()
    }
}

#[test]
fn a_deep_search_clears_a_player_who_was_already_lost() {
    let judged = judge(&thrown_away(), &mut Shortsighted::new(|_| 0.9));
    assert_eq!(verdicts(&judged), [(3, Player::One, Verdict::Blunder)]);

    let (game, mut agent) = (thrown_away(), Shortsighted::new(|_| 0.9));
    let lost = Review::from_ply(&game, 1, &mut agent, Control::default()).next().unwrap().unwrap();
    assert_eq!((lost.seemed, lost.before, lost.after, lost.verdict), (Some(0.9), 0.0, 0.0, None));
}

#[test]
fn a_drop_that_only_the_deep_searches_see_is_explained() {
    // Only the first move looks odd, but the score that it leads to has to be lost somewhere.
    let even_but_at_first = |board: &Board| if board == thrown_away().start() { 0.9 } else { 0.5 };
    let judged = judge(&thrown_away(), &mut Shortsighted::new(even_but_at_first));
    assert_eq!(verdicts(&judged), [(3, Player::One, Verdict::Blunder)]);
}

/// A game with walls, repeated positions and many mistakes.
fn eventful() -> Game {
    let moves = "c2 c4 c1 c5 c2 c4 a1h b3h b2 d3h c3v b4 a2 a4 a3 a5";
    game(Rules::new(5, 5, 2).unwrap(), "/ / c1 c5 / 3 3 / 1", moves)
}

#[test]
fn every_large_change_of_score_has_a_verdict_or_a_correction() {
    let game = eventful();
    let judged = judge(&game, &mut *agent("mcts:sims=30,eval=path", &game));
    let is_large = |pair: &&[Judgement]| (1.0 - pair[0].after - pair[1].after).abs() >= 0.1;
    let changes: Vec<_> = judged.windows(2).filter(is_large).map(|pair| &pair[1]).collect();
    assert!(!changes.is_empty());
    assert!(changes.iter().all(|one| one.verdict.is_some() || one.seemed.is_some()), "{changes:?}");
}

#[test]
fn a_verdict_does_not_depend_on_how_its_position_came_about() {
    let game = eventful();
    let judge = |game: &Game| -> Vec<_> {
        let mut agent = agent("mcts:sims=30,eval=path", game);
        let review = Review::new(game, &mut *agent, Control::default()).thorough();
        review.map(Result::unwrap).map(|j| (j.best, j.before, j.after, j.verdict)).collect()
    };
    let alone = game.boards().zip(game.history()).flat_map(|(board, &mv)| {
        let mut game = Game::from_board(board, Default::default());
        game.play(mv).unwrap();
        judge(&game)
    });
    assert_eq!(Vec::from_iter(alone), judge(&game));
}

#[test]
fn a_stopped_review_gives_no_verdict_and_a_finished_game_no_analysis() {
    let (mut game, stop) = (thrown_away(), AtomicBool::new(true));
    let control = Control { stop: Some(&stop), ..Control::default() };
    assert_eq!(Review::new(&game, &mut Optimist, control).count(), 0);
    let analysis = Analysis::of(&mut game, &mut Optimist, &Control::default());
    assert_eq!(analysis, Err(AnalysisError::GameOver(Player::Two)));
}
