//! Many games that take a step together.

use rand::SeedableRng;
use rayon::prelude::*;

use super::planes::WallPlanes;
use super::{Encoding, Episode};
use crate::board::{Board, Move, MoveSet, Player};
use crate::game::{Game, IllegalMove};
use crate::{Rng, cpu};

/// Games that each take one action a step, and start afresh when they end.
///
/// ```
/// use quoridor::board::Rules;
/// use quoridor::rl::{Batch, Episode};
///
/// let mut batch = Batch::new(16, Episode::new(Rules::STANDARD), 7);
/// let actions = batch.random_actions();
/// let step = batch.step(&actions)?;
/// assert_eq!((step.observations.len(), step.masks.len()), (16 * 8 * 9 * 9, 16 * 140));
/// # Ok::<(), quoridor::rl::StepError>(())
/// ```
pub struct Batch {
    episode: Episode,
    encoding: Encoding,
    lanes: Vec<Lane>,
    /// The threads that share the games, if more than the caller's. They change no result.
    pub pool: Option<rayon::ThreadPool>,
}

/// One place in a batch, which holds game after game.
struct Lane {
    game: Game,
    legal: MoveSet,
    rng: Rng,
    /// One for each player.
    wall_planes: Vec<WallPlanes>,
    /// The last board of the game that the latest step ended.
    ended: Option<Box<Board>>,
}

/// What a [`Batch`] shows after a step. Each list has a row for each game.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What each mover sees. Where a game has ended, it is the start of the next.
    pub observations: Vec<f32>,
    /// Each mover's legal actions.
    pub masks: Vec<bool>,
    /// Whether the action won its game.
    pub terminated: Vec<bool>,
    /// Whether the game was cut off.
    pub truncated: Vec<bool>,
}

/// Why a [`Batch`] took no step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum StepError {
    #[error("there are {actions} actions for {games} games")]
    Count { actions: usize, games: usize },
    #[error("game {game}: there is no action {action}; they go from 0 to {last}")]
    Unknown { game: usize, action: i64, last: usize },
    #[error("game {game}: action {action} is illegal: it takes the pawn off the board")]
    OffBoard { game: usize, action: i64 },
    #[error("game {game}: action {action}, {mv}, is illegal: {reason}")]
    Illegal { game: usize, action: i64, mv: Move, reason: IllegalMove },
}

impl Batch {
    /// `games` games at their start. The seed decides their openings and their random actions.
    pub fn new(games: usize, episode: Episode, seed: u64) -> Self {
        let lane = || Lane {
            game: Game::new(episode.rules),
            legal: MoveSet::default(),
            rng: Rng::seed_from_u64(0),
            wall_planes: vec![WallPlanes::default(); episode.rules.player_count()],
            ended: None,
        };
        let lanes = std::iter::repeat_with(lane).take(games).collect();
        let mut batch = Self { episode, encoding: Encoding::new(episode.rules), lanes, pool: None };
        batch.reset(Some(seed));
        batch
    }

    /// How its arrays are to be read.
    pub fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    /// The games in progress.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Game> {
        self.lanes.iter().map(|lane| &lane.game)
    }

    /// Starts every game afresh, and the random choices too if there is a `seed`.
    pub fn reset(&mut self, seed: Option<u64>) {
        let mut seeds = seed.map(Rng::seed_from_u64);
        for lane in &mut self.lanes {
            if let Some(seeds) = &mut seeds {
                lane.rng = Rng::from_rng(seeds);
            }
            self.episode.start(&mut lane.game, &mut lane.rng);
            (lane.legal, lane.ended) = (lane.game.legal_moves(), None);
        }
    }

    /// One of each game's legal actions, each as likely as any other.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let mut actions = vec![0; self.lanes.len()];
        cpu::fast(
            #[inline(always)]
            || {
                for (action, Lane { game, legal, rng, .. }) in
                    actions.iter_mut().zip(&mut self.lanes)
                {
                    *action = self.encoding.legal_action(game.board(), legal.random(rng)) as i64;
                }
            },
        );
        actions
    }

    /// Plays one action in each game, or else changes nothing and says why not.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step, StepError> {
        if actions.len() != self.lanes.len() {
            return Err(StepError::Count { actions: actions.len(), games: self.lanes.len() });
        }
        let moves =
            self.lanes.iter_mut().zip(actions).enumerate().map(|(game, (lane, &action))| {
                let last = self.encoding.actions() - 1;
                let index = usize::try_from(action).ok().filter(|&index| index <= last);
                let index = index.ok_or(StepError::Unknown { game, action, last })?;
                let mv = self.encoding.to_move(lane.game.board(), index);
                let mv = mv.ok_or(StepError::OffBoard { game, action })?;
                lane.game.check(mv).map_err(|reason| StepError::Illegal {
                    game,
                    action,
                    mv,
                    reason,
                })?;
                Ok(mv)
            });
        let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
        Ok(self.show(Some(&moves)))
    }

    /// The present observations and masks, and how the latest step ended games.
    pub fn observe(&mut self) -> Step {
        self.show(None)
    }

    /// The last observation of each game that the latest step ended, by the player who would have
    /// moved next. The rows of other games are zero.
    pub fn final_observations(&self) -> Vec<f32> {
        let len = self.encoding.observation_len();
        let mut observations = vec![0.0; self.lanes.len() * len];
        for (lane, row) in self.lanes.iter().zip(observations.chunks_exact_mut(len)) {
            if let Some(board) = &lane.ended {
                self.encoding.observe(board, board.to_move(), row);
            }
        }
        observations
    }

    /// Plays any `moves` and writes the arrays in one pass, while each game is in the cache.
    fn show(&mut self, moves: Option<&[Move]>) -> Step {
        let Self { episode, encoding, lanes, pool } = self;
        let (cells, actions) = (encoding.observation_len(), encoding.actions());
        let mut observations = vec![0.0; lanes.len() * cells];
        let mut masks = vec![false; lanes.len() * actions];
        let work = |(index, ((lane, observation), mask)): (usize, ((&mut Lane, _), _))| {
            cpu::fast(
                #[inline(always)]
                || {
                    if let Some(moves) = moves {
                        lane.play(moves[index], episode);
                    }
                    let board = lane.game.board();
                    let wall_planes = &mut lane.wall_planes[board.to_move().index()];
                    encoding.observe_over(wall_planes, board, board.to_move(), observation);
                    encoding.mask(board, &lane.legal, mask);
                },
            );
        };
        match pool {
            None => {
                let rows = lanes.iter_mut().zip(observations.chunks_mut(cells));
                rows.zip(masks.chunks_mut(actions)).enumerate().for_each(work);
            }
            Some(pool) => pool.install(|| {
                let rows = lanes.par_iter_mut().zip(observations.par_chunks_mut(cells));
                rows.zip(masks.par_chunks_mut(actions)).enumerate().for_each(work);
            }),
        }
        let ended = |is_won: bool| {
            let winner = |lane: &Lane| lane.ended.as_deref().map(Board::winner);
            let fits = |winner: Option<Player>| winner.is_some() == is_won;
            lanes.iter().map(|lane| winner(lane).is_some_and(fits)).collect()
        };
        Step { observations, masks, terminated: ended(true), truncated: ended(false) }
    }
}

impl Lane {
    #[inline(always)]
    fn play(&mut self, mv: Move, episode: &Episode) {
        self.game.play(mv).expect("the step's moves have been checked");
        self.ended = episode.is_over(&self.game).then(|| Box::new(*self.game.board()));
        if self.ended.is_some() {
            episode.start(&mut self.game, &mut self.rng);
        }
        self.legal = self.game.legal_moves();
    }
}
