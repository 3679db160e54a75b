use std::collections::HashMap;

use quoridor::agent::{Agent, Control, Fault, Grade, Perfect, PerfectConfig, Random};
use quoridor::board::{Board, Move, Player, Rules, Setup};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::parse_position;
use quoridor::solve::{Outcome, Solver, Tablebase};

use crate::positions::{self, rules};

/// Follows every best move of the winner and every reply, and fails on meeting a position twice
/// in one game. `finished` is false for the positions of the game under way.
fn always_ends(tablebase: &Tablebase, board: Board, finished: &mut HashMap<Setup, bool>) {
    if let Some(&finished) = finished.get(&board.setup()) {
        return assert!(finished, "the winner goes round in circles at {board}");
    }
    finished.insert(board.setup(), false);
    let outcome = tablebase.outcome(&board).unwrap();
    let moves: Vec<Move> = match outcome {
        Outcome::Win => tablebase.best_moves(&board),
        _ => tablebase.moves(&board).into_iter().map(|(mv, _)| mv).collect(),
    };
    assert_eq!(moves.is_empty(), board.winner().is_some());
    for mv in moves {
        let mut next = board;
        next.play_unchecked(mv);
        assert_eq!(tablebase.outcome(&next), Some(outcome.reversed()), "{mv} in {board}");
        always_ends(tablebase, next, finished);
    }
    finished.insert(board.setup(), true);
}

#[test]
fn best_moves_finish_every_won_game_against_every_defence() {
    for rules in [rules(4, 3, 3), rules(3, 5, 2)] {
        let tablebase = Solver::default().tablebase(&Board::new(rules)).unwrap();
        let mut finished = HashMap::default();
        for board in positions::every_pair(Board::new(rules)) {
            if tablebase.outcome(&board) == Some(Outcome::Win) {
                always_ends(&tablebase, board, &mut finished);
            }
        }
        assert!(finished.len() > 2000);
    }
}

/// A game between `agents`, in the order of their seats, cut off after 300 plies.
pub fn play(start: Board, mut agents: [&mut dyn Agent; 2], seed: u64) -> Game {
    let mut game = Game::from_board(start, Algorithm::default());
    for agent in &mut agents {
        agent.new_game(seed).unwrap();
    }
    while game.winner().is_none() && game.history().len() < 300 {
        let agent = &mut agents[game.board().to_move().index()];
        let mv = agent.choose(&mut game, &Control::default()).unwrap().mv;
        game.play(mv).unwrap();
    }
    game
}

fn perfect(rules: Rules) -> Perfect {
    Perfect::new(PerfectConfig::default(), rules).unwrap()
}

#[test]
fn the_agent_wins_a_won_game_against_itself_and_against_chance() {
    let rules = rules(3, 5, 3);
    let (mut first, mut second) = (perfect(rules), perfect(rules));
    for seed in 0..20 {
        let start = Board::new(rules);
        assert_eq!(play(start, [&mut first, &mut second], seed).winner(), Some(Player::One));
        assert_eq!(
            play(start, [&mut first, &mut Random::default()], seed).winner(),
            Some(Player::One)
        );
    }
}

#[test]
fn the_agent_solves_an_endgame_of_a_game_that_is_too_large() {
    let (mut first, mut second) = (perfect(Rules::STANDARD), perfect(Rules::STANDARD));
    let refusal = first.choose(&mut Game::new(Rules::STANDARD), &Control::default());
    assert!(matches!(refusal, Err(Fault::CannotStart(reason)) if reason.contains("memory")));

    let text = "a3c3e3g3b6d6f6h6 / c4e5 / e2 e8 / 1 0 / 2";
    let start = parse_position(text, Rules::STANDARD).unwrap();
    let winner = Solver::default().solve(&start).unwrap().winner;
    assert!(winner.is_some());
    assert_eq!(play(start, [&mut first, &mut second], 1).winner(), winner);
}

#[test]
fn grading_tells_perfect_play_from_chance() {
    let start = Board::new(rules(3, 5, 2));
    let tablebase = Solver::default().tablebase(&start).unwrap();
    let grade = |agent: &mut dyn Agent| {
        let mut grade = Grade::default();
        (0..100).for_each(|seed| grade.examine(agent, &tablebase, &start, seed).unwrap());
        grade
    };
    let (best, chance) = (grade(&mut perfect(start.rules())), grade(&mut Random::default()));
    assert_eq!((best.won, best.kept), (100, 100));
    assert_eq!((chance.won, chance.critical), (100, best.critical));
    assert!((100 - chance.critical..80).contains(&chance.kept), "{chance:?}");
}
