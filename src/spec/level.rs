//! The difficulty levels for human players.

use super::{AgentSpec, Kind, Refusal, Setting};
use crate::agent::{Agent, Fallible, Limits, Skill};
use crate::board::Rules;
use crate::eval::net::BuiltIn;

/// A difficulty level, which exists on every board and for any number of players.
///
/// ```
/// use quoridor::spec::Level;
///
/// let easy = Level::named("Easy").unwrap();
/// assert_eq!((easy.number, Level::named("level:n=2")), (2, Some(easy)));
/// assert!(easy.rating < Level::USUAL.rating);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// From 1, the weakest.
    pub number: u8,
    /// The spec that picks it: one word, or else such as `level:n=3`.
    pub name: &'static str,
    /// Its Elo rating in the standard game, as `docs/agents.md` measures it. Level 1 has 0.
    pub rating: u16,
}

struct LevelRow {
    name: &'static str,
    rating: u16,
    skill: Skill,
}

const fn row(
    name: &'static str,
    rating: u16,
    sims: u64,
    max_loss: f32,
    naive_share: f64,
) -> LevelRow {
    LevelRow { name, rating, skill: Skill { sims, max_loss, naive_share } }
}

const LEVELS: [LevelRow; 12] = [
    row("beginner", 0, 4, 0.2, 1.0),
    row("easy", 230, 4, 0.2, 0.7),
    row("level:n=3", 420, 4, 0.2, 0.45),
    row("medium", 610, 4, 0.2, 0.22),
    row("level:n=5", 840, 8, 0.2, 0.06),
    row("hard", 1020, 24, 0.15, 0.01),
    row("level:n=7", 1150, 60, 0.1, 0.0),
    row("level:n=8", 1350, 200, 0.08, 0.0),
    row("expert", 1500, 800, 0.06, 0.0),
    row("level:n=10", 1700, 4_000, 0.04, 0.0),
    row("level:n=11", 2000, 25_000, 0.03, 0.0),
    row("champion", 2290, 400_000, 0.015, 0.0),
];

impl Level {
    /// The level that a person plays against by default.
    pub const USUAL: Self = Self::ALL[3];

    /// From a child's first game to full strength.
    pub const ALL: [Self; LEVELS.len()] = {
        let mut all = [Self { number: 0, name: "", rating: 0 }; LEVELS.len()];
        let mut index = 0;
        while index < all.len() {
            let LevelRow { name, rating, .. } = LEVELS[index];
            all[index] = Self { number: index as u8 + 1, name, rating };
            index += 1;
        }
        all
    };

    /// The level with this name, or with a spec such as `level:n=3`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| {
            [level.name, &format!("level:n={}", level.number)]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The word for it, which half of the levels have.
    pub fn word(self) -> Option<&'static str> {
        Some(self.name).filter(|name| !name.contains(':'))
    }

    /// Its place and rating, in words.
    pub fn about(self) -> String {
        format!("level {} of {}, rated {}", self.number, Self::ALL.len(), self.rating)
    }

    /// The agent that plays at this level.
    pub fn spec(self) -> AgentSpec {
        self.name.parse().expect("each level's name is a valid spec")
    }
}

/// `level`, or one of the words for a level, which takes no number.
#[derive(Clone, Debug)]
pub(super) struct LevelKind {
    number: u8,
    word: Option<&'static str>,
    about: String,
}

impl Default for LevelKind {
    fn default() -> Self {
        let words = Vec::from_iter(Level::ALL.into_iter().filter_map(Level::word)).join(", ");
        let about = format!("an opponent for people; six levels also have names: {words}");
        Self { number: Level::USUAL.number, word: None, about }
    }
}

impl LevelKind {
    /// The levels that have a word.
    pub fn named() -> impl Iterator<Item = Self> {
        let kind = |level: Level| {
            Some(Self { number: level.number, word: Some(level.word()?), about: level.about() })
        };
        Level::ALL.into_iter().filter_map(kind)
    }

    fn skill(&self) -> Skill {
        LEVELS[usize::from(self.number) - 1].skill
    }
}

impl Kind for LevelKind {
    fn name(&self) -> &str {
        self.word.unwrap_or("level")
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let help = "the level, from a beginner's to full strength";
        let number = Setting::number("n", &mut self.number, 1..=LEVELS.len() as u8, help);
        Vec::from_iter(self.word.is_none().then(|| number.budget()))
    }

    fn build(&self, rules: &Rules, _: Limits) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(Fallible::new(self.skill(), BuiltIn::of(*rules).net()?)))
    }

    fn memory(&self) -> u64 {
        self.skill().search().tree_bytes()
    }

    fn limits(&self) -> Limits {
        self.skill().search().limits
    }

    fn built_in_data(&self, rules: &Rules) -> &'static [u8] {
        BuiltIn::of(*rules).file
    }
}
