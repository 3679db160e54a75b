use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use quoridor::protocol::ServerProtocol;

use crate::common::program;
use crate::server::serve;
use crate::{output, quoridor};

/// The replies of `agent` to a piped script.
fn replies(agent: &str, script: &str) -> String {
    output(quoridor(&["engine", agent]).stdin(script))
}

/// Our engine, with its input kept open.
struct Talk(Child, Lines<BufReader<ChildStdout>>);

impl Talk {
    fn start() -> Self {
        let mut engine = program("engine");
        let mut engine = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self(engine, lines)
    }

    /// The first line after `commands` that is not `info`.
    fn answer(&mut self, commands: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(commands.as_bytes()).unwrap();
        self.1.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info")).unwrap()
    }

    /// Closes its input, and returns its last line.
    fn end(mut self) -> Option<String> {
        drop(self.0.stdin.take());
        let last = self.1.last().map(Result::unwrap);
        assert!(self.0.wait().unwrap().success());
        last
    }
}

const WON: &str = "position fen / / a8 e5 / 3 3 / 1";

#[test]
fn go_overrides_the_agents_limits() {
    let input = "uci\nposition startpos moves e2 e8\ngo nodes 300\n";
    let replies = output(quoridor(&["engine", "mcts:time=1h"]).stdin(input));
    let mut last = replies.lines().rev();
    assert!(last.next().unwrap().starts_with("bestmove "), "{replies}");
    assert!(last.next().unwrap().contains(" nodes 300 "), "{replies}");
    assert!(replies.contains("\nuciok\n") && replies.contains(" score cp "), "{replies}");
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_stop() {
    let mut talk = Talk::start();
    assert_eq!(talk.answer(&format!("{WON}\ngo infinite\nisready\n")), "readyok");
    assert_eq!(talk.answer("debug on\nfrobnicate\nponderhit\nisready\n"), "readyok");
    assert_eq!(talk.answer("stop\n"), "bestmove a9");
    let queued = "position startpos\ngo movetime 9999999\nucinewgame\nisready\n";
    assert_eq!(talk.answer(queued), "readyok");
    assert!(talk.answer("stop\n").starts_with("bestmove"));
    assert!(talk.answer("go wtime 100 btime 9999999\n").starts_with("bestmove"));
    assert_eq!(talk.answer("go infinite\nisready\n"), "readyok");
    assert!(talk.end().unwrap().starts_with("bestmove"));
}

#[test]
fn pondering_waits_for_a_hit_or_for_stop() {
    let mut talk = Talk::start();
    let start = "setoption name Ponder value true\ngo ponder nodes 200\nisready\n";
    assert_eq!(talk.answer(start), "readyok");
    let answer = talk.answer("ponderhit\n");
    assert!(matches!(answer.split(' ').collect::<Vec<_>>()[..], ["bestmove", _, "ponder", _]));
    for (position, mv) in [(WON, "a9"), ("position fen / / a9 e5 / 3 3 / 2", "(none)")] {
        assert_eq!(talk.answer(&format!("{position}\ngo ponder\nisready\n")), "readyok");
        assert_eq!(talk.answer("isready\n"), "readyok");
        assert_eq!(talk.answer("stop\n"), format!("bestmove {mv}"));
    }
    assert_eq!(talk.end(), None);
}

#[test]
fn any_go_gets_a_move() {
    for (args, complaint) in [
        ("mate 3", None),
        ("foo", Some("there is no argument `foo`")),
        ("movetime soon", Some("movetime takes a number, not `soon`")),
        ("movetime inf", Some("movetime takes a number, not `inf`")),
        ("nodes depth 2", Some("nodes takes a number")),
        ("searchmoves e5", Some("`e5` is not a legal move")),
    ] {
        let replies = serve(ServerProtocol::Uci, &format!("joho go {args}"));
        assert!(replies.ends_with("\nbestmove e2\n"), "{args}: {replies}");
        let first = replies.lines().next().unwrap();
        assert_eq!(first.strip_prefix("info string error: go: "), complaint);
    }
}

#[test]
fn every_agent_keeps_to_searchmoves_and_then_forgets_them() {
    for agent in ["mcts:sims=200", "alphabeta:depth=3", "lookahead:depth=2", "greedy"] {
        let script = format!("{WON}\ngo\ngo searchmoves a7 h1h\ngo searchmoves b8\ngo\n");
        let replies = replies(agent, &script);
        let moves: Vec<_> = replies.lines().filter_map(|l| l.strip_prefix("bestmove ")).collect();
        assert!(matches!(moves[..], ["a9", "a7" | "h1h", "b8", "a9"]), "{agent}: {replies}");
    }
    let one_move = replies("mcts", "go searchmoves d1 nodes 300\n");
    assert!(one_move.contains(" nodes 300 ") && one_move.contains(" pv d1 "), "{one_move}");
}

#[test]
fn a_depth_ends_a_search() {
    for (agent, said) in [("mcts:time=1h", " nodes 256 "), ("alphabeta:time=1h", "info depth 4 ")] {
        let replies = replies(agent, "go depth 4\n");
        assert!(replies.lines().nth_back(1).unwrap().contains(said), "{agent}: {replies}");
    }
}

#[test]
fn options_set_the_threads_the_memory_and_the_lines() {
    let script = "uci\nsetoption name threads value 2\nsetoption name Hash value 8\nuci\n\
                  setoption name MultiPV value 3\ngo nodes 5000\n";
    let replies = replies("mcts:memory=32MB", script);
    for default in ["Threads type spin default 1 ", "default 2 ", "default 32 ", "default 8 "] {
        assert!(replies.contains(default), "{default}: {replies}");
    }
    let mut last = replies.lines().rev();
    let best = last.next().unwrap().strip_prefix("bestmove ").unwrap();
    let lines: Vec<_> = last.take(3).collect();
    for (rank, line) in [3, 2, 1].into_iter().zip(lines) {
        assert!(line.contains(&format!(" multipv {rank} ")), "{replies}");
        assert_eq!(line.split(" pv ").nth(1).unwrap().split(' ').next() == Some(best), rank == 1);
    }
}

#[test]
fn uci_errors_leave_the_state_alone() {
    let after =
        |line: &str| serve(ServerProtocol::Uci, &format!("position startpos moves e2\n{line}\nd"));
    for command in [
        "frobnicate",
        "position",
        "position startpos moves e2 e5",
        "position fen / / e1 e1 / 1 1 / 1",
        "setoption name Board value 12",
        "setoption name Walls value -1",
        "setoption name Hash value 1",
        "setoption name MultiPV value 0",
        "setoption name Ponder value perhaps",
        "setoption name Clear Hash",
    ] {
        let replies = after(command);
        let (error, board) = replies.split_once('\n').unwrap();
        assert!(error.starts_with("info string error: "), "{command}: {error}");
        assert_eq!(board, after(""));
    }
    assert!(after("position fen / / a9 e5 / 3 3 / 2\ngo").contains("has won\nbestmove (none)\n"));
}
