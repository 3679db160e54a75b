//! Files of games.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use quoridor::arena::record::Reader;
use quoridor::notation::{GameReader, Notation};
use quoridor::rl::{ExportError, Samples};
use serde_json::json;

use crate::args::{arena_error, invalid};
use crate::arrays::{self, SampleArrays};
use crate::game::Game;
use crate::host::Host;

/// Opens a file, with Python's usual exception and the file's name if that fails.
fn open(path: &Path) -> io::Result<File> {
    let named = |error: io::Error| format!("cannot open {}: {error}", path.display());
    File::open(path).map_err(|error| io::Error::new(error.kind(), named(error)))
}

/// The games of a record file, each with its record and its players' names.
#[pyclass(module = "quoridor_engine._native")]
pub struct Records(Reader);

#[pymethods]
impl Records {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Reader::open(path).map(Self).map_err(arena_error)
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<(Game, Vec<String>, String)>> {
        let Some(record) = self.0.next().transpose().map_err(arena_error)? else { return Ok(None) };
        let settings = &self.0.header().settings;
        let names =
            record.seats.iter().map(|&seat| settings.agents[usize::from(seat)].name.clone());
        let game = record.replay(settings.rules).map_err(invalid)?;
        Ok(Some((Game(game), names.collect(), json!(record).to_string())))
    }
}

#[pyfunction]
pub fn read_games(start: &Bound<Game>, path: PathBuf, notation: String) -> PyResult<Vec<Game>> {
    let (py, start) = (start.py(), start.try_borrow()?.0.clone());
    let notation = Notation::try_from(notation).map_err(invalid)?;
    Host::new().run(py, move |stop| {
        let entries = GameReader::new(open(&path)?, &path.to_string_lossy(), &start, notation);
        let entries = entries.take_while(|_| !stop.load(Relaxed));
        entries.map(|entry| Ok(Game(entry.map_err(invalid)?.game))).collect()
    })
}

#[pyfunction]
pub fn read_samples<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    only: Option<PyRef<Game>>,
) -> PyResult<SampleArrays<'py>> {
    let only = only.map(|game| game.0.rules());
    let samples = Host::new().run(py, move |stop| {
        paths.iter().try_for_each(|path| open(path).map(drop))?;
        Samples::read(&paths, only, stop).map_err(|error| match error {
            ExportError::Record(error) => arena_error(error),
            _ => invalid(error),
        })
    });
    arrays::samples(py, samples?)
}
