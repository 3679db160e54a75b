//! A report as one page that needs no other file.

use html_escape::encode_text as escaped;

use super::Report;
use super::charts::{COLOURS, Chart};
use crate::arena::Table;
use crate::arena::tables::percent;

fn each<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

fn section(class: &str, markup: &str) -> String {
    format!("<section class=\"{class}\">{markup}</section>\n")
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        format!("<tr>{}</tr>\n", each(cells, |cell| format!("<{tag}>{}</{tag}>", escaped(cell))))
    };
    let (head, body) = (row("th", &table.header), each(&table.rows, |cells| row("td", cells)));
    let title = table.title;
    format!(
        "<h2>{title}</h2><div class=\"scroll\"><table><thead>{head}</thead>{body}</table></div>"
    )
}

fn chart(chart: Chart) -> String {
    let legend = each(chart.legend.iter().zip(COLOURS), |(name, colour)| {
        let plotters::style::RGBColor(red, green, blue) = colour;
        format!("<li style=\"--key: rgb({red} {green} {blue})\">{}</li>", escaped(name))
    });
    section("", &format!("<h2>{}</h2>{}<ul class=\"legend\">{legend}</ul>", chart.title, chart.svg))
}

impl Report {
    /// The report as one HTML page, with no script and no link to anything else.
    pub fn html(&self) -> String {
        let summary = &self.summary;
        let facts = each(self.facts(), |(label, text)| {
            format!("<dt>{}</dt><dd>{}</dd>\n", escaped(&label), escaped(&text))
        });
        let seats = summary.rules.players().zip(&summary.seats).map(|(player, score)| {
            let counts = [score.wins, score.draws, score.losses].map(|games| games.to_string());
            [player.to_string()].into_iter().chain(counts).chain([percent(score.share())]).collect()
        });
        let endings = summary.endings.iter().map(|(reason, &games)| {
            let share = percent(Some(games as f64 / summary.games as f64));
            vec![reason.to_string(), games.to_string(), share]
        });
        let seats = Table::new("By seat", &["Seat", "Wins", "Draws", "Losses", "Score"], seats);
        let endings = Table::new("How games ended", &["Reason", "Games", "Share"], endings);
        let sections = [
            each(&summary.tables(), |results| section("wide", &table(results))),
            each(summary.first_faults(), |fault| {
                section("wide", &format!("<h2>First fault</h2><pre>{}</pre>", escaped(&fault)))
            }),
            each(self.charts(), chart),
            section("", &each([&seats, &endings], table)),
            section("wide", &format!("<h2>The run</h2><dl>{facts}</dl>")),
            section("wide long", &table(&self.breakdown.by_opening(summary))),
        ];
        format!(
            include_str!("page.html"),
            title = escaped(&summary.title()),
            lead = each(self.headline(), |sentence| format!("<p>{}</p>", escaped(&sentence))),
            style = include_str!("page.css"),
            sections = sections.concat(),
        )
    }
}
