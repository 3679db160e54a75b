//! The parts of a game that the statistics need, collected in batches by each thread.

use std::hash::Hasher;

use super::record::{GameRecord, Points, Reason};
use super::{Settings, Usage};
use crate::board::Board;

/// A game without its moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub number: u64,
    /// Equal for games that had the same moves from the same position, whatever led to that position.
    pub fingerprint: u64,
    pub plies: u32,
    pub points: Points,
    pub reason: Reason,
    /// The agent that forfeited.
    pub offender: Option<u8>,
}

/// Finished games on their way to the scoreboard and the record file.
pub(super) struct Batch {
    pub outcomes: Vec<Outcome>,
    /// Each agent's thinking in these games.
    pub usage: Vec<Usage>,
    /// The games' records.
    pub lines: Vec<u8>,
    /// For each forfeit: the agent, the game's number, and what went wrong.
    pub forfeits: Vec<(u8, u64, String)>,
    /// See [`Settings::compares_games`].
    is_compared: bool,
}

impl Batch {
    pub fn new(settings: &Settings) -> Self {
        let usage = vec![Usage::default(); settings.agents.len()];
        Self {
            outcomes: Vec::new(),
            usage,
            lines: Vec::new(),
            forfeits: Vec::new(),
            is_compared: settings.compares_games(),
        }
    }

    /// Adds a game, whose opening led to `opened`.
    pub fn add(&mut self, settings: &Settings, record: &GameRecord, opened: &Board) {
        let mut fingerprint = fxhash::FxHasher64::default();
        if self.is_compared {
            fingerprint.write_u64(opened.key());
            record.moves[record.opening..].iter().for_each(|mv| fingerprint.write_u16(mv.code()));
            fingerprint.write_u16(u16::from(record.result.bits()));
        }
        let forfeit = record.forfeit.as_ref();
        let offender = forfeit.map(|forfeit| record.seats[usize::from(forfeit.player) - 1]);
        self.outcomes.push(Outcome {
            number: record.number,
            fingerprint: fingerprint.finish(),
            plies: record.moves.len() as u32,
            points: record.result,
            reason: record.reason,
            offender,
        });
        if let Some((agent, forfeit)) = offender.zip(forfeit) {
            self.forfeits.push((agent, record.number, forfeit.detail.clone()));
        }
        if record.time_us.is_empty() {
            return;
        }
        let players = record.seats.len();
        for turn in 0..players {
            let agent = usize::from(record.seats[(opened.to_move().index() + turn) % players]);
            let plies = (record.opening + turn..record.moves.len()).step_by(players);
            let moves = plies
                .map(|ply| (record.time_us[ply], record.sims.get(ply).map_or(0, |&sims| sims)));
            self.usage[agent].add_game(&settings.agents[agent], moves);
        }
    }

    pub fn add_line(&mut self, record: &GameRecord) {
        serde_json::to_writer(&mut self.lines, record).expect("a record is plain data");
        self.lines.push(b'\n');
    }

    pub fn clear(&mut self) {
        self.outcomes.clear();
        self.usage.fill(Usage::default());
        self.lines.clear();
        self.forfeits.clear();
    }
}
