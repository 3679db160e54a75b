//! From a spec such as `mcts:sims=10000,threads=2` to an agent.
//!
//! Each kind of agent declares its options once, in a table that feeds parsing, help, the
//! resolved spec and the tuner.

mod bot;
mod engine;
mod engines;
mod error;
mod kind;
mod level;
mod mcts;
mod perfect;
mod quantity;
mod setting;
mod simple;
mod syntax;
mod timing;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;

pub use bot::set_python;
pub use engines::{Engines, EnginesError};
pub use error::{Refusal, SpecError};
use kind::Kind;
pub use level::Level;
use level::LevelKind;
use setting::{NONE, Setting};
pub use setting::{Number, OptionHelp};
pub use timing::Timing;

use crate::agent::{Agent, AlphaBetaConfig, DijkstraConfig, Limits, LookaheadConfig, MctsConfig};
use crate::board::Rules;
use crate::memory;

/// The most threads that can be asked for: far above any machine's cores, and far below the number
/// at which starting threads fails.
pub const MAX_THREADS: usize = 1024;

/// Every kind of agent, with its defaults.
fn kinds() -> Vec<Box<dyn Kind>> {
    vec![
        Box::new(mcts::MctsKind::default()),
        Box::new(LevelKind::default()),
        Box::new(simple::RANDOM),
        Box::new(simple::GREEDY),
        Box::new(simple::HILL_CLIMB),
        Box::new(LookaheadConfig::default()),
        Box::new(DijkstraConfig::default()),
        Box::new(AlphaBetaConfig::default()),
        Box::new(perfect::PerfectKind::default()),
        Box::new(engine::EngineKind::named("engine")),
    ]
}

/// A kind of agent with a value for each of its options, from which agents are built.
///
/// It displays as resolved, with every option spelled out, and that text parses back.
///
/// ```
/// use quoridor::spec::AgentSpec;
///
/// let spec: AgentSpec = "alphabeta:depth=4".parse()?;
/// assert_eq!(spec.to_string(), "alphabeta:depth=4,memory=16MB,reduce=true");
/// assert!("alphabeta:depth=0".parse::<AgentSpec>().is_err());
/// # Ok::<(), quoridor::spec::SpecError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AgentSpec {
    kind: Box<dyn Kind>,
    timing: Timing,
    /// The options that the spec has set.
    given: Vec<&'static str>,
}

impl AgentSpec {
    fn new(kind: Box<dyn Kind>) -> Self {
        Self { kind, timing: Timing::default(), given: Vec::new() }
    }

    /// The one of `agents`, or else the level, that `text` names, with the options after the name.
    fn among(mut agents: Vec<Self>, text: &str) -> Result<Self, SpecError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim();
        agents.extend(LevelKind::named().map(|kind| Self::new(Box::new(kind))));
        match agents.iter().position(|agent| agent.name().eq_ignore_ascii_case(name)) {
            Some(index) => agents.swap_remove(index).with_options(options),
            None => bot::spec(text).unwrap_or_else(|| {
                let known: Vec<_> = agents.iter().map(Self::name).collect();
                Err(SpecError::UnknownAgent { name: name.into(), known: known.join(", ") })
            }),
        }
    }

    /// This spec, changed by options of the form `key=value,key=value`.
    fn with_options(self, options: &str) -> Result<Self, SpecError> {
        let mut spec = self;
        let options = syntax::split(options)?;
        for (index, (key, value)) in options.iter().enumerate() {
            if options[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(SpecError::Repeated { key: key.clone() });
            }
            spec.set(key, value)?;
        }
        if spec.timing.clock.is_none() && !spec.timing.increment.is_zero() {
            if spec.given.contains(&"inc") {
                return Err(spec.refused("inc needs a clock, as in clock=10s,inc=100ms".into()));
            }
            // It came from an engines file, with a clock that another limit has replaced.
            spec.timing.increment = Duration::ZERO;
        }
        spec.kind.check(spec.limits()).map_err(|reason| spec.refused(reason))?;
        Ok(spec)
    }

    /// Every kind of agent, with its defaults.
    pub fn all() -> Vec<Self> {
        kinds().into_iter().map(Self::new).collect()
    }

    /// Builds a fresh agent for games under `rules`.
    pub fn build(&self, rules: &Rules) -> Result<Box<dyn Agent>, SpecError> {
        let (wanted, free) = (ByteSize(self.memory()), || ByteSize(memory::available()));
        // Asking the system takes a moment, so it is skipped for small agents.
        if wanted > ByteSize::gb(1) && wanted > free() {
            return Err(self.refused(
                format!("it may need {wanted}, but only {} of memory is free", free()).into(),
            ));
        }
        self.kind.build(rules, self.limits()).map_err(|reason| self.refused(reason))
    }

    /// Its evaluator, if it has a choice of them.
    pub fn evaluator(&self) -> Option<String> {
        self.options().into_iter().find(|option| option.key == "eval")?.value
    }

    /// Its [`label`](Self::label), with its [`evaluator`](Self::evaluator) spelled out.
    pub fn label_with_evaluator(&self) -> String {
        let mut spec = self.clone();
        spec.given.push("eval");
        spec.label()
    }

    /// The name of the kind of agent.
    pub fn name(&self) -> &str {
        self.kind.name()
    }

    /// What this kind of agent does, in a line.
    pub fn about(&self) -> &str {
        self.kind.about()
    }

    /// The spec with only the options that were given.
    pub fn label(&self) -> String {
        self.written(false)
    }

    /// Whether it is another program.
    pub fn is_external(&self) -> bool {
        self.kind.is_external()
    }

    /// The threads that one such agent uses.
    pub fn threads(&self) -> usize {
        self.kind.threads()
    }

    /// The most bytes that one such agent holds.
    pub fn memory(&self) -> u64 {
        self.kind.memory()
    }

    /// The limits that it puts on each of its own moves. Its clock is the full one, which a search
    /// goes by outside a match.
    pub fn limits(&self) -> Limits {
        Limits { clock: self.timing.full_clock(), ..self.kind.limits() }
    }

    /// The search of an `mcts` spec that names no evaluator, for use with an evaluator of your own.
    pub fn bare_search(&self) -> Option<MctsConfig> {
        let config = self.kind.bare_search().filter(|_| !self.given.contains(&"eval"))?;
        Some(MctsConfig { limits: self.limits(), ..config })
    }

    /// Its clock in a match.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// The built-in data that decides how it plays under `rules`, such as a net.
    pub(crate) fn built_in_data(&self, rules: &Rules) -> &'static [u8] {
        self.kind.built_in_data(rules)
    }

    /// The files whose contents decide how it plays.
    pub fn files(&self) -> Vec<PathBuf> {
        self.kind.files()
    }

    /// The options of this kind of agent. Those of [`Timing`] come on top.
    pub fn options(&self) -> Vec<OptionHelp> {
        let mut kind = self.kind.clone();
        kind.settings().into_iter().map(|row| row.about).collect()
    }

    /// The options that hold a plain number.
    pub fn numbers(&self) -> Vec<Number> {
        let mut kind = self.kind.clone();
        kind.settings().into_iter().filter_map(|row| row.number).collect()
    }

    /// Sets one option from text. Setting a limit removes those that were only defaults.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let (agent, mut given) = (self.name().to_owned(), self.given.clone());
        let mut settings = self.settings();
        let Some(row) = settings.iter_mut().find(|row| row.about.key == key) else {
            let known: Vec<_> = settings.iter().map(|row| row.about.key).collect();
            return Err(SpecError::UnknownOption {
                agent,
                key: key.into(),
                known: known.join(", "),
            });
        };
        (row.store)(value).ok_or_else(|| SpecError::BadValue {
            key: row.about.key,
            value: value.into(),
            allowed: row.about.allowed.clone(),
        })?;
        if !given.contains(&row.about.key) {
            given.push(row.about.key);
        }
        if row.limit && !value.eq_ignore_ascii_case(NONE) {
            for row in
                settings.iter_mut().filter(|row| row.limit && !given.contains(&row.about.key))
            {
                (row.store)(NONE);
            }
        }
        drop(settings);
        self.given = given;
        Ok(())
    }

    /// Sets one of the [`numbers`](Self::numbers) to the allowed value nearest `value`.
    pub fn set_number(&mut self, key: &str, mut value: f64) -> Result<(), SpecError> {
        if let Some(number) = self.numbers().iter().find(|number| number.key == key) {
            value = value.clamp(*number.range.start(), *number.range.end());
            if number.whole {
                // Adding zero turns -0, which no unsigned type reads, into 0.
                value = value.round() + 0.0;
            }
        }
        self.set(key, &value.to_string())
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let mut settings = self.kind.settings();
        settings.extend(self.timing.settings());
        settings
    }

    fn refused(&self, reason: Refusal) -> SpecError {
        SpecError::Refused { agent: self.name().into(), reason }
    }

    /// The spec with each given option, and if `resolved`, with every other that has an effect.
    fn written(&self, resolved: bool) -> String {
        let mut spec = self.clone();
        let (settings, untimed) = (spec.settings(), Timing::default().options());
        let options = settings.iter().filter_map(|row| {
            let OptionHelp { key, value, .. } = &row.about;
            let is_unset = untimed.iter().any(|unset| unset.key == *key && unset.value == *value);
            let shown = self.given.contains(key) || (resolved && value.is_some() && !is_unset);
            shown.then(|| (*key, value.as_deref().unwrap_or(NONE)))
        });
        syntax::join(self.name(), options)
    }
}

impl FromStr for AgentSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Self::among(Self::all(), text)
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.written(true))
    }
}
