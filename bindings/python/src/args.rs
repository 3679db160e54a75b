//! Arguments that many functions share, and errors in Python's terms.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use quoridor::arena::{self, SAFETY_PLIES};
use quoridor::board::Rules;
use quoridor::cli::BoardSize;
use quoridor::rl::Episode;
use quoridor::spec::MAX_THREADS;

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn arena_error(error: arena::Error) -> PyErr {
    match &error {
        arena::Error::Open { reason, .. } | arena::Error::Write { reason, .. } => {
            io::Error::new(reason.kind(), error.to_string()).into()
        }
        arena::Error::Exists(path) => {
            let message = format!("{} exists, and is not overwritten", path.display());
            io::Error::new(io::ErrorKind::AlreadyExists, message).into()
        }
        _ if error.is_bad_input() => invalid(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// `value`, if it is in `range`. Python's own conversion would not say which argument is amiss.
pub fn within<T>(name: &str, value: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        invalid(format!("{name} must be from {} to {}, not {value}", range.start(), range.end()))
    })
}

/// A random seed has 32 bits, as on the command line.
pub fn seed(seed: Option<i128>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(rand::random::<u32>().into()), |s| within("seed", s, 0..=u64::MAX))
}

pub fn threads(threads: i128) -> PyResult<usize> {
    within("threads", threads, 1..=MAX_THREADS)
}

/// A board's size, as in `"9x9"` or `9`.
pub struct Size(BoardSize);

impl Size {
    pub const STANDARD: Self = Self(BoardSize { width: 9, height: 9 });

    pub fn rules(&self, walls: Option<i128>, players: i128) -> PyResult<Rules> {
        let players = u8::try_from(players)
            .map_err(|_| invalid(format!("a game has 2 or 4 players, not {players}")))?;
        let rules = Rules::new(self.0.width, self.0.height, players).map_err(invalid)?;
        let Some(walls) = walls else { return Ok(rules) };
        rules.with_walls(within("walls", walls, 0..=Rules::MAX_WALLS)?).map_err(invalid)
    }

    pub fn name(rules: Rules) -> String {
        format!("{}x{}", rules.width(), rules.height())
    }
}

impl FromPyObject<'_, '_> for Size {
    type Error = PyErr;

    fn extract(board: Borrowed<PyAny>) -> PyResult<Self> {
        let text = board.str()?;
        let size = text.to_str()?.parse();
        size.map(Self).map_err(|hint| invalid(format!("`{text}` is not a board: {hint}")))
    }
}

pub fn max_plies(plies: i128) -> PyResult<u32> {
    within("max_plies", plies, 1..=SAFETY_PLIES)
}

pub fn episode(rules: Rules, opening_plies: i128, plies: i128) -> PyResult<Episode> {
    let max_plies = max_plies(plies)? as usize;
    let opening_plies = within("opening_plies", opening_plies, 0..=max_plies - 1)?;
    Ok(Episode { rules, opening_plies, max_plies })
}
