//! The server behind the web page. A request names files only from the list in [`Settings`].

mod assets;
mod guard;
mod index;
mod records;
mod stream;

use std::io;
use std::net::TcpListener;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::handler::HandlerWithoutStateExt;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use super::api::{Answer, Api, Failure, MAX_REQUEST};
use crate::board::Rules;
use crate::game::Game;
use crate::spec::AgentSpec;
pub use records::Records;

/// What a server offers, and the limits that it keeps.
pub struct Settings {
    /// The game that the page opens with.
    pub game: Game,
    /// The files whose games the page lists.
    pub records: Vec<Records>,
    /// Opponents on top of the levels and the built-in agents.
    pub opponents: Vec<AgentSpec>,
    /// The agent behind analyses and hints, and within its own limits behind reviews.
    pub analyst: AgentSpec,
    /// The most searches that run at once.
    pub max_searches: NonZero<u16>,
    /// The longest that one request may search.
    pub max_time: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: Game::new(Rules::STANDARD),
            records: Vec::new(),
            opponents: Vec::new(),
            analyst: "mcts:sims=20000,spread=4".parse().expect("mcts is built in"),
            max_searches: NonZero::new(8).expect("8 is not 0"),
            max_time: Duration::from_secs(30),
        }
    }
}

/// What all requests share.
struct Site {
    api: Api,
    records: Vec<Records>,
    max_time: Duration,
    /// One for each search that may still start.
    permits: Arc<Semaphore>,
}

impl Site {
    fn new(settings: Settings) -> Self {
        let files = settings.records.iter().map(Records::name).collect();
        Self {
            api: Api::new(&settings.game, settings.opponents, settings.analyst, files),
            records: settings.records,
            max_time: settings.max_time,
            permits: Arc::new(Semaphore::new(settings.max_searches.get().into())),
        }
    }
}

/// Serves the page on `listener` until the process ends.
pub fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let (site, address) = (Arc::new(Site::new(settings)), listener.local_addr()?.ip());
    let handler = move |request: Request| async move {
        match guard::check(request.headers(), address) {
            Ok(()) => (guard::HEADERS, answer(site, request).await).into_response(),
            Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        }
    };

    listener.set_nonblocking(true)?;
    // Searches have threads of their own, and one is plenty for the rest.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        // Reports are small and frequent, and must not wait for the last one's receipt.
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| drop(stream.set_nodelay(true)),
        );
        axum::serve(listener, handler.into_make_service()).await
    })
}

async fn answer(site: Arc<Site>, request: Request) -> Result<Response, Failure> {
    let (head, body) = request.into_parts();
    let name = match (head.uri.path().strip_prefix("/api/"), head.method) {
        (None, Method::GET | Method::HEAD) => return assets::asset(head.uri.path()),
        (Some(name), Method::GET | Method::HEAD | Method::POST) => name,
        _ => return Ok(StatusCode::METHOD_NOT_ALLOWED.into_response()),
    };
    let body = to_bytes(body, MAX_REQUEST).await.map_err(|_| Failure::TooLong)?;
    let body = String::from_utf8(body.into()).map_err(|_| Failure::Unreadable)?;
    let json = match name {
        "records" | "record" => {
            // Reading a file must not hold up the other requests.
            let read = if name == "records" { records::list } else { records::game };
            let task = tokio::task::spawn_blocking(move || read(&site.records, &body));
            task.await.map_err(records::unreadable)??.to_string()
        }
        _ => match site.api.answer(name, &body)? {
            Answer::Ready(json) => json,
            Answer::Search(search) => return stream::run(&site, search).await,
        },
    };
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::TooLong => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Unreadable => StatusCode::UNPROCESSABLE_ENTITY,
            Self::BadRequest(_) => StatusCode::BAD_REQUEST,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Conflict(_) => StatusCode::CONFLICT,
            Self::Busy | Self::MissingNet(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, self.to_string()).into_response()
    }
}
