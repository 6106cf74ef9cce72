//! An outcome as a dictionary, with the keys of the program's JSON and cells as `(row, col)`.

use mazerace::NoPath;
use mazerace::observe::{Simulation, Stats};
use mazerace::report::{Finding, milliseconds};
use pyo3::prelude::*;
use pythonize::{PythonizeError, pythonize};
use serde::Serialize;

use crate::path::Path;
use crate::row_col;
use crate::rules::Total;

/// The arguments of the package's `Result`.
#[derive(IntoPyObject)]
pub struct Outcome {
    status: &'static str,
    reason: Option<&'static str>,
    steps: Option<u64>,
    cost: Option<Total>,
    shortest: bool,
    start: Option<(u64, u64)>,
    exit: Option<(u64, u64)>,
    algorithm: &'static str,
    threads: usize,
    visited: u64,
    search_ms: f64,
    stats: Option<AsInJson<Box<Stats>>>,
    simulation: Option<AsInJson<Simulation>>,
    _path: Option<Path>,
}

impl Outcome {
    /// All but the path's moves.
    pub fn of(finding: Finding) -> Self {
        Self {
            status: finding.status.name(),
            reason: finding.reason().map(NoPath::name),
            steps: finding.path.map(|path| path.steps),
            cost: finding.cost.map(Total::from),
            shortest: finding.is_shortest,
            start: finding.path.map(|path| row_col(path.start)),
            exit: finding.path.map(|path| row_col(path.end)),
            algorithm: finding.algorithm,
            threads: finding.threads,
            visited: finding.visited,
            search_ms: milliseconds(finding.elapsed),
            stats: finding.stats.map(|stats| AsInJson(stats.clone().into())),
            simulation: finding.simulation().map(AsInJson),
            _path: None,
        }
    }

    pub fn with_path(self, path: Option<mazerace::Path>) -> Self {
        Self { _path: path.map(Path), ..self }
    }
}

impl From<mazerace::Outcome> for Outcome {
    fn from(outcome: mazerace::Outcome) -> Self {
        Self::of(Finding::from(&outcome)).with_path(outcome.into_path())
    }
}

/// Becomes the dictionaries and lists that its JSON would be read as.
struct AsInJson<T>(T);

impl<'py, T: Serialize> IntoPyObject<'py> for AsInJson<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PythonizeError;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        pythonize(py, &self.0)
    }
}
