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

pub use game::{Forfeit, GameRecord, ReplayError};
pub use header::Header;
pub use lines::Bookmark;
pub use reader::Reader;
pub use result::{Points, Reason};
pub(super) use writer::Writer;
