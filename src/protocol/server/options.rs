//! UCI's options.

use bytesize::MB;

use super::info::Reporting;
use super::{NAME, Resources, Server};
use crate::board::{MoveSet, Rules};
use crate::notation::lines::excerpt;

const MAX_SEARCH_THREADS: usize = 256;
const MAX_HASH: u64 = 64_000;

/// What a `setoption` changes.
pub(super) enum Change {
    Rules(Rules),
    Seed(u64),
    Resources(Resources),
    Reporting(Reporting),
}

/// The answer to `uci`.
pub(super) fn introduction(server: &Server) -> String {
    let (rules, Resources { threads, memory }) = (server.rules, server.resources);
    let spin = |name: &str, default: u64, min: u64, max: u64| {
        format!("{name} type spin default {default} min {min} max {max}")
    };
    let options = [
        threads.map(|threads| spin("Threads", threads as u64, 1, MAX_SEARCH_THREADS as u64)),
        memory.map(|bytes| spin("Hash", bytes.div_ceil(MB), 1, MAX_HASH)),
        Some(spin("MultiPV", 1, 1, MoveSet::MOST as u64)),
        Some("Ponder type check default false".into()),
        Some(format!("Board type string default {}x{}", rules.width(), rules.height())),
        Some(format!("Players type combo default {} var 2 var 4", rules.player_count())),
        Some(spin("Walls", rules.walls().into(), 0, Rules::MAX_WALLS.into())),
        Some(format!("Seed type string default {}", server.seed)),
    ];
    let options: String = options.iter().flatten().map(|o| format!("option name {o}\n")).collect();
    format!("id name {NAME}\nid author the quoridor authors\n{options}uciok")
}

impl Change {
    /// Reads the arguments of `setoption`, as a change to `server` or to `reporting`.
    pub fn parse(args: &str, server: &Server, reporting: Reporting) -> Result<Self, String> {
        let words: Vec<_> = args.split_whitespace().collect();
        let ["name", words @ ..] = words.as_slice() else {
            return Err("write setoption name NAME value VALUE".into());
        };
        let mut parts = words.splitn(2, |&word| word == "value").map(|words| words.join(" "));
        let (name, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let bad = || format!("`{}` is not a valid value for {}", excerpt(&value), excerpt(&name));
        let small = |text: &str| text.parse::<u8>().map_err(|_| bad());
        let up_to = |max: u64| {
            let number = value.parse().ok().filter(|number| (1..=max).contains(number));
            number.ok_or_else(|| format!("{}, which goes from 1 to {max}", bad()))
        };
        let (rules, resources) = (server.rules, server.resources);
        let new_rules = match name.to_ascii_lowercase().as_str() {
            "board" => {
                let (width, height) = value.split_once(['x', 'X']).unwrap_or((&value, &value));
                Rules::new(small(width)?, small(height)?, rules.player_count() as u8)
            }
            "players" => Rules::new(rules.width(), rules.height(), small(&value)?),
            "walls" => rules.with_walls(small(&value)?),
            "seed" => return value.parse().map(Self::Seed).map_err(|_| bad()),
            "threads" if resources.threads.is_some() => {
                let threads = Some(up_to(MAX_SEARCH_THREADS as u64)? as usize);
                return Ok(Self::Resources(Resources { threads, ..resources }));
            }
            "hash" if resources.memory.is_some() => {
                let memory = Some(up_to(MAX_HASH)? * MB);
                return Ok(Self::Resources(Resources { memory, ..resources }));
            }
            "multipv" => {
                let lines = up_to(MoveSet::MOST as u64)? as usize;
                return Ok(Self::Reporting(Reporting { lines, ..reporting }));
            }
            "ponder" => {
                let ponder = value.to_ascii_lowercase().parse().map_err(|_| bad())?;
                return Ok(Self::Reporting(Reporting { ponder, ..reporting }));
            }
            _ => return Err(format!("there is no option `{}`", excerpt(&name))),
        };
        new_rules.map(Self::Rules).map_err(|error| error.to_string())
    }
}
