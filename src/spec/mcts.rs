//! The options of `mcts`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::timing::{MAX_TIME, MIN_TIME, require_limit};
use super::{Kind, Refusal, Setting};
use crate::agent::{Agent, Limits, Mcts, MctsConfig, MctsWithSolver};
use crate::board::Rules;
use crate::eval::net::{BuiltIn, Net, NetError};
use crate::eval::{GuidedRollout, PathEvaluator, RandomRollout};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Eval {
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
        Self { config: MctsConfig::default(), eval: Eval::Net, net: None, loaded: Arc::default() }
    }
}

impl MctsKind {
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
            ("net", Eval::Net),
            ("path", Eval::Path),
            ("rollout", Eval::Rollout),
            ("random", Eval::Random),
            ("auto", Eval::Net),
        ];
        vec![
            Setting::optional(
                "sims",
                &mut limits.sims,
                1..=4_000_000_000,
                "simulations for each move",
            )
            .limit(),
            Setting::optional("time", &mut limits.time, MIN_TIME..=MAX_TIME, "time for each move")
                .limit(),
            Setting::choice(
                "eval",
                &mut self.eval,
                &evals,
                "the evaluator; auto means net, which is the strongest",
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
                "memory limit for the tree",
            ),
            Setting::number(
                "cpuct",
                &mut tuning.cpuct,
                0.0..=8.0,
                "the exploration constant of PUCT",
            ),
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
                "first-play urgency: how far below its parent an untried move is scored",
            ),
            Setting::number(
                "calm",
                &mut tuning.calm,
                0.0..=1.0,
                "how much less to explore in nearly decided positions",
            ),
            Setting::number(
                "temperature",
                &mut tuning.temperature,
                0.25..=4.0,
                "softmax temperature of the priors; above 1, it flattens them",
            ),
            Setting::number(
                "spread",
                &mut tuning.spread,
                0.0..=16.0,
                "extra prior, shared evenly among the root's moves",
            ),
            Setting::number(
                "races",
                &mut tuning.race_visits,
                0..=64,
                "visits after which a pawn race is solved exactly; with 0, only at the root",
            ),
        ]
    }

    fn check(&self, limits: Limits) -> Result<(), Refusal> {
        if self.net.is_some() && self.eval != Eval::Net {
            return Err("net=FILE goes only with eval=net".into());
        }
        require_limit(limits, "sims, time or clock")
    }

    fn build(&self, rules: &Rules, limits: Limits) -> Result<Box<dyn Agent>, Refusal> {
        let config = MctsConfig { limits, ..self.config };
        let mcts = match self.eval {
            Eval::Net => Mcts::new(config, self.load_net(*rules)?),
            Eval::Path => Mcts::new(config, PathEvaluator),
            Eval::Rollout => Mcts::new(config, GuidedRollout::default()),
            Eval::Random => Mcts::new(config, RandomRollout::default()),
        };
        Ok(Box::new(mcts.with_solver()))
    }

    fn threads(&self) -> usize {
        self.config.threads
    }

    fn memory(&self) -> u64 {
        self.config.tree_bytes() + MctsWithSolver::solver_bytes(&self.config)
    }

    fn limits(&self) -> Limits {
        self.config.limits
    }

    fn bare_search(&self) -> Option<MctsConfig> {
        self.net.is_none().then_some(self.config)
    }

    fn built_in_data(&self, rules: &Rules) -> &'static [u8] {
        if self.eval == Eval::Net && self.net.is_none() { BuiltIn::of(*rules).file } else { &[] }
    }

    fn files(&self) -> Vec<PathBuf> {
        self.net.iter().cloned().collect()
    }
}
