//! Speaks the Universal Chess Interface, with Quoridor's moves.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::{Duration, Instant};

use super::go::Go;
use super::link::{Event, Link};
use super::{NAME, Seat, Server, charged, choose};
use crate::agent::{Clock, Control, Limits, Line, Progress};
use crate::board::{Board, PerPlayer, Rules};
use crate::game::Game;
use crate::notation::lines::excerpt;
use crate::notation::{Diagram, Notation, parse_position};
use crate::protocol::{centipawns, keyword};

pub(super) fn is_command(line: &str) -> bool {
    let commands = ["uci", "isready", "ucinewgame", "setoption", "position", "go"];
    commands.contains(&keyword(line.trim()).0)
}

pub(super) fn serve(
    server: Server,
    lines: impl Iterator<Item = io::Result<String>> + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let (link, sender) = Link::open(lines, output)?;
    let mut session = Session {
        game: Game::from_board(Board::new(server.rules), server.algorithm),
        clocks: PerPlayer([server.clock; 4]),
        seat: Seat::new(server),
        sender,
        link,
    };
    while let Some(command) = session.link.next_command() {
        let reply = match command.as_deref().map(|line| keyword(line.trim())) {
            Some(("quit", _)) => break,
            Some(("go", args)) => session.go(args)?,
            Some((command, args)) => session.execute(command, args),
            None => Err("the line is too long".into()),
        };
        session.link.say(&reply.unwrap_or_else(|reason| error(&reason)))?;
    }
    Ok(())
}

fn error(reason: &str) -> String {
    format!("info string error: {}", reason.replace('\n', " "))
}

struct Session<'a, W> {
    seat: Seat<'a>,
    game: Game,
    /// The clocks that the agent's spec sets, for a `go` that has no limits.
    clocks: PerPlayer<Option<Clock>>,
    sender: SyncSender<Event>,
    link: Link<W>,
}

impl<W: Write> Session<'_, W> {
    fn execute(&mut self, command: &str, args: &str) -> Result<String, String> {
        match command {
            "uci" => return Ok(self.introduction()),
            "isready" => {
                // The runner waits for this, so it is the time to build the agent.
                let problem = self.seat.agent(self.game.rules()).err();
                return Ok(problem.map_or("readyok".into(), |p| error(&p) + "\nreadyok"));
            }
            "d" => {
                return Ok(format!("{}\n{}", Diagram::new(self.game.board()), self.game.board()));
            }
            "ucinewgame" => self.new_game(),
            "setoption" => self.set_option(args)?,
            "position" => self.position(args)?,
            "stop" | "debug" => {}
            _ => return Err(format!("unknown command `{}`", excerpt(command))),
        }
        Ok(String::new())
    }

    fn introduction(&self) -> String {
        let rules = self.seat.server.rules;
        let (width, height, walls) = (rules.width(), rules.height(), rules.walls());
        let (players, max_walls) = (rules.player_count(), Rules::MAX_WALLS);
        format!(
            "id name {NAME}\n\
             id author the quoridor authors\n\
             option name Board type string default {width}x{height}\n\
             option name Players type combo default {players} var 2 var 4\n\
             option name Walls type spin default {walls} min 0 max {max_walls}\n\
             option name Seed type string default {}\n\
             uciok",
            self.seat.server.seed,
        )
    }

    fn new_game(&mut self) {
        self.seat.new_game();
        self.game.restart(Board::new(self.seat.server.rules));
        self.clocks.0.fill(self.seat.server.clock);
    }

    fn set_option(&mut self, args: &str) -> Result<(), String> {
        let words: Vec<_> = args.split_whitespace().collect();
        let &["name", name, "value", value] = words.as_slice() else {
            return Err("write setoption name NAME value VALUE".into());
        };
        let bad = |_| format!("`{}` is no value for {}", excerpt(value), excerpt(name));
        let rules = self.seat.server.rules;
        let rules = match name.to_ascii_lowercase().as_str() {
            "board" => {
                let (width, height) = value.split_once(['x', 'X']).unwrap_or((value, value));
                let (width, height) = (width.parse().map_err(bad)?, height.parse().map_err(bad)?);
                Rules::new(width, height, rules.player_count() as u8)
            }
            "players" => Rules::new(rules.width(), rules.height(), value.parse().map_err(bad)?),
            "walls" => rules.with_walls(value.parse().map_err(bad)?),
            "seed" => {
                let seed = value.parse().map_err(bad)?;
                self.seat.new_game();
                self.seat.server.seed = seed;
                return Ok(());
            }
            _ => return Err(format!("there is no option `{}`", excerpt(name))),
        };
        self.seat.server.rules = rules.map_err(|error| error.to_string())?;
        self.new_game();
        Ok(())
    }

    fn position(&mut self, args: &str) -> Result<(), String> {
        let rules = self.seat.server.rules;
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

    fn go(&mut self, args: &str) -> io::Result<Result<String, String>> {
        let (start, mover) = (Instant::now(), self.game.board().to_move());
        let go = match Go::parse(args, mover) {
            Ok(go) => go,
            Err(reason) => return Ok(Err(reason)),
        };
        if go.depth {
            self.link.say("info string depth is ignored: limit a search by nodes or time")?;
        }
        let own = self.seat.server.limits;
        let limits = go.limits.or(self.clocks[mover].map(|c| Limits { clock: Some(c), ..own }));
        let agent = match self.game.winner() {
            Some(winner) => Err(format!("the game is over: {winner} has won")),
            None => self.seat.agent(self.game.rules()),
        };
        let agent = match agent {
            Ok(agent) => agent,
            Err(reason) => return Ok(Ok(no_move(&reason))),
        };
        let (stop, sender, game) = (&AtomicBool::new(false), &self.sender, &mut self.game);
        let players = game.rules().player_count();
        let search = move || {
            let report = |progress: &Progress| {
                let Progress { elapsed, sims, lines } = progress;
                let _ = sender.try_send(Event::Info(info(*elapsed, *sims, lines.first(), players)));
            };
            let control = Control { limits, stop: Some(stop), progress: Some(&report) };
            let ending = choose(agent, game, &control).map(|decision| {
                let mv = decision.mv;
                let plain = |value| Line { mv, value, visits: 0, proven: false, pv: vec![mv] };
                let line = agent.lines().into_iter().find(|line| line.mv == mv);
                let line = line.or(decision.value.map(plain));
                let info = info(start.elapsed(), decision.sims, line.as_ref(), players);
                format!("{info}\nbestmove {mv}")
            });
            let _ = sender.send(Event::Done(ending.unwrap_or_else(|reason| no_move(&reason))));
        };
        let ending = thread::scope(|scope| {
            let searcher = thread::Builder::new().spawn_scoped(scope, search)?;
            self.link.attend(stop, go.infinite, || searcher.is_finished())
        })?;
        if go.limits.is_none() {
            self.clocks[mover] = self.clocks[mover].map(|clock| charged(clock, start.elapsed()));
        }
        Ok(Ok(ending))
    }
}

/// A runner waits for `bestmove` whatever has gone wrong.
fn no_move(reason: &str) -> String {
    error(reason) + "\nbestmove (none)"
}

fn info(elapsed: Duration, nodes: u64, line: Option<&Line>, players: usize) -> String {
    let nps = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let counts = format!("nodes {nodes} nps {nps} time {}", elapsed.as_millis());
    let Some(Line { value, proven, pv, .. }) = line else { return format!("info {counts}") };
    let score = match (proven, *value) {
        (true, 1.0) => format!("mate {}", pv.len().div_ceil(players)),
        (true, 0.0) => format!("mate -{}", (pv.len() / players).max(1)),
        _ => format!("cp {}", centipawns(*value)),
    };
    let moves: String = pv.iter().map(|mv| format!(" {mv}")).collect();
    format!("info depth {} score {score} {counts} pv{moves}", pv.len())
}
