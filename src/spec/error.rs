//! Why a spec is refused.

/// An agent's own reason for not accepting its options, or for not playing under some rules.
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// Why a spec does not give an agent.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum SpecError {
    #[error("there is no agent `{name}`; the agents are {known}")]
    UnknownAgent { name: String, known: String },

    #[error("{agent} has no option `{key}`; its options are {known}")]
    UnknownOption { agent: String, key: String, known: String },

    #[error("`{item}` is not of the form key=value")]
    NotAnOption { item: String },

    #[error("`{key}` is given twice")]
    Repeated { key: String },

    #[error("{key} must be {allowed}, not `{value}`")]
    BadValue { key: &'static str, value: String, allowed: String },

    #[error("{agent}: {reason}")]
    Refused { agent: String, reason: Refusal },
}
