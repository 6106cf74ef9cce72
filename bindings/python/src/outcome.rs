//! An outcome as a dictionary, with the keys of the program's JSON and cells as `(row, col)`.

use mazerace::observe::{Simulation, Stats};
use mazerace::report::{Finding, milliseconds};
use mazerace::{Error, Knobs, NoPath, Status};
use pyo3::prelude::*;
use pythonize::{PythonizeError, pythonize};
use serde::Serialize;

use crate::grid::Grid;
use crate::path::Path;
use crate::row_col;
use crate::rules::Total;
use crate::waypoints::Waypoints;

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
    end: Option<(u64, u64)>,
    short_by: Option<f64>,
    nearest_fit: Option<(u64, u64)>,
    algorithm: &'static str,
    threads: usize,
    visited: u64,
    search_ms: f64,
    stats: Option<AsInJson<Box<Stats>>>,
    simulation: Option<AsInJson<Simulation>>,
    tuning: Option<AsInJson<Knobs>>,
    _path: Option<Path>,
    /// The package makes an array of it.
    mask: Option<Grid>,
}

impl Outcome {
    /// All but the path's moves.
    pub fn of(finding: Finding) -> Self {
        let end = finding.path.map(|path| path.end);
        Self {
            status: finding.status.name(),
            reason: finding.reason().map(NoPath::name),
            steps: finding.path.map(|path| path.steps),
            cost: finding.cost.map(Total::from),
            shortest: finding.is_shortest,
            start: finding.path.map(|path| row_col(path.start)),
            exit: finding.shortfall.map(|(exit, _)| exit).or(end).map(row_col),
            end: end.map(row_col),
            short_by: finding.shortfall.map(|(_, cells)| cells),
            nearest_fit: finding.nearest_fit.map(row_col),
            algorithm: finding.algorithm,
            threads: finding.threads,
            visited: finding.visited,
            search_ms: milliseconds(finding.elapsed),
            stats: finding.stats.map(|stats| AsInJson(stats.clone().into())),
            simulation: finding.simulation().map(AsInJson),
            tuning: finding.knobs.cloned().map(AsInJson),
            _path: None,
            mask: None,
        }
    }

    pub fn with_path(self, path: Option<mazerace::Path>) -> Self {
        Self { _path: path.map(|path| Path(path, Waypoints::default())), ..self }
    }

    /// With its path and that path's waypoints, or else with its mask.
    pub fn new(outcome: mazerace::Outcome, waypoints: Waypoints) -> Self {
        let bare = Self::of(Finding::from(&outcome));
        match outcome.path() {
            Some(_) => Self { _path: outcome.into_path().map(|it| Path(it, waypoints)), ..bare },
            None => Self { mask: outcome.into_mask().map(Grid::of), ..bare },
        }
    }

    /// Takes the waypoints now, on a grid that will not be at hand later.
    pub fn with_waypoints_on(
        outcome: mazerace::Outcome,
        grid: &mazerace::Grid,
    ) -> Result<Self, Error> {
        let cells = outcome.waypoints(grid)?;
        let waypoints = outcome.path().map(|path| Waypoints::of(path, &cells));
        Ok(Self::new(outcome, waypoints.unwrap_or_default()))
    }

    /// For a search of a maze's `layer`, or of a copy of one. Only the maze's own can be had again as it
    /// was, so only there can the waypoints wait until they are wanted.
    pub fn in_maze(
        outcome: mazerace::Outcome,
        maze: &Grid,
        layer: &mazerace::Grid,
    ) -> Result<Self, Error> {
        match std::ptr::eq(layer, maze.own()) {
            true => Ok(Self::new(outcome, Waypoints::later(maze.edition()))),
            false => Self::with_waypoints_on(outcome, layer),
        }
    }

    pub fn has_timed_out(&self) -> bool {
        self.status == Status::TimedOut.name()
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
