//! UCI's commands.

use crate::notation::lines::excerpt;
use crate::protocol::keyword;

/// One line from the runner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption(String),
    Position(String),
    Go(String),
    Stop,
    PonderHit,
    Draw,
    Quit,
    /// A command that asks nothing of this engine.
    Ignored,
    /// No command, for this reason.
    Invalid(String),
}

impl Command {
    /// The protocol has an engine skip unknown words, and read on from the first that it knows.
    pub fn parse(line: &str) -> Self {
        let mut rest = line.trim();
        while !rest.is_empty() {
            let (word, args) = keyword(rest);
            match Self::named(word, args) {
                Some(command) => return command,
                None => rest = args,
            }
        }
        Self::Invalid(format!("unknown command `{}`", excerpt(keyword(line.trim()).0)))
    }

    /// Whether `line` starts with a command that QTP does not have.
    pub fn starts(line: &str) -> bool {
        Self::named(keyword(line.trim()).0, "").is_some_and(|command| command != Self::Quit)
    }

    fn named(word: &str, args: &str) -> Option<Self> {
        Some(match word {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "ucinewgame" => Self::NewGame,
            "setoption" => Self::SetOption(args.into()),
            "position" => Self::Position(args.into()),
            "go" => Self::Go(args.into()),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "d" => Self::Draw,
            "quit" => Self::Quit,
            "debug" | "register" => Self::Ignored,
            _ => return None,
        })
    }
}
