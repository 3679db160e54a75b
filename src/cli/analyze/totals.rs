//! Each player's mistakes, counted.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::analysis::{Judgement, Verdict};
use crate::cli::output::{outln, print_table, table};

#[derive(Clone, Copy, Default)]
struct Counts {
    moves: usize,
    /// By [`Verdict`], the mildest first.
    verdicts: [usize; 3],
}

/// The counts under each player's name.
#[derive(Default)]
pub struct Totals(BTreeMap<String, Counts>);

impl Totals {
    pub fn add(&mut self, name: String, judgement: &Judgement) {
        let counts = self.0.entry(name).or_default();
        counts.moves += 1;
        for (count, verdict) in counts.verdicts.iter_mut().zip(Verdict::ALL) {
            *count += usize::from(judgement.verdict == Some(verdict));
        }
    }

    pub fn print(&self) -> Result<()> {
        let mut totals = table(["Player", "Moves", "Inaccuracies", "Mistakes", "Blunders"], 1);
        for (name, Counts { moves, verdicts }) in &self.0 {
            let counts = [moves].into_iter().chain(verdicts).map(usize::to_string);
            totals.add_row([name.clone()].into_iter().chain(counts));
        }
        print_table(&totals)?;
        outln!()
    }
}
