//! The first line of a record file.

use serde::{Deserialize, Serialize};

use crate::arena::{MAX_GAMES, Settings, Shard};
use crate::notation::lines::describe_json_error;

const FORMAT: &str = "quoridor-games";
const VERSION: u32 = 1;

/// The first line of a record file: what kind of file it is, and which run its games belong to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    signature: Signature,
    /// The version of the program that played the games.
    pub program: String,
    /// The games of the whole run, in all its shards. `None` if only a test ends it.
    pub games: Option<u64>,
    /// The part of the run that the file holds.
    pub shard: Shard,
    /// What decides the games.
    #[serde(flatten)]
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Signature {
    format: String,
    version: u32,
}

impl Header {
    pub(in crate::arena) fn new(settings: Settings, games: Option<u64>, shard: Shard) -> Self {
        let signature = Signature { format: FORMAT.to_owned(), version: VERSION };
        Self { signature, program: env!("CARGO_PKG_VERSION").to_owned(), games, shard, settings }
    }

    /// The games of each pairing, as [`Contest::games`](crate::arena::Contest::games) counts them.
    pub fn games_per_pairing(&self) -> Option<u64> {
        Some(self.games? / self.settings.schedule().lineups.len() as u64)
    }

    /// `None` if the line does not claim to be a header.
    pub(super) fn parse(line: &[u8]) -> Option<Result<Self, String>> {
        let Signature { format, version } = serde_json::from_slice(line).ok()?;
        (format == FORMAT).then(|| {
            if version != VERSION {
                return Err(format!(
                    "the format has version {version}; this program reads {VERSION}"
                ));
            }
            let header: Self =
                serde_json::from_slice(line).map_err(|error| describe_json_error(&error))?;
            header.settings.validate().map_err(|error| error.to_string())?;
            if header.games > Some(MAX_GAMES) {
                return Err(format!("a run has at most {MAX_GAMES} games"));
            }
            Ok(header)
        })
    }
}
