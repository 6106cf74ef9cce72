//! The steps of a search by bands, for `mazerace.dask`. Summaries and routes travel as bytes, which
//! only this version of the package reads.

use std::path::{Path as FilePath, PathBuf};

use mazerace::Point;
use mazerace::bands::{self, Band, Route, Source, Summary};
use mazerace::format::{PbmFile, ReadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{raise, reading};
use crate::path::Path;
use crate::{Cells, points, row_col};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn garbled(error: postcard::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn encode(value: &impl Serialize) -> PyResult<Vec<u8>> {
    postcard::to_stdvec(&(VERSION, value)).map_err(garbled)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    match postcard::take_from_bytes::<&str>(bytes).map_err(garbled)? {
        (VERSION, rest) => postcard::from_bytes(rest).map_err(garbled),
        (other, _) => Err(PyValueError::new_err(format!(
            "the cluster has both mazerace {other} and {VERSION}: install one version everywhere"
        ))),
    }
}

/// With ends given, none are looked for, and the cells are exactly the file's.
fn open(path: &FilePath) -> PyResult<PbmFile> {
    let options = ReadOptions::new().starts([Point::new(0, 0)]).exits([Point::new(0, 0)]);
    Ok(options.open_on_disk(path).map_err(|error| reading(path, error))?.into_grid())
}

fn read(path: &FilePath, (top, end): (u64, u64)) -> PyResult<Band> {
    Ok(Band::new(top, open(path)?.read_rows(top..end).map_err(|error| reading(path, error))?))
}

#[pyfunction]
pub fn shape_on_disk(path: PathBuf) -> PyResult<(u64, u64)> {
    let (width, height) = open(&path)?.size();
    Ok((height, width))
}

/// The first row of each band, and the row after its last.
#[pyfunction]
pub fn cut(shape: (u64, u64), task_bytes: u64, rows: Option<u64>) -> PyResult<Vec<(u64, u64)>> {
    let (height, width) = shape;
    let bands = bands::cut((width, height), task_bytes, rows).map_err(raise)?;
    Ok(bands.into_iter().map(|rows| (rows.start, rows.end)).collect())
}

#[pyfunction]
pub fn reduce(
    py: Python<'_>,
    path: PathBuf,
    rows: (u64, u64),
    starts: Cells<'_>,
    exits: Cells<'_>,
) -> PyResult<Vec<u8>> {
    let (starts, exits) = (points(starts), points(exits));
    py.detach(|| encode(&bands::reduce(&read(&path, rows)?, &starts, &exits).map_err(raise)?))
}

#[pyfunction]
pub fn merge(py: Python<'_>, upper: &[u8], lower: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| encode(&bands::merge(&decode(upper)?, &decode(lower)?).map_err(raise)?))
}

/// What the summary of a whole maze tells.
#[derive(IntoPyObject)]
pub struct Verdict {
    route: Option<Vec<u8>>,
    reason: Option<&'static str>,
    shortest: bool,
    start: Option<(u64, u64)>,
    exit: Option<(u64, u64)>,
    visited: u64,
}

#[pyfunction]
pub fn route(whole: &[u8]) -> PyResult<Verdict> {
    let whole: Summary = decode(whole)?;
    let found = whole.route();
    let route = found.as_ref().ok();
    Ok(Verdict {
        route: route.map(encode).transpose()?,
        reason: found.as_ref().err().map(|why| why.name()),
        shortest: route.is_some_and(Route::is_shortest),
        start: route.map(|route| row_col(route.start())),
        exit: route.map(|route| row_col(route.end())),
        visited: whole.visited(),
    })
}

#[pyfunction]
pub fn split(py: Python<'_>, route: &[u8], upper: &[u8], lower: &[u8]) -> PyResult<Vec<Vec<u8>>> {
    py.detach(|| {
        let halves = decode::<Route>(route)?.split(&decode(upper)?, &decode(lower)?);
        halves.map_err(raise)?.iter().map(encode).collect()
    })
}

#[pyfunction]
pub fn expand(
    py: Python<'_>,
    path: PathBuf,
    rows: (u64, u64),
    route: &[u8],
) -> PyResult<Vec<Path>> {
    py.detach(|| {
        let route: Route = decode(route)?;
        if route.is_empty() {
            return Ok(Vec::new());
        }
        let legs = bands::expand(&read(&path, rows)?, &route).map_err(raise)?;
        Ok(legs.into_iter().map(Path).collect())
    })
}

/// The whole path, and its steps.
#[pyfunction]
pub fn join(py: Python<'_>, route: &[u8], legs: Vec<Py<Path>>) -> PyResult<(Path, u64)> {
    let route: Route = decode(route)?;
    let path =
        py.detach(|| route.join(legs.iter().map(|leg| leg.get().0.clone()))).map_err(raise)?;
    let steps = path.steps();
    Ok((Path(path), steps))
}
