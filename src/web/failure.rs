//! A refused request.

use std::fmt::Display;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;

/// A status, and a reason in plain text that the page can show as it is.
#[derive(Debug)]
pub(super) struct Failure(StatusCode, String);

impl Failure {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self(status, reason.to_string())
    }

    pub fn not_found(reason: impl Display) -> Self {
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

/// A request's JSON body. Unlike [`Json`], it is refused in words for the person at the page.
pub(super) struct Input<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Input<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let Json(body) = Json::from_request(request, state).await.map_err(|rejection| {
            let reason = match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => "this is too long for one game",
                _ => "the server cannot read this request: check the address, or reload the page",
            };
            Failure::new(rejection.status(), reason)
        })?;
        Ok(Self(body))
    }
}
