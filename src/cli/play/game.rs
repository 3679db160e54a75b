//! A game at the terminal, turn by turn.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};

use super::command::{Command, HELP};
use super::keyboard::Keyboard;
use super::save::Saver;
use crate::agent::{Agent, Control};
use crate::analysis::Analysis;
use crate::board::{Board, Move};
use crate::cli::exit::{Interrupted, analysis_failure};
use crate::cli::output::{BOLD, out, outln};
use crate::game::Game;
use crate::notation::{Diagram, Notation};
use crate::spec::AgentSpec;

const HINT_AGENT: &str = "mcts:sims=100000,time=1s";

pub enum Seat {
    Human,
    Agent(Box<dyn Agent>),
}

pub struct TerminalGame {
    game: Game,
    seats: Vec<Seat>,
    stop: Arc<AtomicBool>,
    saver: Saver,
    paths: bool,
    /// Whether the board has changed since it was drawn.
    needs_redraw: bool,
}

impl TerminalGame {
    pub fn new(game: Game, seats: Vec<Seat>, stop: Arc<AtomicBool>) -> Self {
        Self { game, seats, stop, saver: Saver::default(), paths: false, needs_redraw: true }
    }

    /// Plays until the person leaves. However that happens, the game is printed last.
    pub fn play(mut self) -> Result<()> {
        let ending = self.take_turns(&Keyboard::new());
        ending.and(outln!("\nGame: {}", Notation::Modern.write_game(&self.game, true)))
    }

    fn take_turns(&mut self, keyboard: &Keyboard) -> Result<()> {
        loop {
            self.let_agents_move()?;
            self.prompt()?;
            let Some(line) = keyboard.line(&self.stop)? else { return Ok(()) };
            if !io::stdin().is_terminal() {
                // Nothing has echoed the line's end.
                outln!()?;
            }
            match Command::read(&line) {
                Ok(Some(command)) if self.execute(&command)?.is_break() => return Ok(()),
                Ok(_) => {}
                Err(error) => outln!("{error}; help lists the commands")?,
            }
        }
    }

    fn let_agents_move(&mut self) -> Result<()> {
        let control = Control { stop: Some(&self.stop), ..Control::default() };
        while self.game.winner().is_none() {
            let mover = self.game.board().to_move();
            let Seat::Agent(agent) = &mut self.seats[mover.index()] else { break };
            let analysis = Analysis::of(&mut self.game, &mut **agent, &control);
            if control.stopped() {
                return Err(Interrupted.into());
            }
            let mv = analysis.map_err(analysis_failure).with_context(|| mover.to_string())?.best;
            self.game.play(mv)?;
            self.needs_redraw = true;
            outln!("Player {} plays {BOLD}{mv}{BOLD:#}.", mover.number())?;
        }
        Ok(())
    }

    fn prompt(&mut self) -> Result<()> {
        let board = self.game.board();
        if std::mem::take(&mut self.needs_redraw) {
            let diagram = Diagram::new(board).last_move(self.game.history().last().copied());
            outln!("\n{}\n", diagram.paths(self.paths).colour(true))?;
        }
        match board.winner() {
            Some(winner) => {
                out!("{BOLD}Player {} wins.{BOLD:#} You may undo, save or quit> ", winner.number())
            }
            None => out!("{BOLD}Player {}>{BOLD:#} ", board.to_move().number()),
        }
    }

    fn execute(&mut self, command: &Command) -> Result<ControlFlow<()>> {
        let list = |moves: &[Move], rules| Notation::Modern.write_list(moves, &rules, false);
        match command {
            &Command::Play(mv) => match self.game.play(mv) {
                Ok(()) => self.needs_redraw = true,
                Err(reason) => outln!("{mv} is illegal: {reason}")?,
            },
            Command::Undo => self.undo()?,
            Command::Hint => self.hint()?,
            Command::Legal => {
                outln!("{}", list(&self.game.legal_moves().to_list(), self.game.rules()))?;
            }
            Command::Paths => (self.paths, self.needs_redraw) = (!self.paths, true),
            Command::Board => self.needs_redraw = true,
            Command::Moves => outln!("{}", Notation::Modern.write_game(&self.game, true))?,
            Command::Save { file, overwrite } => {
                match self.saver.save(&self.game, file.clone(), *overwrite) {
                    Ok(path) => outln!("Saved to {}.", path.display())?,
                    Err(error) => outln!("Not saved: {error:#}")?,
                }
            }
            Command::Help => outln!("{HELP}")?,
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn undo(&mut self) -> Result<()> {
        let is_human = |board: &Board| matches!(self.seats[board.to_move().index()], Seat::Human);
        let turns = self.game.boards().take(self.game.history().len()).enumerate();
        let Some((ply, _)) = turns.filter(|(_, board)| is_human(board)).last() else {
            return outln!("You have made no move to take back.");
        };
        self.game.rewind(ply);
        self.needs_redraw = true;
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let mut agent = HINT_AGENT.parse::<AgentSpec>()?.build(&self.game.rules())?;
        let control = Control { stop: Some(&self.stop), ..Control::default() };
        match Analysis::of(&mut self.game, &mut *agent, &control) {
            Ok(Analysis { best, value, .. }) => {
                let score = 100.0 * value.unwrap_or(0.5);
                outln!("Try {BOLD}{best}{BOLD:#}, for an expected score of {score:.0}%.")
            }
            Err(error) => outln!("No hint: {error}"),
        }
    }
}
