//! `dijkstra`: best-first search for the quickest win against a model of the opponents.
//!
//! With the opponents' replies fixed by a model, the game is a puzzle for one player: a graph whose
//! edges are that player's moves. The search takes states from a binary heap in the order of the
//! moves spent plus an estimate of those to come, until it takes out a win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::greedy::{Best, Candidates, decision};
use super::{Agent, Control, Decision, Fault, Limits};
use crate::board::{Move, MoveSet, Player};
use crate::eval::path::{self, STEP, WIN};
use crate::game::{Game, Position};
use crate::legality::Referee;
use crate::{Memo, cpu};

/// How [`Dijkstra`] expects the other players to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpponentModel {
    /// They play as [`Greedy`](super::Greedy) does.
    Greedy,
    /// They run for their goal, and place a wall only when they cannot move.
    Runner,
}

/// The options of [`Dijkstra`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DijkstraConfig {
    /// The limits of each search. Its nodes are the positions scored.
    pub limits: Limits,
    /// How the other players are expected to move.
    pub opponent: OpponentModel,
    /// The most states in the queue. When it is full, its worse half is dropped.
    pub queue: usize,
    /// The length of a greedy line whose states are expanded before the search proper.
    pub prerun: u8,
    /// The moves still to come that each step of deficit in the path score counts for.
    pub weight: f32,
}

impl Default for DijkstraConfig {
    fn default() -> Self {
        Self {
            limits: Limits::sims(200_000),
            opponent: OpponentModel::Greedy,
            queue: 250_000,
            prerun: 0,
            weight: 1.0,
        }
    }
}

impl DijkstraConfig {
    /// The most states that one search expands. Each is kept, so this bounds the memory.
    const MAX_STATES: usize = 50_000;

    /// The most bytes that a search holds, with the slack of growing vectors.
    pub fn memory(&self) -> u64 {
        let states = Self::MAX_STATES * (size_of::<State>() + size_of::<(u64, u16)>());
        2 * (states as u64 + self.queue as u64 * size_of::<Queued>() as u64)
    }
}

/// Plans the quickest win against a model of the other players, and plays the plan's first move.
#[derive(Debug)]
pub struct Dijkstra {
    config: DijkstraConfig,
    states: Vec<State>,
    queue: BinaryHeap<Reverse<Queued>>,
    /// The fewest moves in which each position has been reached.
    seen: Memo<u64, u16>,
}

/// A position in which the searcher is to move.
#[derive(Debug)]
struct State {
    position: Position,
    /// The searcher's moves since the root.
    spent: u16,
    /// The first of them.
    first: Option<Move>,
}

/// A move from a state. The replies to it are worked out only if it leaves the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    cost: i32,
    /// Among equal costs, the newest state goes first, since it is the nearest to a win.
    from: Reverse<u32>,
    mv: Move,
}

impl Dijkstra {
    /// An agent with these options.
    pub fn new(config: DijkstraConfig) -> Self {
        Self { config, states: Vec::new(), queue: BinaryHeap::new(), seen: Memo::default() }
    }

    /// The moves spent and an estimate of those to come, in hundredths.
    #[inline(always)]
    fn cost(&self, position: &mut Position, searcher: Player, spent: u16) -> i32 {
        let moves = STEP * (i32::from(spent) + i32::from(position.distance(searcher)));
        moves - (self.config.weight * path::score(position, searcher) as f32) as i32
    }

    /// Queues every move from `state`, unless it has been reached as quickly before.
    fn expand(&mut self, mut state: State, referee: &mut Referee, budget: &mut Budget) {
        let fewest = self.seen.entry(state.position.board().key()).or_insert(u16::MAX);
        if *fewest <= state.spent {
            return;
        }
        *fewest = state.spent;
        cpu::fast(
            #[inline(always)]
            || {
                let moves = Candidates::of(&mut state.position, referee).all();
                let (from, searcher) =
                    (Reverse(self.states.len() as u32), state.position.board().to_move());
                for mv in moves.iter() {
                    let cost = self.cost(
                        &mut state.position.after(referee, mv),
                        searcher,
                        state.spent + 1,
                    );
                    self.push(Queued { cost, from, mv });
                }
                budget.spend(moves.len() as u64);
            },
        );
        self.states.push(state);
    }

    fn push(&mut self, entry: Queued) {
        if self.queue.len() >= self.config.queue {
            let mut entries = std::mem::take(&mut self.queue).into_vec();
            let kept = entries.len() / 2;
            entries.select_nth_unstable_by_key(kept, |&Reverse(entry)| entry);
            entries.truncate(kept);
            self.queue = entries.into();
        }
        self.queue.push(Reverse(entry));
    }

    /// The state after `mv` and the model's replies to it.
    fn advance(&self, from: &State, mv: Move, referee: &mut Referee, budget: &mut Budget) -> State {
        let searcher = from.position.board().to_move();
        let mut position = from.position.after(referee, mv);
        while position.board().winner().is_none() && position.board().to_move() != searcher {
            let steps = MoveSet::from(position.board().pawn_moves());
            let best = match self.config.opponent {
                OpponentModel::Runner if !steps.is_empty() => {
                    Best::among(steps, &position, referee)
                }
                _ => Best::of(&mut position, referee),
            };
            budget.spend(best.scored);
            position.play_unchecked(referee, best.first());
        }
        State { position, spent: from.spent + 1, first: from.first.or(Some(mv)) }
    }

    /// Expands the root, and the states of a greedy line from it.
    fn seed(&mut self, root: Position, referee: &mut Referee, budget: &mut Budget) {
        self.states.clear();
        self.queue.clear();
        self.seen.clear();
        let mut state = State { position: root, spent: 0, first: None };
        while state.spent < self.config.prerun.into() {
            let mv = Best::of(&mut state.position, referee).first();
            let next = self.advance(&state, mv, referee, budget);
            if next.position.board().winner().is_some() {
                break;
            }
            self.expand(std::mem::replace(&mut state, next), referee, budget);
        }
        self.expand(state, referee, budget);
    }
}

impl Agent for Dijkstra {
    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        let mut budget = Budget::start(self.config.limits, control);
        let (mut root, referee) = game.explore();
        let searcher = root.board().to_move();
        self.seed(root, referee, &mut budget);

        // Short of a win, the plan is the one that reaches the best score.
        let mut plan = (-WIN, None);
        while let Some(Reverse(Queued { from: Reverse(from), mv, .. })) = self.queue.pop() {
            let mut state = self.advance(&self.states[from as usize], mv, referee, &mut budget);
            let score = path::score(&mut state.position, searcher);
            if score > plan.0 {
                plan = (score, state.first);
            }
            if score == WIN
                || budget.is_exhausted()
                || self.states.len() >= DijkstraConfig::MAX_STATES
            {
                break;
            }
            if state.position.board().winner().is_none() {
                self.expand(state, referee, &mut budget);
            }
        }
        let mv = plan.1.unwrap_or_else(|| Best::of(&mut root, referee).first());
        Ok(decision(mv, plan.0, budget.nodes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn the_queue_stays_within_its_cap_and_keeps_its_best() {
        let mut agent = Dijkstra::new(DijkstraConfig { queue: 10, ..DijkstraConfig::default() });
        for cost in [5, 1].into_iter().chain(10..100) {
            agent.push(Queued { cost, from: Reverse(0), mv: Move::PASS });
            assert!(agent.queue.len() <= 10);
        }
        assert_eq!(agent.queue.pop().map(|entry| entry.0.cost), Some(1));
        assert_eq!(agent.queue.pop().map(|entry| entry.0.cost), Some(5));
    }

    #[test]
    fn the_prerun_expands_a_greedy_line() {
        let config = DijkstraConfig { prerun: 3, ..DijkstraConfig::default() };
        let (mut agent, mut game) = (Dijkstra::new(config), Game::new(Rules::STANDARD));
        let (root, referee) = game.explore();
        agent.seed(root, referee, &mut Budget::start(config.limits, &Control::default()));
        let pawn = |state: &State| state.position.board().pawn(Player::One).to_string();
        assert_eq!(agent.states.iter().map(pawn).collect::<Vec<_>>(), ["e1", "e2", "e3", "e4"]);
    }
}
