//! Writing files so that a failure loses nothing, and so that two writers cannot collide.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Whether `path` is a device or a pipe, which is written to and never replaced.
pub fn is_device(path: &Path) -> bool {
    // Windows has no metadata for its null device.
    (cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul"))
        || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Whether `file` is an ordinary file, and not a device or a pipe.
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether a write failed for lack of space, which is not a mistake in the request.
pub fn is_full(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

/// Replaces `path` with what `write` writes. If that fails, the old file is left as it was.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_device(path) {
        return write(&mut File::create(path)?);
    }
    let mut file = temporary_for(path)?;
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
    temporary_for(path)?.discard()
}

fn temporary_for(path: &Path) -> io::Result<AtomicWriteFile> {
    // `AtomicWriteFile` would create a file named `folder` for `folder/`.
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    AtomicWriteFile::open(link_target(path))
}

/// Creates a file and locks it as [`open_exclusive`] does. A device or a pipe is only opened.
pub fn create_exclusive(path: &Path) -> io::Result<File> {
    // Opening a directory gives a better error than "it exists".
    match is_device(path) || path.is_dir() {
        true => File::options().write(true).open(path),
        false => open_locked(File::options().write(true).create_new(true), &link_target(path)),
    }
}

/// Opens an existing file, which others can then read but not open in this way. If another writer
/// has it, the error is [`ErrorKind::WouldBlock`].
pub fn open_exclusive(path: &Path) -> io::Result<File> {
    open_locked(File::options().read(true).write(true), path)
}

#[cfg(not(windows))]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    match is_regular(&file).then(|| file.try_lock()) {
        Some(Err(fs::TryLockError::WouldBlock)) => return Err(ErrorKind::WouldBlock.into()),
        // Some cluster file systems have no locks, which is no reason not to write.
        Some(Err(error)) => tracing::warn!("cannot lock {}: {error}", path.display()),
        _ => {}
    }
    Ok(file)
}

/// A lock on Windows would shut readers out too, so the file's share mode does the job there.
#[cfg(windows)]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path).map_err(|error| match error
        .raw_os_error()
    {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

/// Waits until the contents of `file` are on the disk, if it is on one that can promise that.
pub fn sync(file: &File) -> io::Result<()> {
    /// What macOS answers on network shares.
    const ENOTSUP: i32 = 45;
    match is_regular(file).then(|| file.sync_data()) {
        Some(Err(error)) if cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP) => {
            Ok(())
        }
        result => result.unwrap_or(Ok(())),
    }
}

/// The canonical name of a file that need not exist yet.
#[cfg(feature = "cli")]
pub fn canonical(path: &Path) -> PathBuf {
    let in_canonical_folder = || {
        let target = std::path::absolute(link_target(path)).ok()?;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    path.canonicalize().ok().or_else(in_canonical_folder).unwrap_or_else(|| path.to_owned())
}

/// The file that `path` leads to, which need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS).last().expect("the chain starts at the path")
}
