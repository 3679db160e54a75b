//! The `quoridor` command.

fn main() -> std::process::ExitCode {
    quoridor::cli::main()
}
