//! Asks a QTP engine for moves. The engine keeps the board, so it is told each move once.

use std::time::Duration;

use super::exchange::{Exchange, garbage};
use super::{Driver, MoveCodec, Protocol};
use crate::agent::{Decision, Fault, Limits};
use crate::board::{Move, Player};
use crate::game::Game;
use crate::protocol::colour;

/// Zquoridor's own default depth, which it never reaches in time.
const ZQUORIDOR_DEPTH: u32 = 40;

/// `time_left` takes whole seconds, which are too coarse for a shorter clock than this.
const MIN_CLOCK: Duration = Duration::from_secs(10);

/// How the engine learns its time. QTP itself has no command for that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TimeCommand {
    None,
    /// `time_left`, from the Go Text Protocol.
    TimeLeft,
    /// Zquoridor's `level`.
    Level,
}

pub(super) struct Qtp {
    codec: MoveCodec,
    time_command: TimeCommand,
    /// The moves on the engine's board.
    played: Vec<Move>,
}

impl Qtp {
    pub fn new(protocol: Protocol, codec: MoveCodec) -> Self {
        let is_zquoridor = protocol == Protocol::Zquoridor;
        let time_command = if is_zquoridor { TimeCommand::Level } else { TimeCommand::None };
        Self { codec, time_command, played: Vec::new() }
    }

    fn clear(&mut self) -> Vec<String> {
        self.played.clear();
        let (size, walls) = (self.codec.rules.width(), self.codec.rules.walls());
        vec![format!("boardsize {size}"), "clear_board".into(), format!("walls {walls}")]
    }

    fn time(&self, limits: Limits, mover: Player) -> Option<String> {
        let time = limits.time_for_move()?;
        match (self.time_command, limits.clock) {
            (TimeCommand::None, _) => None,
            (TimeCommand::Level, _) => {
                let milliseconds = time.as_millis().clamp(1, i32::MAX as u128);
                Some(format!("level {ZQUORIDOR_DEPTH} {milliseconds}"))
            }
            // The command cannot express an increment, so there the share is worked out here.
            (TimeCommand::TimeLeft, Some(clock))
                if limits.time.is_none()
                    && clock.increment.is_zero()
                    && clock.remaining >= MIN_CLOCK =>
            {
                Some(format!("time_left {} {} 0", colour(mover), clock.remaining.as_secs()))
            }
            (TimeCommand::TimeLeft, _) => {
                let (seconds, moves) = period(time);
                Some(format!("time_left {} {seconds} {moves}", colour(mover)))
            }
        }
    }
}

/// The shortest period of whole seconds that gives each of its moves `time`, or up to 5% less.
fn period(time: Duration) -> (u64, u32) {
    let time = time.max(Duration::from_millis(1));
    let periods = (1..).map(|moves| (time.saturating_mul(moves), moves));
    let mut close = periods.filter(|(all, _)| all.as_secs() as f64 >= 0.95 * all.as_secs_f64());
    close.next().map(|(all, moves)| (all.as_secs(), moves)).expect("20 seconds are close enough")
}

impl Driver for Qtp {
    fn handshake(&mut self, exchange: &mut Exchange, setup: &[String]) -> Result<(), Fault> {
        let mut ask = |command: &str| {
            exchange.send(command)?;
            reply(exchange, command, Noise::Allowed)
        };
        ask("name")?.map_err(|refusal| garbage(&refusal, "name"))?;
        for command in setup {
            ask(command)?.map_err(|refusal| garbage(&refusal, command))?;
        }
        let knows_time_left = ask("known_command time_left")?.is_ok_and(|known| known == "true");
        if knows_time_left && self.time_command == TimeCommand::None {
            self.time_command = TimeCommand::TimeLeft;
        }
        Ok(())
    }

    fn new_game(&mut self, exchange: &mut Exchange, _: u64) -> Result<(), Fault> {
        run(exchange, &self.clear()).map(drop)
    }

    fn choose(
        &mut self,
        exchange: &mut Exchange,
        game: &Game,
        limits: Limits,
    ) -> Result<Decision, Fault> {
        let history = game.history();
        let mut commands =
            if history.starts_with(&self.played) { Vec::new() } else { self.clear() };
        for (ply, &mv) in history.iter().enumerate().skip(self.played.len()) {
            let verb = if mv.is_wall() { "playwall" } else { "playmove" };
            let name = self.codec.notation.write(mv, &self.codec.rules);
            commands.push(format!("{verb} {} {name}", colour(Player::ALL[ply % 2])));
            self.played.push(mv);
        }
        let mover = game.board().to_move();
        commands.extend(self.time(limits, mover));
        commands.push(format!("genmove {}", colour(mover)));
        let answer = run(exchange, &commands)?;
        let mv = self.codec.read(&answer).ok_or_else(|| exchange.garbage(&answer))?;
        self.played.push(mv);
        Ok(mv.into())
    }
}

/// Sends `commands` in one write, which saves a wake-up for each, and returns the last one's result.
fn run(exchange: &mut Exchange, commands: &[String]) -> Result<String, Fault> {
    exchange.send(&commands.join("\n"))?;
    commands.iter().try_fold(String::new(), |_, command| {
        reply(exchange, command, Noise::IsAnAnswer)?.map_err(|refusal| garbage(&refusal, command))
    })
}

/// What to make of a paragraph that starts with neither `=` nor `?`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Noise {
    /// It may be a banner, or the rest of a long reply.
    Allowed,
    IsAnAnswer,
}

/// The result after `=`, or the whole of a line that starts with `?`.
fn reply(
    exchange: &mut Exchange,
    command: &str,
    noise: Noise,
) -> Result<Result<String, String>, Fault> {
    let mut paragraph: Option<String> = None;
    loop {
        let line = exchange.receive()?;
        match (line.as_bytes().first(), &paragraph) {
            (Some(b'='), _) => return Ok(Ok(line[1..].trim().into())),
            (Some(b'?'), _) => return Ok(Err(line)),
            (Some(b'#'), _) => {}
            (None, Some(text)) if noise == Noise::IsAnAnswer => return Err(garbage(text, command)),
            (None, _) => exchange.skip("")?,
            (Some(_), _) => {
                exchange.skip(&line)?;
                paragraph.get_or_insert(line);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_time_is_told_in_whole_seconds() {
        let periods = [0, 70, 100, 1500, 2000].map(|time| period(Duration::from_millis(time)));
        assert_eq!(periods, [(1, 1000), (1, 15), (1, 10), (3, 2), (2, 1)]);
    }
}
