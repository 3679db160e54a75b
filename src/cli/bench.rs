//! `quoridor bench`

use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde::Serialize;

use super::flags::{JsonFlag, LegalityFlag, parse_time};
use super::output::{outln, print_json, print_table, progress_bar, table, thousands};
use crate::bench::{self, Measurement, Workload};
use crate::cpu;

const SIGNATURE: &str = "signature";

#[derive(clap::Args)]
pub struct Args {
    /// What to run [default: everything]
    #[arg(value_name = "WORKLOAD", value_parser = workload_names())]
    only: Vec<String>,

    /// How long to repeat each workload
    #[arg(long, value_name = "TIME", default_value = "700ms", value_parser = parse_time)]
    time: Duration,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    legality: LegalityFlag,
}

fn workload_names() -> PossibleValuesParser {
    let workloads = Workload::ALL.iter().map(|work| PossibleValue::new(work.name).help(work.about));
    let signature = PossibleValue::new(SIGNATURE).help("a hash of what the searches decide");
    PossibleValuesParser::new(workloads.chain([signature]))
}

#[derive(Serialize)]
struct Report {
    instruction_set: &'static str,
    legality: &'static str,
    workloads: Vec<Measurement>,
    signature: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let algorithm = args.legality.algorithm;
    let wanted = |name| args.only.is_empty() || args.only.iter().any(|only| only == name);
    let chosen: Vec<_> = Workload::ALL.iter().filter(|work| wanted(work.name)).collect();

    let bar = progress_bar(Some(chosen.len() as u64), "workloads");
    let measure = |work: &&Workload| work.measure(algorithm, args.time);
    let report = Report {
        instruction_set: cpu::instruction_set(),
        legality: algorithm.name(),
        workloads: bar.wrap_iter(chosen.iter()).map(measure).collect(),
        signature: wanted(SIGNATURE).then(|| bench::signature(algorithm)),
    };
    drop(bar);
    if args.json.json {
        return print_json(&report);
    }

    if !chosen.is_empty() {
        let mut table = table(["workload", "what it does", "per second", "each", "median"], 2);
        for (work, measured) in chosen.iter().zip(&report.workloads) {
            let each = |seconds: f64| time(seconds / measured.units as f64);
            table.add_row([
                work.name.to_owned(),
                work.about.to_owned(),
                format!("{} {:5}", thousands(measured.per_second as u64), work.unit),
                each(measured.seconds),
                each(measured.median_seconds),
            ]);
        }
        print_table(&table)?;
        outln!(
            "\nThe rates are those of the fastest pass, with {} code and --legality {algorithm}.",
            report.instruction_set
        )?;
    }
    report.signature.iter().try_for_each(|signature| outln!("Search signature: {signature}"))
}

fn time(seconds: f64) -> String {
    match Duration::from_secs_f64(seconds) {
        // A `Duration` has no fractions of a nanosecond.
        time if time < Duration::from_micros(1) => format!("{time:?}"),
        time => format!("{time:.1?}"),
    }
}
