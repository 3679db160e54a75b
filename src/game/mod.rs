//! A board joined to a legality algorithm: legal moves, play, history and perft.

mod illegal;
#[cfg(feature = "full")]
mod parallel_perft;
mod perft;
mod position;

use crate::board::{Board, Move, MoveKind, MoveSet, Player, Rules, Setup, WallSet};
use crate::legality::{Algorithm, Referee};
pub use illegal::IllegalMove;
#[cfg(feature = "full")]
pub use parallel_perft::{Perft, PerftError};
pub use perft::perft;
pub use position::Position;

/// How far back a search looks for repetitions. Without a limit, a game in which the pawns
/// shuffle would take time by the square of its length.
const RECENT_PLIES: usize = 256;

/// A game in progress: where it started, the moves so far, and its referee.
///
/// ```
/// use quoridor::board::{Player, Rules};
/// use quoridor::game::Game;
///
/// let mut game = Game::new(Rules::new(3, 3, 2)?);
/// for mv in ["b2", "b1"] {
///     game.play(mv.parse()?)?;
/// }
/// assert_eq!(game.winner(), Some(Player::Two));
/// assert_eq!(game.undo(), Some("b1".parse()?));
/// assert_eq!(game.winner(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let Some(dropped) = self.history.len().checked_sub(plies.saturating_add(1)) else { return };
        let setup = self.earlier_setups().nth(dropped).expect("there is one for each move");
        self.resume_at(Board::unchecked(&setup), plies);
    }

    /// Starts again from `board`, keeping the referee and the history's memory.
    pub fn restart(&mut self, board: Board) {
        self.start = board;
        self.resume_at(board, 0);
    }

    fn resume_at(&mut self, board: Board, plies: usize) {
        self.history.truncate(plies);
        self.known_legal = MoveSet::default();
        self.position = Position::new(board, &mut self.referee);
    }

    /// The pieces before each move, from the last move back to the first.
    fn earlier_setups(&self) -> impl Iterator<Item = Setup> + '_ {
        let (mut setup, players) = (self.board().setup(), self.rules().player_count());
        self.history.iter().enumerate().rev().map(move |(ply, mv)| {
            let mover = self.rules().turns_after(self.start.to_move(), ply);
            match mv.kind() {
                MoveKind::Pawn(_) => {
                    let mut turns = self.history[..=ply].iter().rev().step_by(players).skip(1);
                    let came_from = turns.find_map(|mv| match mv.kind() {
                        MoveKind::Pawn(square) => Some(square),
                        _ => None,
                    });
                    setup.pawns[mover] = came_from.unwrap_or(self.start.pawn(mover));
                }
                MoveKind::Wall(wall) => {
                    setup.walls -= WallSet::of(wall);
                    setup.walls_left[mover] += 1;
                }
                MoveKind::Pass => {}
            }
            setup.to_move = mover;
            setup
        })
    }

    /// The [keys](Board::key) of the earlier boards that could come up again, oldest first: those
    /// since the last wall, and within the last 256 plies.
    pub fn recent_keys(&self) -> Vec<u64> {
        let walls = self.board().walls();
        let recent = self.earlier_setups().take_while(|setup| setup.walls == walls);
        let mut keys: Vec<_> =
            recent.take(RECENT_PLIES).map(|setup| Board::unchecked(&setup).key()).collect();
        keys.reverse();
        keys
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
