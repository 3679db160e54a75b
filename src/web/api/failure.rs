//! A refused request.

use std::fmt::Display;

use crate::agent::Fault;
use crate::analysis::AnalysisError;
use crate::eval::net::MissingNet;
use crate::spec::SpecError;

/// Why a request has no answer, in words that the page can show as they are.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each says what it is")]
pub enum Failure {
    #[error("this is too long for one game")]
    TooLong,
    #[error("the engine cannot read this request: check the address, or reload the page")]
    Unreadable,
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    NotFound(String),
    /// A record file cannot be read at the moment.
    #[error("{0}")]
    Conflict(String),
    #[error("the server is busy with other searches: try again in a moment")]
    Busy,
    /// The request can be made again once the net is supplied.
    #[error(transparent)]
    MissingNet(MissingNet),
}

impl Failure {
    pub(super) fn bad_request(reason: impl Display) -> Self {
        Self::BadRequest(reason.to_string())
    }
}

// The page says which agent it is that cannot play, so only the reason is left to give.

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Self {
        match error {
            SpecError::Refused { reason, .. } => match reason.downcast() {
                Ok(missing) => Self::MissingNet(*missing),
                Err(reason) => Self::bad_request(reason),
            },
            other => Self::bad_request(other),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Fault(Fault::CannotStart(reason)) => Self::BadRequest(reason),
            other => Self::bad_request(other),
        }
    }
}
