//! `--watch`: shows games as they are played.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::arena::record::GameRecord;
use crate::arena::{MoveEvent, Observer};
use crate::cli::live::Live;
use crate::cli::output::{BOLD, note};
use crate::notation::Diagram;
use crate::notation::lines::excerpt;

const USUAL_PAUSE: Duration = Duration::from_millis(300);
/// A game's last position stays for this many more pauses.
const FINAL_PAUSES: u32 = 3;
const POLL_PERIOD: Duration = Duration::from_millis(20);

/// Draws each move on stderr: in place on a terminal, and otherwise one board after another.
/// It paces the games by holding up their thread, which costs no player any time.
pub struct Watcher<'a> {
    live: Live,
    pause: Duration,
    stop: &'a AtomicBool,
}

impl<'a> Watcher<'a> {
    pub fn new(pause: Option<Duration>, stop: &'a AtomicBool) -> Self {
        let live = Live::new();
        let usual = if live.is_hidden() { Duration::ZERO } else { USUAL_PAUSE };
        Self { live, pause: pause.unwrap_or(usual), stop }
    }

    fn wait(&self, time: Duration) {
        let end = Instant::now() + time;
        while Instant::now() < end && !self.stop.load(Ordering::Relaxed) {
            std::thread::sleep(POLL_PERIOD.min(time));
        }
    }
}

impl Observer for Watcher<'_> {
    fn moved(&self, &MoveEvent { settings, number, seats, game, decision }: &MoveEvent) {
        let name = |&seat: &u8| excerpt(&settings.agents[usize::from(seat)].name);
        let names = seats.iter().map(name).collect::<Vec<_>>().join(" v ");
        let mv = decision.mv;
        let value = decision.value.map(|value| format!(" ({:.0}%)", 100.0 * value));
        let frame = format!(
            "Game {number}, {names}: ply {}, {BOLD}{mv}{BOLD:#}{}\n{}",
            game.history().len(),
            value.unwrap_or_default(),
            Diagram::new(game.board()).last_move(Some(mv)).colour(true),
        );
        if self.live.is_hidden() {
            note!("{frame}\n")
        } else {
            self.live.show(&frame)
        }
        self.wait(self.pause);
    }

    fn finished(&self, record: &GameRecord) {
        let (number, plies) = (record.number, record.moves.len());
        self.live.above(|| note!("Game {number}: {}, after {plies} plies", record.ending()));
        self.wait(self.pause * FINAL_PAUSES);
    }
}
