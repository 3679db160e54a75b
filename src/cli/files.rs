//! The files that a command writes its results to. `-` is standard output.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::exit::{BadInput, OutputClosed, bad_input};
use crate::arena::record::is_record;
use crate::disk::{self, is_device};

pub fn is_stdout(file: &Path) -> bool {
    file == "-"
}

/// The one name of a file that may not exist yet.
fn real(file: &Path) -> PathBuf {
    let beside = || {
        let whole = std::path::absolute(file).ok()?;
        Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
    };
    file.canonicalize().ok().or_else(beside).unwrap_or_else(|| file.to_owned())
}

/// Refuses `outputs` that would take each other's place, or that of one of the `inputs`.
pub fn require_distinct(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    let mut taken: Vec<_> =
        inputs.iter().filter(|file| file.is_file()).map(|file| real(file)).collect();
    for file in outputs.iter().filter(|file| !is_device(file)) {
        let name = real(file);
        if taken.contains(&name) {
            return Err(bad_input!("{} is named twice, and would be overwritten", file.display()));
        }
        taken.push(name);
    }
    Ok(())
}

/// Refuses, before the work, a file that cannot or must not be written. It changes no file.
pub fn check(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    for &file in outputs.iter().filter(|file| !is_stdout(file)) {
        // `--html *.jsonl` is an easy slip, and would cost the first file's games.
        if is_record(file) {
            return Err(bad_input!("{} holds games, so it is not overwritten", file.display()));
        }
        disk::probe(file).with_context(|| cannot_write(file)).bad_input()?;
    }
    require_distinct(outputs, inputs)
}

/// Replaces `file` with `content`.
pub fn save(file: &Path, mut content: impl Read) -> Result<()> {
    let mut copy = |out: &mut dyn Write| io::copy(&mut content, out).map(drop);
    let copied = if is_stdout(file) { copy(&mut io::stdout()) } else { disk::replace(file, copy) };
    match copied {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(OutputClosed.into()),
        result => result.with_context(|| cannot_write(file)),
    }
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", file.display())
}
