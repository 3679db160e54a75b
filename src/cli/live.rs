//! Text that is redrawn in place while work goes on.

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Some lines at the foot of the terminal, which vanish when this is dropped.
/// They go to stderr, and only if that is a terminal.
pub struct Live {
    bar: ProgressBar,
    colour: bool,
}

impl Live {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg}").expect("the template is well formed");
        Self {
            bar: ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear),
            colour: AutoStream::choice(&std::io::stderr()) != ColorChoice::Never,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.bar.is_hidden()
    }

    /// Replaces the lines.
    pub fn show(&self, text: &str) {
        // The echo of Ctrl-C shifts the lines down, leaving the first behind. So that one is blank.
        self.bar.set_message(match self.colour {
            true => format!(" \n{text}"),
            false => format!(" \n{}", anstream::adapter::strip_str(text)),
        });
    }

    /// Runs `print` with the lines out of its way.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}
