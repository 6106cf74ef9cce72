//! Facts about a whole maze: its regions, its shape, and the distances among some cells.

use mazerace::{Algorithm, Movement, Query};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::error::{raise, stopped};
use crate::grid::Grid;
use crate::search::{Options, flat};
use crate::{Cells, budget, points, row_col};

/// A flat array, row after row.
#[pyfunction]
pub fn regions<'py>(
    py: Python<'py>,
    grid: &Grid,
    options: Options,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let query = options.apply(Query::default())?;
    // A label for each cell, and at worst two numbers for every second one.
    budget::afford(py, 8 * (grid.cells() + grid.own().height()))?;
    let regions = options.run(py, grid.cells(), |solver, token| {
        solver.regions(grid.own(), &query.cancel_token(token))
    })?;
    let regions = regions.map_err(raise)?.map_err(|status| stopped(status, "region"))?;
    Ok(regions.into_labels().into_pyarray(py))
}

/// The steps, the start and the exit.
type Longest = (u64, (u64, u64), (u64, u64));

/// The arguments of the package's `Facts`.
#[derive(IntoPyObject)]
pub struct Facts {
    shape: (u64, u64),
    open: u64,
    regions: u64,
    loops: u64,
    dead_ends: u64,
    junctions: u64,
    perfect: bool,
    thin: bool,
    longest: Option<Longest>,
}

#[pyfunction]
pub fn inspect(py: Python<'_>, grid: &Grid, options: Options) -> PyResult<Facts> {
    let query = options.apply(Query::default())?;
    budget::searches(py, grid.own(), (Algorithm::Tree, Movement::new()), 1)?;
    let facts = options.run(py, grid.cells(), |solver, token| {
        solver.inspect(grid.own(), &query.cancel_token(token))
    })?;
    let facts = facts.map_err(raise)?.map_err(|status| stopped(status, "fact"))?;
    Ok(Facts {
        shape: (facts.height, facts.width),
        open: facts.open,
        regions: facts.regions,
        loops: facts.loops,
        dead_ends: facts.dead_ends,
        junctions: facts.junctions,
        perfect: facts.is_perfect(),
        thin: facts.is_thin,
        longest: facts.longest.map(|path| (path.steps, row_col(path.start), row_col(path.end))),
    })
}

/// A flat array, row after row.
#[pyfunction]
pub fn distance_matrix<'py>(
    py: Python<'py>,
    grid: &Grid,
    cells: Cells<'_>,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    let cells = points(cells);
    let count = cells.len() as u64;
    let work = grid.work(options.rules.movement).max(count).saturating_mul(count);
    let query = options.apply(Query::from_starts(cells))?;
    let matrix = options.run_within_budget(py, grid, work, |solver, token| {
        solver.distance_matrix(grid.0.grid_for(&query)?, &query.clone().cancel_token(token))
    })?;
    Ok(flat(py, matrix.map_err(|status| stopped(status, "distance"))?))
}
