//! The server behind the web page.
//!
//! It keeps no games: each request carries its own, so tabs cannot disturb each other. A request
//! names opponents and files only from the lists in [`Settings`].

mod assets;
mod failure;
mod games;
mod guard;
mod index;
mod paste;
mod records;
mod search;
mod view;

use std::io;
use std::net::TcpListener;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, State};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::analysis::SearchCache;
use crate::board::Rules;
use crate::game::Game;
use crate::notation::Notation;
use crate::spec::{AgentSpec, Level};
use games::GameText;
pub use records::Records;

/// The largest request, in bytes: a game of some 20,000 plies.
const MAX_REQUEST: usize = 128 << 10;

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

/// An agent that the page may ask for by name.
struct Opponent {
    name: String,
    spec: AgentSpec,
    is_level: bool,
}

/// What all requests share.
struct Site {
    game: GameText,
    records: Vec<Records>,
    opponents: Vec<Opponent>,
    analyst: AgentSpec,
    /// The analyst's searches for reviews.
    reviewed: SearchCache,
    max_time: Duration,
    /// One for each search that may still start.
    permits: Arc<Semaphore>,
}

type Shared = State<Arc<Site>>;

impl Site {
    fn new(settings: Settings) -> Self {
        let level = |level: Level| Opponent {
            name: level.name.to_owned(),
            spec: level.spec(),
            is_level: true,
        };
        let agent = |(name, spec)| Opponent { name, spec, is_level: false };
        let built_in = AgentSpec::all().into_iter().filter(|spec| !spec.is_external());
        let built_in = built_in.map(|spec| (spec.label(), restrained(spec)));
        let agents =
            built_in.chain(settings.opponents.into_iter().map(|spec| (spec.label(), spec)));
        Self {
            opponents: Level::ALL.into_iter().map(level).chain(agents.map(agent)).collect(),
            permits: Arc::new(Semaphore::new(settings.max_searches.get().into())),
            game: GameText::of(&settings.game),
            records: settings.records,
            analyst: settings.analyst,
            reviewed: SearchCache::default(),
            max_time: settings.max_time,
        }
    }
}

/// Left to its defaults, `perfect` takes most of the memory, for a solve that cannot be stopped.
fn restrained(spec: AgentSpec) -> AgentSpec {
    match spec.name() {
        "perfect" => "perfect:memory=1GB,presolve=false".parse().expect("the spec is valid"),
        _ => spec,
    }
}

/// Serves the page on `listener` until the process ends.
pub fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let router = Router::new()
        .route("/api/menu", get(menu))
        .route("/api/view", post(view::view))
        .route("/api/read", post(paste::read))
        .route("/api/write", post(games::write))
        .route("/api/reply", post(search::reply))
        .route("/api/trial", post(search::trial))
        .route("/api/analysis", post(search::analysis))
        .route("/api/review", post(search::review))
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

/// Everything that the page may choose from.
async fn menu(State(site): Shared) -> Json<Value> {
    let describe = |Opponent { name, spec, is_level }: &Opponent| {
        let about = if *is_level { spec.label() } else { spec.about().to_owned() };
        json!({ "name": name, "about": about, "level": is_level })
    };
    Json(json!({
        "opponents": site.opponents.iter().map(describe).collect::<Vec<_>>(),
        "usual_opponent": Level::USUAL.name,
        "analyst": site.analyst.label(),
        "notations": Notation::ALL.map(Notation::name),
        "files": site.records.iter().map(Records::name).collect::<Vec<_>>(),
        "game": site.game,
    }))
}
