//! What `spec` needs to know about each kind of agent.

use std::fmt::Debug;
use std::path::PathBuf;

use super::{Refusal, Setting};
use crate::agent::{Agent, Limits, MctsConfig};
use crate::board::Rules;

/// An agent's configuration, with the table of options that sets it.
pub(crate) trait Kind: CloneKind + Debug + Send + Sync {
    fn name(&self) -> &str;

    /// One line for `quoridor agents`.
    fn about(&self) -> &str;

    fn settings(&mut self) -> Vec<Setting<'_>>;

    /// Checks the options that depend on each other, once all are set.
    fn check(&self, _limits: Limits) -> Result<(), Refusal> {
        Ok(())
    }

    /// `limits` are its own [`limits`](Self::limits), together with the spec's clock.
    fn build(&self, rules: &Rules, limits: Limits) -> Result<Box<dyn Agent>, Refusal>;

    fn is_external(&self) -> bool {
        false
    }

    fn threads(&self) -> usize {
        1
    }

    /// The most bytes that one such agent holds.
    fn memory(&self) -> u64 {
        0
    }

    /// The limits that its options set.
    fn limits(&self) -> Limits {
        Limits::default()
    }

    /// See [`AgentSpec::bare_search`](super::AgentSpec::bare_search).
    fn bare_search(&self) -> Option<MctsConfig> {
        None
    }

    /// The built-in data that decides how it plays.
    fn built_in_data(&self, _rules: &Rules) -> &'static [u8] {
        &[]
    }

    /// The files whose contents decide how it plays.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// `Clone` for a boxed [`Kind`].
pub(crate) trait CloneKind {
    fn clone_kind(&self) -> Box<dyn Kind>;
}

impl<T: Kind + Clone + 'static> CloneKind for T {
    fn clone_kind(&self) -> Box<dyn Kind> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Kind> {
    fn clone(&self) -> Self {
        (**self).clone_kind()
    }
}
