//! A path, kept packed until Python asks for its cells.

use mazerace::format::MoveReader;
use mazerace::{Movement, PathFault, Query};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::raise;
use crate::grid::Grid;
use crate::rules::{self, Names, Total};
use crate::waypoints::{self, Waypoints};
use crate::{Cell, Cells, budget, point, points, row_col};

#[pyclass(module = "mazerace._native", frozen)]
pub struct Path(pub mazerace::Path, pub Waypoints);

type Pickled = ((u64, u64), String, Names, Option<Vec<u8>>);

#[pymethods]
impl Path {
    /// The arguments are those of a pickle, which may have no movement and no waypoints.
    #[new]
    #[pyo3(signature = (start, moves, movement = None, marks = None))]
    fn new(
        start: Cell,
        moves: &str,
        movement: Option<Names>,
        marks: Option<&[u8]>,
    ) -> PyResult<Self> {
        let movement = movement.map_or(Ok(Movement::new()), rules::movement)?;
        let path = MoveReader::new(moves.as_bytes()).into_path(point(start), movement);
        let path = path.map_err(|error| PyValueError::new_err(format!("the moves: {error}")))?;
        if marks.is_some_and(|marks| marks.len() != waypoints::bytes_for(&path)) {
            return Err(PyValueError::new_err("the waypoints are not those of these moves"));
        }
        Ok(Self(path, marks.map(<[u8]>::to_vec).map(Waypoints::marked).unwrap_or_default()))
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<Pickled> {
        let marks = self.1.marks().map(<[u8]>::to_vec);
        Ok((row_col(self.0.start()), self.moves(py)?, rules::names(self.0.movement()), marks))
    }

    fn length(&self) -> f64 {
        self.0.length()
    }

    /// Finds the waypoints, if they were left for later. `grid` is the one that was searched.
    fn settle(&self, py: Python<'_>, grid: &Grid) -> PyResult<()> {
        self.1.settle(py, &self.0, grid)
    }

    /// None unless they have been found.
    fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i64>>>> {
        let Some(marks) = self.1.marks() else { return Ok(None) };
        let count: usize = marks.iter().map(|byte| byte.count_ones() as usize).sum();
        budget::afford(py, 16 * count as u64)?;
        let mut pairs = Vec::with_capacity(count);
        let cells = waypoints::cells(&self.0, marks);
        py.detach(|| pairs.extend(cells.map(|cell| [cell.y as i64, cell.x as i64])));
        Ok(Some(Array2::from(pairs).into_pyarray(py)))
    }

    fn moves(&self, py: Python<'_>) -> PyResult<String> {
        // The letters, and Python's copy of them.
        let letters = if self.0.movement().corners().is_some() { 3 } else { 1 };
        budget::afford(py, 2 * letters * self.0.steps())?;
        Ok(self.0.compass())
    }

    /// Writes each cell's row and then its column.
    fn fill(&self, py: Python<'_>, mut numbers: PyReadwriteArray1<i64>) -> PyResult<()> {
        let (pairs, _) = numbers.as_slice_mut()?.as_chunks_mut();
        py.detach(|| {
            for (pair, cell) in pairs.iter_mut().zip(self.0.cells()) {
                *pair = [cell.y as i64, cell.x as i64];
            }
        });
        Ok(())
    }
}

/// The cost of a path's moves, if they lead from a start to an exit.
#[pyfunction]
pub fn verify(py: Python<'_>, grid: &Grid, path: &Path, ends: [Cells<'_>; 2]) -> PyResult<Total> {
    let [starts, exits] = ends.map(points);
    budget::afford(py, grid.bytes() + path.0.steps())?;
    py.detach(|| {
        let grid = grid.0.grid_for(&Query::many(starts.clone(), exits.clone())).map_err(raise)?;
        let verdict = path.0.verify_moves(grid, &starts, &exits).map_err(raise)?;
        let start = verdict.map_err(|why| refusal(why.start, why.fault))?.start;
        Ok(mazerace::Path::under(path.0.movement(), start, path.0.headings()).cost(grid).into())
    })
}

fn refusal(start: mazerace::Point, fault: PathFault) -> PyErr {
    let mut why = fault.to_string();
    if let PathFault::Wall { cell, .. }
    | PathFault::Repeat { cell, .. }
    | PathFault::Diagonal { cell, .. }
    | PathFault::Corner { cell, .. }
    | PathFault::NoExit { cell, .. } = fault
    {
        why = why.replace(&cell.to_string(), &format!("{:?}", row_col(cell)));
    }
    PyValueError::new_err(format!("from {:?}, {why}", row_col(start)))
}
