//! Runs a search on a thread of its own, and streams its reports as JSON Lines.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::Site;
use crate::web::api::{Client, Failure, Search};

/// How long a request waits for its turn. A search that was just called off takes far less to end.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(2);

struct Connection {
    stop: AtomicBool,
    /// Needs no bound, as the search's time has one.
    reports: UnboundedSender<String>,
}

impl Client for Connection {
    fn report(&self, report: String) {
        // Only a client that has left refuses it, and the search is then being stopped.
        let _ = self.reports.send(report + "\n");
    }

    fn stop(&self) -> &AtomicBool {
        &self.stop
    }
}

pub(super) async fn run(site: &Site, search: Search) -> Result<Response, Failure> {
    let Ok(Ok(permit)) = timeout(QUEUE_TIMEOUT, site.permits.clone().acquire_owned()).await else {
        return Err(Failure::Busy);
    };

    let (reports, mut lines) = unbounded_channel();
    let client = Arc::new(Connection { stop: AtomicBool::new(false), reports });
    let (watched, max_time) = (client.clone(), site.max_time);
    let finished = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        if let Err(failure) = search.run(&*client) {
            client.report(json!({ "error": failure.to_string() }).to_string());
        }
    });
    // A closed connection drops the response's body, and `lines` with it.
    tokio::spawn(async move {
        tokio::select! {
            _ = finished => {}
            _ = timeout(max_time, watched.reports.closed()) => {
                watched.stop.store(true, Ordering::Relaxed);
            }
        }
    });

    let body = futures_util::stream::poll_fn(move |context| {
        lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response())
}
