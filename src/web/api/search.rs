//! Requests that search. Each makes any number of reports, and ends when its client leaves.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Api, Failure, GameText, to_json};
use crate::agent::{Agent, Control, Limits, Progress};
use crate::analysis::{Analysis, AnalysisError, Review};
use crate::board::Rules;
use crate::game::Game;
use crate::spec::AgentSpec;

/// Whoever waits for a search.
pub trait Client: Sync {
    /// Takes one report, in JSON.
    fn report(&self, report: String);

    /// The flag that stops the search.
    fn stop(&self) -> &AtomicBool;

    /// Is called several times a second, so that a client with no thread of its own can raise the flag.
    fn poll(&self) {}
}

type Work = dyn FnOnce(&mut dyn Agent, Control, &dyn Client) -> Result<(), Failure> + Send;

/// A search that has yet to run.
pub struct Search {
    spec: AgentSpec,
    rules: Rules,
    work: Box<Work>,
}

impl Search {
    fn new(
        spec: &AgentSpec,
        rules: Rules,
        work: impl FnOnce(&mut dyn Agent, Control, &dyn Client) -> Result<(), Failure> + Send + 'static,
    ) -> Result<Self, Failure> {
        if spec.is_external() {
            return Err(Failure::bad_request("the page starts no external engine"));
        }
        Ok(Self { spec: spec.clone(), rules, work: Box::new(work) })
    }

    /// Runs it to its end, with a fresh agent.
    pub fn run(self, client: &dyn Client) -> Result<(), Failure> {
        let mut agent = self.spec.build(&self.rules)?;
        agent.new_game(rand::random()).map_err(AnalysisError::Fault)?;
        let poll = |_: &Progress| client.poll();
        let control =
            Control { stop: Some(client.stop()), progress: Some(&poll), ..Control::default() };
        (self.work)(&mut *agent, control, client)
    }
}

fn report(client: &dyn Client, report: &impl Serialize) {
    client.report(to_json(report));
    client.poll();
}

#[derive(Deserialize)]
pub(super) struct ReplyRequest {
    game: GameText,
    opponent: String,
}

/// An opponent's move.
pub(super) fn reply(api: &Api, request: ReplyRequest) -> Result<Search, Failure> {
    let mut game = unfinished(&request.game)?;
    let opponent = api.opponents.named(&request.opponent)?;
    Search::new(opponent, game.rules(), move |agent, control, client| {
        let analysis = Analysis::of(&mut game, agent, &control)?;
        // An agent that was cut short before it had a value has picked an arbitrary move.
        if analysis.value.is_none() && control.stopped() {
            return Err(Failure::bad_request("the opponent found no move within the time limit"));
        }
        report(client, &analysis);
        Ok(())
    })
}

/// Whether an opponent can play on from this position. One that can has nothing to report.
pub(super) fn trial(api: &Api, request: ReplyRequest) -> Result<Search, Failure> {
    let mut game = unfinished(&request.game)?;
    Search::new(api.opponents.named(&request.opponent)?, game.rules(), move |agent, _, _| {
        // Some agents find out only when they are asked for a move, which need not be a good one.
        let at_once = Control { stop: Some(&AtomicBool::new(true)), ..Control::default() };
        Analysis::of(&mut game, agent, &at_once)?;
        Ok(())
    })
}

#[derive(Deserialize)]
pub(super) struct AnalysisRequest {
    game: GameText,
    millis: u32,
}

/// The analysis of a position, again and again as it deepens.
pub(super) fn analysis(api: &Api, request: AnalysisRequest) -> Result<Search, Failure> {
    let mut game = unfinished(&request.game)?;
    let limits = Some(Limits::time(Duration::from_millis(request.millis.max(1).into())));
    Search::new(&api.analyst, game.rules(), move |agent, control, client| {
        let progress = |progress: &Progress| {
            if let Some(analysis) = Analysis::so_far(progress) {
                report(client, &analysis);
            }
        };
        let control = Control { limits, progress: Some(&progress), ..control };
        report(client, &Analysis::of(&mut game, agent, &control)?);
        Ok(())
    })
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
pub(super) fn review(api: &Api, request: ReviewRequest) -> Result<Search, Failure> {
    let (game, cache) = (request.game.replay()?, api.reviewed.clone());
    Search::new(&api.analyst, game.rules(), move |agent, control, client| {
        let review = match request.thorough {
            true => Review::from_ply(&game, request.ply, agent, control).thorough(),
            // Each judgement takes up the last one's score, so a review that is resumed goes over
            // the earlier moves again. Their searches are in the cache.
            false => Review::new(&game, agent, control),
        };
        for judgement in review.with_cache(cache) {
            let judgement = judgement?;
            if judgement.ply > request.ply {
                report(client, &judgement);
            }
        }
        Ok(())
    })
}

fn unfinished(game: &GameText) -> Result<Game, Failure> {
    let game = game.replay()?;
    match game.winner() {
        Some(winner) => Err(AnalysisError::GameOver(winner).into()),
        None => Ok(game),
    }
}
