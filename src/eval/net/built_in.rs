//! The nets that come with the engine.
//!
//! WebAssembly is downloaded before it runs, so there the files are left out, and the host supplies
//! each one that turns out to be needed.

use std::sync::OnceLock;

use super::weights::Weights;
use super::{Net, NetError};
use crate::board::Rules;

#[cfg(not(target_family = "wasm"))]
macro_rules! contents {
    ($name:literal) => {
        include_bytes!($name)
    };
}

#[cfg(target_family = "wasm")]
macro_rules! contents {
    ($name:literal) => {
        b""
    };
}

/// A net's file, which is read when it is first needed.
#[derive(Debug)]
pub(crate) struct BuiltIn {
    name: &'static str,
    pub file: &'static [u8],
    net: OnceLock<Net>,
}

/// A static, since each use of a constant may get a copy of its own.
pub(super) static STANDARD_FILE: [u8; contents!("standard.safetensors").len()] =
    *contents!("standard.safetensors");

static STANDARD: BuiltIn = BuiltIn::new("standard", &STANDARD_FILE);
static TWO_PLAYERS: BuiltIn = BuiltIn::new("two_players", contents!("two_players.safetensors"));
static FOUR_PLAYERS: BuiltIn = BuiltIn::new("four_players", contents!("four_players.safetensors"));

impl BuiltIn {
    const fn new(name: &'static str, file: &'static [u8]) -> Self {
        Self { name, file, net: OnceLock::new() }
    }

    /// The net that plays the game with these `rules`.
    pub fn of(rules: Rules) -> &'static Self {
        match rules.player_count() {
            _ if rules == Rules::STANDARD => &STANDARD,
            2 => &TWO_PLAYERS,
            _ => &FOUR_PLAYERS,
        }
    }

    pub fn net(&'static self) -> Result<Net, MissingNet> {
        if self.file.is_empty() {
            return self.net.get().cloned().ok_or(MissingNet(self));
        }
        let read = || Net::new(&Weights::deserialize(self.file).expect("the net is sound").0);
        Ok(self.net.get_or_init(read).clone())
    }
}

/// A built-in net whose file the host has yet to supply. Only WebAssembly leaves them out.
///
/// It is the reason in the [`SpecError`](crate::spec::SpecError) of an agent that needs the net.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the net {} has not been supplied", self.file_name())]
pub struct MissingNet(&'static BuiltIn);

impl MissingNet {
    /// The name of its file in `src/eval/net`.
    pub fn file_name(self) -> String {
        format!("{}.safetensors", self.0.name)
    }

    /// Gives the file's contents to every agent that is built from now on.
    pub fn supply(self, contents: &[u8]) -> Result<(), NetError> {
        let (weights, _) = Weights::deserialize(contents)?;
        self.0.net.get_or_init(|| Net::new(&weights));
        Ok(())
    }
}
