//! What a profile found.

use std::fmt;
use std::io::Write;

use serde::Serialize;

use crate::board::{Move, Rules};

/// The result of a [`Profile`](super::Profile).
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The variant.
    pub rules: Rules,
    /// The games replayed.
    pub games: usize,
    /// Their positions in which the mover has a wall.
    pub positions: usize,
    /// The seed of the games and searches that were played to measure their speed.
    pub seed: u64,
    /// The instructions that the hot loops ran on, such as `AVX2`.
    pub instruction_set: &'static str,
    /// One row for each algorithm, fastest first.
    pub algorithms: Vec<Row>,
}

/// The figures of one algorithm. One with mismatches is not given games to play.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The algorithm's name.
    pub name: &'static str,
    /// The time to reach a position and find its legal walls, in the best round's median pass.
    pub ns_per_position: f64,
    /// Half the distance between the quartiles of the passes, unless there was only one.
    pub ns_spread: Option<f64>,
    /// How many times faster than `brute` that is.
    pub speedup: f64,
    /// The searches of the board's graph, those that renew a cached path included.
    pub searches_per_position: f64,
    /// Uniformly random games, each played to a win.
    pub random_games_per_second: Option<f64>,
    /// Simulations in self-play of `mcts:eval=random`.
    pub mcts_random_sims_per_second: Option<f64>,
    /// Simulations in self-play of `mcts:eval=path`.
    pub mcts_path_sims_per_second: Option<f64>,
    /// The positions in which its legal walls are not those of `brute`.
    pub mismatches: usize,
    /// The first of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_mismatch: Option<Mismatch>,
    /// The cost for each number of walls placed, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_walls: Vec<WallsCost>,
}

/// The cost of the positions with one number of walls on the board.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WallsCost {
    /// The walls on the board.
    pub walls: usize,
    /// How many such positions the games have.
    pub positions: usize,
    /// The time for each.
    pub ns_per_position: f64,
}

/// A position in which an algorithm and `brute` disagree.
#[derive(Clone, Debug, Serialize)]
pub struct Mismatch {
    /// The position.
    pub position: String,
    /// The walls that it allows though they strand a player.
    pub wrongly_allowed: Vec<Move>,
    /// The legal walls that it refuses.
    pub wrongly_refused: Vec<Move>,
    /// Where the game started. A fault in incremental state shows only after the same moves.
    pub start: String,
    /// The moves from there.
    pub moves: Vec<Move>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        write!(f, "in \"{}\"", self.position)?;
        for (verb, walls) in [("allows", &self.wrongly_allowed), ("refuses", &self.wrongly_refused)]
        {
            if !walls.is_empty() {
                write!(f, ", wrongly {verb} {}", list(walls))?;
            }
        }
        if self.moves.is_empty() {
            return Ok(());
        }
        write!(f, " (reached from \"{}\" by \"{}\")", self.start, list(&self.moves))
    }
}

impl Report {
    /// Writes one record for each algorithm, with a column for each number of walls in a breakdown.
    pub fn write_csv(&self, out: impl Write) -> std::io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        for (index, row) in self.algorithms.iter().enumerate() {
            let (header, figures): (Vec<_>, Vec<_>) = row.figures().unzip();
            if index == 0 {
                csv.write_field("name")?;
                csv.write_record(header)?;
            }
            let rounded = |figure: f64| ((figure * 1000.0).round() / 1000.0).to_string();
            csv.write_field(row.name)?;
            csv.write_record(figures.iter().map(|figure| figure.map(rounded).unwrap_or_default()))?;
        }
        csv.flush()
    }
}

impl Row {
    fn figures(&self) -> impl Iterator<Item = (String, Option<f64>)> {
        let overall = [
            ("ns_per_position", Some(self.ns_per_position)),
            ("ns_spread", self.ns_spread),
            ("speedup", Some(self.speedup)),
            ("searches_per_position", Some(self.searches_per_position)),
            ("random_games_per_second", self.random_games_per_second),
            ("mcts_random_sims_per_second", self.mcts_random_sims_per_second),
            ("mcts_path_sims_per_second", self.mcts_path_sims_per_second),
            ("mismatches", Some(self.mismatches as f64)),
        ];
        let by_walls = self
            .by_walls
            .iter()
            .map(|cost| (format!("ns_at_{}_walls", cost.walls), Some(cost.ns_per_position)));
        overall.into_iter().map(|(name, figure)| (name.to_owned(), figure)).chain(by_walls)
    }
}
