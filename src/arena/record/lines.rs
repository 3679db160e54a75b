//! The lines of a record file, each with the place where it ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::arena::Error;
use crate::notation::lines::{decoded, joined_header};

/// The longest line, far above that of the longest game.
const MAX_LINE_BYTES: u64 = 64 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A place in a record file, to come back to with [`Reader::seek`](super::Reader::seek).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bookmark {
    pub(super) bytes: u64,
    lines: u64,
}

pub(super) struct Lines {
    pub path: PathBuf,
    pub read: Bookmark,
    /// A handle that shares its position with `input`, if seeking is possible.
    file: Option<File>,
    input: BufReader<Box<dyn Read + Send + Sync>>,
    /// A header that shared its line with the end of another record, and is read next.
    joined: Vec<u8>,
}

pub(super) struct Line {
    pub text: Vec<u8>,
    pub end: Bookmark,
}

impl Lines {
    /// The file's bytes as they are.
    pub fn raw(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::opening(path))?;
        let handle = file.try_clone().map_err(Error::opening(path))?;
        Ok(Self::new(path, Some(handle), Box::new(file)))
    }

    /// The file, or standard input for `-`, converted to UTF-8. This cannot seek.
    pub fn decoded(path: &Path) -> Result<Self, Error> {
        let (name, input): (&Path, Box<dyn Read + Send + Sync>) = match path == "-" {
            true => ("standard input".as_ref(), Box::new(io::stdin())),
            false => (path, Box::new(File::open(path).map_err(Error::opening(path))?)),
        };
        Ok(Self::new(name, None, Box::new(decoded(input))))
    }

    fn new(path: &Path, file: Option<File>, input: Box<dyn Read + Send + Sync>) -> Self {
        let input = BufReader::with_capacity(1 << 16, input);
        Self { path: path.to_owned(), read: Bookmark::default(), file, input, joined: Vec::new() }
    }

    pub fn seek(&mut self, place: Bookmark) -> Result<(), Error> {
        let mut file = self.file.as_ref().expect("only raw lines are given bookmarks");
        file.seek(SeekFrom::Start(place.bytes)).map_err(Error::opening(&self.path))?;
        self.input.consume(self.input.buffer().len());
        self.joined.clear();
        self.read = place;
        Ok(())
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        loop {
            let mut text = std::mem::take(&mut self.joined);
            let is_new_line = text.is_empty();
            if is_new_line {
                let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut text);
                read.map_err(Error::opening(&self.path))?;
                self.joined = joined_header(&text).map(|at| text.split_off(at)).unwrap_or_default();
            }
            let bytes = text.len() as u64;
            if bytes == 0 {
                return Ok(None);
            }
            let lines = self.read.lines + u64::from(is_new_line);
            self.read = Bookmark { bytes: self.read.bytes + bytes, lines };
            if bytes == MAX_LINE_BYTES {
                return Err(self.error_at(self.read, "the line is longer than 64 MiB".into()));
            }
            if text.starts_with(BYTE_ORDER_MARK) {
                text.drain(..BYTE_ORDER_MARK.len());
            }
            if !text.trim_ascii().is_empty() {
                return Ok(Some(Line { text, end: self.read }));
            }
        }
    }

    pub fn error_at(&self, at: Bookmark, reason: String) -> Error {
        Error::Record { path: self.path.clone(), line: at.lines.max(1), reason }
    }
}
