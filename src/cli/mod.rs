//! The command line: one file a subcommand, with no game logic of its own.

mod agents;
mod analyze;
mod bench;
mod completions;
mod contest;
mod convert;
mod engine;
mod exit;
mod files;
mod flags;
mod live;
mod output;
mod perft;
mod play;
mod profile;
mod report;
mod selfplay;
#[cfg(feature = "web")]
mod serve;
mod show;
mod solve;
mod tournament;
mod train;
mod tune;
mod versus;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::fmt::format::FmtSpan;

pub use flags::BoardSize;

/// A Quoridor engine, with an arena, a solver and a wall-legality lab.
#[derive(Parser)]
#[command(name = "quoridor", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Log to stderr; -vv logs more
    #[arg(short, long, global = true, action = ArgAction::Count, display_order = 900)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Play one agent against itself, to measure its speed, record games or watch them
    Selfplay(selfplay::Args),

    /// Play agents against each other, and say who is stronger
    Match(versus::Args),

    /// Play a round robin or a gauntlet, and rate the agents
    Tournament(tournament::Args),

    /// Summarise the record files of a run
    Report(report::Args),

    /// Play, analyse and replay games in the browser
    #[cfg(feature = "web")]
    Serve(serve::Args),

    /// Play in the terminal, against an agent or a person
    Play(play::Args),

    /// Find the best moves of a position, or the mistakes of a game
    #[command(alias = "analyse")]
    Analyze(analyze::Args),

    /// Draw a position, with its legal moves and best paths
    Show(show::Args),

    /// Count the move sequences of a given length
    Perft(perft::Args),

    /// Run as an engine for another program, over QTP or UCI
    Engine(engine::Args),

    /// Translate games from one notation to another
    Convert(convert::Args),

    /// Say who wins a small board or an endgame with perfect play
    Solve(solve::Args),

    /// Measure the wall-legality algorithms side by side
    Profile(profile::Args),

    /// Train a net by self-play
    Train(train::Args),

    /// Optimise an agent's numeric options by matches
    Tune(tune::Args),

    /// Measure the speed of move generation, games and searches
    Bench(bench::Args),

    /// List the agents and their options
    Agents(agents::Args),

    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Selfplay(args) => selfplay::run(args),
            Self::Match(args) => versus::run(args),
            Self::Tournament(args) => tournament::run(args),
            Self::Report(args) => report::run(args),
            #[cfg(feature = "web")]
            Self::Serve(args) => serve::run(args),
            Self::Play(args) => play::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Show(args) => show::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Engine(args) => engine::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Profile(args) => profile::run(args),
            Self::Train(args) => train::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Agents(args) => agents::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect())
}

/// The same for other arguments, of which the first names the program.
pub fn run(args: Vec<OsString>) -> ExitCode {
    let cli = Cli::parse_from(engine::with_referee_seed(args));
    start_logging(cli.verbose);
    exit::status(cli.command.run())
}

fn start_logging(verbosity: u8) {
    let level = match verbosity {
        0 => Level::WARN,
        1 => Level::DEBUG,
        _ => Level::TRACE,
    };
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(level)
        .with_span_events(FmtSpan::CLOSE)
        .with_target(false)
        .log_internal_errors(false)
        .init();
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_flags_clash() {
        super::Cli::command().debug_assert();
    }
}
