//! Tunes an agent's numeric options by matches, with SPSA.
//!
//! Each step perturbs all the options at once, each up or down at random. That agent plays a few
//! pairs against the one with the opposite perturbation, and the values move toward the winner.
//! One step is mostly noise, but their sum follows the gradient, at a cost that does not grow with
//! the number of options.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::{Contest, Entrant, Error, Format, Progress, Session, Stop, Summary};
use crate::Rng;
use crate::spec::{AgentSpec, Number};

/// How the gain and the perturbations shrink over the steps: Spall's exponents.
const GAIN_DECAY: f64 = 0.602;
const PERTURBATION_DECAY: f64 = 0.101;

/// How far one won game moves a value in the last step, in perturbations, multiplied by the pairs of
/// the whole run. If one perturbation away from the optimum costs about 10 Elo, this gain covers
/// that distance several times over.
const TOTAL_GAIN: f64 = 12.0;

/// A short run's gain is held to this, or one step would throw the options across their ranges.
const MAX_GAIN: f64 = 0.05;

/// An option to tune, written `KEY` or `KEY=LOW..HIGH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// Its name in a spec.
    pub key: String,
    /// The values to search, if not all that it takes.
    pub range: Option<RangeInclusive<f64>>,
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |text: &str| {
            let (low, high) = text.split_once("..")?;
            Some(low.trim().parse().ok()?..=high.trim().parse().ok()?)
        };
        let (key, range) = match text.split_once('=') {
            Some((key, text)) => (key, Some(range(text).ok_or("expected KEY or KEY=LOW..HIGH")?)),
            None => (text, None),
        };
        Ok(Self { key: key.trim().to_ascii_lowercase(), range })
    }
}

/// A tuning run.
#[derive(Clone, Debug)]
pub struct Tuner {
    /// The agent, with the values to start from.
    pub agent: AgentSpec,
    /// The options to tune. If empty, every number that is not a budget such as `sims`.
    pub targets: Vec<Target>,
    /// The games to tune with.
    pub games: u64,
    /// The pairs of games in each step.
    pub pairs_per_step: u32,
    /// The fresh games in which the result then meets the agent as it started.
    pub confirmation_games: u64,
    /// The rules, openings, seed and threads of all these games. Its entrants are not used.
    pub conditions: Contest,
}

/// An option, and where tuning has taken it.
#[derive(Clone, Debug, Serialize)]
pub struct Parameter {
    /// Its name in a spec.
    pub key: &'static str,
    /// Its value before tuning.
    pub start: f64,
    /// Its value now.
    pub value: f64,
    /// The values searched.
    pub range: RangeInclusive<f64>,
    /// The perturbation: how far the last step's two agents are from the value.
    pub nudge: f64,
    #[serde(skip)]
    is_whole: bool,
}

/// What a [`Tuner`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The agent with the tuned values.
    pub agent: AgentSpec,
    /// The options tuned.
    pub parameters: Vec<Parameter>,
    /// The games that tuning took.
    pub games: u64,
    /// The match of the tuned agent against the one that it started as, if that was played.
    pub confirmation: Option<Summary>,
}

impl Parameter {
    fn new(number: &Number, wanted: Option<RangeInclusive<f64>>) -> Result<Self, Error> {
        let Number { key, value: start, whole: is_whole, .. } = *number;
        let (low, high) = wanted.clone().unwrap_or(number.range.clone()).into_inner();
        if !(low < high && number.range.contains(&low) && number.range.contains(&high)) {
            let (least, most) = number.range.clone().into_inner();
            let reason = format!("{key} needs LOW..HIGH within {least}..{most}, not {low}..{high}");
            return Err(Error::Settings(reason));
        }
        let (value, width) = (start.clamp(low, high), high - low);
        // A declared range is what the option tolerates, often far wider than what is of use.
        let nudge = match wanted {
            Some(_) => width / 8.0,
            None if number.budget => value.abs() / 4.0,
            None => (value.abs() / 2.0).clamp(width / 20.0, width / 8.0),
        };
        let nudge = if is_whole { nudge.max(1.0) } else { nudge };
        Ok(Self { key, start, value, range: low..=high, nudge, is_whole })
    }

    fn shifted(&self, perturbations: f64) -> f64 {
        (self.value + perturbations * self.nudge).clamp(*self.range.start(), *self.range.end())
    }

    /// `value` without the digits that no match could tell apart.
    fn rounded(&self, value: f64) -> f64 {
        let digits = if self.is_whole { 0 } else { 2 - self.nudge.log10().floor() as i32 };
        let scale = 10f64.powi(digits.clamp(0, 15));
        (value * scale).round() / scale
    }
}

impl Tuner {
    /// Tunes and confirms. `progress` is called with the games played and the current values.
    ///
    /// Setting `stop` ends the run with the values reached so far.
    pub fn run(
        &self,
        stop: &AtomicBool,
        mut progress: impl FnMut(u64, &[Parameter]),
    ) -> Result<Tuned, Error> {
        let mut parameters = self.parameters()?;
        let pairs = u64::from(self.pairs_per_step.max(1));
        let steps = self.games.div_ceil(2 * pairs).max(1);
        let last_gain = (TOTAL_GAIN / (steps * pairs) as f64).min(MAX_GAIN);
        let mut rng = Rng::seed_from_u64(self.conditions.seed);
        let mut contest = Contest { format: Format::Match, ..self.conditions.clone() };
        contest.openings.shuffle = true;

        let mut games = 0;
        let mut mean = parameters.clone();
        for step in 1..=steps {
            let (now, end) = (step as f64, steps as f64);
            let size = (end / now).powf(PERTURBATION_DECAY);
            let gain = last_gain * (1.1 * end / (0.1 * end + now)).powf(GAIN_DECAY) / size;
            let signs =
                Vec::from_iter(parameters.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }));
            let perturbed = |size: f64| {
                let values =
                    parameters.iter().zip(&signs).map(|(p, sign)| (p, p.shifted(sign * size)));
                self.agent_with(values).map(Entrant::from)
            };
            contest.entrants = vec![perturbed(size)?, perturbed(-size)?];
            (contest.seed, contest.games) = (rng.random(), Some(2 * pairs));
            let session = Session { stop: Some(stop), ..Session::default() };
            let summary = contest.run_in(session)?.into_summary()?;
            if summary.stop == Stop::Interrupted || stop.load(Ordering::Relaxed) {
                break;
            }
            games += summary.games;

            // The result is the mean over the last quarter, which is steadier than the last step.
            let averaged = step.saturating_sub(steps - steps.div_ceil(4)).max(1) as f64;
            let lead = summary.wins[0] as f64 - summary.wins[1] as f64;
            for ((parameter, mean), sign) in parameters.iter_mut().zip(&mut mean).zip(signs) {
                parameter.value = parameter.shifted((gain * lead).clamp(-1.0, 1.0) * sign);
                mean.value += (parameter.value - mean.value) / averaged;
            }
            progress(games, &parameters);
        }

        mean.iter_mut().for_each(|parameter| parameter.value = parameter.rounded(parameter.value));
        let agent = self.agent_with(mean.iter().map(|parameter| (parameter, parameter.value)))?;
        let mut confirmation = None;
        if self.confirmation_games > 0 && !stop.load(Ordering::Relaxed) {
            let named = |name: &str, spec: &AgentSpec| {
                let mut entrant = Entrant::from(spec.clone());
                entrant.name = name.to_owned();
                entrant
            };
            contest.entrants = vec![named("tuned", &agent), named("untuned", &self.agent)];
            (contest.seed, contest.games) =
                (rng.random::<u32>().into(), Some(self.confirmation_games));
            let mut report = |at: &Progress| progress(games + at.games, &mean);
            let session =
                Session { stop: Some(stop), progress: Some(&mut report), ..Session::default() };
            confirmation = Some(contest.run_in(session)?.into_summary()?);
        }
        Ok(Tuned { agent, parameters: mean, games, confirmation })
    }

    fn parameters(&self) -> Result<Vec<Parameter>, Error> {
        let numbers = self.agent.numbers();
        let refuse = |problem: String| {
            let keys = Vec::from_iter(numbers.iter().map(|number| number.key)).join(", ");
            let choice = if keys.is_empty() { keys } else { format!("; --param takes {keys}") };
            Error::Settings(format!("{} {problem}{choice}", self.agent.name()))
        };
        let mut parameters = Vec::<Parameter>::new();
        for Target { key, range } in &self.targets {
            let number = numbers.iter().find(|number| number.key == key);
            let number = number.ok_or_else(|| refuse(format!("has no number '{key}' to tune")))?;
            if parameters.iter().any(|earlier| earlier.key == key) {
                return Err(Error::Settings(format!("'{key}' is given twice")));
            }
            parameters.push(Parameter::new(number, range.clone())?);
        }
        if self.targets.is_empty() {
            let worthwhile = numbers.iter().filter(|number| !number.budget);
            parameters =
                worthwhile.map(|number| Parameter::new(number, None)).collect::<Result<_, _>>()?;
        }
        if parameters.is_empty() {
            return Err(refuse("has no option to tune".into()));
        }
        Ok(parameters)
    }

    fn agent_with<'a>(
        &self,
        values: impl Iterator<Item = (&'a Parameter, f64)>,
    ) -> Result<AgentSpec, Error> {
        let mut agent = self.agent.clone();
        for (parameter, value) in values {
            let set = agent.set_number(parameter.key, value);
            set.map_err(|error| Error::Settings(error.to_string()))?;
        }
        Ok(agent)
    }
}
