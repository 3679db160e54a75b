//! Requests that search. Each answers with JSON Lines, and ends when its client leaves.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::failure::{Failure, Input};
use super::games::GameText;
use super::{Shared, Site};
use crate::agent::{Agent, Control, Fault, Limits, Progress};
use crate::analysis::{Analysis, AnalysisError, Review};
use crate::board::Rules;
use crate::game::Game;
use crate::notation::lines::excerpt;
use crate::spec::{AgentSpec, SpecError};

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
    Input(request): Input<ReplyRequest>,
) -> Result<Response, Failure> {
    let mut game = unfinished(request.game.replay()?)?;
    run(&site, opponent(&site, &request.opponent)?, game.rules(), move |agent, search| {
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

/// Whether an opponent can play on from this position. One that can has nothing to report.
pub(super) async fn trial(
    State(site): Shared,
    Input(request): Input<ReplyRequest>,
) -> Result<Response, Failure> {
    let mut game = unfinished(request.game.replay()?)?;
    run(&site, opponent(&site, &request.opponent)?, game.rules(), move |agent, _| {
        // Some agents find out only when they are asked for a move, which need not be a good one.
        let at_once = Control { stop: Some(&AtomicBool::new(true)), ..Control::default() };
        Analysis::of(&mut game, agent, &at_once).map(drop)
    })
    .await
}

fn opponent<'a>(site: &'a Site, name: &str) -> Result<&'a AgentSpec, Failure> {
    let unknown =
        || Failure::bad_request(format!("this server has no opponent `{}`", excerpt(name)));
    Ok(&site.opponents.iter().find(|known| known.name == name).ok_or_else(unknown)?.spec)
}

#[derive(Deserialize)]
pub(super) struct AnalysisRequest {
    game: GameText,
    millis: u32,
}

/// The analysis of a position, again and again as it deepens.
pub(super) async fn analysis(
    State(site): Shared,
    Input(request): Input<AnalysisRequest>,
) -> Result<Response, Failure> {
    let mut game = unfinished(request.game.replay()?)?;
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
    /// See [`Review::thorough`].
    #[serde(default)]
    thorough: bool,
}

/// A judgement for each move of a game, or for as many as the time allows.
pub(super) async fn review(
    State(site): Shared,
    Input(request): Input<ReviewRequest>,
) -> Result<Response, Failure> {
    let (game, cache) = (request.game.replay()?, site.reviewed.clone());
    run(&site, &site.analyst, game.rules(), move |agent, search| {
        let review = match request.thorough {
            true => Review::from_ply(&game, request.ply, agent, search.control(None)).thorough(),
            // Each judgement takes up the last one's score, so a review that is resumed goes over
            // the earlier moves again. Their searches are in the cache.
            false => Review::new(&game, agent, search.control(None)),
        };
        for judgement in review.with_cache(cache) {
            let judgement = judgement?;
            if judgement.ply > request.ply {
                search.report(&judgement);
            }
        }
        Ok(())
    })
    .await
}

fn unfinished(game: Game) -> Result<Game, Failure> {
    match game.winner() {
        Some(winner) => Err(Failure::bad_request(AnalysisError::GameOver(winner))),
        None => Ok(game),
    }
}

/// The page says which agent it is that cannot play, so only the reason is left to give.
fn refusal(error: SpecError) -> String {
    match error {
        SpecError::Refused { reason, .. } => reason.to_string(),
        other => other.to_string(),
    }
}

fn fault(error: AnalysisError) -> String {
    match error {
        AnalysisError::Fault(Fault::CannotStart(reason)) => reason,
        other => other.to_string(),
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
        let outcome = spec.build(&rules).map_err(refusal).and_then(|mut agent| {
            let seeded = agent.new_game(rand::random()).map_err(AnalysisError::Fault);
            seeded.and_then(|()| work(&mut *agent, &search)).map_err(fault)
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
