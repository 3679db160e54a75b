//! A run, read back from its record files.

mod breakdown;
mod charts;
mod csv;
mod html;

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::record::Reader;
use super::scoreboard::{Scoreboard, Snapshot};
use super::{Error, Shard, Stop, Summary};
use breakdown::Breakdown;

/// The most gaps and absent shards that a report names.
const NAMED: usize = 20;

/// The games of one run, merged from its record files, each counted once.
///
/// Reading takes memory for a few bytes a game, and none for moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The results.
    #[serde(flatten)]
    pub summary: Summary,
    /// How many of the run's games are in none of the files.
    pub missing_games: u64,
    /// The first ranges of missing game numbers.
    pub missing: Vec<Range<u64>>,
    /// The first of the shards that no file holds.
    pub missing_shards: Vec<Shard>,
    /// How many records repeat a game that was already counted.
    pub repeated_games: u64,
    /// How many games come after the pair that ended the test, and are not counted.
    pub surplus_games: u64,
    /// The files whose last line was cut off.
    pub torn_files: Vec<PathBuf>,
    #[serde(skip)]
    history: Vec<Snapshot>,
    #[serde(skip)]
    breakdown: Breakdown,
}

impl Report {
    /// Reads files that hold parts of one run. The path `-` is standard input.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        Self::read_with_csv(paths, None)
    }

    /// The same, and writes a row for each game to the writer in `csv`. The path names it in errors.
    pub fn read_with_csv(
        paths: &[impl AsRef<Path>],
        csv: Option<(&Path, &mut dyn Write)>,
    ) -> Result<Self, Error> {
        let mut readers =
            paths.iter().map(|path| Ok((path.as_ref(), Reader::open_decoded(path.as_ref())?)));
        let no_file = || Err(Error::Settings("a report needs a record file".into()));
        let first = readers.next().unwrap_or_else(no_file)?;
        let settings = first.1.header().settings.clone();

        let mut rows = csv.map(|(path, out)| csv::Rows::new(path, out, &settings)).transpose()?;
        let (mut scoreboard, mut breakdown) = (Scoreboard::new(&settings), Breakdown::default());
        let (mut seen, mut shards) = (BTreeSet::new(), Vec::new());
        let (mut planned, mut repeated_games, mut torn_files) = (0, 0, Vec::new());
        for opened in [Ok(first)].into_iter().chain(readers) {
            let (path, mut reader) = opened?;
            reader.require_run(&settings)?;
            repeated_games += reader.read_all(&mut seen, &mut |records, batch| {
                scoreboard.add(batch);
                records.iter().for_each(|record| breakdown.add(record));
                rows.as_mut().map_or(Ok(()), |rows| rows.write(records))
            })?;
            planned = planned.max(reader.header().games.unwrap_or(0));
            shards.extend(reader.shards());
            torn_files.extend(reader.is_torn().then(|| path.to_owned()));
        }

        // Games that a test did not need are not missing.
        let is_settled = scoreboard.verdict().is_some();
        let gaps = || gaps(&seen, planned).filter(|_| !is_settled);
        let missing_games = gaps().map(|gap| gap.end - gap.start).sum();
        let is_whole = missing_games == 0 && planned > 0;
        let (summary, history) =
            scoreboard.finish(if is_whole { Stop::Complete } else { Stop::Incomplete });
        let siblings =
            shards.iter().min().filter(|_| missing_games > 0).map(|s: &Shard| s.siblings());
        let absent = siblings.into_iter().flatten().filter(|shard| !shards.contains(shard));
        Ok(Self {
            missing_games,
            missing: gaps().take(NAMED).collect(),
            missing_shards: absent.take(NAMED).collect(),
            repeated_games,
            surplus_games: seen.len() as u64 - summary.games,
            torn_files,
            summary,
            history,
            breakdown,
        })
    }

    /// The summary's headline, and whether the files lack games.
    pub fn headline(&self) -> Vec<String> {
        let missing = self.missing_games;
        let missing =
            (missing > 0).then(|| format!("The files lack {missing} of the run's games."));
        self.summary.headline().into_iter().chain(missing).collect()
    }

    /// The summary's facts, and then what is missing from the files or was left out.
    pub fn facts(&self) -> Vec<(String, String)> {
        let mut facts = self.summary.facts();
        let mut fact = |label: &str, count: usize, text: String| {
            facts.extend((count > 0).then(|| (label.to_owned(), text)));
        };
        let list = |items: Vec<String>| {
            let more = if items.len() == NAMED { ", ..." } else { "" };
            items.join(", ") + more
        };
        let span = |gap: &Range<u64>| match gap.end - 1 {
            last if last == gap.start => last.to_string(),
            last => format!("{}-{last}", gap.start),
        };
        let gaps = list(self.missing.iter().map(span).collect());
        fact("Missing games", self.missing.len(), format!("{}: {gaps}", self.missing_games));
        let shards = list(self.missing_shards.iter().map(Shard::to_string).collect());
        fact("Missing shards", self.missing_shards.len(), shards);
        let (repeated, surplus) = (self.repeated_games, self.surplus_games);
        fact("Repeated", repeated as usize, format!("{repeated} games, counted once"));
        fact("Not counted", surplus as usize, format!("{surplus} games after the test ended"));
        let torn = list(self.torn_files.iter().map(|path| path.display().to_string()).collect());
        fact("Last line cut off", self.torn_files.len(), torn);
        facts
    }
}

/// The ranges of numbers that are not in `seen`, below `limit` or below the largest that is.
fn gaps(seen: &BTreeSet<u64>, limit: u64) -> impl Iterator<Item = Range<u64>> {
    let starts = [0].into_iter().chain(seen.iter().map(|game| game + 1));
    let ends = seen.iter().copied().chain([limit]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_lie_before_between_and_after_the_games() {
        let seen = BTreeSet::from([1, 2, 3, 7]);
        assert_eq!(Vec::from_iter(gaps(&seen, 10)), [0..1, 4..7, 8..10]);
        assert_eq!(Vec::from_iter(gaps(&seen, 0)), [0..1, 4..7]);
    }
}
