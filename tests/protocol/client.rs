use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use quoridor::agent::{Agent, Control, Decision, Fault};
use quoridor::board::Rules;
use quoridor::game::Game;
use quoridor::notation::{Notation, parse_position};
use quoridor::spec::AgentSpec;
use snapbox::cmd::cargo_bin;

use crate::mock::{Mock, PROTOCOLS};

fn build(spec: &str, rules: Rules) -> Result<Box<dyn Agent>, String> {
    spec.parse::<AgentSpec>().and_then(|spec| spec.build(&rules)).map_err(|e| e.to_string())
}

fn start(mock: &Mock, options: &str) -> Box<dyn Agent> {
    build(&format!("{},{options}", mock.spec), Rules::STANDARD).unwrap()
}

fn ask(agent: &mut dyn Agent, moves: &str) -> Result<Decision, Fault> {
    let mut game = Game::new(Rules::STANDARD);
    Notation::Modern.play(&mut game, moves).unwrap();
    agent.choose(&mut game, &Control::default())
}

pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let waited = (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(waited, "{what}");
}

#[test]
fn each_protocol_tells_the_moves_and_the_time() {
    let told = [
        "playwall black E7 h\nplaywall white C4 v\ngenmove black",
        "position startpos moves e3h c6v\ngo movetime 100",
        "position e3h c6v\ngo 0.1000",
        "playwall black e6h\nplaywall white c3v\nlevel 40 100\ngenmove black",
    ];
    for (protocol, told) in PROTOCOLS.into_iter().zip(told) {
        let mock = Mock::new(protocol, "noisy");
        let mut agent = start(&mock, "time=100ms,setup=set a;;b; set c");
        ask(&mut *agent, "e3h c6v").unwrap();
        let log = mock.log();
        assert!(log.contains(told) && log.contains("set a;b\nset c\n"), "{log}");
        assert_eq!(log.contains("pondering Some(\"0\")"), protocol == "titanium");
        // Another game altogether, without being told so.
        assert_eq!(ask(&mut *agent, "e2").unwrap().mv.to_string(), "e8");
        assert_eq!(mock.processes().len(), 1);
    }
}

#[test]
fn uci_gives_a_value_and_a_count() {
    let mock = Mock::new("uci", "honest");
    let decision = ask(&mut *start(&mock, "nodes=7"), "").unwrap();
    assert_eq!((decision.sims, (decision.value.unwrap() * 100.0).round()), (7, 73.0));
    assert!(mock.log().contains("go nodes 7\n"));
}

#[test]
fn uci_takes_the_first_line_and_any_white_space() {
    let decision = ask(&mut *start(&Mock::new("uci", "ponders"), ""), "").unwrap();
    assert!(decision.mv.to_string() == "e2" && decision.value > Some(0.7), "{decision:?}");
}

#[test]
fn each_misdeed_has_its_verdict_and_costs_the_process() {
    let cases = [
        ("crash", "crashed: exit status: 3; its stderr ends:\n  out of cheese"),
        ("hang", "hung: no answer to `g"),
        ("garbage", "answered with garbage: `banana` after `g"),
        ("flood", "wrote only garbage: `blah`"),
        ("endless", "answered with garbage: a line is longer than"),
        ("illegal", "a5"),
        ("late", "e2"),
    ];
    std::thread::scope(|scope| {
        for (protocol, (behaviour, verdict)) in PROTOCOLS.iter().flat_map(|p| cases.map(|c| (p, c)))
        {
            scope.spawn(move || {
                let mock = Mock::new(protocol, behaviour);
                let mut agent = start(&mock, "time=10ms,timeout=2s");
                let started = mock.processes().len();
                let outcome = ask(&mut *agent, "");
                let outcome = outcome.map_or_else(|f| f.to_string(), |d| d.mv.to_string());
                assert!(outcome.starts_with(verdict), "{protocol} {behaviour}: {outcome}");
                agent.new_game(1).unwrap();
                assert_eq!(mock.processes().len(), started + 1, "{protocol} {behaviour}");
                drop(agent);
                assert!(!mock.has_survivors(), "{protocol} {behaviour}");
            });
        }
    });
}

#[test]
fn refusing_a_legal_move_is_garbage() {
    let mock = Mock::new("qtp", "refuses");
    let fault = Fault::Garbage("`? illegal move` after `playmove black E8`".into());
    assert_eq!(ask(&mut *start(&mock, ""), "e2"), Err(fault));
}

#[test]
fn titanium_is_asked_again_when_it_cuts_a_search_short() {
    let mock = Mock::new("titanium", "hasty");
    assert_eq!(ask(&mut *start(&mock, "time=1min"), "").unwrap().mv.to_string(), "e2");
}

#[test]
fn an_engine_that_cannot_start_says_why() {
    let failure = |spec: &str, rules| build(spec, rules).err().unwrap();
    for protocol in PROTOCOLS {
        let error = failure(&Mock::new(protocol, "stillborn").spec, Rules::STANDARD);
        assert!(
            error.contains("cannot start") && error.contains("weights.bin is missing"),
            "{error}"
        );
        let mute = Mock::new(protocol, "mute");
        let error = failure(&format!("{},timeout=50ms", mute.spec), Rules::STANDARD);
        assert!(error.contains("cannot start") && error.contains("no answer"), "{error}");
        assert!(error.contains("flush") && error.contains("timeout="), "{error}");
    }
    assert!(
        failure("engine:protocol=uci,cmd=./no-such-engine", Rules::STANDARD).contains("no-such")
    );
    let oblong = Rules::new(5, 7, 2).unwrap();
    assert!(failure("engine:protocol=qtp,cmd=x", oblong).contains("square boards"));
}

#[test]
fn a_wait_ends_when_the_caller_stops_it() {
    let mock = Mock::new("qtp", "hang");
    let control = Control { stop: Some(&AtomicBool::new(true)), ..Control::default() };
    let outcome = start(&mock, "").choose(&mut Game::new(Rules::STANDARD), &control);
    assert_eq!(outcome, Err(Fault::Hang("it was interrupted".into())));
}

#[test]
fn no_child_or_grandchild_outlives_a_killed_runner() {
    let mock = Mock::new("qtp", "parent");
    let mut runner = Command::new(cargo_bin!("quoridor"));
    let mut runner = runner.args(["engine", &mock.spec]).stdin(Stdio::piped()).spawn().unwrap();
    runner.stdin.as_mut().unwrap().write_all(b"genmove black\n").unwrap();
    eventually("both start", || mock.processes().len() == 2 && mock.log().contains("genmove"));
    assert!(mock.has_survivors());
    runner.kill().unwrap();
    runner.wait().unwrap();
    eventually("both end", || !mock.has_survivors());
}

fn ours(protocol: &str) -> String {
    let program = cargo_bin!("quoridor").display().to_string();
    format!("engine:protocol={protocol},time=2ms,cmd={}", shell_words::join([&program, "engine"]))
}

#[test]
fn our_client_and_our_server_finish_games() {
    for (protocol, size, players) in [("qtp", 5, 2), ("qtp", 9, 2), ("uci", 9, 2), ("uci", 5, 4)] {
        let rules = Rules::new(size, size, players).unwrap().with_walls(2).unwrap();
        let mut agents = [ours(protocol), "greedy".into()].map(|spec| build(&spec, rules).unwrap());
        let mut game = Game::new(rules);
        while game.winner().is_none() {
            let agent = &mut agents[game.history().len() % 2];
            let mv = agent.choose(&mut game, &Control::default()).unwrap().mv;
            game.play(mv).unwrap();
            assert!(game.history().len() < 1000);
        }
    }
}

#[test]
fn only_uci_can_start_from_a_position() {
    let board = parse_position("/ / a8 e5 / 3 3 / 1", Rules::STANDARD).unwrap();
    let choose = |protocol| {
        let mut game = Game::from_board(board, Default::default());
        build(&ours(protocol), Rules::STANDARD).unwrap().choose(&mut game, &Control::default())
    };
    assert_eq!(choose("uci").unwrap().mv.to_string(), "a9");
    assert!(matches!(choose("qtp"), Err(Fault::CannotStart(_))));
}

proptest::proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn whatever_an_engine_says_is_a_move_or_a_fault(
        protocol in 0..3usize,
        replies in r#"((bestmove|=|\?|info|error|ready)( (e2|E8|e3 h|k11v|pass|ponder|pv|multipv|nodes|cp|mate|json|\{"rootScore":-?1e[0-9]{1,2}\}|-?[0-9]{1,20}|\PC)){0,6}\n\n?){1,6}"#,
    ) {
        let (protocol, greeting) = [
            ("uci", "uciok\nreadyok\nreadyok\n"),
            ("qtp", "=\n=\n=\n=\n=\n"),
            ("titanium", "bestmove e2\nready\n"),
        ][protocol];
        let script = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&script, format!("{greeting}{replies}bestmove\n=\n")).unwrap();
        let program = format!("sh -c 'cat \"$0\"; sed /quit/q >/dev/null' {}", script.path().display());
        let mut agent = build(&format!("engine:protocol={protocol},cmd={program}"), Rules::STANDARD).unwrap();
        match ask(&mut *agent, "") {
            Ok(decision) => assert!(decision.value.is_none_or(|value| (0.0..=1.0).contains(&value))),
            Err(fault) => assert!(matches!(fault, Fault::Garbage(_)), "{fault}"),
        }
    }
}
