//! Cells, which Python gives as a row and then a column.

use mazerace::Point;
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

pub type Cell = [u64; 2];

/// An array with a [`Cell`] in each row.
pub type Cells<'py> = PyReadonlyArray2<'py, u64>;

pub fn point([row, col]: Cell) -> Point {
    Point::new(col, row)
}

pub fn points(cells: Cells<'_>) -> Vec<Point> {
    cells.as_array().rows().into_iter().map(|cell| point([cell[0], cell[1]])).collect()
}

/// As a tuple, where a [`Cell`] would become a list.
pub fn row_col(cell: Point) -> (u64, u64) {
    (cell.y, cell.x)
}

/// The reverse of [`points`].
pub fn array<'py>(py: Python<'py>, cells: &[Point]) -> Bound<'py, PyArray2<u64>> {
    let pairs: Vec<Cell> = cells.iter().map(|cell| [cell.y, cell.x]).collect();
    Array2::from(pairs).into_pyarray(py)
}

/// The index of the first cell that lies outside a maze of this shape. For one cell, NumPy would
/// take longer over this than a search does.
#[pyfunction]
pub fn first_outside(cells: Cells<'_>, shape: Cell) -> Option<usize> {
    let [height, width] = shape;
    cells.as_array().rows().into_iter().position(|cell| cell[0] >= height || cell[1] >= width)
}
