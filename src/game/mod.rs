//! A board joined to a legality algorithm: legal moves, play, history and perft.

mod illegal;
mod perft;
mod position;

use crate::board::{Board, Move, MoveSet, Player, Rules};
use crate::legality::{Algorithm, Referee};
pub use illegal::IllegalMove;
pub use perft::{Perft, perft};
pub use position::Position;

/// A game in progress: where it started, the moves so far, and its referee.
#[derive(Clone, Debug)]
pub struct Game {
    start: Board,
    position: Position,
    history: Vec<Move>,
    referee: Referee,
    /// The legal moves if they have been asked for, which makes checking one of them a look-up.
    known_legal: MoveSet,
}

impl Game {
    /// A game from the usual start, judged by the default algorithm.
    pub fn new(rules: Rules) -> Self {
        Self::from_board(Board::new(rules), Algorithm::default())
    }

    /// A game that starts from `board`, judged by `algorithm`.
    pub fn from_board(board: Board, algorithm: Algorithm) -> Self {
        let mut referee = Referee::new(algorithm);
        Self {
            start: board,
            position: Position::new(board, &mut referee),
            history: Vec::new(),
            referee,
            known_legal: MoveSet::default(),
        }
    }

    /// The board before the first move.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// Whether the game began as its rules set it up, and not from some other position.
    pub fn has_usual_start(&self) -> bool {
        self.start == Board::new(self.rules())
    }

    /// The board now.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The variant being played.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.board().rules()
    }

    /// The moves played since the start.
    #[inline(always)]
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The player who has won.
    #[inline(always)]
    pub fn winner(&self) -> Option<Player> {
        self.board().winner()
    }

    /// The algorithm that judges walls.
    pub fn algorithm(&self) -> Algorithm {
        self.referee.algorithm()
    }

    /// A copy of the position to search from, and the referee that goes with it.
    #[inline(always)]
    pub fn explore(&mut self) -> (Position, &mut Referee) {
        (self.position, &mut self.referee)
    }

    /// The mover's legal moves: none once the game is won.
    #[inline(always)]
    pub fn legal_moves(&mut self) -> MoveSet {
        let moves = self.position.legal_moves(&mut self.referee);
        self.known_legal = moves;
        moves
    }

    /// Whether `mv` may be played now, and why not.
    #[inline(always)]
    pub fn check(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.known_legal.contains(mv) {
            Ok(())
        } else {
            self.position.check(&mut self.referee, mv)
        }
    }

    /// Plays `mv`, or leaves the game as it was and says why not.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.known_legal = MoveSet::default();
        self.position.play_unchecked(&mut self.referee, mv);
        self.history.push(mv);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.history.last()?;
        self.rewind(self.history.len() - 1);
        Some(last)
    }

    /// Takes back all but the first `plies` moves.
    pub fn rewind(&mut self, plies: usize) {
        self.history.truncate(plies);
        self.known_legal = MoveSet::default();
        self.position = Position::new(self.start, &mut self.referee);
        for &mv in &self.history {
            self.position.play_unchecked(&mut self.referee, mv);
        }
    }

    /// Starts again from `board`, keeping the referee and the history's memory.
    pub fn restart(&mut self, board: Board) {
        self.start = board;
        self.rewind(0);
    }

    /// Every board of the game, from the start to the present one.
    pub fn boards(&self) -> impl Iterator<Item = Board> + '_ {
        let mut moves = self.history.iter();
        std::iter::successors(Some(self.start), move |&(mut board)| {
            board.play_unchecked(*moves.next()?);
            Some(board)
        })
    }
}
