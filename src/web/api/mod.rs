//! The page's requests and their answers, in JSON, whatever carries them.
//!
//! No game is kept: each request carries its own, so tabs cannot disturb each other. A request
//! names opponents only from a list.

mod failure;
mod games;
mod opponents;
mod paste;
mod search;
mod view;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::analysis::SearchCache;
use crate::game::Game;
use crate::notation::Notation;
use crate::spec::{AgentSpec, Level};
pub use failure::Failure;
pub(super) use games::GameText;
use opponents::Opponents;
pub use search::{Client, Search};

/// The largest request, in bytes: a game of some 20,000 plies.
pub(super) const MAX_REQUEST: usize = 128 << 10;

/// What all requests share.
pub struct Api {
    game: GameText,
    opponents: Opponents,
    analyst: AgentSpec,
    files: Vec<String>,
    /// The analyst's searches for reviews.
    reviewed: SearchCache,
}

/// What a request comes to.
pub enum Answer {
    /// One JSON value.
    Ready(String),
    /// Work that takes time, and reports as it goes.
    Search(Search),
}

impl Api {
    /// The page opens with `game`, offers `opponents` beside the levels and the built-in agents,
    /// and lists the record `files` of these names.
    pub fn new(
        game: &Game,
        opponents: Vec<AgentSpec>,
        analyst: AgentSpec,
        files: Vec<String>,
    ) -> Self {
        let (game, opponents) = (GameText::of(game), Opponents::with(opponents));
        Self { game, opponents, analyst, files, reviewed: SearchCache::default() }
    }

    /// Answers the request with this `name`.
    pub fn answer(&self, name: &str, body: &str) -> Result<Answer, Failure> {
        Ok(match name {
            "menu" => ready(self.menu()),
            "view" => ready(view::view(self, parse(body)?)?),
            "read" => ready(paste::read(parse(body)?)?),
            "write" => ready(games::write(parse(body)?)?),
            "reply" => Answer::Search(search::reply(self, parse(body)?)?),
            "trial" => Answer::Search(search::trial(self, parse(body)?)?),
            "analysis" => Answer::Search(search::analysis(self, parse(body)?)?),
            "review" => Answer::Search(search::review(self, parse(body)?)?),
            _ => return Err(Failure::NotFound("the engine knows no such request".into())),
        })
    }

    /// Everything that the page may choose from.
    fn menu(&self) -> Value {
        json!({
            "opponents": self.opponents,
            "usual_opponent": Level::USUAL.name,
            "analyst": self.analyst.label(),
            "notations": Notation::ALL.map(Notation::name),
            "files": self.files,
            "game": self.game,
        })
    }
}

/// Reads a request's body.
pub(super) fn parse<T: DeserializeOwned>(body: &str) -> Result<T, Failure> {
    if body.len() > MAX_REQUEST {
        return Err(Failure::TooLong);
    }
    serde_json::from_slice(body.as_bytes()).map_err(|_| Failure::Unreadable)
}

fn ready(answer: impl Serialize) -> Answer {
    Answer::Ready(to_json(&answer))
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("answers are plain data")
}
