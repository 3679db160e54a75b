//! The files that a command writes its results to. `-` is standard output.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::exit::{BadInput, bad_input};
use super::flags::JsonFlag;
use super::output::OutputClosed;
use crate::arena::record::is_record;
use crate::disk::{self, is_device};

pub fn is_stdout(file: &Path) -> bool {
    file == "-"
}

/// Refuses `outputs` that would overwrite each other, or one of the `inputs`.
pub fn require_distinct(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    let mut taken: Vec<_> =
        inputs.iter().filter(|file| file.is_file()).map(|file| disk::canonical(file)).collect();
    for file in outputs.iter().filter(|file| !is_device(file)) {
        let name = disk::canonical(file);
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
        // `--html *.jsonl` is an easy mistake, and would destroy the first file's games.
        if is_record(file) {
            return Err(bad_input!("{} holds games, so it is not overwritten", file.display()));
        }
        disk::probe(file).with_context(|| cannot_write(file)).bad_input()?;
    }
    require_distinct(outputs, inputs)
}

/// Whether one of `outputs` is standard output, in which case `--json` is refused.
pub fn takes_stdout(outputs: &[&Path], json: JsonFlag) -> Result<bool> {
    match outputs.iter().any(|file| is_stdout(file)) {
        true if json.json => Err(bad_input!(
            "--json cannot share stdout with another output; name a file for that one"
        )),
        taken => Ok(taken),
    }
}

/// Replaces `file` with `content`.
pub fn save(file: &Path, content: &mut dyn Read) -> Result<()> {
    let mut copy = |out: &mut dyn Write| io::copy(content, out).map(drop);
    let copied = if is_stdout(file) { copy(&mut io::stdout()) } else { disk::replace(file, copy) };
    match copied {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(OutputClosed.into()),
        result => result.with_context(|| cannot_write(file)),
    }
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", file.display())
}
