//! A path, kept at two bits a step until Python asks for its cells.

use mazerace::Direction;
use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{Cell, budget, point, row_col};

#[pyclass(module = "mazerace._native", frozen)]
pub struct Path(pub mazerace::Path);

#[pymethods]
impl Path {
    #[new]
    fn new(start: Cell, moves: &str) -> PyResult<Self> {
        let moves: Option<Vec<_>> = moves.chars().map(Direction::from_letter).collect();
        let moves = moves.ok_or_else(|| PyValueError::new_err("a move is N, E, S or W"))?;
        Ok(Self(mazerace::Path::new(point(start), moves)))
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<((u64, u64), String)> {
        Ok((row_col(self.0.start()), self.moves(py)?))
    }

    fn moves(&self, py: Python<'_>) -> PyResult<String> {
        // The letters, and Python's copy of them.
        budget::afford(py, 2 * self.0.steps())?;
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
