//! `mazerace._native`, which the Python package wraps. The package checks arguments, so that its
//! messages speak of `(row, col)`; `_native.pyi` gives the types.

mod bands;
mod error;
mod files;
mod grid;
mod interrupt;
mod outcome;
mod path;
mod search;
mod solvers;

use mazerace::Point;

/// A row and a column.
type Cell = [u64; 2];

fn point([row, col]: Cell) -> Point {
    Point::new(col, row)
}

fn points(cells: Vec<Cell>) -> Vec<Point> {
    cells.into_iter().map(point).collect()
}

/// As a tuple, where a [`Cell`] would become a list.
fn row_col(cell: Point) -> (u64, u64) {
    (cell.y, cell.x)
}

#[pyo3::pymodule]
mod _native {
    use mazerace::Algorithm;
    use mazerace::generate::Family;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bands::{expand, join, merge, reduce, route, shape_on_disk, split},
        files::{draw, load, write},
        grid::{Grid, generate},
        path::Path,
        search::{distances, solve, solve_many},
        solvers::release,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let algorithms: Vec<_> = Algorithm::ALL.iter().map(|it| it.name()).collect();
        let families: Vec<_> = Family::ALL.iter().map(|it| it.name()).collect();
        module.add("ALGORITHMS", algorithms)?;
        module.add("FAMILIES", families)?;
        module.add("MAX_THREADS", mazerace::Solver::MAX_THREADS)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
