//! The cost against the walls placed, as a picture.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Report, Row};

const SIZE: (u32, u32) = (860, 560);
const FONT: &str = "sans-serif";
const LABEL_HEIGHT: i32 = 15;

/// Paul Tol's muted and vibrant colours, which stay apart for most colour-blind readers.
const COLOURS: [RGBColor; 12] = [
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0xcc, 0x33, 0x11),
    RGBColor(0x11, 0x77, 0x33),
    RGBColor(0xee, 0x77, 0x33),
    RGBColor(0x00, 0x77, 0xbb),
    RGBColor(0xaa, 0x44, 0x99),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x00, 0x99, 0x88),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x55, 0x55, 0x55),
    RGBColor(0xcc, 0x66, 0x77),
    RGBColor(0x33, 0xbb, 0xee),
];

fn points(row: &Row) -> impl Iterator<Item = (i32, f64)> {
    row.by_walls.iter().map(|cost| (cost.walls as i32, cost.ns_per_position))
}

fn time_label(ns: f64) -> String {
    match ns {
        ..999.0 => format!("{ns:.0} ns"),
        ..999e3 => format!("{:.0} µs", ns / 1e3),
        _ => format!("{:.0} ms", ns / 1e6),
    }
}

impl Report {
    /// An SVG plot of the cost against the walls placed, on a log scale, if there is a breakdown.
    pub fn plot(&self) -> Option<String> {
        self.algorithms.iter().flat_map(points).next()?;
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, SIZE)).expect("a string takes any drawing");
        Some(svg)
    }

    fn draw(&self, backend: SVGBackend) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let (walls, costs): (Vec<_>, Vec<_>) = self.algorithms.iter().flat_map(points).unzip();
        let most_walls = walls.into_iter().fold(1, i32::max);
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        let most = costs.iter().copied().fold(least, f64::max);
        // Whole decades, so that even a flat plot has two labelled lines.
        let decade_below = |ns: f64| 10_f64.powf(ns.log10().floor());

        let area = backend.into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(format!("Finding the legal walls: {}", self.rules), (FONT, 22))
            .margin(16)
            .margin_right(130)
            .x_label_area_size(44)
            .y_label_area_size(76)
            .build_cartesian_2d(
                0..most_walls,
                (decade_below(least)..decade_below(most) * 10.0).log_scale(),
            )?;
        chart
            .configure_mesh()
            .x_desc("walls on the board")
            .y_desc("time per position, upkeep included")
            .y_label_formatter(&|&ns| time_label(ns))
            .label_style((FONT, 16))
            .x_max_light_lines(1)
            .bold_line_style(BLACK.mix(0.15))
            .light_line_style(BLACK.mix(0.04))
            .draw()?;

        let mut labels = Vec::new();
        for (row, colour) in self.algorithms.iter().zip(COLOURS.iter().cycle()) {
            chart.draw_series(
                LineSeries::new(points(row), colour.filled().stroke_width(2)).point_size(2),
            )?;
            labels.extend(
                points(row).last().map(|end| (chart.backend_coord(&end), row.name, colour)),
            );
        }
        // Each name stands at its line's end, pushed down where it would cover the one above.
        labels.sort_by_key(|&((_, y), ..)| y);
        let mut free = 0;
        for ((x, y), name, colour) in labels {
            let style =
                (FONT, 17).into_font().color(colour).pos(Pos::new(HPos::Left, VPos::Center));
            let level = y.max(free);
            area.draw(&PathElement::new([(x + 4, y), (x + 24, level)], colour))?;
            area.draw(&Text::new(name, (x + 28, level), style))?;
            free = level + LABEL_HEIGHT;
        }
        area.present()
    }
}
