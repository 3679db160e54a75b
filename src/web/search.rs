//! Requests that search. Each answers with JSON Lines, and ends when its client leaves.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::failure::Failure;
use super::games::{GameText, up_to};
use super::{Shared, Site};
use crate::agent::{Agent, Control, Limits, Progress};
use crate::analysis::{Analysis, AnalysisError, Review};
use crate::board::Rules;
use crate::game::Game;
use crate::notation::lines::excerpt;
use crate::spec::AgentSpec;

/// How long a request waits for its turn. A search that was just called off takes far less to end.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub(super) struct ReplyRequest {
    game: GameText,
    opponent: String,
}

/// An opponent's move.
pub(super) async fn reply(
    State(site): Shared,
    Json(request): Json<ReplyRequest>,
) -> Result<Response, Failure> {
    let mut game = unfinished(request.game.replay()?)?;
    let opponent = site.opponents.iter().find(|known| known.name == request.opponent);
    let opponent = opponent.ok_or_else(|| {
        Failure::bad_request(format!(
            "this server has no opponent `{}`",
            excerpt(&request.opponent)
        ))
    })?;
    run(&site, &opponent.spec, game.rules(), move |agent, search| {
        let control = search.control(None);
        match Analysis::of(&mut game, agent, &control)? {
            // An agent that was cut short before it had a view has named just any move.
            Analysis { value: None, .. } if control.stopped() => {
                search.report(
                    &json!({ "error": "the opponent found no move within the time limit" }),
                );
            }
            analysis => search.report(&analysis),
        }
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct AnalysisRequest {
    game: GameText,
    ply: Option<usize>,
    millis: u32,
}

/// The analysis of a position, again and again as it deepens.
pub(super) async fn analysis(
    State(site): Shared,
    Json(request): Json<AnalysisRequest>,
) -> Result<Response, Failure> {
    let mut game = unfinished(up_to(&request.game.replay()?, request.ply))?;
    let time = Duration::from_millis(request.millis.max(1).into());
    run(&site, &site.analyst, game.rules(), move |agent, search| {
        let progress = |progress: &Progress| {
            if let Some(analysis) = Analysis::so_far(progress) {
                search.report(&analysis);
            }
        };
        let control =
            Control { progress: Some(&progress), ..search.control(Some(Limits::time(time))) };
        search.report(&Analysis::of(&mut game, agent, &control)?);
        Ok(())
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct ReviewRequest {
    game: GameText,
    /// How many moves to skip.
    #[serde(default)]
    ply: usize,
}

/// A judgement for each move of a game, or for as many as the time allows.
pub(super) async fn review(
    State(site): Shared,
    Json(request): Json<ReviewRequest>,
) -> Result<Response, Failure> {
    let game = request.game.replay()?;
    run(&site, &site.analyst, game.rules(), move |agent, search| {
        let mut review = Review::from_ply(&game, request.ply, agent, search.control(None));
        review.try_for_each(|judgement| judgement.map(|judgement| search.report(&judgement)))
    })
    .await
}

fn unfinished(game: Game) -> Result<Game, Failure> {
    match game.winner() {
        Some(winner) => Err(Failure::bad_request(AnalysisError::GameOver(winner))),
        None => Ok(game),
    }
}

/// A running search's ties to its client.
struct Search {
    stop: Arc<AtomicBool>,
    /// Needs no bound, as the search's time has one.
    reports: UnboundedSender<String>,
}

impl Search {
    fn control(&self, limits: Option<Limits>) -> Control<'_> {
        Control { limits, stop: Some(&self.stop), ..Control::default() }
    }

    fn report(&self, report: &impl Serialize) {
        let line = serde_json::to_string(report).expect("reports are plain data") + "\n";
        // Only a client that has left refuses it, and the search is then being stopped.
        let _ = self.reports.send(line);
    }
}

/// Runs `work` with a fresh agent on a thread of its own, and streams its reports.
async fn run(
    site: &Site,
    spec: &AgentSpec,
    rules: Rules,
    work: impl FnOnce(&mut dyn Agent, &Search) -> Result<(), AnalysisError> + Send + 'static,
) -> Result<Response, Failure> {
    if spec.is_external() {
        return Err(Failure::bad_request("the server starts no external engine"));
    }
    let Ok(Ok(permit)) = timeout(PATIENCE, site.permits.clone().acquire_owned()).await else {
        let reason = "the server is busy with other searches: try again in a moment";
        return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, reason));
    };

    let (reports, mut lines) = unbounded_channel();
    let (stop, client) = (Arc::new(AtomicBool::new(false)), reports.clone());
    let (search, spec) = (Search { stop: stop.clone(), reports }, spec.clone());
    let finished = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        let outcome =
            spec.build(&rules).map_err(|error| error.to_string()).and_then(|mut agent| {
                let seeded = agent.new_game(rand::random()).map_err(AnalysisError::Fault);
                seeded.and_then(|()| work(&mut *agent, &search)).map_err(|error| error.to_string())
            });
        if let Err(error) = outcome {
            search.report(&json!({ "error": error }));
        }
    });
    // A closed connection drops the response's body, and `lines` with it.
    let max_time = site.max_time;
    tokio::spawn(async move {
        tokio::select! {
            _ = finished => {}
            _ = timeout(max_time, client.closed()) => stop.store(true, Ordering::Relaxed),
        }
    });

    let body = futures_util::stream::poll_fn(move |context| {
        lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response())
}
