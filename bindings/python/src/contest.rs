//! Matches, and reports on their records.

use std::path::PathBuf;

use pyo3::prelude::*;
use quoridor::arena::stats::Sprt;
use quoridor::arena::{
    Contest, Entrant, Format, MAX_GAMES, Openings, Output, Report, Session, Summary,
};
use serde_json::json;

use crate::agent::{Agent, GAMES_A_MODEL, Source};
use crate::args::{self, arena_error, invalid, within};
use crate::game::Game;
use crate::host::Host;

/// What `match` was given beside its agents.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Conditions<'py> {
    variant: PyRef<'py, Game>,
    games: Option<i128>,
    seed: Option<i128>,
    openings: Book<'py>,
    max_plies: i128,
    sprt: Option<[f64; 2]>,
    threads: Option<i128>,
    out: Option<PathBuf>,
    visits: bool,
}

#[derive(FromPyObject)]
enum Book<'py> {
    Name(String),
    Games(Vec<PyRef<'py, Game>>),
}

impl Book<'_> {
    fn openings(&self) -> PyResult<Openings> {
        match self {
            Self::Games(games) if games.is_empty() => Err(invalid("the list of openings is empty")),
            Self::Games(games) => Ok(games.iter().map(|game| game.0.clone()).collect()),
            Self::Name(name) => match name.as_str() {
                "random" => Ok(Openings::default()),
                "balanced" => Ok(Openings::balanced()),
                "none" => Ok(Openings::none()),
                _ => Err(invalid(format!(
                    "openings are 'random', 'balanced', 'none' or a list of games, not '{name}'"
                ))),
            },
        }
    }
}

/// The games to play at once, where Python has a part in them.
fn usual_threads(agents: &[PyRef<Agent>], entrants: &[Entrant]) -> Option<usize> {
    let any = |wanted: fn(&Source) -> bool| agents.iter().any(|agent| wanted(&agent.source));
    // More games than cores would be unfair to an agent with a clock, or start many processes.
    let is_light = |entrant: &Entrant| {
        entrant.limits.time.is_none() && entrant.timing.clock.is_none() && entrant.memory < 64 << 20
    };
    if any(|source| matches!(source, Source::Bot(..))) {
        // A function may keep state from move to move, so it sees one game at a time.
        Some(1)
    } else {
        let has_model = any(|source| matches!(source, Source::Model(..)));
        (has_model && entrants.iter().all(is_light)).then_some(GAMES_A_MODEL)
    }
}

/// The summary as `--json` prints it, with its words beside it.
fn described(summary: &Summary, headline: Vec<String>, details: serde_json::Value) -> String {
    let text = [headline, summary.first_faults()].concat().join("\n");
    json!({ "details": details, "text": text }).to_string()
}

#[pyfunction]
pub fn play_match(py: Python, agents: Vec<PyRef<Agent>>, given: Conditions) -> PyResult<String> {
    let (host, rules) = (Host::new(), given.variant.0.rules());
    let entrants = Vec::from_iter(agents.iter().map(|agent| agent.entrant(rules, host.caller())));
    let threads = given.threads.map(args::threads).transpose()?;
    let threads = threads.or_else(|| usual_threads(&agents, &entrants));
    let usual = Contest::new(Format::Match, entrants);
    let games = given.games.map(|games| within("games", games, 1..=MAX_GAMES)).transpose()?;
    let contest = Contest {
        rules,
        threads,
        games: games.or(usual.games.filter(|_| given.sprt.is_none())),
        seed: args::seed(given.seed)?,
        openings: given.openings.openings()?,
        max_plies: args::max_plies(given.max_plies)?,
        sprt: given.sprt.map(|[elo0, elo1]| Sprt::new(elo0, elo1)),
        visits: given.visits,
        ..usual
    };
    let output = given.out.map_or(Output::None, Output::Create);
    // A bot is free to play on in the games that were given as openings.
    drop((given.variant, given.openings));
    host.run(py, move |stop| {
        let finished = contest.run_in(Session { output, stop: Some(stop), ..Session::default() });
        let summary = finished.and_then(|end| end.into_summary()).map_err(arena_error)?;
        Ok(described(&summary, summary.headline(), json!(summary)))
    })
}

#[pyfunction]
pub fn report(py: Python, paths: Vec<PathBuf>) -> PyResult<String> {
    Host::new().run(py, move |_| {
        let report = Report::read(&paths).map_err(arena_error)?;
        Ok(described(&report.summary, report.headline(), json!(report)))
    })
}
