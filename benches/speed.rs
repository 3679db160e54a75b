//! The workloads of `quoridor bench` under criterion, which compares each run with the last.
//!
//!     cargo bench -- move-list

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use quoridor::bench::Workload;
use quoridor::legality::Algorithm;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(4))
        .configure_from_args();
    for workload in Workload::ALL {
        let mut pass = workload.prepare(Algorithm::default());
        criterion
            .benchmark_group(workload.name)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(pass()))
            .bench_function(workload.unit, |bencher| bencher.iter(&mut pass));
    }
    criterion.final_summary();
}
