//! Plays one game: asks for moves, checks them, keeps the clocks and says how it ended.

use std::convert::Infallible;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::SeedableRng;

use super::record::{Forfeit, GameRecord, Points, Reason};
use super::schedule::derive_seed;
use super::{Entrant, Error, Settings};
use crate::agent::{Agent, Clock, Control, Decision, Fault, Limits, varied};
use crate::board::{PerPlayer, Player};
use crate::game::Game;
use crate::stopwatch::Stopwatch;
use crate::{Memo, Rng};

/// The most expected score that `--vary` may give up in one move.
const VARIETY_LOSS: f32 = 0.05;

/// The overrun that a clock forgives unless the agent has a margin of its own.
const CLOCK_MARGIN: Duration = Duration::from_millis(100);

/// Follows games as they are played. It is called from the threads that play them, while
/// no clock is running.
pub trait Observer: Sync {
    /// An agent has moved.
    fn moved(&self, _event: &MoveEvent) {}

    /// A game has ended.
    fn finished(&self, _record: &GameRecord) {}
}

/// A move that an agent has just played.
#[derive(Clone, Copy, Debug)]
pub struct MoveEvent<'a> {
    /// The run's settings, with the agents' names.
    pub settings: &'a Settings,
    /// The game's number in the schedule, from 0.
    pub number: u64,
    /// For each player, the index of the agent in that seat.
    pub seats: &'a [u8],
    /// The game, with the move played.
    pub game: &'a Game,
    /// The move, and what its agent thought.
    pub decision: Decision,
}

/// Why a game has no result.
pub(super) enum Abandoned {
    Halted,
    Failed(Error),
}

/// One thread's board and game record, reused for game after game.
pub(super) struct GameRunner<'a> {
    pub game: Game,
    /// Its number and seats are set before play, and the rest during it.
    pub record: GameRecord,
    settings: &'a Settings,
    entrants: &'a [Entrant],
    observer: Option<&'a dyn Observer>,
    halt: &'a AtomicBool,
    clocks: PerPlayer<Option<Clock>>,
    /// How often each position has come up since the last wall.
    occurrences: Memo<u64, u32>,
    /// The player who is winning according to the latest evaluations, and for how many plies in a row.
    favourite: (Player, u32),
}

/// How a game ends.
enum Ending {
    Won(Player, Reason),
    Drawn(Reason),
    Forfeited(Player, Reason, String),
    Abandoned(Abandoned),
}

impl<'a> GameRunner<'a> {
    pub fn new(
        game: Game,
        settings: &'a Settings,
        entrants: &'a [Entrant],
        observer: Option<&'a dyn Observer>,
        halt: &'a AtomicBool,
    ) -> Self {
        let (record, clocks, occurrences, favourite) = Default::default();
        Self { game, record, settings, entrants, observer, halt, clocks, occurrences, favourite }
    }

    /// Plays the game on from its opening, and completes the record.
    pub fn play(&mut self, agents: &mut [&mut (dyn Agent + 'static)]) -> Result<(), Abandoned> {
        self.record.begin(self.game.history().len(), true);
        let Err(ending) = self.play_to_the_end(agents);
        self.conclude(ending)
    }

    /// Plays the game that `random` would play in every seat, without timing or noting its moves.
    /// Reading the clock for a ply would take longer than playing it.
    pub fn play_random(&mut self) -> Result<(), Abandoned> {
        self.record.begin(self.game.history().len(), false);
        let mut rngs = PerPlayer::from_fn(|player| Rng::seed_from_u64(self.seed_of(player)));
        let (game, last_ply) = (&mut self.game, self.settings.last_ply());
        crate::cpu::fast(
            #[inline(always)]
            || {
                while game.winner().is_none() && game.history().len() < last_ply {
                    let mv = game.legal_moves().random(&mut rngs[game.board().to_move()]);
                    game.play(mv).expect("the move is one of the legal ones");
                }
            },
        );
        let won = self.game.winner().map(|winner| Ending::Won(winner, Reason::Goal));
        self.conclude(won.unwrap_or(self.out_of_plies()))
    }

    fn play_to_the_end(
        &mut self,
        agents: &mut [&mut (dyn Agent + 'static)],
    ) -> Result<Infallible, Ending> {
        for (player, agent) in Player::ALL.into_iter().zip(&mut *agents) {
            agent.new_game(self.seed_of(player)).map_err(|fault| self.faulted(player, fault))?;
        }
        self.reset();
        for _ in self.game.history().len()..self.settings.last_ply() {
            let mover = self.game.board().to_move();
            let agent = &mut *agents[mover.index()];
            let (decision, spent) = self.ask_on_the_clock(agent, mover)?;
            let decision = self.vary(agent, decision);
            if let Err(why) = self.game.play(decision.mv) {
                let detail = format!("played {}, but {why}", decision.mv);
                return Err(Ending::Forfeited(mover, Reason::IllegalMove, detail));
            }
            self.note(agent, decision, spent);
            if let Some(winner) = self.game.winner() {
                return Err(Ending::Won(winner, Reason::Goal));
            }
            self.watch_for_repetition(decision)?;
            self.adjudicate(mover, decision)?;
        }
        Err(self.out_of_plies())
    }

    fn seed_of(&self, player: Player) -> u64 {
        derive_seed(self.settings.seed, [self.record.number, player.index() as u64])
    }

    fn out_of_plies(&self) -> Ending {
        Ending::Drawn(if self.settings.max_plies > 0 {
            Reason::MaxPlies
        } else {
            Reason::Unfinished
        })
    }

    fn entrant(&self, player: Player) -> &'a Entrant {
        &self.entrants[usize::from(self.record.seats[player.index()])]
    }

    fn reset(&mut self) {
        for player in self.game.rules().players() {
            self.clocks[player] = self.entrant(player).timing.full_clock();
        }
        self.favourite = Default::default();
        self.occurrences.clear();
        if self.settings.repetition.is_some() {
            for board in self.game.boards() {
                *self.occurrences.entry(board.key()).or_default() += 1;
            }
        }
    }

    fn ask_on_the_clock(
        &mut self,
        agent: &mut dyn Agent,
        mover: Player,
    ) -> Result<(Decision, Duration), Ending> {
        let entrant = self.entrant(mover);
        let limits = Limits { clock: self.clocks[mover], ..entrant.limits };
        let control = Control {
            limits: Some(limits).filter(|&limits| limits != Limits::default()),
            stop: Some(self.halt),
            rival_clock: self.clocks[self.game.board().next_to_move()],
            ..Control::default()
        };
        let asked = Stopwatch::start();
        let answer = agent.choose(&mut self.game, &control);
        let spent = asked.elapsed();
        // A search that was cut short says nothing about the agent.
        if control.stopped() {
            return Err(Ending::Abandoned(Abandoned::Halted));
        }
        // An answer that comes too late loses on time, whatever it says.
        if let Err(fault) = &answer
            && !matches!(fault, Fault::Garbage(_))
        {
            return Err(self.faulted(mover, fault.clone()));
        }

        let margin = entrant.timing.margin;
        let for_move = limits.time.zip(margin);
        let for_game = limits.clock.map(|clock| (clock.remaining, margin.unwrap_or(CLOCK_MARGIN)));
        for (allowed, margin) in for_move.into_iter().chain(for_game) {
            if spent > allowed.saturating_add(margin) {
                let detail = format!("took {spent:.1?} but had only {allowed:.1?}");
                return Err(Ending::Forfeited(mover, Reason::TimeLoss, detail));
            }
        }
        if let Some(clock) = &mut self.clocks[mover] {
            clock.remaining = clock.remaining.saturating_sub(spent).saturating_add(clock.increment);
        }
        Ok((answer.map_err(|fault| self.faulted(mover, fault))?, spent))
    }

    fn vary(&self, agent: &dyn Agent, decision: Decision) -> Decision {
        let ply = self.game.history().len();
        if ply - self.record.opening >= self.settings.vary as usize {
            return decision;
        }
        // The lowest labels are those of the agents' seeds.
        let labels = [self.record.number, (Player::ALL.len() + ply) as u64];
        varied(decision, &agent.lines(), VARIETY_LOSS, derive_seed(self.settings.seed, labels))
    }

    fn note(&mut self, agent: &dyn Agent, decision: Decision, spent: Duration) {
        self.record.note(decision, spent, self.settings.visits.then(|| agent.lines()));
        if let Some(observer) = self.observer {
            let (number, seats) = (self.record.number, &self.record.seats[..]);
            let (settings, game) = (self.settings, &self.game);
            observer.moved(&MoveEvent { settings, number, seats, game, decision });
        }
    }

    fn watch_for_repetition(&mut self, decision: Decision) -> Result<(), Ending> {
        let Some(limit) = self.settings.repetition else { return Ok(()) };
        if decision.mv.is_wall() {
            self.occurrences.clear();
        }
        let times = self.occurrences.entry(self.game.board().key()).or_default();
        *times += 1;
        if *times >= limit { Err(Ending::Drawn(Reason::Repetition)) } else { Ok(()) }
    }

    fn adjudicate(&mut self, mover: Player, decision: Decision) -> Result<(), Ending> {
        let Some(rule) = self.settings.adjudication else { return Ok(()) };
        let (earlier, plies) = self.favourite;
        let favouring = |player| (player, if player == earlier { plies + 1 } else { 1 });
        self.favourite = match decision.value {
            Some(value) if value >= rule.value => favouring(mover),
            Some(value) if 1.0 - value >= rule.value => favouring(self.game.rules().after(mover)),
            _ => (earlier, 0),
        };
        let (winner, plies) = self.favourite;
        if plies >= rule.plies { Err(Ending::Won(winner, Reason::Adjudication)) } else { Ok(()) }
    }

    #[cold]
    fn faulted(&self, player: Player, fault: Fault) -> Ending {
        let reason = match fault {
            Fault::CannotStart(_) => {
                let error = Error::CannotStart(format!("{} {fault}", self.entrant(player).name));
                return Ending::Abandoned(Abandoned::Failed(error));
            }
            Fault::Crash(_) => Reason::Crash,
            Fault::Hang(_) => Reason::Hang,
            Fault::Garbage(_) | Fault::Noise(_) => Reason::Garbage,
        };
        Ending::Forfeited(player, reason, fault.to_string())
    }

    fn conclude(&mut self, ending: Ending) -> Result<(), Abandoned> {
        let (rules, record) = (self.game.rules(), &mut self.record);
        (record.result, record.reason) = match ending {
            Ending::Won(winner, reason) => (Points::to(rules, |player| player == winner), reason),
            Ending::Drawn(reason) => (Points::to(rules, |_| true), reason),
            Ending::Forfeited(offender, reason, detail) => {
                record.forfeit = Some(Forfeit { player: offender.number(), detail });
                // An agent with two of the four seats loses in both.
                let seats = &record.seats;
                let is_self_play = seats[0] == seats[1];
                let gains = |player: Player| match is_self_play {
                    true => player != offender,
                    false => seats[player.index()] != seats[offender.index()],
                };
                (Points::to(rules, gains), reason)
            }
            Ending::Abandoned(why) => return Err(why),
        };
        record.moves.extend_from_slice(self.game.history());
        if let Some(observer) = self.observer {
            observer.finished(record);
        }
        Ok(())
    }
}
