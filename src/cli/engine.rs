//! `quoridor engine`

use std::ffi::OsString;
use std::io::{self, BufReader};

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::ValueEnum;

use super::exit::{BadInput, bad_input};
use super::flags::{AgentFlags, LegalityFlag, RulesFlags, SeedFlag};
use crate::protocol::{Resources, Server, ServerProtocol};
use crate::spec::{AgentSpec, SpecError};

/// Its tree leaves room under the 950 MB of virtual memory that the QTP referee allows.
const DEFAULT_AGENT: &str = "mcts:time=1s,memory=400MB";

#[derive(clap::Args)]
pub struct Args {
    /// The agent that plays [default: mcts:time=1s,memory=400MB, which under QTP also keeps
    /// within the referee's time limit]
    agent: Option<String>,

    /// The protocol [default: detected from the first command]
    #[arg(long, ignore_case = true)]
    protocol: Option<Protocol>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    rules: RulesFlags,

    #[command(flatten)]
    legality: LegalityFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Protocol {
    Qtp,
    Uci,
}

/// The QTP referee runs `PROGRAM -seed N`, with one dash and no room for a subcommand.
pub fn with_referee_seed(mut args: Vec<OsString>) -> Vec<OsString> {
    if let Some(index) = args.iter().position(|arg| arg == "-seed") {
        args[index] = "--seed".into();
        if index == 1 {
            args.insert(1, "engine".into());
        }
    }
    args
}

/// The threads and the memory that `spec` has options for. Another program's options only describe it.
fn resources(spec: &AgentSpec) -> Resources {
    let options = if spec.is_external() { Vec::new() } else { spec.options() };
    let value = |key| options.iter().find(|option| option.key == key)?.value.as_deref();
    Resources {
        threads: value("threads").and_then(|threads| threads.parse().ok()),
        memory: value("memory").and_then(|size| size.parse().ok()).map(|ByteSize(bytes)| bytes),
    }
}

fn with_resources(mut spec: AgentSpec, resources: Resources) -> Result<AgentSpec, SpecError> {
    if let Some(threads) = resources.threads {
        spec.set("threads", &threads.to_string())?;
    }
    if let Some(bytes) = resources.memory {
        spec.set("memory", &format!("{bytes}B"))?;
    }
    Ok(spec)
}

pub fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    if rules.player_count() != 2 && args.protocol == Some(Protocol::Qtp) {
        return Err(bad_input!("QTP has only two players; use --protocol uci"));
    }
    let spec = args.agents.spec(args.agent.as_deref().unwrap_or(DEFAULT_AGENT))?;
    // An agent that cannot be built is refused now, and not in the middle of a game.
    let first = std::cell::Cell::new(Some(spec.build(&rules).bad_input()?));
    let own = resources(&spec);
    let mut server = Server::with_resources(own, |wanted, granted| {
        let built = match first.take().filter(|_| (*wanted, granted) == (rules, own)) {
            Some(agent) => Ok(agent),
            None => with_resources(spec.clone(), granted).and_then(|spec| spec.build(wanted)),
        };
        built.map_err(|error| error.to_string())
    });
    server.protocol = match args.protocol {
        Some(Protocol::Qtp) => Some(ServerProtocol::Qtp),
        None if rules.player_count() == 2 => None,
        _ => Some(ServerProtocol::Uci),
    };
    server.rules = rules;
    server.algorithm = args.legality.algorithm;
    server.seed = args.seed.or_random();
    server.limits = spec.limits();
    server.clock = spec.timing().full_clock();
    server.referee_time = args.agent.is_none();
    tracing::debug!("{spec} with seed {}", server.seed);
    match server.run(BufReader::new(io::stdin()), io::stdout()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot talk to the runner"),
    }
}
