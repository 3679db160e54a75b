//! An agent entered in a contest: how to make one, and the conditions that it plays under.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{Error, Profile};
use crate::agent::{Agent, Limits};
use crate::board::Rules;
use crate::spec::{AgentSpec, Timing};

/// How far an external engine may overrun its time for a move, unless its spec sets a margin.
/// A built-in agent overruns only when the machine stalls, so it has no such limit.
const ENGINE_MARGIN: Duration = Duration::from_secs(1);

/// An agent in a contest. Each thread makes its own instances, and keeps them between games.
///
/// Make one from an [`AgentSpec`] with `into`, or from any [`Agent`] with [`new`](Self::new).
#[derive(Clone)]
pub struct Entrant {
    /// What summaries call it.
    pub name: String,
    /// Limits on each move. If there are any, they take the place of the agent's own.
    pub limits: Limits,
    /// Its clock, and the overrun that loses a game.
    pub timing: Timing,
    /// The threads that one instance uses.
    pub threads: usize,
    /// The most bytes that one instance holds.
    pub memory: u64,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Spec(AgentSpec),
    Factory(Arc<dyn Fn() -> Box<dyn Agent> + Send + Sync>),
}

impl Entrant {
    /// An entrant whose instances come from `make`.
    pub fn new<A: Agent + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            limits: Limits::default(),
            timing: Timing::default(),
            threads: 1,
            memory: 0,
            source: Source::Factory(Arc::new(move || Box::new(make()))),
        }
    }

    /// A fresh instance for games under `rules`.
    pub fn build(&self, rules: &Rules) -> Result<Box<dyn Agent>, Error> {
        match &self.source {
            Source::Spec(spec) => spec.build(rules).map_err(|e| Error::CannotStart(e.to_string())),
            Source::Factory(make) => Ok(make()),
        }
    }

    pub(super) fn is_random(&self) -> bool {
        matches!(&self.source, Source::Spec(spec) if spec.name() == "random" && !spec.is_external())
    }

    pub(super) fn is_timed(&self) -> bool {
        self.limits.time.is_some() || self.timing.clock.is_some()
    }

    pub(super) fn profile(&self, name: String, rules: &Rules) -> Result<Profile, Error> {
        let (spec, data, files) = match &self.source {
            Source::Spec(spec) => (spec.to_string(), spec.built_in_data(rules), spec.files()),
            Source::Factory(_) => (self.name.clone(), &[][..], Vec::new()),
        };
        let mut digest = Sha256::new_with_prefix(data);
        for path in &files {
            hash_file(&mut digest, path).map_err(Error::opening(path))?;
        }
        let micros = |time: Duration| time.as_micros() as u64;
        Ok(Profile {
            spec,
            name,
            hash: (!data.is_empty() || !files.is_empty()).then(|| hex::encode(digest.finalize())),
            time_us: self.limits.time.map(micros),
            clock_us: self.timing.clock.map(micros),
            increment_us: micros(self.timing.increment),
        })
    }
}

fn hash_file(digest: &mut Sha256, path: &Path) -> io::Result<()> {
    // A device or a pipe might never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut file = BufReader::new(File::open(path)?);
    while let chunk @ [_, ..] = file.fill_buf()? {
        digest.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(())
}

impl From<AgentSpec> for Entrant {
    fn from(spec: AgentSpec) -> Self {
        let mut timing = spec.timing();
        if spec.is_external() && timing.clock.is_none() {
            timing.margin.get_or_insert(ENGINE_MARGIN);
        }
        Self {
            name: spec.label(),
            limits: Limits { clock: None, ..spec.limits() },
            timing,
            threads: spec.threads(),
            memory: spec.memory(),
            source: Source::Spec(spec),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
