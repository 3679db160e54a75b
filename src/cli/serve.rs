//! `quoridor serve`

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::exit::{BadInput, bad_input};
use super::flags::{AgentFlags, StartFlags, parse_time};
use super::output::{BOLD, note, outln};
use crate::spec::AgentSpec;
use crate::web::{self, Records, Settings};

const USUAL_PORT: u16 = 7867;

#[derive(clap::Args)]
pub struct Args {
    /// Record files to browse and replay, as written by --out
    files: Vec<PathBuf>,

    /// The port; 0 picks a free one [default: 7867, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The address to listen on; any other than localhost lets other machines connect, without a password
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    #[arg(value_parser = parse_host)]
    host: IpAddr,

    /// Offer this agent too, beside the levels and the built-in agents
    #[arg(long, value_name = "AGENT")]
    opponent: Vec<String>,

    /// The agent that analyses; its limits apply to each move of a review
    #[arg(long, value_name = "AGENT", default_value_t = Settings::default().analyst.label())]
    analyst: String,

    /// The maximum number of searches that run at once
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_searches)]
    max_searches: NonZero<u16>,

    /// The time limit on the search for one request [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    max_time: Option<Duration>,

    #[command(flatten)]
    agents: AgentFlags,

    #[command(flatten)]
    start: StartFlags,
}

pub fn run(args: Args) -> Result<()> {
    let built_in = |text: &String| -> Result<AgentSpec> {
        match args.agents.spec(text)? {
            spec if spec.is_external() => Err(bad_input!(
                "`{text}` is an external engine, which no web request may start; use `quoridor play`"
            )),
            spec => Ok(spec),
        }
    };
    let open = |path: &PathBuf| Records::open(path).bad_input();
    let settings = Settings {
        game: args.start.game()?,
        opponents: args.opponent.iter().map(built_in).collect::<Result<_>>()?,
        analyst: built_in(&args.analyst)?,
        records: args.files.iter().map(open).collect::<Result<_>>()?,
        max_searches: args.max_searches,
        max_time: args.max_time.unwrap_or(Settings::default().max_time),
    };

    let listener = listen(args.host, args.port)
        .with_context(|| {
            format!("cannot listen on {}, port {}", args.host, args.port.unwrap_or(USUAL_PORT))
        })
        .bad_input()?;
    outln!("{BOLD}http://{}/{BOLD:#}", listener.local_addr()?)?;
    if !args.host.is_loopback() {
        note!("Anyone who can reach this address can play, analyse and read the records.");
    }
    note!("Open that address in a browser. Ctrl-C stops the server.");
    web::serve(listener, settings).context("the server failed")
}

fn parse_host(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse().map_err(|_| "give localhost, or an IP address of this machine"),
    }
}

fn listen(host: IpAddr, port: Option<u16>) -> io::Result<TcpListener> {
    match TcpListener::bind((host, port.unwrap_or(USUAL_PORT))) {
        // Windows denies access to the ports that it has reserved.
        Err(error)
            if matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
                && port.is_none() =>
        {
            TcpListener::bind((host, 0))
        }
        result => result,
    }
}
