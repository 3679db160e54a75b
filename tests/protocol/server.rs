use std::io::Cursor;

use proptest::prelude::*;
use quoridor::agent::Greedy;
use quoridor::protocol::{Server, ServerProtocol};

use crate::{quoridor, refusal, seeded};

pub fn serve(protocol: ServerProtocol, input: &str) -> String {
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
fn qtp_repeats_a_commands_id() {
    assert_qtp(&[
        ("1 boardsize 3", "=1"),
        ("22 winner", "=22 false"),
        ("3 frobnicate", "?3 unknown command"),
        ("4", "?4 invalid syntax"),
    ]);
    assert_eq!(serve(ServerProtocol::Qtp, "5 quit\nname"), "=5\n\n");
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
    fn uci_answers_each_go_and_is_ready_after_anything(lines in script(
        "go( (movetime|nodes|wtime|binc|movestogo|depth|mate) N| infinite| ponder| searchmoves [d-f]N| x){0,3}|\
         stop|ponderhit|isready|debug on|ucinewgame|d|\
         position startpos moves( [d-f]N[hv]?){0,3}|setoption name (Board|Walls|Players|Seed|MultiPV) value N|x\\PC{0,9}"
    )) {
        let replies = serve(ServerProtocol::Uci, &(lines.join("\n") + "\nstop\nisready"));
        let asked = |word| lines.iter().filter(|line| line.starts_with(word)).count();
        let answered = |word| replies.lines().filter(|line| line.starts_with(word)).count();
        prop_assert_eq!(answered("bestmove"), asked("go"));
        prop_assert_eq!(answered("readyok"), asked("isready") + 1);
    }
}
