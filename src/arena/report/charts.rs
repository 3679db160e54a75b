//! The charts of a report, as SVG.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::Report;
use crate::arena::scoreboard::Snapshot;
use crate::arena::stats::{self, Elo};
use crate::arena::{Format, Standing};

/// Colours that show on light and dark pages alike. Further agents get no line.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(47, 127, 208),
    RGBColor(226, 125, 34),
    RGBColor(46, 160, 103),
    RGBColor(214, 69, 80),
    RGBColor(148, 103, 205),
    RGBColor(32, 170, 184),
    RGBColor(214, 100, 176),
    RGBColor(160, 140, 40),
];
const GREY: RGBColor = RGBColor(128, 134, 144);

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) struct Chart {
    pub title: &'static str,
    pub svg: String,
    /// What each of the [`COLOURS`] stands for.
    pub legend: Vec<String>,
}

impl Chart {
    fn new(
        title: &'static str,
        (x_label, x): (&str, Range<f64>),
        y: Range<f64>,
        draw: &dyn Fn(&mut Plot) -> Drawn,
    ) -> Self {
        let mut svg = String::new();
        let page = SVGBackend::with_string(&mut svg, (520, 280)).into_drawing_area();
        let framed = || {
            let mut builder = ChartBuilder::on(&page);
            builder.margin_top(8).margin_right(24).x_label_area_size(42).y_label_area_size(54);
            let mut plot = builder.build_cartesian_2d(x, y)?;
            let short = |value: &f64| format!("{}", (value * 100.0).round() / 100.0 + 0.0);
            plot.configure_mesh()
                .disable_x_mesh()
                .light_line_style(TRANSPARENT)
                .bold_line_style(GREY.mix(0.2))
                .axis_style(GREY.mix(0.5))
                .label_style(("sans-serif", 15, &GREY))
                .x_labels(7)
                .y_labels(7)
                .x_label_formatter(&short)
                .y_label_formatter(&short)
                .x_desc(x_label)
                .draw()?;
            draw(&mut plot)
        };
        framed().and(page.present()).expect("drawing into a string cannot fail");
        drop(page);
        Self { title, svg, legend: Vec::new() }
    }
}

/// A range that holds 0 and all of `values`, with a margin.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((0.0, 0.0), |(low, high), y| (y.min(low), y.max(high)));
    let margin = 0.08 * (high - low).max(1.0);
    low - margin..high + margin
}

impl Report {
    pub(super) fn charts(&self) -> Vec<Chart> {
        [self.elo_chart(), self.llr_chart(), self.length_chart()].into_iter().flatten().collect()
    }

    fn games_axis(&self) -> (&'static str, Range<f64>) {
        ("games", 0.0..self.summary.games.max(1) as f64)
    }

    /// A match's Elo with its interval, or a tournament's ratings.
    fn elo_chart(&self) -> Option<Chart> {
        let agents = &self.summary.agents;
        let is_match = self.summary.kind == Format::Match;
        let estimates = |at: &Snapshot| match is_match {
            true => Some(vec![at.pairings.first()?.pairs.strength()?.elo]),
            false => stats::ratings(agents.len(), &at.pairings),
        };
        let history: Vec<(f64, Vec<Elo>)> =
            self.history.iter().filter_map(|at| Some((at.games as f64, estimates(at)?))).collect();
        if history.len() < 2 {
            return None;
        }
        let mut shown = if is_match { vec![0] } else { self.summary.ranking() };
        shown.truncate(COLOURS.len());

        // The first estimates swing widely, and would flatten the rest.
        let settled = history[history.len() / 8..].iter().flat_map(|(_, elos)| elos);
        let y = span(settled.flat_map(|elo| [elo.low, elo.high]).flatten());
        let clip = |elo: f64| elo.clamp(y.start, y.end);
        let title = if is_match {
            "Elo over the games, with its 95% interval"
        } else {
            "Elo over the games"
        };
        let mut chart = Chart::new(title, self.games_axis(), y.clone(), &|plot| {
            for (&agent, colour) in shown.iter().zip(COLOURS) {
                let elos = history.iter().map(|(games, elos)| (*games, elos[agent]));
                let lows = elos.clone().map(|(x, elo)| (x, elo.low.map_or(y.start, clip)));
                let highs = elos.clone().map(|(x, elo)| (x, elo.high.map_or(y.end, clip)));
                let band = Polygon::new(Vec::from_iter(lows.chain(highs.rev())), colour.mix(0.15));
                let line = elos.filter_map(|(x, elo)| Some((x, clip(elo.value?))));
                plot.draw_series([band])?;
                plot.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
            }
            Ok(())
        });
        chart.legend = shown.iter().map(|&agent| &agents[agent]).map(Standing::name).collect();
        Some(chart)
    }

    fn llr_chart(&self) -> Option<Chart> {
        let test = self.summary.sprt?;
        let pairs = self.history.iter().map(|at| (at.games as f64, at.pairings[0].pairs));
        let tested = pairs.take_while(|(_, pairs)| pairs.pairs() <= test.pairs.pairs());
        let mut line = vec![(0.0, 0.0)];
        line.extend(tested.map(|(games, pairs)| (games, test.sprt.llr(&pairs))));
        let (lower, upper) = test.bounds;
        let y = span(line.iter().map(|&(_, llr)| llr).chain([lower, upper]));
        let (_, x) = self.games_axis();
        let mut chart =
            Chart::new("Log-likelihood ratio over the games", self.games_axis(), y, &|plot| {
                let bound = |llr| vec![(x.start, llr), (x.end, llr)];
                for (points, colour) in
                    [line.clone(), bound(lower), bound(upper)].into_iter().zip(COLOURS)
                {
                    plot.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
                }
                Ok(())
            });
        chart.legend = ["LLR", "accept H0", "accept H1"].map(String::from).into();
        Some(chart)
    }

    fn length_chart(&self) -> Option<Chart> {
        let lengths = &self.breakdown.lengths;
        // Whole turns, or the first player's wins and the second's would alternate in the bars.
        let width =
            lengths.len().div_ceil(50).max(1).next_multiple_of(self.summary.rules.player_count());
        let bars: Vec<f64> =
            lengths.chunks(width).map(|bar| bar.iter().sum::<u64>() as f64).collect();
        let tallest = bars.iter().copied().reduce(f64::max)?;
        let x = ("plies", 0.0..(bars.len() * width) as f64);
        Some(Chart::new("Games by length", x, 0.0..1.08 * tallest, &|plot| {
            let bar = |(index, &games): (usize, &f64)| {
                let edge = |part: f64| (index as f64 + part) * width as f64;
                Rectangle::new([(edge(0.08), 0.0), (edge(0.92), games)], COLOURS[0].filled())
            };
            plot.draw_series(bars.iter().enumerate().filter(|&(_, &games)| games > 0.0).map(bar))?;
            Ok(())
        }))
    }
}
