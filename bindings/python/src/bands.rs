//! A search from disk on a cluster, for `mazerace.dask`. Tasks and replies travel as bytes, which
//! only this version of the package reads.

use std::io;
use std::path::{Path as FilePath, PathBuf};

use mazerace::bands::{Cluster, Reply, Source, Task};
use mazerace::file::FileSolver;
use mazerace::format::{PbmFile, ReadError, ReadOptions};
use mazerace::report::Finding;
use mazerace::{Point, Query};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{raise, reading};
use crate::outcome::Outcome;
use crate::{Cells, budget, points};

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

#[pyfunction]
pub fn shape_on_disk(path: PathBuf) -> PyResult<(u64, u64)> {
    let (width, height) = open(&path)?.size();
    Ok((height, width))
}

#[pyfunction]
pub fn run_task(py: Python<'_>, path: PathBuf, task: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| {
        let reply = decode::<Task>(task)?.run(&open(&path)?);
        encode(&reply.map_err(|error| reading(&path, error))?)
    })
}

/// The package's `_Cluster`.
#[derive(FromPyObject)]
pub struct Remote {
    path: PathBuf,
    shape: (u64, u64),
    workers: usize,
    /// From a list of tasks to a list of replies.
    run: Py<PyAny>,
}

/// A cluster, and the exception that has ended its search.
struct Calling(Remote, Option<PyErr>);

impl Calling {
    fn call(&self, tasks: &[Task]) -> PyResult<Vec<Reply>> {
        let tasks = tasks.iter().map(encode).collect::<PyResult<Vec<_>>>()?;
        let replies: Vec<PyBackedBytes> =
            Python::attach(|py| self.0.run.call1(py, (tasks,))?.extract(py))?;
        replies.iter().map(|reply| decode(reply)).collect()
    }
}

impl Cluster for Calling {
    fn size(&self) -> (u64, u64) {
        (self.0.shape.1, self.0.shape.0)
    }

    fn workers(&self) -> usize {
        self.0.workers
    }

    fn run(&mut self, tasks: Vec<Task>) -> Result<Vec<Reply>, ReadError> {
        self.call(&tasks).map_err(|raised| {
            self.1 = Some(raised);
            io::Error::other("the cluster failed").into()
        })
    }
}

#[pyfunction]
pub fn solve_on(
    py: Python<'_>,
    cluster: Remote,
    starts: Cells<'_>,
    exits: Cells<'_>,
    memory: Option<u64>,
    side: Option<u64>,
) -> PyResult<Outcome> {
    let solver = memory.map_or(FileSolver::new(), |bytes| FileSolver::new().memory(bytes));
    let mut solver = solver.on_disk().map_err(raise)?;
    if let Some(side) = side {
        solver = solver.block_side(side);
    }
    let query = Query::many(points(starts), points(exits));
    let mut cluster = Calling(cluster, None);
    let outcome = py.detach(|| solver.solve_on(&mut cluster, &query));
    let Calling(Remote { path, .. }, raised) = cluster;
    let outcome = outcome.map_err(|error| raised.unwrap_or_else(|| reading(&path, error)))?;
    // Two bits a step, in a vector that doubles as the path comes from disk.
    budget::afford(py, outcome.path().map_or(0, |path| path.steps() / 2))?;
    let whole = py.detach(|| outcome.path().map(|path| path.to_path()).transpose())?;
    Ok(Outcome::of(Finding::from(&outcome)).with_path(whole))
}
