//! Speaks the Quoridor Text Protocol.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::qtp_board::QtpBoard;
use super::{LazyAgent, NAME, Server, after_spending, choose, read_time, skip_if_too_long};
use crate::agent::{Clock, Control, Limits};
use crate::board::{PerPlayer, Player, Rules};
use crate::notation::{Diagram, Notation};
use crate::protocol::colour;

const COMMANDS: &[&str] = &[
    "name",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "walls",
    "playmove",
    "playwall",
    "genmove",
    "undo",
    "winner",
    "showboard",
    "time_settings",
    "time_left",
];

/// The referee allows a game 20 s for each file of the board. A tenth is kept against delays.
const REFEREE_TIME_PER_FILE: Duration = Duration::from_secs(18);

/// Why a command fails. The first five messages are the protocol's.
#[derive(Clone, Debug, thiserror::Error)]
enum Failure {
    #[error("unknown command")]
    Unknown,
    #[error("invalid syntax")]
    Syntax,
    #[error("illegal move")]
    Illegal,
    #[error("cannot undo")]
    Undo,
    #[error("unacceptable size")]
    Size,
    #[error("unacceptable number of walls")]
    Walls,
    #[error("{}", .0.replace('\n', " "))]
    Agent(String),
}

struct Session<'a> {
    agent: LazyAgent<'a>,
    board: QtpBoard,
    /// The limits that `time_settings` has put in the place of the agent's.
    time_settings: Option<Limits>,
    /// Each player's limits for their next move, if not the agent's own.
    limits: PerPlayer<Option<Limits>>,
}

pub(super) fn serve(
    server: Server,
    lines: impl Iterator<Item = io::Result<String>>,
    mut output: impl Write,
) -> io::Result<()> {
    let board = QtpBoard::new(server.rules, server.algorithm);
    let mut session = Session {
        agent: LazyAgent::new(server),
        board,
        time_settings: None,
        limits: PerPlayer([None; 4]),
    };
    session.clear_board();
    for line in lines {
        let line = skip_if_too_long(line)?.map(|line| cleaned(&line));
        let words: Option<Vec<_>> = line.as_ref().map(|line| line.split_whitespace().collect());
        let (id, words) = match words.as_deref() {
            Some([]) => continue,
            Some([id, words @ ..]) if read_count(id).is_ok() => (*id, words),
            words => ("", words.unwrap_or_default()),
        };
        let result = match words {
            [command, args @ ..] => session.execute(command, args),
            [] => Err(Failure::Syntax),
        };
        let reply = match &result {
            Ok(text) if text.is_empty() || text.starts_with('\n') => format!("={id}{text}\n\n"),
            Ok(text) => format!("={id} {text}\n\n"),
            Err(failure) => format!("?{id} {failure}\n\n"),
        };
        output.write_all(reply.as_bytes())?;
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}

/// A command in lower case, without its comment and its control characters.
fn cleaned(line: &str) -> String {
    let kept = line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control());
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

impl Session<'_> {
    fn execute(&mut self, command: &str, args: &[&str]) -> Result<String, Failure> {
        match (command, args) {
            ("name", []) => return Ok(NAME.into()),
            ("known_command", [name]) => return Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", []) => return Ok(COMMANDS.join("\n")),
            ("genmove", [player]) => return self.genmove(read_player(player)?),
            ("winner", []) => return Ok(self.winner()),
            ("showboard", []) => return Ok(self.showboard()),
            ("quit", []) => {}
            ("boardsize", [size]) => self.boardsize(read_count(size)?)?,
            ("clear_board", []) => self.clear_board(),
            ("walls", [walls]) => self.walls(read_count(walls)?)?,
            ("playmove", [player, _]) | ("playwall", [player, _, _]) => {
                self.play(read_player(player)?, &args[1..])?;
            }
            ("undo", []) => self.board.undo(1).ok_or(Failure::Undo)?,
            ("undo", [plies]) => self.board.undo(read_count(plies)?).ok_or(Failure::Undo)?,
            ("time_settings", [main, period, moves]) => {
                self.time_settings =
                    time_settings(seconds(main)?, seconds(period)?, read_count(moves)?);
                self.reset_clocks();
            }
            ("time_left", [player, time, moves]) => {
                let (player, time) = (read_player(player)?, seconds(time)?);
                let clock = self.time_settings.and_then(|limits| limits.clock).unwrap_or_default();
                self.limits[player] = Some(match read_count(moves)? {
                    0 => on_clock(Clock { remaining: time, ..clock }),
                    moves => Limits::time(share_of_period(time, moves)),
                });
            }
            _ if COMMANDS.contains(&command) => return Err(Failure::Syntax),
            _ => return Err(Failure::Unknown),
        }
        Ok(String::new())
    }

    fn boardsize(&mut self, size: usize) -> Result<(), Failure> {
        let size = u8::try_from(size).map_err(|_| Failure::Size)?;
        let rules = Rules::new(size, size, 2).map_err(|_| Failure::Size)?;
        let present = &mut self.agent.server.rules;
        // The walls of `--walls` or `walls` are kept for as long as the size is.
        if (present.width(), present.height()) != (size, size) {
            *present = rules;
        }
        self.clear_board();
        Ok(())
    }

    fn clear_board(&mut self) {
        self.board = QtpBoard::new(self.agent.server.rules, self.agent.server.algorithm);
        self.agent.new_game();
        self.reset_clocks();
    }

    fn reset_clocks(&mut self) {
        let Server { rules, limits, clock, referee_time, .. } = self.agent.server;
        let remaining = REFEREE_TIME_PER_FILE * rules.width().into();
        let clock = clock.or(referee_time.then_some(Clock { remaining, ..Clock::default() }));
        let own = clock.map(|clock| Limits { clock: Some(clock), ..limits });
        self.limits.0.fill(self.time_settings.or(own));
    }

    fn walls(&mut self, walls: usize) -> Result<(), Failure> {
        let walls = u8::try_from(walls).map_err(|_| Failure::Walls)?;
        let rules = self.agent.server.rules.with_walls(walls).map_err(|_| Failure::Walls)?;
        self.board.set_walls_left(walls).ok_or(Failure::Walls)?;
        self.agent.server.rules = rules;
        Ok(())
    }

    /// Plays a vertex, or a vertex and an orientation.
    fn play(&mut self, player: Player, name: &[&str]) -> Result<(), Failure> {
        let is_vertex = matches!(name[0].as_bytes(), [b'a'..=b'z', rank @ ..]
            if !rank.is_empty() && rank.iter().all(u8::is_ascii_digit));
        let is_orientation = |word: &&str| matches!(*word, "h" | "v" | "horizontal" | "vertical");
        if !is_vertex || !name[1..].iter().all(is_orientation) {
            return Err(Failure::Syntax);
        }
        let mv = Notation::Qtp.read_move(&name.join(" "), &self.board.game.rules());
        self.board.play(player, Failure::Illegal, &mut |_| mv.ok_or(Failure::Illegal)).map(drop)
    }

    fn genmove(&mut self, player: Player) -> Result<String, Failure> {
        let (start, rules) = (Instant::now(), self.board.game.rules());
        let control = Control { limits: self.limits[player], ..Control::default() };
        let mv = self.board.play(player, Failure::Illegal, &mut |game| {
            let decision = self.agent.agent(rules).and_then(|agent| choose(agent, game, &control));
            Ok(decision.map_err(Failure::Agent)?.mv)
        })?;
        if let Some(Limits { clock: Some(clock), .. }) = &mut self.limits[player] {
            *clock = after_spending(*clock, start.elapsed());
        }
        Ok(Notation::Qtp.write(mv, &rules))
    }

    fn winner(&self) -> String {
        self.board.game.winner().map_or("false".into(), |player| format!("true {}", colour(player)))
    }

    fn showboard(&self) -> String {
        let drawn = self.board.as_qtp_sees_it().map(|board| Diagram::new(&board).to_string());
        // An empty line would end the reply.
        let lines = drawn.iter().flat_map(|text| text.lines()).filter(|l| !l.trim().is_empty());
        lines.chain(["1 is white, and 2 is black"]).flat_map(|line| ["\n", line]).collect()
    }
}

/// Main time, then periods of `moves` moves, as in the Go Text Protocol.
fn time_settings(main: Duration, period: Duration, moves: usize) -> Option<Limits> {
    match (main.is_zero(), period.is_zero(), moves) {
        (true, true, _) | (_, false, 0) => None,
        (true, false, _) => Some(Limits::time(share_of_period(period, moves))),
        // The periods count as an increment: half the clock is always kept, so none is overrun.
        (false, ..) => Some(on_clock(Clock {
            remaining: main,
            increment: share_of_period(period, moves.max(1)),
        })),
    }
}

fn on_clock(clock: Clock) -> Limits {
    Limits { clock: Some(clock), ..Limits::default() }
}

/// To overrun a period loses the game, so a little of it is left unused.
fn share_of_period(period: Duration, moves: usize) -> Duration {
    period.mul_f64(0.95 / moves as f64)
}

fn read_player(word: &str) -> Result<Player, Failure> {
    match word {
        "b" | "black" => Ok(Player::One),
        "w" | "white" => Ok(Player::Two),
        _ => Err(Failure::Syntax),
    }
}

/// A whole number. One that is too large to hold is still a number, and fails for its size.
fn read_count(word: &str) -> Result<usize, Failure> {
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(usize::MAX)).ok_or(Failure::Syntax)
}

fn seconds(word: &str) -> Result<Duration, Failure> {
    read_time(word, Duration::from_secs(1)).ok_or(Failure::Syntax)
}
