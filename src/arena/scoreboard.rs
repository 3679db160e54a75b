//! Counts games into a summary. Live runs, resumed runs and reports all count here.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::outcome::{Batch, Outcome};
use super::record::{Points, Reason};
use super::schedule::{Schedule, derive_seed};
use super::stats::{self, Pairing, Pentanomial, Share};
use super::{Duel, Format, Score, Settings, Standing, Stop, Summary, Test};
use crate::Memo;
use crate::board::Player;

/// A test gives up after this many pairs in a row that repeat earlier ones.
const MAX_DUPLICATE_STREAK: u32 = 50;

/// The most snapshots kept of a run's history.
const SNAPSHOTS: usize = 200;

/// The most parts of a point that an agent can score in a round.
const MAX_ROUND_PARTS: usize = 4 * Points::PARTS as usize;

type Round = ArrayVec<Outcome, 4>;

/// The pairings as they stood after some game.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub games: u64,
    pub pairings: Vec<Pairing>,
}

pub(super) struct Scoreboard {
    /// The counts so far. What follows from them is filled in by [`finish`](Self::finish).
    summary: Summary,
    schedule: Schedule,
    /// Rounds that lack a game or, under a test, that wait for an earlier round.
    waiting: BTreeMap<u64, Round>,
    /// The round that the test needs next.
    next_round: u64,
    fingerprints: Memo<u64, ()>,
    compares_games: bool,
    duplicate_streak: u32,
    /// For each agent, how many distinct rounds gave it each number of parts of a point.
    round_parts: Vec<[u64; MAX_ROUND_PARTS + 1]>,
    history: Vec<Snapshot>,
    rounds_per_snapshot: u64,
}

impl Scoreboard {
    pub fn new(settings: &Settings) -> Self {
        let schedule = settings.schedule();
        let seats = vec![Score::default(); settings.rules.player_count()];
        let standing = |profile| Standing {
            profile,
            score: Score::default(),
            without_forfeits: Score::default(),
            by_seat: seats.clone(),
            share: None,
            rating: None,
            faults: BTreeMap::new(),
            first_fault: None,
            usage: Default::default(),
        };
        let duel = |lineup: &[u8]| match *lineup {
            [a, b] => Some(Duel { agents: [a.into(), b.into()], ..Duel::default() }),
            _ => None,
        };
        let test = |sprt: stats::Sprt| {
            let pairs = Pentanomial::default();
            Test { sprt, pairs, llr: 0.0, bounds: sprt.bounds(), accepted: None }
        };
        let summary = Summary {
            kind: settings.kind,
            seed: settings.seed,
            rules: settings.rules,
            openings: settings.openings.clone(),
            games: 0,
            wins: Vec::new(),
            draws: 0,
            unfinished: 0,
            plies: 0,
            sims: 0,
            seconds: 0.0,
            games_per_second: 0.0,
            sims_per_second: 0.0,
            stop: Stop::Complete,
            endings: BTreeMap::new(),
            distinct_rounds: 0,
            duplicate_rounds: 0,
            strength: None,
            sprt: settings.sprt.map(test),
            agents: settings.agents.iter().cloned().map(standing).collect(),
            pairings: schedule.lineups.iter().filter_map(|lineup| duel(lineup)).collect(),
            seats,
        };
        Self {
            summary,
            schedule,
            waiting: BTreeMap::new(),
            next_round: 0,
            fingerprints: Memo::default(),
            compares_games: settings.compares_games(),
            duplicate_streak: 0,
            round_parts: vec![[0; MAX_ROUND_PARTS + 1]; settings.agents.len()],
            history: Vec::new(),
            rounds_per_snapshot: 1,
        }
    }

    /// The counts so far.
    pub fn counts(&self) -> &Summary {
        &self.summary
    }

    /// Why the test needs no more games, if it does not. Later games are not counted.
    pub fn verdict(&self) -> Option<Stop> {
        let exhausted =
            (self.duplicate_streak >= MAX_DUPLICATE_STREAK).then_some(Stop::PairsExhausted);
        self.summary.sprt?.accepted.map(|_| Stop::Decided).or(exhausted)
    }

    /// Adds games, in any order. No game may be added twice.
    pub fn add(&mut self, batch: &Batch) {
        for (standing, usage) in self.summary.agents.iter_mut().zip(&batch.usage) {
            standing.usage.add(usage);
            self.summary.sims = self.summary.sims.saturating_add(usage.sims);
        }
        for (agent, game, detail) in &batch.forfeits {
            let first = &mut self.summary.agents[usize::from(*agent)].first_fault;
            if first.as_ref().is_none_or(|(known, _)| game < known) {
                *first = Some((*game, detail.clone()));
            }
        }
        let size = self.schedule.games_per_round();
        for &outcome in &batch.outcomes {
            if size == 1 {
                self.count_game(outcome);
                if self.compares_games {
                    self.count_if_distinct(outcome.fingerprint);
                }
            } else if self.verdict().is_none() {
                let number = outcome.number / size;
                self.waiting.entry(number).or_default().push(outcome);
                self.count_complete_rounds(number);
            }
        }
    }

    /// A test takes rounds in schedule order: in order of arrival, short games would come first.
    fn count_complete_rounds(&mut self, arrived: u64) {
        let size = self.schedule.games_per_round() as usize;
        while self.verdict().is_none() {
            let due = if self.summary.sprt.is_some() { self.next_round } else { arrived };
            if self.waiting.get(&due).is_none_or(|round| round.len() < size) {
                return;
            }
            let round = self.waiting.remove(&due).expect("the round is waiting");
            let is_distinct = self.count_round(due, round);
            if let Some(test) = &mut self.summary.sprt {
                self.next_round += 1;
                self.duplicate_streak = if is_distinct { 0 } else { self.duplicate_streak + 1 };
                test.pairs = self.summary.pairings[0].pentanomial;
                test.accepted = test.sprt.decide(&test.pairs);
            }
        }
    }

    /// Returns the parts of a point that each agent in the game's lineup took, in lineup order.
    fn count_game(&mut self, outcome: Outcome) -> ArrayVec<u8, 4> {
        let summary = &mut self.summary;
        summary.games += 1;
        summary.plies += u64::from(outcome.plies);
        *summary.endings.entry(outcome.reason).or_default() += 1;
        for (score, player) in summary.seats.iter_mut().zip(Player::ALL) {
            score.add(outcome.points.parts(player));
        }
        if let Some(offender) = outcome.offender {
            *summary.agents[usize::from(offender)].faults.entry(outcome.reason).or_default() += 1;
        }
        if summary.kind == Format::SelfPlay {
            return ArrayVec::new();
        }

        let scheduled = self.schedule.game(outcome.number);
        let lineup = self.schedule.lineup_of(scheduled.round);
        let credit = |&agent: &u8| {
            let mut seats = summary.rules.players().filter(|p| scheduled.seats[p.index()] == agent);
            let parts = seats.clone().map(|player| outcome.points.parts(player)).sum();
            let standing = &mut summary.agents[usize::from(agent)];
            standing.score.add(parts);
            standing.by_seat[seats.next().map_or(0, Player::index)].add(parts);
            if outcome.offender.is_none() {
                standing.without_forfeits.add(parts);
            }
            parts
        };
        let parts: ArrayVec<u8, 4> = self.schedule.lineups[lineup].iter().map(credit).collect();
        if let Some(duel) = summary.pairings.get_mut(lineup) {
            duel.score.add(parts[0]);
        }
        parts
    }

    /// Returns whether the round is whole and new.
    fn count_round(&mut self, number: u64, mut round: Round) -> bool {
        let mut totals = [0; 4];
        for &outcome in &round {
            totals.iter_mut().zip(self.count_game(outcome)).for_each(|(sum, parts)| *sum += parts);
        }
        if (round.len() as u64) < self.schedule.games_per_round() {
            return false;
        }
        let lineup = self.schedule.lineup_of(number);
        round.sort_unstable_by_key(|outcome| outcome.number);
        let fingerprint = derive_seed(lineup as u64, round.iter().map(|game| game.fingerprint));
        if !self.count_if_distinct(fingerprint) {
            return false;
        }

        for (&agent, total) in self.schedule.lineups[lineup].iter().zip(totals) {
            self.round_parts[usize::from(agent)][usize::from(total)] += 1;
        }
        if let Some(duel) = self.summary.pairings.get_mut(lineup) {
            let half_points = usize::from(2 * totals[0] / Points::PARTS);
            duel.pentanomial.0[half_points] += 1;
            if round.iter().all(|outcome| outcome.offender.is_none()) {
                duel.without_forfeits.0[half_points] += 1;
            }
            self.record_history();
        }
        true
    }

    /// Counts a round as distinct or as a duplicate, and returns whether it is distinct.
    fn count_if_distinct(&mut self, fingerprint: u64) -> bool {
        let is_new = self.fingerprints.insert(fingerprint, ()).is_none();
        self.summary.distinct_rounds += u64::from(is_new);
        self.summary.duplicate_rounds += u64::from(!is_new);
        is_new
    }

    /// Keeps evenly spaced snapshots, by dropping every other one whenever they get too many.
    fn record_history(&mut self) {
        if self.summary.distinct_rounds.is_multiple_of(self.rounds_per_snapshot) {
            self.history.push(self.snapshot());
        }
        if self.history.len() == SNAPSHOTS {
            self.history = self.history.drain(..).skip(1).step_by(2).collect();
            self.rounds_per_snapshot *= 2;
        }
    }

    fn snapshot(&self) -> Snapshot {
        let pairing = |duel: &Duel| Pairing { agents: duel.agents, pairs: duel.pentanomial };
        let pairings = self.summary.pairings.iter().map(pairing).collect();
        Snapshot { games: self.summary.games, pairings }
    }

    /// The summary and the history of a run that ended for the reason `stop`, unless its test
    /// ended it first.
    pub fn finish(mut self, stop: Stop) -> (Summary, Vec<Snapshot>) {
        let verdict = self.verdict();
        if verdict.is_none() {
            for (number, round) in std::mem::take(&mut self.waiting) {
                self.count_round(number, round);
            }
        }
        let last = self.snapshot();
        let mut summary = self.summary;
        summary.stop = verdict.unwrap_or(stop);
        summary.wins = match summary.kind {
            Format::SelfPlay => summary.seats.iter().map(|seat| seat.wins).collect(),
            _ => summary.agents.iter().map(|agent| agent.score.wins).collect(),
        };
        summary.unfinished = summary.endings.get(&Reason::Unfinished).map_or(0, |&games| games);
        summary.draws = summary.games - summary.wins.iter().sum::<u64>() - summary.unfinished;
        if let Some(test) = &mut summary.sprt {
            test.llr = test.sprt.llr(&test.pairs);
        }
        let whole = f64::from(Points::PARTS) * self.schedule.games_per_round() as f64;
        for (agent, rounds) in summary.agents.iter_mut().zip(self.round_parts) {
            agent.share = Share::of(
                (0..)
                    .zip(rounds)
                    .filter(|&(_, n)| n > 0)
                    .map(|(parts, n)| (f64::from(parts) / whole, n)),
            );
        }
        if summary.kind == Format::Match {
            summary.strength = last.pairings.first().and_then(|pairing| pairing.pairs.strength());
        } else if summary.kind != Format::SelfPlay {
            let ratings = stats::ratings(summary.agents.len(), &last.pairings).unwrap_or_default();
            summary
                .agents
                .iter_mut()
                .zip(ratings)
                .for_each(|(agent, elo)| agent.rating = Some(elo));
        }
        self.history.push(last);
        (summary, self.history)
    }
}
