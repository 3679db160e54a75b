//! The options of `perfect`.

use bytesize::ByteSize;

use super::{Kind, MAX_THREADS, Refusal, Setting};
use crate::agent::{Agent, Limits, Perfect, PerfectConfig};
use crate::board::Rules;

/// Its tables are shared and checked against the free memory, and a move takes one thread, so
/// more such agents side by side need no more of either.
#[derive(Clone, Debug)]
pub(super) struct PerfectKind {
    memory: Option<ByteSize>,
    threads: usize,
    presolve: bool,
}

impl Default for PerfectKind {
    fn default() -> Self {
        let PerfectConfig { memory, threads, presolve } = PerfectConfig::default();
        Self { memory: memory.map(ByteSize), threads, presolve }
    }
}

impl Kind for PerfectKind {
    fn name(&self) -> &str {
        "perfect"
    }

    fn about(&self) -> &str {
        "plays from solved tables, on small boards or with few walls in hand"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let sizes = ByteSize::mb(1)..=ByteSize::tb(16);
        vec![
            Setting::optional(
                "memory",
                &mut self.memory,
                sizes,
                "memory limit for its tables; with none, most of the free memory",
            ),
            Setting::number(
                "threads",
                &mut self.threads,
                1..=MAX_THREADS,
                "the threads that solve its tables",
            )
            .budget(),
            Setting::switch("presolve", &mut self.presolve, "solve the game before the first move"),
        ]
    }

    fn build(&self, rules: &Rules, _: Limits) -> Result<Box<dyn Agent>, Refusal> {
        let config = PerfectConfig {
            memory: self.memory.map(|size| size.0),
            threads: self.threads,
            presolve: self.presolve,
        };
        Ok(Box::new(Perfect::new(config, *rules)?))
    }
}
