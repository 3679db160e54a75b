//! The games that the algorithms are timed on.

use rand::{RngExt, SeedableRng};

use super::ProfileError;
use crate::Rng;
use crate::agent::Control;
use crate::arena::{Openings, play_random_plies};
use crate::board::{Board, Move, Rules};
use crate::game::Game;
use crate::spec::AgentSpec;

/// Too many for the CPU to learn their branches, and few enough for the slowest algorithm.
const ENOUGH_POSITIONS: usize = 6000;

const MAX_GAME_PLIES: usize = 400;

/// Games of one variant, each up to its last position in which the mover has a wall.
///
/// No algorithm is asked about the race that follows, which would only hide their differences.
#[derive(Clone, Debug)]
pub struct Games {
    rules: Rules,
    lines: Vec<Line>,
    plies: usize,
    positions_by_walls: Vec<usize>,
}

/// One of the games.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// It has no path cached.
    pub start: Board,
    pub moves: Vec<Move>,
}

/// Whether a game that is played for a profile goes on.
pub(super) fn walls_may_follow(game: &Game) -> bool {
    game.winner().is_none() && !game.board().is_race() && game.history().len() < MAX_GAME_PLIES
}

fn has_walls_to_judge(board: &Board) -> bool {
    board.winner().is_none() && board.walls_left(board.to_move()) > 0
}

impl Games {
    /// The most plies that the games may have together.
    pub const MAX_PLIES: usize = 1_000_000;

    /// No games yet.
    pub fn new(rules: Rules) -> Self {
        Self { rules, lines: Vec::new(), plies: 0, positions_by_walls: Vec::new() }
    }

    /// Games that `agent` plays against itself: `count` of them, or enough for a profile.
    ///
    /// They start with the random opening of a match, so that no agent repeats one game. `step` is called
    /// after each.
    pub fn played(
        agent: &AgentSpec,
        rules: Rules,
        count: Option<usize>,
        seed: u64,
        mut step: impl FnMut(),
    ) -> Result<Self, ProfileError> {
        if rules.walls() == 0 {
            return Err(ProfileError::NothingToJudge);
        }
        let opening =
            if agent.name() == "random" { 0 } else { Openings::usual_random_plies(rules, 0) };
        let (mut games, mut rng) = (Self::new(rules), Rng::seed_from_u64(seed));
        let mut agent = agent.build(&rules)?;
        while count.map_or(games.positions() < ENOUGH_POSITIONS, |count| games.count() < count) {
            agent.new_game(rng.random())?;
            let mut game = Game::new(rules);
            play_random_plies(&mut game, opening as usize, &mut rng);
            while walls_may_follow(&game) {
                let mv = agent.choose(&mut game, &Control::default())?.mv;
                game.play(mv).map_err(|reason| ProfileError::IllegalMove(mv, reason))?;
            }
            games.push(&game)?;
            step();
        }
        Ok(games)
    }

    /// Adds `game`, which may be a position with no moves.
    pub fn push(&mut self, game: &Game) -> Result<(), ProfileError> {
        if game.rules() != self.rules {
            return Err(ProfileError::MixedRules(game.rules(), self.rules));
        }
        let judged = game.boards().enumerate().filter(|(_, board)| has_walls_to_judge(board));
        let judged: Vec<_> = judged.map(|(ply, board)| (ply, board.walls().len())).collect();
        let Some(&(last_ply, most_walls)) = judged.last() else { return Ok(()) };
        if self.plies + last_ply >= Self::MAX_PLIES {
            return Err(ProfileError::TooManyPlies);
        }
        self.plies += last_ply + 1;
        self.positions_by_walls.resize(self.positions_by_walls.len().max(most_walls + 1), 0);
        for (_, walls) in judged {
            self.positions_by_walls[walls] += 1;
        }
        let start = game.start().setup().validate().expect("a board's own setup is valid");
        self.lines.push(Line { start, moves: game.history()[..last_ply].to_vec() });
        Ok(())
    }

    /// The variant of the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of games that have a wall to judge.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// The number of positions in which the mover has a wall.
    pub fn positions(&self) -> usize {
        self.positions_by_walls.iter().sum()
    }

    /// Those positions, counted for each number of walls on the board.
    pub(super) fn positions_by_walls(&self) -> &[usize] {
        &self.positions_by_walls
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }
}
