//! A profile as tables.

use anyhow::Result;

use crate::cli::output::{outln, print_table, table, thousands};
use crate::profile::{Report, Row};

/// A figure with the decimals that its size deserves.
fn figure(value: f64) -> String {
    match value {
        0.0 | 99.95.. => thousands(value.round() as u64),
        0.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

pub fn print_report(report: &Report, source: &str, by_walls: bool) -> Result<()> {
    let Report { rules, seed, instruction_set, algorithms: rows, .. } = report;
    let counted = |count: usize, noun| {
        format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
    };
    outln!("{rules}; one thread, {instruction_set}; seed {seed}")?;
    let (positions, games) = (counted(report.positions, "position"), counted(report.games, "game"));
    outln!("{positions} with a wall to place, in {games} {source}\n")?;

    let header = [
        "\nalgorithm",
        "ns per\nposition",
        "\nspread",
        "speed-up\nover brute",
        "searches per\nposition",
        "random\ngames/s",
        "mcts sims/s\neval=random",
        "mcts sims/s\neval=path",
        "\nmismatches",
    ];
    let mut summary = table(header, 1);
    let if_measured = |value: Option<f64>| value.map_or("-".to_owned(), figure);
    for row in rows {
        summary.add_row([
            row.name.to_owned(),
            figure(row.ns_per_position),
            row.ns_spread.map_or("-".to_owned(), |spread| format!("±{}", figure(spread))),
            format!("{}x", figure(row.speedup)),
            figure(row.searches_per_position),
            if_measured(row.random_games_per_second),
            if_measured(row.mcts_random_sims_per_second),
            if_measured(row.mcts_path_sims_per_second),
            thousands(row.mismatches as u64),
        ]);
    }
    print_table(&summary)?;
    if by_walls { print_breakdown(rows) } else { Ok(()) }
}

fn print_breakdown(rows: &[Row]) -> Result<()> {
    let names = rows.iter().map(|row| row.name);
    let mut breakdown = table(["walls", "positions"].into_iter().chain(names), 0);
    for (index, cost) in rows.iter().take(1).flat_map(|row| &row.by_walls).enumerate() {
        let costs = rows.iter().map(|row| figure(row.by_walls[index].ns_per_position));
        breakdown.add_row(
            [cost.walls.to_string(), thousands(cost.positions as u64)].into_iter().chain(costs),
        );
    }
    outln!("\nNanoseconds per position, by the walls on the board\n")?;
    print_table(&breakdown)
}
