//! A Python function as a model, and self-play under it.

use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use quoridor::rl::{Encoding, Prediction, SelfPlay};

use crate::args::{self, invalid, within};
use crate::arrays::{self, SampleArrays};
use crate::game::Game;

/// Each game in progress has a stack of its own, and systems limit their number.
const MAX_BATCH: usize = 16_384;

/// Calls `model` on `observations`, and checks what it returns.
pub fn predict(
    model: &Bound<PyAny>,
    encoding: &Encoding,
    observations: Vec<f32>,
) -> PyResult<Prediction> {
    let observations = arrays::rows(model.py(), observations, &encoding.shape())?;
    let rows = observations.shape()[0];
    let output = model.call1((observations,))?;
    let is_list = output.is_instance_of::<PyTuple>() || output.is_instance_of::<PyList>();
    if !is_list || output.len()? != 2 {
        let given = output.get_type().name()?;
        let message = format!("a model must return the pair (values, logits), not this {given}");
        return Err(PyTypeError::new_err(message));
    }
    let value_shape = [&[rows], &*arrays::value_shape(encoding)].concat();
    // A linear layer leaves a single value in a column.
    let values =
        numbers("values", &output.get_item(0)?, &[&value_shape, &[rows, encoding.values()]])?;
    let logits = numbers("logits", &output.get_item(1)?, &[&[rows, encoding.actions()]])?;
    Prediction::new(encoding, rows, values, logits).map_err(invalid)
}

fn numbers(name: &str, output: &Bound<PyAny>, shapes: &[&[usize]]) -> PyResult<Vec<f32>> {
    let array = arrays::as_array(output)?;
    if !matches!(array.dtype().kind(), b'f' | b'i' | b'u') {
        let message = format!("the model's {name} must be numbers, not {}", array.dtype());
        return Err(PyTypeError::new_err(message));
    }
    if !shapes.contains(&array.shape()) {
        let (wanted, given) = (arrays::tuple(shapes[0]), arrays::tuple(array.shape()));
        return Err(invalid(format!(
            "the model's {name} must have the shape {wanted}, not {given}"
        )));
    }
    arrays::flat(&array)
}

/// Plays games under the rules of `variant`.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "Python names them")]
pub fn self_play<'py>(
    model: &Bound<'py, PyAny>,
    variant: PyRef<Game>,
    games: i128,
    sims: i128,
    batch: i128,
    seed: Option<i128>,
    opening_plies: i128,
    max_plies: i128,
) -> PyResult<SampleArrays<'py>> {
    let plan = SelfPlay {
        episode: args::episode(variant.0.rules(), opening_plies, max_plies)?,
        games: within("games", games, 1..=1_000_000_000)?,
        sims: within("sims", sims, 1..=1_000_000)?,
        batch: within("batch", batch, 1..=MAX_BATCH)?,
        seed: args::seed(seed)?,
    };
    let (py, model) = (model.py(), model.as_unbound());
    let encoding = arrays::encoding(plan.episode.rules);
    // The model is called all the time, so this needs no host to see signals.
    let call = |observations| {
        Python::attach(|py| {
            py.check_signals()?;
            predict(model.bind(py), &encoding, observations)
        })
    };
    arrays::samples(py, py.detach(|| plan.run(call))?)
}
