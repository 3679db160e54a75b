//! Results go to stdout, and progress to stderr.
//!
//! Styles are stripped on the way out unless the stream is a terminal and `NO_COLOR` is unset.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::Style;
use anyhow::{Context, Result};
use comfy_table::{CellAlignment, LineStyle, Row, Table, TableStyle};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// The reader of our output has closed it, as `| head` does.
#[derive(Debug, thiserror::Error)]
#[error("the output was closed")]
pub struct OutputClosed;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// `print!` that returns an error where `print!` would panic.
macro_rules! out {
    ($($text:tt)*) => {
        $crate::cli::output::write_stdout(format_args!($($text)*))
    };
}

/// `println!` that returns an error where `println!` would panic.
macro_rules! outln {
    () => {
        $crate::cli::output::out!("\n")
    };
    ($($text:tt)*) => {
        $crate::cli::output::out!("{}\n", format_args!($($text)*))
    };
}

/// `eprintln!` that carries on when stderr is closed.
macro_rules! note {
    ($($text:tt)*) => {
        $crate::cli::output::write_stderr(format_args!($($text)*))
    };
}

pub(super) use {note, out, outln};

pub fn write_stdout(text: fmt::Arguments) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    // Formatted first, so that many lines leave in one write.
    let written = stdout.write_all(fmt::format(text).as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(OutputClosed.into()),
        result => result.context("cannot write to stdout"),
    }
}

pub fn write_stderr(line: fmt::Arguments) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints a value as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    outln!("{}", serde_json::to_string(value)?)
}

/// A table whose first `text_columns` are aligned left, and whose figures are aligned right.
pub fn table(header: impl Into<Row>, text_columns: usize) -> Table {
    let mut table = Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    table.set_header(header);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

pub fn print_table(table: &Table) -> Result<()> {
    outln!("{}", table.trim_fmt())
}

/// A bar that counts `unit`s up to `total`, or a spinner where the total is unknown.
/// It shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(total: Option<u64>, unit: &'static str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{bar:30.cyan/blue} {human_pos}/{human_len} {prefix}, {eta} left  {wide_msg}",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner:.cyan} {human_pos} {prefix} in {elapsed}  {wide_msg}",
        ),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = bar.with_style(style).with_prefix(unit).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// A count with its thousands marked: `2,062,264`.
pub fn thousands(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `words` as a command for the user to paste into their shell.
pub fn command_line(words: &[impl AsRef<str>]) -> String {
    if !cfg!(windows) {
        return shell_words::join(words);
    }
    // Both cmd and PowerShell understand double quotes, and neither treats a backslash specially.
    let is_plain = |c: char| c.is_alphanumeric() || r"-_.:/\=".contains(c);
    let quoted = words.iter().map(AsRef::as_ref).map(|word| match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ => format!("\"{}\"", word.replace('"', "\"\"")),
    });
    Vec::from_iter(quoted).join(" ")
}
