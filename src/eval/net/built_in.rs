//! The nets that come with the engine.

use std::sync::OnceLock;

use super::Net;
use super::weights::Weights;
use crate::board::Rules;

/// A net's file, which is read when it is first needed.
pub(crate) struct BuiltIn {
    pub file: &'static [u8],
    net: OnceLock<Net>,
}

/// A static, since each use of a constant may get a copy of its own.
pub(super) static STANDARD_FILE: [u8; include_bytes!("standard.safetensors").len()] =
    *include_bytes!("standard.safetensors");

static STANDARD: BuiltIn = BuiltIn::new(&STANDARD_FILE);
static TWO_PLAYERS: BuiltIn = BuiltIn::new(include_bytes!("two_players.safetensors"));
static FOUR_PLAYERS: BuiltIn = BuiltIn::new(include_bytes!("four_players.safetensors"));

impl BuiltIn {
    const fn new(file: &'static [u8]) -> Self {
        Self { file, net: OnceLock::new() }
    }

    /// The net that plays the game with these `rules`.
    pub fn of(rules: Rules) -> &'static Self {
        match rules.player_count() {
            _ if rules == Rules::STANDARD => &STANDARD,
            2 => &TWO_PLAYERS,
            _ => &FOUR_PLAYERS,
        }
    }

    pub fn net(&self) -> Net {
        let read = || Net::new(&Weights::deserialize(self.file).expect("the net is sound").0);
        self.net.get_or_init(read).clone()
    }
}
