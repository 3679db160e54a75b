//! Opponents for people, by names that say how strong they are.

use super::AgentSpec;

/// A named strength of play, which exists on every board and for any number of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// One word.
    pub name: &'static str,
    spec: &'static str,
}

impl Level {
    /// The level that a person meets unless they choose.
    pub const USUAL: Self = Self { name: "medium", spec: "mcts:sims=300,eval=path" };

    /// From the weakest to full strength.
    pub const ALL: [Self; 6] = [
        Self { name: "beginner", spec: "hill-climb" },
        Self { name: "easy", spec: "lookahead:depth=2" },
        Self::USUAL,
        Self { name: "hard", spec: "mcts:sims=4000,eval=path" },
        Self { name: "expert", spec: "mcts:sims=30000" },
        Self { name: "champion", spec: "mcts:time=3s" },
    ];

    /// The level with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// The agent that plays at this level.
    pub fn spec(self) -> AgentSpec {
        self.spec.parse().expect("each level's spec is valid")
    }
}
