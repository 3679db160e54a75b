//! `quoridor completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::exit::bad_input;
use super::output::out;

#[derive(clap::Args)]
pub struct Args {
    /// The shell [default: the one in $SHELL]
    shell: Option<Shell>,
}

pub fn run(args: Args) -> Result<()> {
    let shell = args.shell.or_else(Shell::from_env).ok_or_else(|| {
        bad_input!("$SHELL names no known shell; name one, as in `quoridor completions bash`")
    })?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Cli::command(), "quoridor", &mut script);
    out!("{}", String::from_utf8(script)?)
}
