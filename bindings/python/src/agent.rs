//! Agents from specs, models and Python functions.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quoridor::agent::{self, Control, Decision, Fault, MctsConfig};
use quoridor::analysis::{Analysis, AnalysisError, Review};
use quoridor::arena::Entrant;
use quoridor::board::Rules;
use quoridor::rl::SharedModel;
use quoridor::spec::{AgentSpec, Engines};
use serde_json::json;

use crate::args::{self, arena_error, invalid};
use crate::game::{Game, parse_move};
use crate::host::{Caller, Host};
use crate::{arrays, model};

/// The games that a model plays at once, unless it is told otherwise.
pub const GAMES_A_MODEL: usize = 32;

type Function = Arc<Py<PyAny>>;

#[derive(Clone)]
pub enum Source {
    Spec(AgentSpec),
    Model(AgentSpec, MctsConfig, Function),
    /// `choose(game)`, and `new_game(seed)`.
    Bot(Function, Option<Function>),
}

/// How to make an agent, and the one that was made last.
#[pyclass(module = "quoridor_engine._native", frozen)]
pub struct Agent {
    #[pyo3(get)]
    name: String,
    pub source: Source,
    seed: u64,
    /// It is taken out for each call, so calls from several threads do not wait for each other.
    instance: Mutex<Option<Instance>>,
}

struct Instance {
    rules: Rules,
    host: Host,
    agent: Box<dyn agent::Agent>,
}

struct Bot {
    caller: Caller,
    choose: Function,
    new_game: Option<Function>,
}

impl agent::Agent for Bot {
    fn new_game(&mut self, seed: u64) -> Result<(), Fault> {
        let Some(new_game) = self.new_game.clone() else { return Ok(()) };
        self.caller.call(move |py| new_game.call1(py, (seed,)).map(drop))
    }

    fn choose(&mut self, game: &mut quoridor::game::Game, _: &Control) -> Result<Decision, Fault> {
        let (choose, game) = (self.choose.clone(), Game(game.clone()));
        let mv = self.caller.call(move |py| parse_move(choose.bind(py).call1((game,))?.extract()?));
        mv.map(Decision::from)
    }
}

pub fn agent_error(fault: Fault) -> PyErr {
    match fault {
        Fault::CannotStart(_) => invalid(format!("the agent {fault}")),
        _ => PyRuntimeError::new_err(format!("the agent {fault}")),
    }
}

fn analysis_error(error: AnalysisError) -> PyErr {
    match error {
        AnalysisError::Fault(fault) => agent_error(fault),
        _ => invalid(error),
    }
}

impl Agent {
    fn of(name: String, source: Source, seed: Option<i128>) -> PyResult<Self> {
        Ok(Self { name, source, seed: args::seed(seed)?, instance: Mutex::default() })
    }

    /// The maker of its instances, whose Python functions are run by `caller`.
    pub fn entrant(&self, rules: Rules, caller: &Caller) -> Entrant {
        let (name, caller) = (self.name.clone(), caller.clone());
        match self.source.clone() {
            Source::Spec(spec) => {
                let mut entrant = Entrant::from(spec);
                entrant.name = name;
                entrant
            }
            Source::Bot(choose, new_game) => Entrant::new(name, move || Bot {
                caller: caller.clone(),
                choose: choose.clone(),
                new_game: new_game.clone(),
            }),
            Source::Model(spec, config, function) => {
                let shared = SharedModel::new(rules, move |observations| {
                    let (function, encoding) = (function.clone(), arrays::encoding(rules));
                    caller
                        .call(move |py| model::predict(function.bind(py), &encoding, observations))
                });
                let (mut entrant, own) =
                    (Entrant::new(name, move || shared.agent(config)), Entrant::from(spec));
                (entrant.limits, entrant.timing) = (own.limits, own.timing);
                entrant.memory = own.memory;
                entrant
            }
        }
    }

    fn instance(&self) -> MutexGuard<'_, Option<Instance>> {
        self.instance.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has an instance do some `work` on a copy of `game`. After a failure, the next one is fresh.
    fn ask<T: Send + 'static>(
        &self,
        game: &Bound<Game>,
        work: impl FnOnce(&mut dyn agent::Agent, Game, Control) -> Result<T, AnalysisError>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let (py, game, seed) = (game.py(), game.try_borrow()?.clone(), self.seed);
        let (rules, kept) = (game.0.rules(), self.instance().take());
        let (host, kept) = match kept.filter(|kept| kept.rules == rules) {
            Some(Instance { host, agent, .. }) => (host, Ok(agent)),
            None => {
                let host = Host::new();
                let entrant = self.entrant(rules, host.caller());
                (host, Err(entrant))
            }
        };
        let (agent, result) = host.run(py, move |stop| {
            let mut agent = kept.or_else(|entrant| {
                let mut agent = entrant.build(&rules).map_err(arena_error)?;
                agent.new_game(seed).map(|()| agent).map_err(agent_error)
            })?;
            let result =
                work(&mut *agent, game, Control { stop: Some(stop), ..Control::default() });
            Ok((agent, result.map_err(analysis_error)?))
        })?;
        let replaced = self.instance().replace(Instance { rules, host, agent });
        drop(replaced);
        Ok(result)
    }
}

#[pymethods]
impl Agent {
    #[staticmethod]
    fn of_spec(
        text: &str,
        model: Option<Py<PyAny>>,
        engines: Option<PathBuf>,
        name: Option<String>,
        seed: Option<i128>,
    ) -> PyResult<Self> {
        let engines = engines.as_deref().map(Engines::load).transpose().map_err(invalid)?;
        let spec = engines.unwrap_or_default().spec(text).map_err(invalid)?;
        let Some(model) = model else {
            return Self::of(name.unwrap_or_else(|| spec.label()), Source::Spec(spec), seed);
        };
        let config = spec.bare_search().filter(|config| config.threads == 1).ok_or_else(|| {
            invalid(format!("a model needs `mcts` without eval, net or threads, not `{text}`"))
        })?;
        let name = name.unwrap_or_else(|| format!("model+{}", spec.label()));
        Self::of(name, Source::Model(spec, config, Arc::new(model)), seed)
    }

    #[staticmethod]
    fn of_function(choose: Py<PyAny>, new_game: Option<Py<PyAny>>, name: String) -> PyResult<Self> {
        Self::of(name, Source::Bot(Arc::new(choose), new_game.map(Arc::new)), None)
    }

    fn analyze(&self, game: &Bound<Game>) -> PyResult<String> {
        let analysis = self
            .ask(game, |agent, Game(mut game), control| Analysis::of(&mut game, agent, &control));
        Ok(json!(analysis?).to_string())
    }

    fn choose(&self, game: &Bound<Game>) -> PyResult<String> {
        self.ask(game, |agent, Game(mut game), control| {
            Ok(Analysis::of(&mut game, agent, &control)?.best.to_string())
        })
    }

    fn review(&self, game: &Bound<Game>) -> PyResult<String> {
        let seed = self.seed;
        let judgements = self.ask(game, move |agent, Game(game), control| {
            Review::new(&game, agent, control).with_seed(seed).collect::<Result<Vec<_>, _>>()
        });
        Ok(json!(judgements?).to_string())
    }
}
