//! The searches.

use std::time::Duration;

use mazerace::observe::Observation;
use mazerace::{Algorithm, DistanceValues, Query, Status};
use numpy::IntoPyArray;
use pyo3::exceptions::{PyInterruptedError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::error::raise;
use crate::grid::Grid;
use crate::outcome::Outcome;
use crate::{Cell, interrupt, point, points, solvers};

/// The attributes of the package's `Options`.
#[derive(FromPyObject)]
pub struct Options<'py> {
    algorithm: String,
    threads: Option<usize>,
    timeout: Option<f64>,
    cancel: Option<Bound<'py, PyAny>>,
    stats: bool,
    /// The virtual workers, and the seed of their schedule.
    simulate: Option<(usize, u64)>,
}

impl Options<'_> {
    fn apply(&self, query: Query) -> PyResult<Query> {
        let query = query.algorithm(self.algorithm.parse::<Algorithm>().map_err(raise)?);
        // A timeout too long for a `Duration` is none.
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let query = timeout.into_iter().fold(query, Query::timeout);
        Ok(match self.simulate {
            Some((workers, seed)) => query.observe(Observation::new().simulate(workers, seed)),
            None if self.stats => query.observe(Observation::new()),
            None => query,
        })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        cells: u64,
        search: impl FnOnce(&mut mazerace::Solver, &mazerace::CancelToken) -> T + Send,
    ) -> PyResult<T> {
        solvers::with(py, self.threads, |solver| {
            interrupt::run(py, cells, self.cancel.as_ref(), |token| search(solver, token))
        })
    }
}

/// With no exits, it floods.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    grid: &Grid,
    starts: Vec<Cell>,
    exits: Vec<Cell>,
    options: Options,
) -> PyResult<Outcome> {
    let search = if exits.is_empty() { mazerace::Solver::reach } else { mazerace::Solver::solve };
    let query = options.apply(Query::many(points(starts), points(exits)))?;
    let outcome = options.run(py, grid.cells(), |solver, token| {
        search(solver, &grid.0, &query.cancel_token(token))
    })?;
    outcome.map(Outcome::from).map_err(raise)
}

#[pyfunction]
pub fn solve_many(
    py: Python<'_>,
    grid: &Grid,
    starts: Vec<Cell>,
    exits: Vec<Cell>,
    options: Options,
) -> PyResult<Vec<Outcome>> {
    let query = |(start, exit)| options.apply(Query::new(point(start), point(exit)));
    let queries: Vec<_> = starts.into_iter().zip(exits).map(query).collect::<PyResult<_>>()?;
    // Even in a tiny maze, a query costs as much as some thousand cells.
    let cells = grid.cells().max(1 << 10).saturating_mul(queries.len() as u64);
    let outcomes = options.run(py, cells, |solver, token| {
        let queries: Vec<_> = queries.into_iter().map(|query| query.cancel_token(token)).collect();
        solver.solve_many(&grid.0, &queries)
    })?;
    outcomes.into_iter().map(|outcome| outcome.map(Outcome::from).map_err(raise)).collect()
}

/// A flat array, row after row.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    grid: &Grid,
    starts: Vec<Cell>,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    let query = options.apply(Query::from_starts(points(starts)))?;
    let field = options.run(py, grid.cells(), |solver, token| {
        solver.distances(&grid.0, &query.cancel_token(token))
    })?;
    let field = field.map_err(raise)?.map_err(|status| match status {
        Status::NoPath(why) => PyValueError::new_err(why.to_string()),
        Status::TimedOut => PyTimeoutError::new_err("the timeout came before the last distance"),
        _ => PyInterruptedError::new_err("cancelled before the last distance"),
    })?;
    Ok(match field.into_values() {
        DistanceValues::I32(values) => values.into_pyarray(py).into_any(),
        DistanceValues::I64(values) => values.into_pyarray(py).into_any(),
    })
}
