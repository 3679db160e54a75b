//! Speaks the Universal Chess Interface, with Quoridor's moves.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Instant;

use super::command::Command;
use super::connection::{Connection, Event, Until};
use super::go::Go;
use super::info::Reporting;
use super::options::{Change, introduction};
use super::{LazyAgent, Server, after_spending, choose};
use crate::agent::{Clock, Control, Limits, Progress};
use crate::board::{Board, MoveSet, PerPlayer};
use crate::game::Game;
use crate::notation::{Diagram, Notation, parse_position};
use crate::protocol::keyword;

pub(super) fn serve(
    server: Server,
    lines: impl Iterator<Item = io::Result<String>> + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (connection, sender) = Connection::open(lines, output)?;
    let mut session = Session {
        game: Game::from_board(Board::new(server.rules), server.algorithm),
        clocks: PerPlayer([server.clock; 4]),
        agent: LazyAgent::new(server),
        reporting: Reporting { lines: 1, ponder: false },
        sender,
        connection,
    };
    while let Some(command) = session.connection.next_command() {
        let done = |()| String::new();
        let board = session.game.board();
        let reply = match command {
            Command::Quit => break,
            Command::Uci => Ok(introduction(&session.agent.server)),
            Command::IsReady => Ok(session.get_ready()),
            Command::Draw => Ok(format!("{}\n{board}", Diagram::new(board))),
            Command::NewGame => {
                session.new_game();
                continue;
            }
            Command::SetOption(args) => session.set_option(&args).map(done),
            Command::Position(args) => session.position(&args).map(done),
            Command::Go(args) => Ok(session.go(&args)?),
            Command::Stop | Command::PonderHit | Command::Ignored => continue,
            Command::Invalid(reason) => Err(reason),
        };
        session.connection.say(&reply.unwrap_or_else(|reason| error(&reason)))?;
    }
    Ok(())
}

fn error(reason: &str) -> String {
    format!("info string error: {}", reason.replace('\n', " "))
}

struct Session<'a, W> {
    agent: LazyAgent<'a>,
    game: Game,
    /// The clocks that the agent's spec sets, for a `go` that has no limits.
    clocks: PerPlayer<Option<Clock>>,
    reporting: Reporting,
    sender: SyncSender<Event>,
    connection: Connection<W>,
}

impl<W: Write> Session<'_, W> {
    /// The runner waits for this, so it is the time to build the agent.
    fn get_ready(&mut self) -> String {
        let problem = self.agent.agent(self.game.rules()).err();
        problem.map_or("readyok".into(), |problem| error(&problem) + "\nreadyok")
    }

    fn new_game(&mut self) {
        self.agent.new_game();
        self.game.restart(Board::new(self.agent.server.rules));
        self.clocks.0.fill(self.agent.server.clock);
    }

    fn set_option(&mut self, args: &str) -> Result<(), String> {
        match Change::parse(args, &self.agent.server, self.reporting)? {
            Change::Rules(rules) => {
                self.agent.server.rules = rules;
                self.new_game();
            }
            Change::Seed(seed) => {
                self.agent.new_game();
                self.agent.server.seed = seed;
            }
            Change::Resources(resources) => {
                self.agent.set_resources(resources, self.game.rules())?
            }
            Change::Reporting(reporting) => self.reporting = reporting,
        }
        Ok(())
    }

    fn position(&mut self, args: &str) -> Result<(), String> {
        let rules = self.agent.server.rules;
        let (start, moves) = args.split_once("moves").unwrap_or((args, ""));
        let board = match keyword(start.trim()) {
            ("startpos", "") => Board::new(rules),
            ("fen", text) => parse_position(text, rules).map_err(|error| error.to_string())?,
            _ => return Err("write position startpos|fen POSITION [moves MOVES]".into()),
        };
        let mut game = Game::from_board(board, self.game.algorithm());
        Notation::Modern.play(&mut game, moves).map_err(|mut error| {
            error.suggestion = None;
            error.to_string()
        })?;
        self.game = game;
        Ok(())
    }

    fn go(&mut self, args: &str) -> io::Result<String> {
        let go = Go::parse(args, &mut self.game);
        for message in &go.errors {
            self.connection.say(&error(&format!("go: {message}")))?;
        }
        if go.ponder {
            // The search starts again on a hit, with whatever the agent has kept from this one.
            let ending = self.search(Some(Limits::default()), go.moves, Until::PonderHit)?;
            if !self.connection.take_ponder_hit() {
                return Ok(ending);
            }
        }
        let (start, mover) = (Instant::now(), self.game.board().to_move());
        let own = self.agent.server.limits;
        let limits = go.limits.or(self.clocks[mover].map(|c| Limits { clock: Some(c), ..own }));
        let until = if go.infinite { Until::Stop } else { Until::Done };
        let ending = self.search(limits, go.moves, until)?;
        if go.limits.is_none() {
            self.clocks[mover] =
                self.clocks[mover].map(|clock| after_spending(clock, start.elapsed()));
        }
        Ok(ending)
    }

    /// Searches, and returns the lines that end in `bestmove`.
    fn search(
        &mut self,
        limits: Option<Limits>,
        moves: Option<MoveSet>,
        until: Until,
    ) -> io::Result<String> {
        let (start, reporting) = (Instant::now(), self.reporting);
        let agent = match self.game.winner() {
            Some(winner) => Err(format!("the game is over: {winner} has won")),
            None => self.agent.agent(self.game.rules()),
        };
        let (stop, sender, game) = (&AtomicBool::new(false), &self.sender, &mut self.game);
        let players = game.rules().player_count();
        let search = move || {
            let report = |Progress { elapsed, sims, lines }: &Progress| {
                let info = reporting.info(*elapsed, *sims, lines, players);
                let _ = sender.try_send(Event::Info(info));
            };
            let (stop, progress) = (Some(stop), Some(&report as _));
            let control = Control { limits, moves, stop, progress, ..Control::default() };
            let ending = agent.and_then(|agent| {
                let decision = choose(agent, game, &control)?;
                let mut lines = agent.lines();
                lines.retain(|line| moves.is_none_or(|moves| moves.contains(line.mv)));
                Ok(reporting.ending(start.elapsed(), decision, lines, players))
            });
            // A runner waits for `bestmove` whatever has gone wrong.
            let ending = ending.unwrap_or_else(|reason| error(&reason) + "\nbestmove (none)");
            let _ = sender.send(Event::Done(ending));
        };
        thread::scope(|scope| {
            let searcher = thread::Builder::new().spawn_scoped(scope, search)?;
            self.connection.wait_for_search(stop, until, || searcher.is_finished())
        })
    }
}
