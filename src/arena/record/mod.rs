//! Record files: JSON Lines, with a [`Header`] and then one [`GameRecord`] a line.
//!
//! ```no_run
//! use quoridor::arena::record::Reader;
//!
//! let reader = Reader::open("match.jsonl")?;
//! let rules = reader.header().settings.rules;
//! for record in reader {
//!     let game = record?.replay(rules)?;
//!     println!("{}", game.board());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod header;
mod lines;
mod reader;
mod result;
mod writer;

use std::path::Path;

pub use game::{Forfeit, GameRecord, ReplayError};
pub use header::Header;
pub use lines::Bookmark;
use lines::Lines;
pub use reader::Reader;
pub use result::{Points, Reason};
pub(super) use writer::Writer;

/// Whether `path` is a plain file that claims to be a record, even a damaged one or a later version.
pub fn is_record(path: &Path) -> bool {
    let first_line = || Lines::decoded(path).ok()?.next().ok()?;
    path.is_file() && first_line().is_some_and(|line| Header::parse(&line.text).is_some())
}
