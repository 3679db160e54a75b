//! `Game`.

use numpy::PyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};
use quoridor::board::{Board, Move, Player, Square};
use quoridor::legality::Algorithm;
use quoridor::notation::{Diagram, Notation, Picture, parse_position};

use crate::args::{Size, invalid, within};
use crate::arrays::{self, Array, Encoding};

/// A game of Quoridor. Moves are strings such as "e2" and "e3h", and players count from 1.
///
/// It starts from `position` if one is given, and then plays `moves`, as in "e2 e8 e3h" or a list.
#[pyclass(module = "quoridor_engine")]
#[derive(Clone)]
pub struct Game(pub quoridor::game::Game);

#[derive(FromPyObject)]
enum Moves {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "list[str]")]
    List(Vec<String>),
}

impl Moves {
    const NONE: Self = Self::Text(String::new());
}

/// Every move's name, made once, so that listing moves allocates no strings.
fn names(py: Python) -> &'static [Py<PyString>] {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    NAMES.get_or_init(py, || {
        let name = |code| Move::from_code(code).map(|mv| mv.to_string()).unwrap_or_default();
        (0..Move::CODES as u16).map(|code| PyString::intern(py, &name(code)).unbind()).collect()
    })
}

fn list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    let names = names(py);
    PyList::new(py, moves.iter().map(|mv| &names[usize::from(mv.code())]))
}

pub fn parse_move(text: &str) -> PyResult<Move> {
    text.parse().map_err(invalid)
}

impl Game {
    /// The player with this number, or else the mover.
    fn player(&self, number: Option<i128>) -> PyResult<Player> {
        let Some(number) = number else { return Ok(self.0.board().to_move()) };
        Ok(Player::ALL[within("player", number, 1..=self.0.rules().player_count())? - 1])
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(
        signature = (board=Size::STANDARD, walls=None, players=2, *, position=None, moves=Moves::NONE),
        text_signature = "(board='9x9', walls=None, players=2, *, position=None, moves='')"
    )]
    fn new(
        board: Size,
        walls: Option<i128>,
        players: i128,
        position: Option<&str>,
        moves: Moves,
    ) -> PyResult<Self> {
        let rules = board.rules(walls, players)?;
        let start = position.map_or(Ok(Board::new(rules)), |text| parse_position(text, rules));
        let start = start.map_err(invalid)?;
        let mut game = quoridor::game::Game::from_board(start, Algorithm::default());
        let moves = match moves {
            Moves::Text(text) => text,
            Moves::List(list) => list.join(" "),
        };
        Notation::Modern.play(&mut game, &moves).map_err(invalid)?;
        Ok(Self(game))
    }

    /// The mover's legal moves, with the pawn's first. There are none once the game is won.
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, &self.0.legal_moves().to_list())
    }

    /// The legal moves of the mover's pawn.
    fn pawn_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, &Vec::from_iter(self.0.legal_moves().pawn.into_iter().map(Move::pawn)))
    }

    /// Plays a move, or raises ValueError with the reason and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        let mv = parse_move(r#move)?;
        self.0.play(mv).map_err(|reason| invalid(format!("{mv} is illegal: {reason}")))
    }

    /// A copy of the game, with the move played.
    fn after(&self, r#move: &str) -> PyResult<Self> {
        let mut game = self.clone();
        game.play(r#move).map(|()| game)
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let last = self.0.undo().ok_or_else(|| PyIndexError::new_err("there is no move to undo"));
        last.map(|mv| mv.to_string())
    }

    /// A game that can be played on without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The board's size, as in "9x9".
    #[getter]
    fn board(&self) -> String {
        Size::name(self.0.rules())
    }

    /// The walls that each player starts with.
    #[getter]
    fn walls(&self) -> u8 {
        self.0.rules().walls()
    }

    /// The number of players.
    #[getter]
    fn players(&self) -> usize {
        self.0.rules().player_count()
    }

    /// The player whose turn it is.
    #[getter]
    fn to_move(&self) -> u8 {
        self.0.board().to_move().number()
    }

    /// The player whose turn is next: the opponent, in a game of two.
    #[getter]
    fn next_to_move(&self) -> u8 {
        self.0.board().next_to_move().number()
    }

    /// The player who has won, or None.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(Player::number)
    }

    /// The position as text: horizontal walls / vertical walls / pawns / walls left / mover.
    #[getter]
    fn position(&self) -> String {
        self.0.board().to_string()
    }

    /// The moves played so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, self.0.history())
    }

    /// The walls on the board.
    #[getter]
    fn placed_walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, &Vec::from_iter(self.0.board().walls().iter().map(Move::wall)))
    }

    /// The square of a player's pawn. Here and below, the default player is the mover.
    #[pyo3(signature = (player=None))]
    fn pawn(&self, player: Option<i128>) -> PyResult<String> {
        Ok(self.0.board().pawn(self.player(player)?).to_string())
    }

    /// The walls that a player may still place.
    #[pyo3(signature = (player=None))]
    fn walls_left(&self, player: Option<i128>) -> PyResult<u8> {
        Ok(self.0.board().walls_left(self.player(player)?))
    }

    /// The fewest steps from a player's pawn to their goal, with no regard to other pawns.
    #[pyo3(signature = (player=None))]
    fn distance(&self, player: Option<i128>) -> PyResult<u8> {
        Ok({ *self.0.board() }.distance(self.player(player)?))
    }

    /// The squares of one shortest path, from a player's pawn to their goal.
    #[pyo3(signature = (player=None))]
    fn path(&self, player: Option<i128>) -> PyResult<Vec<String>> {
        let squares = self.0.board().path_squares(self.player(player)?);
        Ok(squares.iter().map(Square::to_string).collect())
    }

    /// The shapes of this game's arrays, and their mirror symmetry.
    #[getter]
    fn encoding(&self) -> Encoding {
        Encoding(self.0.rules())
    }

    /// The board as planes, seen from a player's side.
    #[pyo3(signature = (player=None))]
    fn observation<'py>(&self, py: Python<'py>, player: Option<i128>) -> PyResult<Array<'py, f32>> {
        let encoding = arrays::encoding(self.0.rules());
        let mut planes = vec![0.0; encoding.observation_len()];
        encoding.observe(self.0.board(), self.player(player)?, &mut planes);
        arrays::shaped(py, planes, &encoding.shape())
    }

    /// Whether each action is legal for the mover.
    fn mask<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let (encoding, legal) = (arrays::encoding(self.0.rules()), self.0.legal_moves());
        let mut mask = vec![false; encoding.actions()];
        encoding.mask(self.0.board(), &legal, &mut mask);
        PyArray1::from_vec(py, mask)
    }

    /// The action that a move is for the mover, whether or not it is legal.
    fn to_action(&self, r#move: &str) -> PyResult<usize> {
        let mv = parse_move(r#move)?;
        arrays::encoding(self.0.rules()).to_action(self.0.board(), mv).ok_or_else(|| {
            invalid(format!("{mv} has no action: it is off the board, or out of the pawn's reach"))
        })
    }

    /// The move that an action is for the mover, whether or not it is legal.
    #[pyo3(name = "from_action")]
    fn move_of(&self, action: i128) -> PyResult<String> {
        let encoding = arrays::encoding(self.0.rules());
        let action = within("an action", action, 0..=encoding.actions() - 1)?;
        let mv = encoding.to_move(self.0.board(), action).map(|mv| mv.to_string());
        mv.ok_or_else(|| invalid(format!("action {action} takes the pawn off the board")))
    }

    /// The board as an SVG picture, with each player's best path if `paths`.
    #[pyo3(signature = (paths=false))]
    fn svg(&self, paths: bool) -> String {
        Picture::new(&self.0).paths(paths).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    fn __str__(&self) -> String {
        Diagram::new(self.0.board()).last_move(self.0.history().last().copied()).to_string()
    }

    fn __repr__(&self) -> String {
        let (board, walls, players) = (self.board(), self.walls(), self.players());
        let start = (!self.0.has_usual_start()).then(|| format!(", position='{}'", self.0.start()));
        let (start, moves) = (start.unwrap_or_default(), self.moves());
        format!("Game(board='{board}', walls={walls}, players={players}{start}, moves='{moves}')")
    }

    /// Games are equal when their rules, starts and moves are.
    fn __eq__(&self, other: &Self) -> bool {
        (self.0.start(), self.0.history()) == (other.0.start(), other.0.history())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let start = self.0.start().to_string();
        let state = (self.board(), self.walls(), self.players(), start, self.moves());
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        board: Size,
        walls: i128,
        players: i128,
        start: &str,
        moves: &str,
    ) -> PyResult<Self> {
        let mut game = Self::new(board, Some(walls), players, Some(start), Moves::NONE)?;
        moves.split_whitespace().try_for_each(|mv| game.play(mv)).map(|()| game)
    }
}

/// The arguments of `_restore`.
type Pickled = (String, u8, usize, String, String);

impl Game {
    fn moves(&self) -> String {
        Vec::from_iter(self.0.history().iter().map(Move::to_string)).join(" ")
    }
}
