//! The agents, and the specs that name them.

#[path = "../common/mod.rs"]
mod common;
mod levels;
mod play;
mod specs;

use quoridor::spec::AgentSpec;

fn spec(text: &str) -> AgentSpec {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
