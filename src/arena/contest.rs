//! The plan of a run.

use super::opening::OpeningSequence;
use super::record::Header;
use super::stats::Sprt;
use super::{
    Adjudication, DEFAULT_MAX_PLIES, Entrant, Error, Format, MAX_GAMES, Openings, Settings, Shard,
};
use crate::board::Rules;
use crate::legality::Algorithm;

/// Who plays whom, how often, and under which conditions.
///
/// A game depends on these fields and on its number alone, whatever the threads and the legality
/// algorithm, as long as its agents repeat their play.
#[derive(Clone, Debug)]
pub struct Contest {
    /// Who plays whom.
    pub format: Format,
    /// The agents.
    pub entrants: Vec<Entrant>,
    /// The variant to play.
    pub rules: Rules,
    /// The games of each pairing, 100 by default. `None` plays on until the test decides or the
    /// run is stopped.
    pub games: Option<u64>,
    /// The seed of every random choice.
    pub seed: u64,
    /// Where the games start.
    pub openings: Openings,
    /// The ply, counting the opening's, at which a game is drawn: 400 by default. With 0, only
    /// [`SAFETY_PLIES`](super::SAFETY_PLIES) ends a game.
    pub max_plies: u32,
    /// A game is drawn when a position comes up this many times.
    pub repetition: Option<u32>,
    /// When the agents' evaluations decide a game.
    pub adjudication: Option<Adjudication>,
    /// A sequential test, which ends a match as soon as it decides.
    pub sprt: Option<Sprt>,
    /// Whether records carry the search's visit counts.
    pub visits: bool,
    /// For this many plies after the opening, the move is picked at random among those that the
    /// agent's search rates close to the best, so that games from one opening differ.
    pub vary: u32,
    /// The part of the run to play here.
    pub shard: Shard,
    /// The games to play at once. By default, as many as the cores and the free memory allow.
    pub threads: Option<usize>,
    /// The algorithm that judges walls.
    pub legality: Algorithm,
}

impl Contest {
    /// A hundred standard games a pairing, from random openings, with seed 0.
    pub fn new(format: Format, entrants: Vec<Entrant>) -> Self {
        let mut contest = Self {
            format,
            entrants,
            rules: Rules::STANDARD,
            games: Some(100),
            seed: 0,
            openings: Openings::default(),
            max_plies: DEFAULT_MAX_PLIES,
            repetition: None,
            adjudication: None,
            sprt: None,
            visits: false,
            vary: 0,
            shard: Shard::WHOLE,
            threads: None,
            legality: Algorithm::default(),
        };
        if format == Format::SelfPlay && contest.is_all_random() {
            contest.openings = Openings::none();
        }
        contest
    }

    pub(super) fn is_all_random(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.is_random() && !entrant.is_timed())
    }

    /// Checks the plan, and returns it as records state it, with its openings.
    pub(super) fn prepare(&self) -> Result<(Header, OpeningSequence<'_>), Error> {
        let profile = |(index, entrant): (usize, &Entrant)| {
            let earlier = self.entrants[..index].iter();
            match earlier.filter(|other| other.name == entrant.name).count() {
                0 => entrant.profile(entrant.name.clone(), &self.rules),
                same_name => {
                    entrant.profile(format!("{} #{}", entrant.name, same_name + 1), &self.rules)
                }
            }
        };
        let mut settings = Settings {
            kind: self.format,
            seed: self.seed,
            rules: self.rules,
            agents: self.entrants.iter().enumerate().map(profile).collect::<Result<_, _>>()?,
            openings: String::new(),
            max_plies: self.max_plies,
            repetition: self.repetition,
            adjudication: self.adjudication,
            sprt: self.sprt,
            visits: self.visits,
            vary: self.vary,
        };
        settings.validate()?;
        let openings = self.openings.prepare(self.rules, self.seed, settings.last_ply())?;
        settings.openings = openings.description();

        let schedule = settings.schedule();
        let pairings = schedule.lineups.len() as u64;
        let games = self.games.map(|games| games.saturating_mul(pairings));
        if games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
            return Err(Error::Settings(format!("--games must be 1 to {}", MAX_GAMES / pairings)));
        }
        if pairings > 1 && self.games.is_some_and(|games| games % 2 == 1) {
            return Err(Error::Settings(
                "a tournament plays games in pairs, so --games must be even".into(),
            ));
        }
        if games.is_none() && self.shard != Shard::WHOLE {
            let reason =
                "--shard needs --games: a single shard cannot tell when the test has finished";
            return Err(Error::Settings(reason.into()));
        }
        Ok((Header::new(settings, games, self.shard), openings))
    }

    /// The games to play at once.
    pub(super) fn concurrency(&self) -> usize {
        let cores = crate::cpu::cores();
        // Only one agent of a game thinks at a time.
        let widest = self.entrants.iter().map(|entrant| entrant.threads).fold(1, usize::max);
        if let Some(threads) = self.threads {
            if threads * widest > cores && self.entrants.iter().any(Entrant::is_timed) {
                tracing::warn!(
                    "the games need more than the {cores} cores, so their timing may be unfair"
                );
            }
            return threads.max(1);
        }
        let instances = (self.rules.player_count() / self.entrants.len().min(2)) as u64;
        let memory = self.entrants.iter().fold(0, |sum: u64, entrant| {
            sum.saturating_add(entrant.memory.saturating_mul(instances))
        });
        let room = crate::memory::available() / memory.max(1);
        (cores / widest).min(room.try_into().unwrap_or(usize::MAX)).max(1)
    }
}
