use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::{Command, Stdio};

use proptest::prelude::*;
use quoridor::agent::Greedy;
use quoridor::protocol::{Server, ServerProtocol};
use snapbox::cmd::cargo_bin;

use crate::{output, quoridor, refusal, seeded};

fn serve(protocol: ServerProtocol, input: &str) -> String {
    let mut server = Server::new(|_| Ok(Box::new(Greedy::default())));
    server.protocol = Some(protocol);
    let mut replies = Vec::new();
    server.run(Cursor::new(input.to_owned()), &mut replies).unwrap();
    String::from_utf8(replies).unwrap()
}

fn assert_qtp(talk: &[(&str, &str)]) {
    let input: String = talk.iter().map(|(command, _)| format!("{command}\n")).collect();
    let replies = serve(ServerProtocol::Qtp, &input);
    let heard = talk.iter().map(|(command, _)| *command).zip(replies.split_terminator("\n\n"));
    assert_eq!(heard.collect::<Vec<_>>(), talk);
}

#[test]
fn qtp_plays_a_game() {
    assert_qtp(&[
        ("boardsize 3", "="),
        ("clear_board", "="),
        ("walls 0", "="),
        ("\tPlayMove  B\tb2 # a comment\r", "="),
        ("winner", "= false"),
        ("playwall white a2 h", "? illegal move"),
        ("genmove white", "= B3"),
        ("winner", "= true white"),
        ("genmove black", "? illegal move"),
        ("undo 3", "? cannot undo"),
        ("undo", "="),
        ("winner", "= false"),
        ("known_command undo", "= true"),
        ("known_command redo", "= false"),
        ("quit", "="),
    ]);
}

#[test]
fn qtp_takes_moves_out_of_turn_and_undoes_them() {
    assert_qtp(&[
        ("playmove white e2", "="),
        ("playmove white e3", "="),
        ("playwall white e4 horizontal", "="),
        ("playmove white e4", "? illegal move"),
        ("walls 1", "="),
        ("playwall black a2 v", "="),
        ("playwall black c2 v", "? illegal move"),
        ("undo 2", "="),
        ("playmove white e4", "="),
        ("undo 4", "? cannot undo"),
        ("undo 3", "="),
        ("playmove white d1", "="),
    ]);
}

#[test]
fn qtp_errors_leave_the_state_alone() {
    let overlong = "x".repeat(2 << 20);
    let errors = [
        ("frobnicate", "unknown command"),
        ("boardsize", "invalid syntax"),
        ("boardsize -1", "invalid syntax"),
        ("boardsize 13", "unacceptable size"),
        ("boardsize 99999999999999999999999", "unacceptable size"),
        ("walls 31", "unacceptable number of walls"),
        ("playmove red e2", "invalid syntax"),
        ("playmove white e2h", "invalid syntax"),
        ("playmove white z99", "illegal move"),
        ("playmove black e5", "illegal move"),
        ("playwall white e2", "invalid syntax"),
        ("playwall white e1 h", "illegal move"),
        ("undo 2", "cannot undo"),
        ("time_left white nan 0", "invalid syntax"),
        (&overlong, "invalid syntax"),
    ];
    let after =
        |line: &str| serve(ServerProtocol::Qtp, &format!("playmove b e8\n{line}\nshowboard"));
    for (command, error) in errors {
        assert_eq!(after(command), after("").replacen("\n\n", &format!("\n\n? {error}\n\n"), 1));
    }
}

#[test]
fn the_referee_can_start_the_bare_program() {
    let input = "name\nboardsize 5\nclear_board\nwalls 3\ntime_left black 0.01 1\ngenmove black\n";
    for args in [&["-seed", "7"][..], &["engine", "--protocol", "qtp", "-seed", "7"]] {
        let assert = quoridor(args).stdin(input).assert().success().stderr_eq("");
        assert.stdout_eq("= quoridor [..]\n\n=\n\n=\n\n=\n\n=\n\n= [..]\n\n");
    }
    assert!(refusal(quoridor(&["engine", "nobody"])).contains("no agent `nobody`"));
}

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
    let mut engine = Command::new(cargo_bin!("quoridor"));
    let mut engine =
        engine.arg("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut answer = |commands: &str| {
        input.write_all(commands.as_bytes()).unwrap();
        lines.find(|line| !line.starts_with("info")).unwrap()
    };
    assert_eq!(answer("position fen / / a8 e5 / 3 3 / 1\ngo infinite\nisready\n"), "readyok");
    assert_eq!(answer("isready\n"), "readyok");
    assert_eq!(answer("stop\n"), "bestmove a9");
    assert!(answer("position startpos\ngo movetime 9999999\nstop\n").starts_with("bestmove"));
    assert!(answer("go wtime 100 btime 9999999\n").starts_with("bestmove"));
    assert_eq!(answer("go infinite\nisready\n"), "readyok");
    drop(input);
    assert!(lines.last().unwrap().starts_with("bestmove"));
    assert!(engine.wait().unwrap().success());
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
        "go movetime soon",
        "go movetime inf",
        "go nodes",
    ] {
        let replies = after(command);
        let (error, board) = replies.split_once('\n').unwrap();
        assert!(error.starts_with("info string error: "), "{command}: {error}");
        assert_eq!(board, after(""));
    }
    assert!(after("position fen / / a9 e5 / 3 3 / 2\ngo").contains("has won\nbestmove (none)\n"));
}

const NUMBER: &str = "(-1|0|1|3|5|9|30|255|1e300|nan|99999999999999999999)";

fn script(line: &str) -> impl Strategy<Value = Vec<String>> + use<> {
    prop::collection::vec(prop::string::string_regex(&line.replace('N', NUMBER)).unwrap(), 0..30)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn qtp_answers_each_command_once(lines in script(
        "(boardsize|walls|undo) N|play(move|wall) [bw] [a-f]N( [hv])?|genmove [bw]|showboard|\
         clear_board|time_left b N N|time_settings N N N|x\\PC{0,9}"
    )) {
        let replies = serve(ServerProtocol::Qtp, &lines.join("\n"));
        let replies: Vec<_> = replies.split_terminator("\n\n").collect();
        prop_assert_eq!(replies.len(), lines.len());
        prop_assert!(replies.iter().all(|reply| reply.starts_with(['=', '?'])));
    }

    #[test]
    fn uci_is_ready_after_anything(lines in script(
        "go( (movetime|nodes|wtime|binc|movestogo|depth) N| infinite){0,3}|stop|ucinewgame|d|\
         position startpos moves( [d-f]N[hv]?){0,3}|setoption name (Board|Walls|Players|Seed) value N|x\\PC{0,9}"
    )) {
        let replies = serve(ServerProtocol::Uci, &(lines.join("\n") + "\nstop\nisready"));
        prop_assert!(replies.ends_with("readyok\n"));
    }
}
