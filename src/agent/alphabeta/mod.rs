//! `alphabeta`: iterative deepening on the path score, for two players.

mod order;
mod search;
mod table;

use super::budget::Budget;
use super::greedy::{Best, decision};
use super::{Agent, Control, Decision, Fault, Limits, Line, Progress};
use crate::board::Move;
use crate::eval::path::{self, WIN};
use crate::game::{Game, Position};
use order::History;
use search::{DECIDED, INFINITY, Search};
use table::TranspositionTable;

/// The options of [`AlphaBeta`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlphaBetaConfig {
    /// The limits of each search. Its nodes are the positions visited.
    pub limits: Limits,
    /// The deepest search, in plies.
    pub depth: Option<u8>,
    /// The size of the transposition table, in bytes.
    pub memory: u64,
    /// Whether late walls get a shallower search until they show promise.
    /// Without that, the score is exactly that of minimax.
    pub reduce: bool,
}

impl AlphaBetaConfig {
    /// No search goes deeper.
    pub const MAX_DEPTH: u8 = 100;
}

impl Default for AlphaBetaConfig {
    fn default() -> Self {
        Self { limits: Limits::sims(200_000), depth: None, memory: 16_000_000, reduce: true }
    }
}

/// Alpha-beta search with iterative deepening and a transposition table. Repetition scores as a draw.
#[derive(Debug)]
pub struct AlphaBeta {
    config: AlphaBetaConfig,
    table: TranspositionTable,
    line: Option<Line>,
}

impl AlphaBeta {
    /// An agent with these options.
    pub fn new(config: AlphaBetaConfig) -> Self {
        Self { config, table: TranspositionTable::default(), line: None }
    }

    /// The best move, its score and the nodes visited.
    fn deepen(&mut self, game: &mut Game, control: &Control) -> (Move, i32, u64) {
        let budget = Budget::start(self.config.limits, control);
        let ancestors = game.recent_keys();
        let repeatable = ancestors.len();
        let (mut root, referee) = game.explore();
        let greedy = Best::within(control.moves, &mut root, referee);
        let (mut mv, mut score) = (greedy.first(), greedy.score);

        let (table, history, reduce) = (&mut self.table, History::default(), self.config.reduce);
        let mut search =
            Search { referee, table, budget, history, ancestors, reduce, root_moves: None };
        let deepest = control.limits.unwrap_or(self.config.limits).depth.or(self.config.depth);
        for depth in 1..=deepest.unwrap_or(u8::MAX).clamp(1, AlphaBetaConfig::MAX_DEPTH) {
            search.root_moves = control.moves;
            // The last best move is searched first, so a part of an iteration is worth having.
            if let Some(found) =
                search.best_move(&mut root, depth, (-INFINITY, INFINITY), repeatable)
            {
                (mv, score) = found;
            }
            let line = line(&mut search, root, mv, score, depth);
            if let Some(report) = control.progress {
                let (elapsed, sims) = (search.budget.deadline.elapsed(), search.budget.nodes());
                report(&Progress { elapsed, sims, lines: vec![line.clone()] });
            }
            self.line = Some(line);
            if search.budget.is_exhausted() || ends_within(score, depth) {
                break;
            }
        }
        (mv, score, search.budget.nodes())
    }
}

/// Whether `score` is that of a game which ends within `plies`. A later end comes from the table,
/// and a deeper search may yet find a quicker win.
fn ends_within(score: i32, plies: u8) -> bool {
    score.abs() + i32::from(plies) >= WIN
}

/// `mv`, followed by the best moves that the table still holds.
fn line(search: &mut Search, root: Position, mv: Move, score: i32, depth: u8) -> Line {
    let (mut pv, mut position) = (vec![mv], root.after(search.referee, mv));
    while pv.len() < depth.into()
        && let Some(entry) = search.table.get(position.board().key())
        && position.check(search.referee, entry.best).is_ok()
    {
        pv.push(entry.best);
        position.play_unchecked(search.referee, entry.best);
    }
    // The last ply is searched without the table.
    if pv.len() + 1 == usize::from(depth) && position.board().winner().is_none() {
        pv.push(Best::of(&mut position, search.referee).first());
    }
    // A reduced search may have missed a defence.
    let proven = score.abs() > DECIDED && !search.reduce;
    Line { proven, pv, ..Line::of_move(mv, path::expected_score(score), search.budget.nodes()) }
}

impl Agent for AlphaBeta {
    fn new_game(&mut self, _seed: u64) -> Result<(), Fault> {
        self.table.clear();
        self.line = None;
        Ok(())
    }

    fn choose(&mut self, game: &mut Game, control: &Control) -> Result<Decision, Fault> {
        if game.rules().player_count() != 2 {
            return Err(Fault::CannotStart("alphabeta plays only games of two players".into()));
        }
        self.table.reserve(self.config.memory)?;
        let (mv, score, nodes) = self.deepen(game, control);
        Ok(decision(mv, score, nodes))
    }

    fn lines(&self) -> Vec<Line> {
        self.line.iter().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::testing::sample_games;
    use crate::legality::Referee;

    fn minimax(position: &mut Position, referee: &mut Referee, depth: u8, ply: i32) -> i32 {
        if position.board().winner().is_some() {
            return ply - WIN;
        }
        if depth == 0 {
            return path::score(position, position.board().to_move());
        }
        let moves = position.legal_moves(referee);
        let reply = |mv| -minimax(&mut position.after(referee, mv), referee, depth - 1, ply + 1);
        moves.iter().map(reply).max().unwrap()
    }

    #[test]
    fn without_reductions_the_score_is_that_of_minimax() {
        let games = sample_games().into_iter().filter(|game| game.rules().player_count() == 2);
        let mut compared = 0;
        for (index, game) in games.enumerate() {
            // Without a history, nothing can repeat within three plies.
            let mut game = Game::from_board(*game.board(), game.algorithm());
            let depth = match game.rules().width() {
                ..=5 => 3,
                _ if index % 10 == 0 => 2,
                _ => continue,
            };
            let config = AlphaBetaConfig {
                limits: Limits::default(),
                depth: Some(depth),
                memory: 1 << 16,
                reduce: false,
            };
            let mut agent = AlphaBeta::new(config);
            agent.table.reserve(config.memory).unwrap();
            let (_, score, _) = agent.deepen(&mut game, &Control::default());
            let (mut position, referee) = game.explore();
            assert_eq!(score, minimax(&mut position, referee, depth, 0), "{}", position.board());
            compared += 1;
        }
        assert!(compared > 300, "only {compared} positions");
    }
}
