//! `Batch`.

use numpy::{PyArray1, PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use quoridor::board::Rules;
use quoridor::rl;

use crate::args::{self, Size, invalid, within};
use crate::arrays::{self, Array, Encoding, rows};
use crate::game::Game;

/// One step of this many standard games is 2.7 GB of observations.
const MAX_GAMES: usize = 1 << 20;

type List<'py, T> = Bound<'py, PyArray1<T>>;
type Stepped<'py> =
    (Array<'py, f32>, Array<'py, bool>, List<'py, f32>, List<'py, bool>, List<'py, bool>);

/// `n` games that each take one action a step, and start afresh when they end.
///
/// A game opens with up to `opening_plies` random plies, and is cut off at `max_plies`.
#[pyclass(module = "quoridor_engine")]
pub struct Batch {
    batch: rl::Batch,
    rules: Rules,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (
            n, board=Size::STANDARD, walls=None, players=2, *,
            seed=None, threads=1, opening_plies=0, max_plies=400
        ),
        text_signature = "(n, board='9x9', walls=None, players=2, *, seed=None, threads=1, opening_plies=0, max_plies=400)"
    )]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn new(
        n: i128,
        board: Size,
        walls: Option<i128>,
        players: i128,
        seed: Option<i128>,
        threads: i128,
        opening_plies: i128,
        max_plies: i128,
    ) -> PyResult<Self> {
        let (rules, threads) = (board.rules(walls, players)?, args::threads(threads)?);
        let episode = args::episode(rules, opening_plies, max_plies)?;
        let mut batch = rl::Batch::new(within("n", n, 1..=MAX_GAMES)?, episode, args::seed(seed)?);
        let pool =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        batch.pool =
            pool.transpose().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { batch, rules })
    }

    /// Starts every game afresh, and returns `(observations, masks)`.
    #[pyo3(signature = (seed=None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<i128>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let seed = seed.map(|seed| args::seed(Some(seed))).transpose()?;
        let step = py.detach(|| {
            self.batch.reset(seed);
            self.batch.observe()
        });
        self.arrays(py, step).map(|(observations, masks, ..)| (observations, masks))
    }

    /// Plays an action in each game, and returns `(observations, masks, rewards, terminated,
    /// truncated)`. A reward is 1 for an action that won. If any action is bad, no game moves.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        let (py, actions) = (actions.py(), arrays::as_array(actions)?);
        if actions.shape() != [self.__len__()] {
            let (games, given) = (self.__len__(), arrays::tuple(actions.shape()));
            return Err(invalid(format!("actions must have the shape ({games},), not {given}")));
        }
        if !matches!(actions.dtype().kind(), b'i' | b'u') {
            let given = actions.dtype();
            return Err(PyTypeError::new_err(format!("actions must be integers, not {given}")));
        }
        let actions = arrays::flat(&actions)?;
        let step = py.detach(|| self.batch.step(&actions)).map_err(invalid)?;
        self.arrays(py, step)
    }

    /// One of each game's legal actions, each as likely as any other.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> List<'py, i64> {
        PyArray1::from_vec(py, self.batch.random_actions())
    }

    /// The last observation of each game that the latest step ended, and zeros for the others.
    fn final_observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        rows(py, self.batch.final_observations(), &self.batch.encoding().shape())
    }

    /// The player whose turn it is in each game, from 1.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> List<'py, i64> {
        PyArray1::from_iter(py, self.batch.games().map(|g| g.board().to_move().number().into()))
    }

    /// The shapes of its arrays, and their mirror symmetry.
    #[getter]
    fn encoding(&self) -> Encoding {
        Encoding(self.rules)
    }

    /// A copy of one of the games.
    fn __getitem__(&self, index: isize) -> PyResult<Game> {
        let games = self.__len__();
        let place = if index < 0 { games.checked_add_signed(index) } else { Some(index as usize) };
        let game = place.and_then(|place| self.batch.games().nth(place)).cloned().map(Game);
        game.ok_or_else(|| PyIndexError::new_err(format!("no game {index} in a batch of {games}")))
    }

    fn __len__(&self) -> usize {
        self.batch.games().len()
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games: {}>", self.__len__(), self.rules)
    }
}

impl Batch {
    fn arrays<'py>(&self, py: Python<'py>, step: rl::Step) -> PyResult<Stepped<'py>> {
        let encoding = self.batch.encoding();
        Ok((
            rows(py, step.observations, &encoding.shape())?,
            rows(py, step.masks, &[encoding.actions()])?,
            PyArray1::from_iter(py, step.terminated.iter().copied().map(f32::from)),
            PyArray1::from_vec(py, step.terminated),
            PyArray1::from_vec(py, step.truncated),
        ))
    }
}
