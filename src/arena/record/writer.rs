//! Appends games to a record file that no other run may write.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Header, Reader};
use crate::arena::Error;
use crate::disk;

/// Spaces after the header, so that a resumed run can raise its number of games in place.
const HEADER_PADDING: usize = 16;

pub(in crate::arena) struct Writer {
    file: File,
    path: PathBuf,
    /// Pipes and devices are only written to.
    is_regular: bool,
}

impl Writer {
    /// Starts a file that does not exist yet.
    pub fn create(path: &Path, header: &Header) -> Result<Self, Error> {
        let writer = match disk::create_exclusive(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let is_busy = matches!(Self::reopen(path), Err(Error::Locked(_)));
                return Err(if is_busy { Error::Locked } else { Error::Exists }(path.to_owned()));
            }
            file => Self::new(file, path)?,
        };
        writer.begin(header).inspect_err(|_| writer.remove())?;
        Ok(writer)
    }

    /// Locks an existing file, which [`begin`](Self::begin) or [`resume`](Self::resume) then makes ready.
    pub fn reopen(path: &Path) -> Result<Self, Error> {
        let writer = Self::new(disk::open_exclusive(path), path)?;
        match writer.is_regular {
            true => Ok(writer),
            false => Err(Error::opening(path)(io::Error::other("it is not a plain file"))),
        }
    }

    /// Replaces whatever the file holds with `header`.
    pub fn begin(&self, header: &Header) -> Result<(), Error> {
        if self.is_regular {
            self.file.set_len(0).map_err(|error| self.failed(error))?;
        }
        self.append(&line(header, |length| length + HEADER_PADDING))
    }

    fn new(file: io::Result<File>, path: &Path) -> Result<Self, Error> {
        let file = file.map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => Error::Locked(path.to_owned()),
            _ => Error::opening(path)(error),
        })?;
        let is_regular = disk::is_regular(&file);
        Ok(Self { file, path: path.to_owned(), is_regular })
    }

    /// Continues after the last valid line that `reader` found, as the run that `header` describes.
    pub fn resume(&self, reader: &Reader, header: &Header) -> Result<(), Error> {
        let other_run = |difference| Err(Error::OtherRun { path: self.path.clone(), difference });
        let stored = reader.header();
        if let Some(shard) = reader.shards().iter().find(|&&shard| shard != header.shard) {
            return other_run(format!("it has shard {shard}, not {}", header.shard));
        }
        if let Some(games) = stored.games_per_pairing()
            && header.games.is_some_and(|wanted| Some(wanted) < stored.games)
        {
            return other_run(format!(
                "it has --games {games}, which may be raised but not lowered"
            ));
        }

        let (mut header_bytes, valid_bytes) = reader.extents();
        self.append_with(|mut file| {
            file.set_len(valid_bytes)?;
            let mut last_byte = [0];
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last_byte)?;
            if last_byte != *b"\n" {
                file.write_all(b"\n")?;
                header_bytes += u64::from(header_bytes == valid_bytes);
            }
            if header.games != stored.games {
                let line = line(header, |_| header_bytes as usize);
                // If an editor has trimmed the padding, the new header goes at the end.
                if line.len() as u64 == header_bytes {
                    file.rewind()?;
                }
                file.write_all(&line)?;
            }
            file.seek(SeekFrom::End(0))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes whole lines, or none of them.
    pub fn append(&self, lines: &[u8]) -> Result<(), Error> {
        let mut file = &self.file;
        let end = file.stream_position();
        self.append_with(|mut file| file.write_all(lines)).inspect_err(|_| {
            // If this fails too, the file has a torn last line, which readers skip.
            let _ = end.and_then(|end| file.set_len(end).and(file.seek(SeekFrom::Start(end))));
        })
    }

    pub fn append_with<T>(&self, write: impl FnOnce(&File) -> io::Result<T>) -> Result<(), Error> {
        write(&self.file).map(drop).map_err(|error| self.failed(error))
    }

    pub fn sync(&self) -> Result<(), Error> {
        disk::sync(&self.file).map_err(|error| self.failed(error))
    }

    /// Deletes the file, unless the path is a link or a device such as `/dev/stdout`.
    pub fn remove(&self) {
        if fs::symlink_metadata(&self.path).is_ok_and(|metadata| metadata.is_file()) {
            // At worst a file without games is left.
            let _ = fs::remove_file(&self.path);
        }
    }

    fn failed(&self, reason: io::Error) -> Error {
        Error::Write { path: self.path.clone(), reason }
    }
}

/// The header as a line, padded to the length that `padded` gives for its own.
fn line(header: &Header, padded: impl FnOnce(usize) -> usize) -> Vec<u8> {
    let mut line = serde_json::to_vec(header).expect("a header is plain data");
    line.resize(padded(line.len() + 1).max(line.len() + 1) - 1, b' ');
    line.push(b'\n');
    line
}
