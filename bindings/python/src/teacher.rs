//! What `quoridor_engine.teacher` needs of the engine. None of it is for other callers.

use std::path::PathBuf;

use numpy::{PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::prelude::*;
use quoridor::eval::net::Net;
use quoridor::rl::teacher::{self, CHANNELS, Grid, INPUT_SLOTS, Leaves, MOVE_FIELDS};

use crate::args::invalid;
use crate::arrays::{Array, rows};

/// The net in the file at `path`, which must be for games of two.
fn load(path: PathBuf) -> PyResult<Net> {
    let refuse = |reason| invalid(format!("cannot use the net {}: {reason}", path.display()));
    let net = Net::load(&path).map_err(|error| refuse(error.to_string()))?;
    match net.variants().player_count() {
        2 => Ok(net),
        _ => Err(refuse("a teacher knows only games of two".to_owned())),
    }
}

/// A fast net, with the games that it plays.
#[pyclass(module = "quoridor_engine", frozen)]
pub struct FastNet(Net);

#[pymethods]
impl FastNet {
    #[new]
    fn new(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| load(path)).map(Self)
    }

    /// The cells along each side of a teacher's grid, and the most legal moves on it.
    fn grid(&self) -> (usize, usize) {
        let grid = Grid::of(self.0.variants());
        (grid.size, grid.most_moves())
    }

    /// Calls `take(planes, inputs, moves, heads)` on the leaves of its searches until that is false.
    fn explore(
        &self,
        py: Python,
        sims: Vec<u64>,
        kept: f64,
        batch: usize,
        seed: u64,
        take: Py<PyAny>,
    ) -> PyResult<()> {
        let grid = Grid::of(self.0.variants());
        let call = |Leaves { planes, inputs, moves, heads }| {
            Python::attach(|py| {
                let planes = rows(py, planes, &[grid.cells(), CHANNELS])?;
                let moves = rows(py, moves, &[grid.most_moves(), MOVE_FIELDS])?;
                let (inputs, heads) = (rows(py, inputs, &[INPUT_SLOTS])?, rows(py, heads, &[])?);
                take.call1(py, (planes, inputs, moves, heads))?.extract(py)
            })
        };
        py.detach(|| teacher::explore(&self.0, &sims, kept, batch, seed, call))
    }
}

/// The newest samples of self-play, in the games that `net` plays.
#[pyclass(module = "quoridor_engine", frozen)]
pub struct ReplayBuffer(teacher::ReplayBuffer);

type Floats<'py> = PyReadonlyArrayDyn<'py, f32>;

#[pymethods]
impl ReplayBuffer {
    #[new]
    fn new(net: &FastNet, capacity: usize) -> Self {
        Self(teacher::ReplayBuffer::new(net.0.variants(), capacity))
    }

    /// The games, plies and samples that have been added.
    fn counts(&self) -> (usize, usize, usize) {
        let counts = self.0.counts();
        (counts.games, counts.plies, counts.samples)
    }

    /// Adds a few of `net`'s games.
    fn play_with_net(&self, py: Python, net: &FastNet, sims: u64, seed: u64) -> PyResult<()> {
        py.detach(|| teacher::play_with_net(&self.0, &net.0, sims, seed)).map_err(invalid)
    }

    /// Adds games until `model(planes)` returns `None` and not `(values, logits)`.
    fn play_with_teacher(
        &self,
        py: Python,
        games: usize,
        sims: u64,
        seed: u64,
        model: Py<PyAny>,
    ) -> PyResult<()> {
        let shape = [Grid::of(self.0.variants).cells(), CHANNELS];
        let call = |planes| {
            Python::attach(|py| {
                let answer = model.bind(py).call1((rows(py, planes, &shape)?,))?;
                let answer: Option<(Floats, Floats)> = answer.extract()?;
                answer.map(|(values, logits)| Ok((values.to_vec()?, logits.to_vec()?))).transpose()
            })
        };
        py.detach(|| teacher::play_with_teacher(&self.0, (games, sims, seed), call))
    }

    /// Returns `(planes, values, policies)` for `count` samples.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        seed: u64,
    ) -> PyResult<(Array<'py, u8>, Array<'py, f32>, Array<'py, f32>)> {
        let (grid, targets) = (Grid::of(self.0.variants), py.detach(|| self.0.draw(count, seed)));
        Ok((
            rows(py, targets.planes, &[grid.cells(), CHANNELS])?,
            rows(py, targets.values, &[])?,
            rows(py, targets.policies, &[grid.actions()])?,
        ))
    }
}
