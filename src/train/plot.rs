//! The chart of a run's losses and Elo.

use plotters::prelude::*;

use super::Generation;

type Figure = fn(&Generation) -> Option<f64>;

const PANELS: [(&str, Figure); 4] = [
    ("Elo over the first player, summed over gates", |generation| generation.elo),
    ("Plies a game", |generation| Some(generation.mean_plies)),
    ("Value loss", |generation| Some(generation.value_loss)),
    ("Policy loss", |generation| Some(generation.policy_loss)),
];

/// An SVG document with one panel for each figure, against the generation.
pub(super) fn progress(generations: &[Generation]) -> String {
    let mut svg = String::new();
    draw(&mut svg, generations).expect("drawing into a string cannot fail");
    svg
}

fn draw(
    svg: &mut String,
    generations: &[Generation],
) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let page = SVGBackend::with_string(svg, (960, 640)).into_drawing_area();
    page.fill(&WHITE)?;
    for (area, (title, figure)) in page.split_evenly((2, 2)).iter().zip(PANELS) {
        let (low, high) = generations
            .iter()
            .filter_map(figure)
            .fold((0.0, 0.001), |(low, high), y| (y.min(low), y.max(high)));
        let mut chart = ChartBuilder::on(area)
            .caption(title, ("sans-serif", 18))
            .margin(14)
            .x_label_area_size(36)
            .y_label_area_size(50)
            .build_cartesian_2d(1..generations.len().max(2), low..high * 1.05)?;
        chart.configure_mesh().light_line_style(TRANSPARENT).x_desc("generation").draw()?;
        let points = generations
            .iter()
            .filter_map(|generation| Some((generation.number, figure(generation)?)));
        chart.draw_series(LineSeries::new(points, RGBColor(31, 110, 180).stroke_width(2)))?;
    }
    page.present()
}
