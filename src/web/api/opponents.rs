//! The agents that the page may ask for by name.

use serde::Serialize;

use super::Failure;
use crate::notation::lines::excerpt;
use crate::spec::{AgentSpec, Level};

#[derive(Serialize)]
pub(super) struct Opponents(Vec<Opponent>);

#[derive(Serialize)]
struct Opponent {
    name: String,
    about: String,
    level: Option<LevelInfo>,
    #[serde(skip)]
    spec: AgentSpec,
}

#[derive(Serialize)]
struct LevelInfo {
    number: u8,
    word: Option<&'static str>,
    rating: u16,
}

impl Opponents {
    /// The levels, the built-in agents, and `more`.
    pub fn with(more: Vec<AgentSpec>) -> Self {
        let level = |level: Level| Opponent {
            name: level.name.into(),
            about: level.about(),
            level: Some(LevelInfo {
                number: level.number,
                word: level.word(),
                rating: level.rating,
            }),
            spec: level.spec(),
        };
        let agent = |name, spec: AgentSpec| Opponent {
            name,
            about: spec.about().into(),
            level: None,
            spec,
        };
        let built_in = AgentSpec::all()
            .into_iter()
            .filter(|spec| !spec.is_external() && spec.name() != "level")
            .map(|spec| agent(spec.label(), with_limits(spec)));
        let more = more.into_iter().map(|spec| agent(spec.label(), spec));
        Self(Level::ALL.into_iter().map(level).chain(built_in).chain(more).collect())
    }

    pub fn named(&self, name: &str) -> Result<&AgentSpec, Failure> {
        let wanted = Level::named(name).map_or(name, |level| level.name);
        let unknown = || Failure::bad_request(format!("there is no opponent `{}`", excerpt(name)));
        Ok(&self.0.iter().find(|known| known.name == wanted).ok_or_else(unknown)?.spec)
    }
}

/// Left to its defaults, `perfect` takes most of the memory, for a solve that cannot be stopped.
fn with_limits(spec: AgentSpec) -> AgentSpec {
    match spec.name() {
        "perfect" => "perfect:memory=1GB,presolve=false".parse().expect("the spec is valid"),
        _ => spec,
    }
}
