//! The options of `mcts`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::timing::{MAX_TIME, MIN_TIME};
use super::{Kind, Refusal, Setting, Timing};
use crate::agent::{Agent, Limits, Mcts, MctsConfig};
use crate::board::Rules;
use crate::eval::net::{BuiltIn, Net, NetError};
use crate::eval::{GuidedRollout, PathEvaluator, RandomRollout};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Eval {
    Auto,
    Net,
    Path,
    Rollout,
    Random,
}

#[derive(Clone, Debug)]
pub(super) struct MctsKind {
    config: MctsConfig,
    eval: Eval,
    net: Option<PathBuf>,
    loaded: Arc<LoadedNet>,
}

/// The net that a spec and its clones last read. All the agents of a run thus share one copy, and
/// play the same net even if training replaces the file.
#[derive(Debug, Default)]
struct LoadedNet(Mutex<Option<(PathBuf, Net)>>);

impl LoadedNet {
    fn get(&self, path: &Path) -> Result<Net, NetError> {
        let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match &*loaded {
            Some((known, net)) if known == path => net.clone(),
            _ => loaded.insert((path.into(), Net::load(path)?)).1.clone(),
        })
    }
}

impl Default for MctsKind {
    fn default() -> Self {
        Self { config: MctsConfig::default(), eval: Eval::Auto, net: None, loaded: Arc::default() }
    }
}

impl MctsKind {
    fn uses_net(&self) -> bool {
        matches!(self.eval, Eval::Auto | Eval::Net)
    }

    fn load_net(&self, rules: Rules) -> Result<Net, Refusal> {
        let Some(path) = &self.net else { return Ok(BuiltIn::of(rules).net()?) };
        let net = self.loaded.get(path).and_then(|net| match net.variants() {
            variants if variants.contains(rules) => Ok(net),
            made_for => Err(NetError::Board { made_for, game: rules }),
        });
        net.map_err(|error| format!("cannot use the net {}: {error}", path.display()).into())
    }
}

impl Kind for MctsKind {
    fn name(&self) -> &str {
        "mcts"
    }

    fn about(&self) -> &str {
        "Monte Carlo tree search: the strongest agent, with a trained net for every game"
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let MctsConfig { limits, threads, memory, tuning } = &mut self.config;
        let evals = [
            ("auto", Eval::Auto),
            ("net", Eval::Net),
            ("path", Eval::Path),
            ("rollout", Eval::Rollout),
            ("random", Eval::Random),
        ];
        vec![
            Setting::optional("sims", &mut limits.sims, 1..=4_000_000_000, "simulations a move")
                .limit(),
            Setting::optional("time", &mut limits.time, MIN_TIME..=MAX_TIME, "time a move").limit(),
            Setting::choice(
                "eval",
                &mut self.eval,
                &evals,
                "the evaluator; auto is the strongest, which is net",
            ),
            Setting::file(
                "net",
                &mut self.net,
                "a net from `quoridor train`, in place of the built-in one",
            ),
            Setting::number("threads", threads, 1..=256, "threads that share the tree").budget(),
            Setting::memory(
                "memory",
                memory,
                1_000_000..=64_000_000_000,
                "the most that the tree may take",
            ),
            Setting::number("cpuct", &mut tuning.cpuct, 0.0..=8.0, "weight of exploration"),
            Setting::number(
                "growth",
                &mut tuning.growth,
                0.0..=1.0,
                "added to cpuct each time the visits double",
            ),
            Setting::number(
                "fpu",
                &mut tuning.fpu,
                0.0..=2.0,
                "how much worse than its parent an untried move is taken to be",
            ),
            Setting::number(
                "calm",
                &mut tuning.calm,
                0.0..=1.0,
                "how much less to explore where the game is all but decided",
            ),
            Setting::number(
                "temperature",
                &mut tuning.temperature,
                0.25..=4.0,
                "above 1, flattens the priors",
            ),
            Setting::number(
                "spread",
                &mut tuning.spread,
                0.0..=16.0,
                "prior that is spread evenly over the root's moves",
            ),
            Setting::number(
                "races",
                &mut tuning.race_visits,
                0..=64,
                "visits after which a pawn race is solved exactly; 0 for only at the root",
            ),
        ]
    }

    fn resolve(&mut self, timing: Timing) -> Result<(), Refusal> {
        if self.net.is_some() && !self.uses_net() {
            return Err("net=FILE goes only with eval=net".into());
        }
        timing.bound(&mut self.config.limits, "sims, time or clock")
    }

    fn fit(&mut self, _: &Rules) {
        if self.uses_net() {
            self.eval = Eval::Net;
        }
    }

    fn build(&self, rules: &Rules) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(match self.eval {
            Eval::Auto | Eval::Net => Mcts::new(self.config, self.load_net(*rules)?),
            Eval::Path => Mcts::new(self.config, PathEvaluator),
            Eval::Rollout => Mcts::new(self.config, GuidedRollout::default()),
            Eval::Random => Mcts::new(self.config, RandomRollout::default()),
        }))
    }

    fn threads(&self) -> usize {
        self.config.threads
    }

    fn memory(&self) -> u64 {
        self.config.tree_bytes()
    }

    fn limits(&self) -> Limits {
        self.config.limits
    }

    fn bare_search(&self) -> Option<MctsConfig> {
        (self.eval == Eval::Auto && self.net.is_none()).then_some(self.config)
    }

    fn built_in_data(&self, rules: &Rules) -> &'static [u8] {
        if self.uses_net() && self.net.is_none() { BuiltIn::of(*rules).file } else { &[] }
    }

    fn files(&self) -> Vec<PathBuf> {
        self.net.iter().cloned().collect()
    }
}
