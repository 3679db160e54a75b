//! `quoridor perft`

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;
use bytesize::ByteSize;
use serde::Serialize;

use super::exit::{BadInput, bad_input};
use super::flags::{JsonFlag, StartFlags, ThreadsFlag};
use super::output::{outln, print_json, thousands};
use crate::board::Move;
use crate::game::Perft;
use crate::memory;

/// Deeper than any count that ends, except in a corridor, and shallow enough for the stack.
const MAX_DEPTH: i64 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// The number of plies
    #[arg(default_value_t = 4, value_parser = clap::value_parser!(u8).range(..=MAX_DEPTH))]
    depth: u8,

    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,

    /// Count transpositions once, with a hash table of this size, as in 256MB
    #[arg(long, value_name = "SIZE", num_args = 0..=1, default_missing_value = "256MB")]
    hash: Option<ByteSize>,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    start: StartFlags,
}

#[derive(Serialize)]
struct Report {
    depth: u8,
    nodes: u64,
    seconds: f64,
    threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<BTreeMap<Move, u64>>,
}

pub fn run(args: Args) -> Result<()> {
    let game = args.start.game()?;
    let perft = Perft { depth: args.depth, hash_bytes: hash_bytes(args.hash)? };
    let pool = args.threads.pool()?;

    let started = Instant::now();
    let counts = match args.depth {
        0 => Vec::new(),
        _ => pool.install(move || perft.divide(&game)).bad_input()?,
    };
    let seconds = started.elapsed().as_secs_f64();
    let nodes = if args.depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };

    let report = Report {
        depth: args.depth,
        nodes,
        seconds,
        threads: pool.current_num_threads(),
        divide: args.divide.then(|| counts.into_iter().collect()),
    };
    if args.json.json {
        return print_json(&report);
    }
    for (mv, count) in report.divide.iter().flatten() {
        outln!("{mv}: {count}")?;
    }
    // With a hash table most nodes are never visited, so a rate would mean nothing.
    let rate = match args.hash {
        None => format!(" ({} a second)", thousands((nodes as f64 / seconds) as u64)),
        Some(_) => String::new(),
    };
    outln!("perft {}: {nodes} nodes in {seconds:.3} s{rate}", args.depth)
}

fn hash_bytes(size: Option<ByteSize>) -> Result<usize> {
    let Some(size) = size else { return Ok(0) };
    if size < ByteSize::kb(64) {
        return Err(bad_input!(
            "--hash: {size} is too small; give a size with a unit, as in 256MB"
        ));
    }
    let available = ByteSize(memory::available());
    if size > available {
        return Err(bad_input!("--hash: {size} is more than the {available} of free memory"));
    }
    Ok(size.0 as usize)
}
