//! `quoridor agents`

use anyhow::Result;
use serde::Serialize;

use super::flags::{AgentFlags, JsonFlag};
use super::output::{BOLD, outln, print_json, print_table, table};
use crate::spec::{OptionHelp, Timing};

#[derive(clap::Args)]
pub struct Args {
    /// Describe only this agent, with the values that its spec resolves to
    agent: Option<String>,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    json: JsonFlag,
}

#[derive(Serialize)]
struct Listing<'a> {
    agents: Vec<Entry<'a>>,
    common_options: Vec<OptionHelp>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    about: &'a str,
    spec: String,
    options: Vec<OptionHelp>,
}

pub fn run(args: Args) -> Result<()> {
    let specs = match &args.agent {
        Some(text) => vec![args.agents.spec(text)?],
        None => args.agents.engines()?.all(),
    };
    let entries = specs.iter().map(|spec| Entry {
        name: spec.name(),
        about: spec.about(),
        spec: spec.to_string(),
        options: spec.options(),
    });
    let listing = Listing {
        agents: entries.collect(),
        common_options: match &specs[..] {
            [only] => only.timing().options(),
            _ => Timing::default().options(),
        },
    };
    if args.json.json {
        return print_json(&listing);
    }

    outln!("An agent is NAME or NAME:KEY=VALUE,KEY=VALUE, as in mcts:time=100ms,threads=2.")?;
    outln!("A Python file that defines choose(game) is an agent too, as in bot.py.")?;
    for entry in &listing.agents {
        outln!("\n{BOLD}{}{BOLD:#}: {}", entry.name, entry.about)?;
        print_options(&entry.options)?;
    }
    outln!("\n{BOLD}Every agent{BOLD:#}, in a match:")?;
    print_options(&listing.common_options)
}

fn print_options(options: &[OptionHelp]) -> Result<()> {
    if options.is_empty() {
        return Ok(());
    }
    let mut table = table(["option", "value", "allowed", "meaning"], 4);
    for option in options {
        let value = option.value.as_deref().unwrap_or("none");
        table.add_row([option.key, value, &option.allowed, option.help]);
    }
    print_table(&table)
}
