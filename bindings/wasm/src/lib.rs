//! The engine behind the web page, for a worker in the browser. See `page/worker.js`.

#![cfg(target_family = "wasm")]

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quoridor::bench::{self, Workload};
use quoridor::board::Rules;
use quoridor::eval::net::MissingNet;
use quoridor::game::Game;
use quoridor::legality::Algorithm;
use quoridor::web::api::{Answer, Api, Client, Failure};
use wasm_bindgen::prelude::*;

/// It does less than the server's, since it may be on a phone.
const ANALYST: &str = "mcts:sims=5000,spread=4,memory=64MB";

#[wasm_bindgen]
extern "C" {
    /// Whoever made a request.
    #[wasm_bindgen(typescript_type = "{report(json: string): void, hasLeft(): boolean}")]
    pub type Caller;

    #[wasm_bindgen(method)]
    fn report(this: &Caller, json: &str);

    #[wasm_bindgen(method, js_name = hasLeft)]
    fn has_left(this: &Caller) -> bool;
}

struct Polled<'a> {
    caller: &'a Caller,
    stop: AtomicBool,
}

impl Client for Polled<'_> {
    fn report(&self, report: String) {
        self.caller.report(&report);
    }

    fn stop(&self) -> &AtomicBool {
        &self.stop
    }

    fn poll(&self) {
        self.stop.fetch_or(self.caller.has_left(), Ordering::Relaxed);
    }
}

/// Answers the page's requests, one at a time.
#[wasm_bindgen]
pub struct Engine(Api);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Self {
        let analyst = ANALYST.parse().expect("the spec is valid");
        Self(Api::new(&Game::new(Rules::STANDARD), Vec::new(), analyst, Vec::new()))
    }

    /// Gives `caller` the answer, or each report of a search. It throws the reason against a bad
    /// request, and returns the net that the request needs first, if there is one.
    pub fn answer(&self, name: &str, body: &str, caller: &Caller) -> Result<Option<Need>, String> {
        let client = Polled { caller, stop: AtomicBool::new(false) };
        let outcome = self.0.answer(name, body).and_then(|answer| match answer {
            Answer::Ready(json) => {
                client.report(json);
                Ok(())
            }
            Answer::Search(search) => search.run(&client),
        });
        match outcome {
            Ok(()) => Ok(None),
            Err(Failure::MissingNet(net)) => Ok(Some(Need(net))),
            Err(failure) => Err(failure.to_string()),
        }
    }
}

/// A net that has yet to be fetched.
#[wasm_bindgen]
pub struct Need(MissingNet);

#[wasm_bindgen]
impl Need {
    #[wasm_bindgen(getter)]
    pub fn file(&self) -> String {
        self.0.file_name()
    }

    pub fn supply(&self, contents: &[u8]) -> Result<(), String> {
        self.0
            .supply(contents)
            .map_err(|error| format!("the file {} is unusable: {error}", self.file()))
    }
}

/// What `quoridor bench signature` prints. The standard net must have been supplied.
#[wasm_bindgen]
pub fn signature() -> String {
    bench::signature(Algorithm::default())
}

/// What `quoridor bench mcts` measures, in simulations a second. It needs the standard net too.
#[wasm_bindgen]
pub fn speed(seconds: f64) -> f64 {
    Workload::MCTS.measure(Algorithm::default(), Duration::from_secs_f64(seconds)).per_second
}
