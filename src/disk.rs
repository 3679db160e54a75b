//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether `path` is a device or a pipe, which is written to and never replaced.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// Whether a write failed for want of room, which is no fault of the request.
pub fn is_full(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

/// Puts what `write` writes in the place of `path`, or else leaves the old file whole.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_device(path) {
        return write(&mut File::create(path)?);
    }
    let mut file = draft(path)?;
    write(&mut file)?;
    file.commit()
}

/// Finds out whether [`replace`] could start, and changes nothing.
pub fn probe(path: &Path) -> io::Result<()> {
    // Opening a pipe would wait for its reader, and closing it would end their input.
    if is_device(path) {
        return Ok(());
    }
    if path.exists() {
        File::options().append(true).open(path)?;
    }
    draft(path)?.discard()
}

fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    // The library would make a file of `folder/`.
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    AtomicWriteFile::open(link_target(path))
}

/// The file that `path` leads to, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS).last().expect("the chain starts at the path")
}
