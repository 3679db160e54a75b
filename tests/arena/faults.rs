//! Agents that misbehave, and runs that are stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use quoridor::agent::{Agent, Control, Decision, Fault, Limits};
use quoridor::arena::record::Reason;
use quoridor::arena::{Contest, Entrant, Error, Format, Output, Progress, Session, Stop};
use quoridor::board::Rules;
use quoridor::game::Game;

use crate::{contest, entrant, recorded, run_into};

type Answer = Result<Decision, Fault>;

struct Scripted<F>(F);

impl<F: Fn(&mut Game, &Control) -> Answer + Send> Agent for Scripted<F> {
    fn choose(&mut self, game: &mut Game, control: &Control) -> Answer {
        self.0(game, control)
    }
}

fn against_greedy(
    games: u64,
    script: impl Fn(&mut Game, &Control) -> Answer + Clone + Send + Sync + 'static,
) -> Contest {
    let entrants =
        vec![Entrant::new("scripted", move || Scripted(script.clone())), entrant("greedy")];
    Contest { entrants, threads: Some(1), ..contest(Format::Match, &[], games) }
}

fn any_move(game: &mut Game) -> Answer {
    Ok(game.legal_moves().nth(0).into())
}

#[test]
fn each_fault_has_its_verdict_and_loses_the_game() {
    let illegal = Ok(Decision::from("k11".parse::<quoridor::board::Move>().unwrap()));
    for (answer, reason, detail) in [
        (Err(Fault::Crash("signal 11".into())), Reason::Crash, "signal 11"),
        (Err(Fault::Hang("no answer".into())), Reason::Hang, "no answer"),
        (Err(Fault::Garbage("xyzzy".into())), Reason::Garbage, "xyzzy"),
        (illegal, Reason::IllegalMove, "played k11, but it is off the board"),
    ] {
        let (summary, games) = recorded(&against_greedy(2, move |_, _| answer.clone()));
        assert_eq!((&summary.wins[..], summary.agents[0].faults[&reason]), (&[0, 2][..], 2));
        assert_eq!(summary.agents[1].without_forfeits.games(), 0);
        let forfeit = games[1].forfeit.as_ref().unwrap();
        assert!(forfeit.player == 2 && forfeit.detail.contains(detail), "{forfeit:?}");
    }
}

#[test]
fn a_lead_that_is_all_forfeits_is_no_proof_of_strength() {
    let plan = against_greedy(40, |_, _| Err(Fault::Crash("signal 11".into())));
    let summary = plan.run_in(Session::default()).unwrap().summary;
    let expected = [
        "greedy beat scripted 10-0.",
        "Without the forfeits, the games do not show that greedy is stronger than scripted.",
        "scripted forfeited 10 games (10 crash).",
    ];
    assert_eq!(summary.headline(), expected);
    assert_eq!(summary.first_faults(), ["scripted, in game 0, crashed: signal 11"]);
}

#[test]
fn a_forfeit_among_four_goes_to_the_other_agents() {
    let rules = Rules::new(9, 9, 4).unwrap();
    let mut plan = Contest { rules, ..against_greedy(1, |_, _| Err(Fault::Hang(String::new()))) };
    let (summary, games) = recorded(&plan);
    assert_eq!((games[0].result.to_string(), summary.wins), ("0-1/2-0-1/2".into(), vec![0, 1]));
    plan.entrants.extend([entrant("greedy"), entrant("greedy")]);
    assert_eq!(recorded(&plan).1[0].result.to_string(), "0-1/3-1/3-1/3");
}

#[test]
fn ten_faults_in_a_row_stop_the_run() {
    let broken = against_greedy(100, |_, _| Err(Fault::Garbage("xyzzy".into())));
    let finished = broken.run_in(Session::default()).unwrap();
    assert_eq!((finished.summary.games, finished.summary.stop), (10, Stop::Failed));
    assert!(finished.failure.unwrap().to_string().contains("scripted forfeited 10 games"));

    let flaky = against_greedy(40, |game, _| match game.history().len() {
        6 => Err(Fault::Garbage("xyzzy".into())),
        _ => any_move(game),
    });
    let summary = flaky.run().unwrap();
    assert_eq!((summary.games, summary.agents[0].without_forfeits.games()), (40, 20));
}

#[test]
fn an_agent_that_cannot_start_is_not_scored_and_leaves_no_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("games.jsonl");
    let plan = against_greedy(4, |_, _| Err(Fault::CannotStart("no licence".into())));
    let error = run_into(&plan, Output::Create(path.clone())).unwrap_err();
    assert!(
        matches!(&error, Error::CannotStart(why) if why.contains("no licence")) && !path.exists()
    );
}

#[test]
fn time_runs_out_on_a_clock_and_past_a_margin() {
    let slow = against_greedy(1, |game, _| {
        std::thread::sleep(Duration::from_millis(5));
        any_move(game)
    });
    let mut plan = Contest { max_plies: 16, ..slow };
    plan.entrants[0].limits = Limits::time(Duration::from_millis(1));
    let usage = plan.run().unwrap().agents[0].usage;
    assert_eq!((usage.moves, usage.late_moves, usage.allowed_us), (5, 5, 5000));

    plan.entrants[0].timing.margin = Some(Duration::from_millis(1));
    assert_eq!(recorded(&plan).1[0].reason, Reason::TimeLoss);
    plan.entrants[0].limits = Limits::default();
    plan.entrants[0].timing.clock = Some(Duration::from_millis(12));
    assert_eq!(recorded(&plan).1[0].reason, Reason::TimeLoss);
}

#[test]
fn the_clock_gains_its_increment() {
    let mut plan = against_greedy(1, |game, control| {
        let hours = control.limits.unwrap().clock.unwrap().remaining.as_secs_f64() / 3600.0;
        assert_eq!(hours.round() as usize, 1 + (game.history().len() - 6) / 2);
        any_move(game)
    });
    plan.entrants[0].timing.clock = Some(Duration::from_hours(1));
    plan.entrants[0].timing.increment = Duration::from_hours(1);
    assert!(plan.run().unwrap().agents[0].usage.moves > 3);
}

#[test]
fn a_stopped_run_drops_the_game_in_progress_and_saves_the_others() {
    let (stop, games) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU32::new(0)));
    let raise = stop.clone();
    let plan = against_greedy(100, move |game, control| {
        if game.history().len() < 8 && games.fetch_add(1, Relaxed) == 3 {
            raise.store(true, Relaxed);
            while !control.stopped() {
                std::thread::sleep(Duration::from_millis(1));
            }
            return Err(Fault::Hang("it was interrupted".into()));
        }
        any_move(game)
    });
    let directory = tempfile::tempdir().unwrap();
    let output = Output::Autosave { directory: directory.path().into(), after: Duration::MAX };
    let finished =
        plan.run_in(Session { output, stop: Some(&stop), ..Session::default() }).unwrap();
    assert_eq!((finished.summary.games, finished.summary.stop), (3, Stop::Interrupted));
    assert!(finished.summary.agents[0].faults.is_empty());
    assert_eq!(crate::games_in(&finished.file.unwrap()).len(), 3);
}

#[test]
fn only_a_long_run_saves_itself() {
    let plan = against_greedy(6, |game, _| {
        std::thread::sleep(Duration::from_millis(4));
        any_move(game)
    });
    let directory = tempfile::tempdir().unwrap();
    let saved = |after| {
        let output = Output::Autosave { directory: directory.path().into(), after };
        plan.run_in(Session { output, ..Session::default() }).unwrap().file
    };
    assert_eq!((saved(Duration::MAX), directory.path().read_dir().unwrap().count()), (None, 0));
    let [first, second] = [Duration::from_millis(1); 2].map(|after| saved(after).unwrap());
    assert_ne!(first, second);
    assert_eq!(crate::games_in(&first), recorded(&plan).1);
}

#[test]
fn an_autosave_of_very_quick_games_holds_the_first_of_them() {
    let directory = tempfile::tempdir().unwrap();
    let (stop, mut plan) =
        (AtomicBool::new(false), contest(Format::SelfPlay, &["random"], 1 << 30));
    let mut stop_soon = |progress: &Progress| stop.store(progress.games >= 1000, Relaxed);
    let output = Output::Autosave { directory: directory.path().into(), after: Duration::MAX };
    plan.threads = Some(1);
    let session =
        Session { output, stop: Some(&stop), progress: Some(&mut stop_soon), observer: None };
    let finished = plan.run_in(session).unwrap();
    let saved = crate::games_in(&finished.file.unwrap());
    assert_eq!(saved[..10], recorded(&Contest { games: Some(10), ..plan }).1);
}

#[test]
#[should_panic = "a bug in the agent"]
fn a_panic_ends_the_run() {
    let first = Arc::new(AtomicBool::new(true));
    let plan = against_greedy(0, move |game, _| {
        assert!(!first.swap(false, Relaxed), "a bug in the agent");
        any_move(game)
    });
    let _ = Contest { games: None, threads: Some(2), ..plan }.run();
}
