//! `Encoding`, and numpy arrays to and from the library's flat lists.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use quoridor::board::Rules;
use quoridor::rl::{self, Samples};

use crate::args::{Size, invalid};

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// The encoding for `rules`, which is made once.
pub fn encoding(rules: Rules) -> Arc<rl::Encoding> {
    static MADE: LazyLock<Mutex<HashMap<Rules, Arc<rl::Encoding>>>> = LazyLock::new(Mutex::default);
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(rules).or_insert_with(|| Arc::new(rl::Encoding::new(rules))).clone()
}

/// Hands `list` to numpy without a copy.
pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    list: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, list).reshape(shape)
}

/// The same, for any number of rows that each have this shape.
pub fn rows<'py, T: Element>(
    py: Python<'py>,
    list: Vec<T>,
    row: &[usize],
) -> PyResult<Array<'py, T>> {
    let shape = [&[list.len() / row.iter().product::<usize>()], row].concat();
    shaped(py, list, &shape)
}

/// The shape of one position's values.
pub fn value_shape(encoding: &rl::Encoding) -> Vec<usize> {
    Vec::from_iter(Some(encoding.values()).filter(|&values| values > 1))
}

pub type SampleArrays<'py> = (Array<'py, f32>, Array<'py, bool>, Array<'py, f32>, Array<'py, f32>);

pub fn samples(py: Python, samples: Samples) -> PyResult<SampleArrays> {
    let Samples { encoding, observations, masks, policies, results } = samples;
    Ok((
        rows(py, observations, &encoding.shape())?,
        rows(py, masks, &[encoding.actions()])?,
        rows(py, policies, &[encoding.actions()])?,
        rows(py, results, &value_shape(&encoding))?,
    ))
}

/// `numpy.asarray`, which takes lists and other libraries' tensors.
pub fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(AS_ARRAY.import(value.py(), "numpy", "asarray")?.call1((value,))?.cast_into()?)
}

/// The numbers of `array` as `T`, row by row whatever its layout.
pub fn flat<T: Element + Copy>(array: &Bound<PyUntypedArray>) -> PyResult<Vec<T>> {
    static REQUIRE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = array.py();
    // C order, and aligned.
    let plain = REQUIRE.import(py, "numpy", "require")?.call1((array, numpy::dtype::<T>(py), "CA"));
    Ok(plain?.cast_into::<PyArrayDyn<T>>()?.to_vec()?)
}

/// A shape as Python writes it.
pub fn tuple(shape: &[usize]) -> String {
    let lengths = Vec::from_iter(shape.iter().map(usize::to_string)).join(", ");
    format!("({lengths}{})", if shape.len() == 1 { "," } else { "" })
}

/// The shapes of the arrays for one board size and number of players, and their mirror symmetry.
#[pyclass(module = "quoridor_engine", frozen)]
pub struct Encoding(pub Rules);

const NO_MIRROR: &str =
    "a game of four has no mirror image: the turns would go the other way round";

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (board=Size::STANDARD, players=2), text_signature = "(board='9x9', players=2)")]
    fn new(board: Size, players: i128) -> PyResult<Self> {
        board.rules(None, players).map(Self)
    }

    /// The planes, rows and columns of an observation.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        encoding(self.0).shape().into()
    }

    /// The number of actions.
    #[getter]
    fn actions(&self) -> usize {
        encoding(self.0).actions()
    }

    /// What each action becomes when left and right are swapped.
    #[getter]
    fn mirrored_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = encoding(self.0).mirrored_actions().ok_or_else(|| invalid(NO_MIRROR))?;
        Ok(PyArray1::from_iter(py, actions.into_iter().map(|action| action as i64)))
    }

    /// One observation or many, with left and right swapped.
    fn mirror<'py>(&self, observations: &Bound<'py, PyAny>) -> PyResult<Array<'py, f32>> {
        let (encoding, array) = (encoding(self.0), as_array(observations)?);
        let cells = encoding.mirrored_cells().ok_or_else(|| invalid(NO_MIRROR))?;
        if !array.shape().ends_with(&encoding.shape()) {
            let (wanted, given) = (tuple(&encoding.shape()), tuple(array.shape()));
            return Err(invalid(format!("an observation has the shape {wanted}, not {given}")));
        }
        let numbers = flat::<f32>(&array)?;
        let mirrored = numbers.chunks(cells.len()).flat_map(|row| cells.iter().map(|&at| row[at]));
        shaped(array.py(), mirrored.collect(), array.shape())
    }

    fn __repr__(&self) -> String {
        format!("Encoding(board='{}', players={})", Size::name(self.0), self.0.player_count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, usize)) {
        (py.get_type::<Self>(), (Size::name(self.0), self.0.player_count()))
    }
}
