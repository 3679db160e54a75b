//! Asks `titanium session` for moves.

use std::time::Duration;

use serde::Deserialize;

use super::exchange::Exchange;
use super::{DEFAULT_TIME, Driver, MoveCodec};
use crate::agent::{Decision, Fault, Limits};
use crate::game::Game;
use crate::protocol::{expected_score, keyword};

/// Its first search builds tables, which must not happen on its clock.
const WARM_UP: &str = "position e2 e8 a3h h6v\ngo 0.05";

/// The searches that one move may take, when Titanium cuts them short.
const ATTEMPTS: usize = 8;

pub(super) struct Titanium(pub MoveCodec);

/// The parts of an `info json` line that we use.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Report {
    stopped_by: String,
    nodes: u64,
    root_score: Option<f32>,
    elapsed_ms: u64,
    allocated_hard_ms: u64,
}

impl Report {
    /// Titanium raises its stop flag just after it queues a search, so on a busy machine some
    /// searches are "out of time" almost at once.
    fn was_cut_short(&self) -> bool {
        matches!(&*self.stopped_by, "time_up" | "deadline_before_depth")
            && self.elapsed_ms < self.allocated_hard_ms / 2
    }
}

impl Driver for Titanium {
    fn handshake(&mut self, exchange: &mut Exchange, setup: &[String]) -> Result<(), Fault> {
        // Any command may answer `ready`, so only the `bestmove` shows that all are done.
        exchange.send(&[setup, &[WARM_UP.into()]].concat().join("\n"))?;
        until(exchange, "bestmove").map(drop)
    }

    fn new_game(&mut self, exchange: &mut Exchange, _: u64) -> Result<(), Fault> {
        exchange.send("reset")?;
        until(exchange, "ready").map(drop)
    }

    fn choose(
        &mut self,
        exchange: &mut Exchange,
        game: &Game,
        limits: Limits,
    ) -> Result<Decision, Fault> {
        let position = format!("position{}", self.0.history(game));
        let (mut spent, mut sims, mut attempts) = (Duration::ZERO, 0, 1);
        loop {
            exchange.send(&format!("{position}\n{}", go(limits, spent)))?;
            let (answer, report) = until(exchange, "bestmove")?;
            sims = report.nodes.saturating_add(sims);
            spent = exchange.elapsed();
            let has_time = limits.time_for_move().is_none_or(|time| spent < time / 2);
            if !report.was_cut_short() || !has_time || attempts == ATTEMPTS {
                let mv = self.0.read(&answer).ok_or_else(|| exchange.garbage(&answer))?;
                return Ok(Decision { mv, value: report.root_score.map(expected_score), sims });
            }
            tracing::debug!("Titanium gave up after {} ms, and is asked again", report.elapsed_ms);
            attempts += 1;
        }
    }
}

/// The command to search for what is left of `limits` after `spent`.
fn go(limits: Limits, spent: Duration) -> String {
    let left = |time: Duration| time.saturating_sub(spent).as_secs_f64().max(0.001);
    let time = match (limits.time, limits.clock, limits.sims) {
        (None, Some(clock), _) => format!(" rem {:.4}", left(clock.remaining)),
        (None, None, Some(_)) => String::new(),
        _ => format!(" {:.4}", left(limits.time_for_move().unwrap_or(DEFAULT_TIME))),
    };
    let nodes = limits.sims.map(|sims| format!(" nodes {sims}")).unwrap_or_default();
    format!("go{time}{nodes}")
}

/// The rest of the line that starts with `last`, and the report that came before it.
fn until(exchange: &mut Exchange, last: &str) -> Result<(String, Report), Fault> {
    let mut report = Report::default();
    loop {
        let line = exchange.receive()?;
        match keyword(&line) {
            (word, rest) if word == last => return Ok((rest.into(), report)),
            ("error", _) => return Err(exchange.garbage(&line)),
            ("info", rest) => {
                report = serde_json::from_slice(keyword(rest).1.as_bytes()).unwrap_or(report)
            }
            ("ready", _) => {}
            _ => exchange.skip(&line)?,
        }
    }
}
