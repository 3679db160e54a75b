//! The server behind the web page. A request names files only from the list in [`Settings`].

mod assets;
mod guard;
mod http;
mod index;
mod records;
mod stream;

use std::io;
use std::net::TcpListener;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use super::api::{Answer, Api, Failure, MAX_REQUEST};
use crate::board::Rules;
use crate::game::Game;
use crate::spec::AgentSpec;
use http::Text;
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

type Shared = State<Arc<Site>>;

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
    let router = Router::new()
        .route("/api/{name}", get(answer).post(answer))
        .route("/api/records", post(records::list))
        .route("/api/record", post(records::game))
        .fallback(get(assets::asset))
        .layer(DefaultBodyLimit::max(MAX_REQUEST))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.ip(), guard::guard))
        .with_state(Arc::new(Site::new(settings)));

    listener.set_nonblocking(true)?;
    // Searches have threads of their own, and one is plenty for the rest.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        // Reports are small and frequent, and must not wait for the last one's receipt.
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| drop(stream.set_nodelay(true)),
        );
        axum::serve(listener, router).await
    })
}

async fn answer(
    State(site): Shared,
    Path(name): Path<String>,
    Text(body): Text,
) -> Result<Response, Failure> {
    match site.api.answer(&name, &body)? {
        Answer::Ready(json) => Ok(([(CONTENT_TYPE, "application/json")], json).into_response()),
        Answer::Search(search) => stream::run(&site, search).await,
    }
}
