//! `quoridor report`

use std::io::Seek;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::SpooledTempFile;

use super::contest::{print_summary, with_exit_status};
use super::files;
use super::flags::{JsonFlag, ThreadsFlag};
use super::output::print_json;
use crate::arena::Report;

/// The bytes of CSV beyond which the rows wait in a temporary file.
const ROWS_IN_MEMORY: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Record files of one run, as written by --out; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also write an HTML page with tables and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also write a CSV file with a row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,
}

pub fn run(args: Args) -> Result<()> {
    let inputs: Vec<&Path> = args.files.iter().map(PathBuf::as_path).collect();
    let outputs: Vec<&Path> = args.html.iter().chain(&args.csv).map(PathBuf::as_path).collect();
    files::check(&outputs, &inputs)?;
    let takes_stdout = files::takes_stdout(&outputs, args.json)?;

    // The rows are buffered, so that a bad record leaves the old file as it was.
    let mut rows = SpooledTempFile::new(ROWS_IN_MEMORY);
    let report = with_exit_status(args.threads.pool()?.install(|| {
        Report::read_with_csv(&inputs, args.csv.as_deref().map(|path| (path, &mut rows as _)))
    }))?;
    if let Some(path) = &args.csv {
        rows.rewind()?;
        files::save(path, &mut rows)?;
    }
    if let Some(path) = &args.html {
        files::save(path, &mut report.html().as_bytes())?;
    }
    match (args.json.json, takes_stdout) {
        (true, _) => print_json(&report),
        (false, true) => Ok(()),
        (false, false) => print_summary(&report.summary, &report.headline(), &report.facts()),
    }
}
