//! What UCI says of a search.

use std::time::Duration;

use crate::agent::{Decision, Line};
use crate::protocol::centipawns;

/// How the runner wants a search reported.
#[derive(Clone, Copy)]
pub(super) struct Reporting {
    /// The lines to show: `MultiPV`.
    pub lines: usize,
    /// Whether to name the reply that we expect: `Ponder`.
    pub ponder: bool,
}

impl Reporting {
    /// An `info` line for each of the best `lines`.
    pub fn info(self, elapsed: Duration, nodes: u64, lines: &[Line], players: usize) -> String {
        let nps = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
        let counts = format!("nodes {nodes} nps {nps} time {}", elapsed.as_millis());
        let info = |(rank, Line { value, proven, pv, .. }): (usize, &Line)| {
            let score = match (proven, *value) {
                (true, 1.0) => format!("mate {}", pv.len().div_ceil(players)),
                (true, 0.0) => format!("mate -{}", (pv.len() / players).max(1)),
                _ => format!("cp {}", centipawns(*value)),
            };
            let rank = if self.lines > 1 { format!(" multipv {rank}") } else { String::new() };
            let moves: String = pv.iter().map(|mv| format!(" {mv}")).collect();
            format!("info depth {}{rank} score {score} {counts} pv{moves}", pv.len())
        };
        let infos: Vec<_> = (1..=self.lines).zip(lines).map(info).collect();
        if infos.is_empty() { format!("info {counts}") } else { infos.join("\n") }
    }

    /// The last `info` lines, of which the first is the chosen move's, and `bestmove`.
    pub fn ending(
        self,
        elapsed: Duration,
        Decision { mv, value, sims }: Decision,
        mut lines: Vec<Line>,
        players: usize,
    ) -> String {
        if let Some(chosen) = lines.iter().position(|line| line.mv == mv) {
            lines[..=chosen].rotate_right(1);
        } else {
            lines = Vec::from_iter(value.map(|value| Line::of_move(mv, value, 0)));
        }
        let reply = lines.first().and_then(|line| line.pv.get(1)).filter(|_| self.ponder);
        let reply = reply.map(|reply| format!(" ponder {reply}")).unwrap_or_default();
        format!("{}\nbestmove {mv}{reply}", self.info(elapsed, sims, &lines, players))
    }
}
