//! A refused request.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A status, and a reason in plain text that the page can show as it is.
#[derive(Debug)]
pub(super) struct Failure(StatusCode, String);

impl Failure {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self(status, reason.to_string())
    }

    pub fn not_found(reason: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub fn bad_request(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
