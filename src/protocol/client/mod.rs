//! Another program as an agent.

mod config;
mod exchange;
mod group;
mod process;
mod qtp;
mod titanium;
mod uci;

use std::time::Duration;

pub use config::{EngineConfig, Protocol};
use exchange::Exchange;
use process::Process;

use crate::agent::{Agent, Clock, Control, Decision, Fault, Limits, Line};
use crate::board::{Move, Rules};
use crate::game::Game;
use crate::notation::Notation;

/// The time for a move in a protocol that must name a limit, when none is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// How long a move that has no time limit may take, before the timeout starts to run.
const UNTIMED_MOVE: Duration = Duration::from_secs(30);

/// The time for the search that warms an engine up.
const WARM_UP: Duration = Duration::from_millis(50);

const SILENCE_HINT: &str = " (an engine must flush its output after each line, and one that is \
                            slow to start needs a longer timeout=)";

/// Talks to one process in one protocol.
trait Driver: Send {
    /// Makes sure that the program speaks the protocol, and sends the set-up commands.
    fn handshake(&mut self, exchange: &mut Exchange, setup: &[String]) -> Result<(), Fault>;

    fn new_game(&mut self, exchange: &mut Exchange, seed: u64) -> Result<(), Fault>;

    /// The engine's move, which need not be legal.
    fn choose(
        &mut self,
        exchange: &mut Exchange,
        game: &Game,
        limits: Limits,
    ) -> Result<Decision, Fault>;

    /// The play that the engine expected after its last search, starting with its move.
    fn principal_variation(&self) -> &[Move] {
        &[]
    }
}

/// How one engine names the moves of one variant.
#[derive(Clone, Copy)]
struct MoveCodec {
    notation: Notation,
    rules: Rules,
}

impl MoveCodec {
    fn history(self, game: &Game) -> String {
        self.list(game.history().iter().copied())
    }

    /// Each of `moves` as one word after a space.
    fn list(self, moves: impl Iterator<Item = Move>) -> String {
        let mut text = String::new();
        for mv in moves {
            text.push(' ');
            text.extend(self.notation.write(mv, &self.rules).split(' '));
        }
        text
    }

    fn read(self, text: &str) -> Option<Move> {
        self.notation.read_move(text, &self.rules)
    }
}

struct Session {
    process: Process,
    driver: Box<dyn Driver>,
}

/// An external engine. After any fault or illegal move its process is killed, and a fresh one is
/// started when it is next needed.
pub struct Engine {
    config: EngineConfig,
    rules: Rules,
    session: Option<Session>,
    seed: u64,
    /// Whether its last move took longer than it was allowed, which may have lost it the game.
    overran: bool,
    /// Whether each fresh process first runs a search that is not timed.
    warms_up: bool,
    line: Option<Line>,
}

impl Engine {
    /// Starts the program and sets it up for `rules`. Every error is [`Fault::CannotStart`].
    pub fn start(config: EngineConfig, rules: Rules) -> Result<Self, Fault> {
        // An untimed engine needs no warm-up, and Titanium's handshake includes a search.
        let warms_up =
            config.limits.time_for_move().is_some() && config.protocol != Protocol::Titanium;
        let mut engine =
            Self { config, rules, session: None, seed: 0, overran: false, warms_up, line: None };
        engine.session = Some(engine.launch()?);
        Ok(engine)
    }

    fn driver(&self) -> Result<Box<dyn Driver>, &'static str> {
        let rules = self.rules;
        let codec = MoveCodec { notation: self.config.notation(), rules };
        let is_square_for_two = rules.width() == rules.height() && rules.player_count() == 2;
        Ok(match self.config.protocol {
            Protocol::Uci => Box::new(uci::Uci::new(codec)),
            Protocol::Titanium if rules == Rules::STANDARD => Box::new(titanium::Titanium(codec)),
            Protocol::Titanium => return Err("Titanium plays only the standard game"),
            _ if !is_square_for_two => return Err("QTP has only square boards and two players"),
            protocol => Box::new(qtp::Qtp::new(protocol, codec)),
        })
    }

    /// A fresh process, ready for a game.
    fn launch(&mut self) -> Result<Session, Fault> {
        let mut session = self.launch_cold()?;
        if self.warms_up
            && let Err(fault) = self.warm_up(&mut session)
        {
            // If it fails in a game too, that is the place to score it.
            tracing::debug!("no longer warming up an engine that {fault}");
            self.warms_up = false;
            drop(session);
            return self.launch_cold();
        }
        Ok(session)
    }

    /// Has the engine search once, since many load a net or build tables only then.
    fn warm_up(&self, Session { process, driver }: &mut Session) -> Result<(), Fault> {
        // Two irrelevant walls take it out of its opening book.
        let mut game = Game::new(self.rules);
        for _ in self.rules.players() {
            if let Some(wall) = game.legal_moves().walls.iter().next() {
                game.play(Move::wall(wall)).expect("the wall is one of the legal ones");
            }
        }
        // It gets the same kind of limit as in a game, which may be the only kind that it knows.
        let own = self.config.limits;
        let time = own.time.map(|time| time.min(WARM_UP));
        let clock = own.clock.map(|_| Clock { remaining: 20 * WARM_UP, ..Clock::default() });
        let mut exchange = Exchange::new(process, self.config.timeout, Control::default());
        driver.choose(&mut exchange, &game, Limits { time, clock, ..own })?;
        driver.new_game(&mut exchange, self.seed)
    }

    fn launch_cold(&self) -> Result<Session, Fault> {
        let program = self.config.program.display();
        let cannot = |reason: String| Fault::CannotStart(format!("`{program}`: {reason}"));
        let mut driver = self.driver().map_err(|reason| cannot(reason.into()))?;
        if let Some(dir) = self.config.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(cannot(format!("there is no directory {}", dir.display())));
        }
        let mut process =
            Process::start(self.config.command()).map_err(|error| cannot(error.to_string()))?;
        let mut exchange = Exchange::new(&mut process, self.config.timeout, Control::default());
        let ready = driver
            .handshake(&mut exchange, &self.config.setup)
            .and_then(|()| driver.new_game(&mut exchange, self.seed));
        let Err(fault) = ready else { return Ok(Session { process, driver }) };
        let hint =
            if matches!(fault, Fault::Hang(_) | Fault::Noise(_)) { SILENCE_HINT } else { "" };
        Err(cannot(process.explain(fault.with(hint)).to_string()))
    }

    /// What the engine thought of the move that it chose, as far as its expected play is legal.
    fn line(decision: Decision, expected: &[Move], game: &Game) -> Option<Line> {
        let Decision { mv, value, sims } = decision;
        let mut pv = vec![mv];
        if expected.len() > 1 && expected[0] == mv {
            let mut ahead = Game::from_board(*game.board(), game.algorithm());
            pv = expected.iter().copied().take_while(|&mv| ahead.play(mv).is_ok()).collect();
        }
        Some(Line { pv, ..Line::of_move(mv, value?, sims) })
    }
}

impl Agent for Engine {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        self.seed = seed;
        let overran = std::mem::take(&mut self.overran);
        if let Some(mut session) = self.session.take().filter(|_| !overran) {
            let Session { process, driver } = &mut session;
            let mut exchange = Exchange::new(process, self.config.timeout, Control::default());
            match driver.new_game(&mut exchange, seed) {
                Ok(()) => self.session = Some(session),
                // A fault between games forfeits no game.
                Err(fault) => tracing::debug!("restarting an engine that {fault}"),
            }
        }
        if self.session.is_none() {
            self.session = Some(self.launch()?);
        }
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        if self.config.protocol != Protocol::Uci && !game.has_usual_start() {
            let reason =
                "its protocol cannot set up a position, so games must begin at the usual start";
            return Err(Fault::CannotStart(reason.into()));
        }
        self.line = None;
        let mut session = self.session.take().map_or_else(|| self.launch(), Ok)?;
        let limits = control.limits.unwrap_or(self.config.limits);
        let allowed = limits.time.into_iter().chain(limits.clock.map(|c| c.remaining)).min();
        let deadline = allowed.unwrap_or(UNTIMED_MOVE).saturating_add(self.config.timeout);
        let mut exchange = Exchange::new(&mut session.process, deadline, *control);
        let answer = session.driver.choose(&mut exchange, game, limits);
        self.overran = allowed.is_some_and(|allowed| exchange.elapsed() > allowed);
        let decision = answer.map_err(|fault| session.process.explain(fault))?;
        if game.check(decision.mv).is_ok() {
            self.line = Self::line(decision, session.driver.principal_variation(), game);
            self.session = Some(session);
        }
        Ok(decision)
    }

    fn lines(&self) -> Vec<Line> {
        self.line.iter().cloned().collect()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            session.process.quit();
        }
    }
}
