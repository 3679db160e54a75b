//! A profile as tables.

use anyhow::Result;

use crate::cli::output::{BOLD, DIM, outln, print_table, table, thousands};
use crate::profile::{Report, Row};

const LEGEND: &str = "\
ns per position  the time to make a move and find every legal wall after it; less is better
spread           how much that time varied from pass to pass
speed-up         how many times faster that is than brute, which searches again for every wall
searches         how often the algorithm had to look for a path to the goal
games/s, sims/s  the speed of whole random games, and of MCTS, with the algorithm; more is better
mismatches       the positions in which its legal walls are not those of brute";

/// A figure with the decimals that its size deserves.
fn figure(value: f64) -> String {
    match value {
        0.0 | 99.95.. => thousands(value.round() as u64),
        0.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

/// Which of the correct algorithms is the fastest, and how surely. `rows` has the fastest first.
fn conclusion(rows: &[Row]) -> Option<String> {
    let mut correct = rows.iter().filter(|row| row.mismatches == 0);
    let best = correct.next()?;
    let (time, speedup) = (figure(best.ns_per_position), figure(best.speedup));
    let cost = format!("{time} ns a position, {speedup} times the speed of brute");
    let verdict = match correct.next() {
        None => format!("{} takes {cost}.", best.name),
        Some(next) => {
            let noise: f64 = best.ns_spread.into_iter().chain(next.ns_spread).sum();
            let second = match next.ns_per_position - best.ns_per_position {
                gap if gap <= noise => "is too close to tell apart".to_owned(),
                gap => format!("takes {:.0}% longer", 100.0 * gap / best.ns_per_position),
            };
            format!("{} is the fastest here: {cost}. The next, {}, {second}.", best.name, next.name)
        }
    };
    let agree = rows.iter().all(|row| row.mismatches == 0);
    let checked = if agree { "No algorithm" } else { "At least one algorithm" };
    Some(format!("{verdict}\n{checked} disagreed with brute about a wall."))
}

pub fn print_report(report: &Report, source: &str, by_walls: bool) -> Result<()> {
    let Report { rules, seed, instruction_set, algorithms: rows, .. } = report;
    let counted = |count: usize, noun| {
        format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
    };
    if let Some(conclusion) = conclusion(rows) {
        outln!("{BOLD}{conclusion}{BOLD:#}\n")?;
    }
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
    outln!("\n{DIM}{LEGEND}{DIM:#}")?;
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
