//! Asks a UCI engine for moves.

use super::exchange::Exchange;
use super::{DEFAULT_TIME, Driver, MoveCodec};
use crate::agent::{Clock, Decision, Fault, Limits};
use crate::board::{Move, Rules};
use crate::game::Game;
use crate::notation::lines::excerpt;
use crate::protocol::{clock_words, expected_score, keyword};

pub(super) struct Uci {
    codec: MoveCodec,
    takes_seed: bool,
    info: Info,
}

/// The latest that the `info` lines of one search have said.
#[derive(Default)]
struct Info {
    value: Option<f32>,
    nodes: u64,
    pv: Vec<Move>,
}

impl Uci {
    pub fn new(codec: MoveCodec) -> Self {
        Self { codec, takes_seed: false, info: Info::default() }
    }

    fn read_info(&mut self, text: &str) {
        let text = text.split("string ").next().unwrap_or(text);
        let mut words = text.split(' ');
        // A line's rank may come after its score.
        if words.clone().skip_while(|&word| word != "multipv").nth(1).is_some_and(|n| n != "1") {
            return;
        }
        let number = |word: Option<&str>| word?.parse::<i64>().ok();
        while let Some(word) = words.next() {
            match word {
                "nodes" => self.info.nodes = number(words.next()).unwrap_or(0).unsigned_abs(),
                "cp" => self.info.value = number(words.next()).map(|cp| expected_score(cp as f32)),
                "mate" => self.info.value = number(words.next()).map(|moves| f32::from(moves > 0)),
                "pv" => self.info.pv = words.clone().map_while(|w| self.codec.read(w)).collect(),
                _ => {}
            }
        }
    }
}

impl Driver for Uci {
    fn handshake(&mut self, exchange: &mut Exchange, setup: &[String]) -> Result<(), Fault> {
        let rules = self.codec.rules;
        let variant = [
            ("Board", format!("{}x{}", rules.width(), rules.height())),
            ("Players", rules.player_count().to_string()),
            ("Walls", rules.walls().to_string()),
        ];
        let mut offered = [false; 3];
        exchange.send("uci")?;
        until(exchange, "uciok", |line| {
            let option = line.strip_prefix("option name ").and_then(|s| s.split_once(" type "));
            let is = |name: &str| option.is_some_and(|(found, _)| found.eq_ignore_ascii_case(name));
            self.takes_seed |= is("Seed");
            offered.iter_mut().zip(&variant).for_each(|(offered, (name, _))| *offered |= is(name));
        })?;
        if rules != Rules::STANDARD && !offered.contains(&true) {
            tracing::warn!(
                "the engine has no Board, Players or Walls option, so it cannot be set up for {rules}"
            );
        }
        let options = variant.iter().zip(offered).filter(|&(_, offered)| offered);
        let options =
            options.map(|((name, value), _)| format!("setoption name {name} value {value}"));
        let commands: Vec<_> =
            options.chain(setup.iter().cloned()).chain(["isready".into()]).collect();
        exchange.send(&commands.join("\n"))?;
        let mut refusal = None;
        until(exchange, "readyok", |line| {
            if line.starts_with("info string error") {
                refusal = Some(Fault::Garbage(format!("`{}` to its set-up", excerpt(line))));
            }
        })?;
        refusal.map_or(Ok(()), Err)
    }

    fn new_game(&mut self, exchange: &mut Exchange, seed: u64) -> Result<(), Fault> {
        if self.takes_seed {
            // Most engines keep an option's value in an `int`.
            exchange.send(&format!("setoption name Seed value {}", seed % (1 << 31)))?;
        }
        exchange.send("ucinewgame\nisready")?;
        until(exchange, "readyok", |_| {}).map(drop)
    }

    fn choose(
        &mut self,
        exchange: &mut Exchange,
        game: &Game,
        limits: Limits,
    ) -> Result<Decision, Fault> {
        let start = match game.has_usual_start() {
            true => "startpos".into(),
            false => format!("fen {}", game.start()),
        };
        let moves = if game.history().is_empty() { "" } else { " moves" };
        let history = self.codec.history(game);
        let mut go = go(limits, game, exchange.control.rival_clock);
        if let Some(moves) = exchange.control.moves {
            go = go + " searchmoves" + &self.codec.list(moves.iter());
        }
        exchange.send(&format!("position {start}{moves}{history}\n{go}"))?;
        exchange.stop_command = Some("stop");
        self.info = Info::default();
        let answer = until(exchange, "bestmove", |line| {
            if let ("info", text) = keyword(line) {
                self.read_info(text);
            }
        })?;
        let name = answer.split(" ponder").next().unwrap_or(&answer);
        let mv = self.codec.read(name).ok_or_else(|| exchange.garbage(&answer))?;
        Ok(Decision { mv, value: self.info.value, sims: self.info.nodes })
    }

    fn principal_variation(&self) -> &[Move] {
        &self.info.pv
    }
}

fn go(mut limits: Limits, game: &Game, rival_clock: Option<Clock>) -> String {
    if limits == Limits::default() {
        limits = Limits::time(DEFAULT_TIME);
    }
    let mut go = String::from("go");
    if let Some(clock) = limits.clock {
        // Engines expect both clocks, so their own stands for a rival who has none.
        let mut clocks = [clock, rival_clock.unwrap_or(clock)];
        if clock_words(game.board().to_move()).0 == "btime" {
            clocks.reverse();
        }
        let [wtime, btime] = clocks.map(|clock| clock.remaining.as_millis().max(1));
        let [winc, binc] = clocks.map(|clock| clock.increment.as_millis());
        go += &format!(" wtime {wtime} btime {btime} winc {winc} binc {binc}");
    }
    if let Some(time) = limits.time {
        go += &format!(" movetime {}", time.as_millis().max(1));
    }
    if let Some(sims) = limits.sims {
        go += &format!(" nodes {sims}");
    }
    if let Some(depth) = limits.depth {
        go += &format!(" depth {depth}");
    }
    go
}

/// Shows `each` the lines before the one that starts with `last`, and returns the rest of that.
fn until(exchange: &mut Exchange, last: &str, mut each: impl FnMut(&str)) -> Result<String, Fault> {
    loop {
        // Any white space may separate two words.
        let line = Vec::from_iter(exchange.receive()?.split_whitespace()).join(" ");
        match keyword(&line) {
            (word, rest) if word == last => return Ok(rest.into()),
            ("id" | "option" | "info", _) => each(&line),
            _ => exchange.skip(&line)?,
        }
    }
}
