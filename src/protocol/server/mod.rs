//! An agent as a program for other people's runners.

mod command;
mod connection;
mod go;
mod info;
mod options;
mod qtp;
mod qtp_board;
mod uci;

use std::io::{self, BufRead, Write};
use std::time::Duration;

use crate::agent::{Agent, Clock, Control, Decision, Greedy, Limits};
use crate::board::Rules;
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::lines::Lines;

const NAME: &str = concat!("quoridor ", env!("CARGO_PKG_VERSION"));

/// Longer times are cut to this, so that no sum of them overflows.
const MAX_TIME: Duration = Duration::from_hours(7 * 24);

/// A protocol that a [`Server`] speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerProtocol {
    /// The Quoridor Text Protocol.
    Qtp,
    /// The Universal Chess Interface, with Quoridor's moves.
    Uci,
}

/// What an agent may use, as far as it has a choice. A UCI runner can set each that is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    /// Its threads: the option `Threads`.
    pub threads: Option<usize>,
    /// The bytes of its tree or table: the option `Hash`.
    pub memory: Option<u64>,
}

/// Builds the agent for some rules, or says why it cannot.
type Build<'a> = Box<dyn Fn(&Rules, Resources) -> Result<Box<dyn Agent>, String> + 'a>;

/// Answers a runner's commands with an agent's moves.
///
/// ```
/// use quoridor::agent::Greedy;
/// use quoridor::protocol::Server;
///
/// let mut replies = Vec::new();
/// let server = Server::new(|_| Ok(Box::new(Greedy::default())));
/// server.run(&b"boardsize 5\nwalls 0\ngenmove black\n"[..], &mut replies)?;
/// assert_eq!(replies, b"=\n\n=\n\n= C4\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server<'a> {
    /// The protocol. With none, it is UCI if the first command is one of UCI's, and QTP otherwise.
    pub protocol: Option<ServerProtocol>,
    /// The rules, until the runner sets others.
    pub rules: Rules,
    /// The algorithm that judges walls.
    pub algorithm: Algorithm,
    /// The seed of the first game. Each later game takes the next.
    pub seed: u64,
    /// The agent's own limits, which are joined to a clock that the server keeps.
    pub limits: Limits,
    /// Each player's clock at the start of a game, for a runner that sends none.
    pub clock: Option<Clock>,
    /// Whether QTP games without a clock keep within the time that the QTP referee allows.
    pub referee_time: bool,
    resources: Resources,
    build: Build<'a>,
}

impl<'a> Server<'a> {
    /// A server for the standard game. It calls `build` again whenever the rules change.
    pub fn new(build: impl Fn(&Rules) -> Result<Box<dyn Agent>, String> + 'a) -> Self {
        Self::with_resources(Resources::default(), move |rules, _| build(rules))
    }

    /// A server whose agent starts with `resources`, and is built again when the runner sets others.
    pub fn with_resources(
        resources: Resources,
        build: impl Fn(&Rules, Resources) -> Result<Box<dyn Agent>, String> + 'a,
    ) -> Self {
        Self {
            resources,
            protocol: None,
            rules: Rules::STANDARD,
            algorithm: Algorithm::default(),
            seed: 0,
            limits: Limits::default(),
            clock: None,
            referee_time: false,
            build: Box::new(build),
        }
    }

    /// Answers commands until `quit` or the end of `input`.
    pub fn run(self, input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<()> {
        let is_blank = |line: &io::Result<String>| line.as_ref().is_ok_and(|l| l.trim().is_empty());
        let unmarked = |line: String| line.trim_start_matches('\u{feff}').to_owned();
        let lines = Lines::new(input).map(move |line| line.map(unmarked));
        let mut lines = lines.filter(move |line| !is_blank(line)).peekable();
        let protocol = self.protocol.unwrap_or_else(|| match lines.peek() {
            Some(Ok(line)) if command::Command::starts(line) => ServerProtocol::Uci,
            _ => ServerProtocol::Qtp,
        });
        match protocol {
            ServerProtocol::Qtp => qtp::serve(self, lines, output),
            ServerProtocol::Uci => uci::serve(self, lines, output),
        }
    }
}

/// The agent, which is built and told of a new game only when it is first needed.
struct LazyAgent<'a> {
    server: Server<'a>,
    agent: Option<(Rules, Box<dyn Agent>)>,
    in_game: bool,
}

impl<'a> LazyAgent<'a> {
    fn new(server: Server<'a>) -> Self {
        Self { server, agent: None, in_game: false }
    }

    fn new_game(&mut self) {
        if std::mem::take(&mut self.in_game) {
            self.server.seed = self.server.seed.wrapping_add(1);
        }
    }

    /// Builds the agent again with `resources`, or else leaves it those that it had.
    fn set_resources(&mut self, resources: Resources, rules: Rules) -> Result<(), String> {
        let before = std::mem::replace(&mut self.server.resources, resources);
        self.agent.take_if(|_| resources != before);
        self.agent(rules).map(drop).inspect_err(|_| self.server.resources = before)
    }

    fn agent(&mut self, rules: Rules) -> Result<&mut dyn Agent, String> {
        // The old agent goes first, so that two trees are never in memory.
        let (_, agent) = match self.agent.take().filter(|(built_for, _)| *built_for == rules) {
            Some(kept) => self.agent.insert(kept),
            None => {
                self.in_game = false;
                self.agent.insert((rules, (self.server.build)(&rules, self.server.resources)?))
            }
        };
        if !self.in_game {
            agent.new_game(self.server.seed).map_err(|fault| fault.to_string())?;
            self.in_game = true;
        }
        Ok(agent.as_mut())
    }
}

/// The agent's move, checked.
fn choose(agent: &mut dyn Agent, game: &mut Game, control: &Control) -> Result<Decision, String> {
    let decision = agent.choose(game, control).map_err(|fault| format!("the agent {fault}"))?;
    let mv = decision.mv;
    game.check(mv).map_err(|reason| format!("the agent chose {mv}, but {reason}"))?;
    let Some(moves) = control.moves.filter(|moves| !moves.contains(mv)) else {
        return Ok(decision);
    };
    // This agent cannot keep to the runner's moves, so the best of them is found for it.
    match agent.lines().into_iter().find(|line| moves.contains(line.mv)) {
        Some(line) => Ok(Decision { mv: line.mv, value: Some(line.value), ..decision }),
        None => choose(&mut Greedy::default(), game, control),
    }
}

/// `clock` after a move that took `spent`.
fn after_spending(clock: Clock, spent: Duration) -> Clock {
    let remaining = clock.remaining.saturating_sub(spent) + clock.increment;
    Clock { remaining: remaining.min(MAX_TIME), ..clock }
}

/// `text` as a time in `unit`s. Runners send negative times once a clock has run out.
fn read_time(text: &str, unit: Duration) -> Option<Duration> {
    let count = text.parse::<f64>().ok().filter(|count| count.is_finite())?;
    Some(Duration::from_secs_f64((count * unit.as_secs_f64()).clamp(0.0, MAX_TIME.as_secs_f64())))
}

/// The line, or `None` if it was too long to keep. Any other failure ends the input.
fn skip_if_too_long(line: io::Result<String>) -> io::Result<Option<String>> {
    match line {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(None),
        line => line.map(Some),
    }
}
