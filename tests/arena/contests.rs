//! Schedules, openings and how games end.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quoridor::agent::{Agent, Control, Decision, Fault};
use quoridor::arena::record::{GameRecord, Reason};
use quoridor::arena::stats::{Hypothesis, Sprt};
use quoridor::arena::{
    Contest, Entrant, Format, MoveEvent, Observer, Openings, SAFETY_PLIES, Session, Stop,
};
use quoridor::board::{Move, Player, Rules};
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::notation::{Notation, parse_position};

use crate::{contest, recorded, results};

fn book(lines: &[&str]) -> Openings {
    let play = |moves: &&str| {
        let mut game = Game::new(Rules::STANDARD);
        Notation::Modern.play(&mut game, moves).unwrap();
        game
    };
    lines.iter().map(play).collect()
}

#[test]
fn a_game_depends_only_on_the_seed_and_its_number() {
    let plan = contest(Format::Match, &["mcts:sims=20,eval=rollout", "hill-climb"], 10);
    let (_, games) = recorded(&plan);
    let otherwise =
        Contest { threads: Some(3), legality: Algorithm::BRUTE, games: Some(4), ..plan.clone() };
    assert_eq!(recorded(&otherwise).1, games[..4]);
    assert_ne!(recorded(&Contest { seed: 6, ..plan }).1, games);
    for pair in games.chunks(2) {
        assert_eq!([&pair[0].seats[..], &pair[1].seats[..]], [[0, 1], [1, 0]]);
        assert_eq!(pair[0].moves[..6], pair[1].moves[..6]);
    }
}

#[test]
fn random_games_are_the_same_whether_or_not_they_are_recorded() {
    for players in [2, 4] {
        let rules = Rules::new(9, 9, players).unwrap();
        let plan = Contest { rules, ..contest(Format::SelfPlay, &["random"], 300) };
        let (with_records, games) = recorded(&plan);
        assert_eq!(results(&plan.run().unwrap()), results(&with_records));
        assert!(games.iter().all(|game| game.opening == 0));
    }
}

#[test]
fn random_openings_vary_and_never_end_a_game() {
    for (width, height, players, walls) in
        [(2, 3, 2, 0), (3, 3, 2, 1), (5, 5, 4, 1), (11, 11, 2, 30)]
    {
        let rules = Rules::new(width, height, players).unwrap().with_walls(walls).unwrap();
        for openings in [Openings::default(), Openings::default().with_random_plies(40)] {
            assert!(openings.games(rules, 1).unwrap().take(50).all(|game| game.winner().is_none()));
        }
    }
    let openings = Openings::default();
    let keys = openings.games(Rules::STANDARD, 1).unwrap().take(500).map(|game| game.board().key());
    assert!(HashSet::<u64>::from_iter(keys).len() > 490);
}

#[test]
fn the_balanced_book_has_a_thousand_positions() {
    let book = Openings::balanced();
    let keys = book.games(Rules::STANDARD, 1).unwrap().take(2000).map(|game| game.board().key());
    assert_eq!(HashSet::<u64>::from_iter(keys).len(), 1000);
}

#[test]
fn a_book_may_hold_positions() {
    let board = parse_position("/ / a8 i2 / 0 0 / 2", Rules::STANDARD).unwrap();
    let openings = [Game::from_board(board, Algorithm::default())].into_iter().collect();
    let (summary, games) =
        recorded(&Contest { openings, ..contest(Format::Match, &["greedy", "greedy"], 2) });
    assert_eq!(games[0].replay(Rules::STANDARD).unwrap().winner(), Some(Player::Two));
    assert_eq!((summary.plies, summary.agents[0].usage.moves), (2, 1));
    assert_eq!(summary.agents[1].profile.name, "greedy #2");
}

/// Steps sideways for ever, with an evaluation that depends on its seat alone.
struct Shuffler(fn(Player) -> f32);

impl Agent for Shuffler {
    fn choose(&mut self, game: &mut Game, _: &Control) -> Result<Decision, Fault> {
        let mover = game.board().to_move();
        let rank = game.board().pawn(mover).rank();
        let sideways = game.legal_moves().pawn.into_iter().find(|square| square.rank() == rank);
        Ok(Decision { mv: Move::pawn(sideways.unwrap()), value: Some(self.0(mover)), sims: 1 })
    }
}

fn shuffling(value: fn(Player) -> f32) -> Contest {
    let entrants = vec![Entrant::new("shuffler", move || Shuffler(value)); 2];
    Contest { games: Some(2), openings: Openings::none(), ..Contest::new(Format::Match, entrants) }
}

fn ending(contest: &Contest) -> (Reason, usize, String) {
    let GameRecord { reason, moves, result, .. } = recorded(contest).1.remove(0);
    (reason, moves.len(), result.to_string())
}

#[test]
fn games_are_drawn_at_the_limits() {
    let plan = shuffling(|_| 0.5);
    assert_eq!(ending(&plan), (Reason::MaxPlies, 400, "1/2-1/2".into()));
    // Both walk to file a in four moves. The position after their third comes up every four plies.
    let repeating = Contest { repetition: Some(3), ..plan.clone() };
    assert_eq!(ending(&repeating), (Reason::Repetition, 14, "1/2-1/2".into()));
    let endless = Contest { max_plies: 0, games: Some(1), ..plan }.run().unwrap();
    assert_eq!((endless.unfinished, endless.draws, endless.plies), (1, 0, SAFETY_PLIES.into()));
}

#[test]
fn a_win_on_the_last_ply_stands() {
    let rules = Rules::new(5, 3, 2).unwrap().with_walls(0).unwrap();
    let plan =
        Contest { rules, openings: Openings::none(), ..contest(Format::SelfPlay, &["greedy"], 1) };
    assert_eq!(ending(&Contest { max_plies: 2, ..plan.clone() }), (Reason::Goal, 2, "0-1".into()));
    assert_eq!(ending(&Contest { max_plies: 1, ..plan }).0, Reason::MaxPlies);
}

#[test]
fn adjudication_needs_both_to_agree() {
    let adjudication = Some("0.9,4".parse().unwrap());
    let agreed = shuffling(|mover| if mover == Player::Two { 0.95 } else { 0.05 });
    assert_eq!(
        ending(&Contest { adjudication, ..agreed }),
        (Reason::Adjudication, 4, "0-1".into())
    );
    assert_eq!(ending(&Contest { adjudication, ..shuffling(|_| 1.0) }).0, Reason::MaxPlies);
}

#[test]
fn duplicate_pairs_never_narrow_the_interval() {
    // The last line is the first by another order of moves.
    let openings = book(&["a1h a7h c1h c7h", "e2 e8", "c1h c7h a1h a7h"]);
    let plan = |games| Contest { games, openings: openings.clone(), ..shuffling(|_| 0.5) };
    let [once, often] = [4, 60].map(|games| plan(Some(games)).run().unwrap());
    assert_eq!((often.distinct_rounds, often.duplicate_rounds), (2, 28));
    assert_eq!(once.strength, often.strength);

    let tested = Contest { sprt: Some(Sprt::new(0.0, 5.0)), ..plan(None) }.run().unwrap();
    assert_eq!((tested.stop, tested.distinct_rounds), (Stop::PairsExhausted, 2));
}

#[test]
fn a_sequential_test_stops_at_the_same_pair_on_any_threads() {
    let plan = |specs, threads| Contest {
        games: None,
        sprt: Some(Sprt::new(0.0, 30.0)),
        threads: Some(threads),
        ..contest(Format::Match, specs, 0)
    };
    let alone = plan(&["greedy", "random"], 1).run().unwrap();
    assert_eq!((alone.stop, alone.sprt.unwrap().accepted), (Stop::Decided, Some(Hypothesis::H1)));
    assert_eq!(results(&plan(&["greedy", "random"], 5).run().unwrap()), results(&alone));
    let reversed = plan(&["random", "greedy"], 2).run().unwrap();
    assert_eq!(reversed.sprt.unwrap().accepted, Some(Hypothesis::H0));
}

#[test]
fn four_agents_share_the_wins_of_a_four_player_game() {
    let rules = Rules::new(7, 7, 4).unwrap();
    let plan = contest(Format::Match, &["random", "greedy", "random", "random"], 42);
    let summary = Contest { rules, ..plan }.run().unwrap();
    assert_eq!((summary.games, summary.distinct_rounds), (42, 10));
    assert!(summary.agents[1].share.unwrap().low > 0.5);
    assert!(summary.agents[1].by_seat.iter().all(|seat| seat.games() >= 10));
}

#[test]
fn tournaments_rate_the_field() {
    let specs = ["greedy", "random", "alphabeta:depth=3"];
    let all = contest(Format::RoundRobin, &specs, 20).run().unwrap();
    let rating = |agent: usize| all.agents[agent].rating.unwrap();
    assert!(
        rating(1).high < rating(2).low && all.agents[0].score.points < all.agents[2].score.points
    );
    let gauntlet = contest(Format::Gauntlet, &specs, 20).run().unwrap();
    assert_eq!((all.games, gauntlet.games, gauntlet.agents[1].score.games()), (60, 40, 20));
}

#[test]
fn an_observer_sees_every_move_and_game() {
    #[derive(Default)]
    struct Counter([AtomicU64; 2]);
    impl Observer for Counter {
        fn moved(&self, event: &MoveEvent) {
            assert_eq!(event.game.history().last(), Some(&event.decision.mv));
            self.0[0].fetch_add(1, Relaxed);
        }
        fn finished(&self, _: &GameRecord) {
            self.0[1].fetch_add(1, Relaxed);
        }
    }
    let counter = Counter::default();
    let session = Session { observer: Some(&counter), ..Session::default() };
    let summary = contest(Format::SelfPlay, &["random"], 5).run_in(session).unwrap().summary;
    assert_eq!(counter.0.map(AtomicU64::into_inner), [summary.plies, 5]);
}
