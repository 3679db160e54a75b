//! The board of a QTP session, on which either player may move at any time.

use std::collections::VecDeque;

use crate::board::{Board, Move, MoveKind, Player, Rules, Setup, Square, Wall, WallSet};
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::Notation;

/// `undo` reaches back over this many moves out of turn, each of which keeps a whole game.
const MAX_EARLIER: usize = 10_000;

/// A [`Game`] has players take turns, so a move out of turn starts a new one from the edited board.
pub(super) struct QtpBoard {
    pub game: Game,
    /// The games that led here, for `undo`.
    earlier: VecDeque<Game>,
}

impl QtpBoard {
    pub fn new(rules: Rules, algorithm: Algorithm) -> Self {
        Self { game: Game::from_board(Board::new(rules), algorithm), earlier: VecDeque::new() }
    }

    /// Plays the move that `choose` gives for `player`, or changes nothing.
    pub fn play<E: Clone>(
        &mut self,
        player: Player,
        illegal: E,
        choose: &mut dyn FnMut(&mut Game) -> Result<Move, E>,
    ) -> Result<Move, E> {
        if self.game.winner().is_some() {
            return Err(illegal);
        }
        let mut edited = None;
        if self.game.board().to_move() != player {
            let setup = Setup { to_move: player, ..self.game.board().setup() };
            edited = Some(self.game_from(setup).ok_or(illegal.clone())?);
        }
        let game = edited.as_mut().unwrap_or(&mut self.game);
        let mv = choose(game)?;
        game.play(mv).map_err(|_| illegal)?;
        if let Some(game) = edited {
            self.switch_to(game);
        }
        Ok(mv)
    }

    /// Puts `walls` in each player's hand, if any game has that many.
    pub fn set_walls_left(&mut self, walls: u8) -> Option<()> {
        let mut setup = self.game.board().setup();
        let placed_each = u8::try_from(setup.walls.len().div_ceil(2)).ok()?;
        setup.rules = setup.rules.with_walls(walls.checked_add(placed_each)?).ok()?;
        setup.walls_left.0.fill(walls);
        self.switch_to(self.game_from(setup)?);
        Some(())
    }

    /// Takes back `plies` moves, if there are that many.
    pub fn undo(&mut self, mut plies: usize) -> Option<()> {
        let mut played = self.earlier.iter().rev().map(|game| game.history().len());
        let mut enough = self.game.history().len();
        while enough < plies {
            enough += played.next()?;
        }
        while plies > self.game.history().len() {
            plies -= self.game.history().len();
            self.game = self.earlier.pop_back()?;
        }
        self.game.rewind(self.game.history().len() - plies);
        Some(())
    }

    /// The board with its ranks numbered as in QTP. White starts on rank 1, so is player 1 here.
    pub fn as_qtp_sees_it(&self) -> Option<Board> {
        let mut setup = self.game.board().setup();
        let rules = setup.rules;
        // Glendenning's notation is ours seen from the other side.
        let mirrored = |mv| Some(Notation::Glendenning.meaning(mv, &rules)?.kind());
        let wall = |wall: Wall| match mirrored(Move::wall(wall))? {
            MoveKind::Wall(wall) => Some(WallSet::of(wall)),
            _ => None,
        };
        setup.walls = setup.walls.iter().filter_map(wall).fold(WallSet::EMPTY, |all, w| all | w);
        for pawn in &mut setup.pawns.0[..2] {
            *pawn = Square::new(pawn.file(), rules.height() - 1 - pawn.rank())?;
        }
        setup.pawns.0.swap(0, 1);
        setup.walls_left.0.swap(0, 1);
        setup.to_move = rules.after(setup.to_move);
        setup.validate().ok()
    }

    fn game_from(&self, setup: Setup) -> Option<Game> {
        Some(Game::from_board(setup.validate().ok()?, self.game.algorithm()))
    }

    fn switch_to(&mut self, game: Game) {
        let left = std::mem::replace(&mut self.game, game);
        if !left.history().is_empty() {
            self.earlier.push_back(left);
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER));
        }
    }
}
