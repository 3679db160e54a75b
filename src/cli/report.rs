//! `quoridor report`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::contest::{classified, print_summary};
use super::exit::{BadInput, bad_input};
use super::flags::{JsonFlag, ThreadsFlag};
use super::output::print_json;
use crate::arena::Report;
use crate::arena::record::Reader;

#[derive(clap::Args)]
pub struct Args {
    /// Files that --out wrote, all of one run
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also write a page with tables and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also write a row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,
}

pub fn run(args: Args) -> Result<()> {
    // `--html *.jsonl` is an easy slip, and would cost the first file's games.
    for path in args.html.iter().chain(&args.csv) {
        if path.is_file() && Reader::open(path).is_ok() {
            return Err(bad_input!("{} holds games, so it is not overwritten", path.display()));
        }
    }
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let create = |path| File::create(path).with_context(|| cannot_write(path)).bad_input();
    let mut csv = args.csv.as_deref().map(create).transpose()?;
    let report = classified(args.threads.pool()?.install(|| {
        let csv = args.csv.as_deref().zip(csv.as_mut().map(|file| file as &mut dyn Write));
        Report::read_with_csv(&args.files, csv)
    }))?;
    if let Some(path) = &args.html {
        fs::write(path, report.html()).with_context(|| cannot_write(path)).bad_input()?;
    }
    if args.json.json {
        print_json(&report)
    } else {
        print_summary(&report.summary, report.facts())
    }
}
