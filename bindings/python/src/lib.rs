//! `mazerace._native`, which the Python package wraps. The package checks arguments, so that its
//! messages speak of `(row, col)`; `_native.pyi` gives the types.

mod bands;
mod budget;
mod cells;
mod costs;
mod edition;
mod error;
mod facts;
mod files;
mod frame;
mod grid;
mod interrupt;
mod outcome;
mod path;
mod picture;
mod rules;
mod search;
mod solve_file;
mod solvers;
mod waypoints;
mod wording;

use cells::{Cell, Cells, point, points, row_col};

#[pyo3::pymodule]
mod _native {
    use mazerace::generate::Family;
    use mazerace::{Algorithm, Knob};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bands::{run_task, shape_on_disk, solve_on},
        budget::afford,
        cells::first_outside,
        facts::{distance_matrix, inspect, regions},
        files::{load, write},
        frame::{cells_at, centres, in_cells, in_metres},
        grid::{Grid, generate},
        path::{Path, verify},
        picture::{draw, draw_file},
        search::{distances, solve, solve_many},
        solve_file::solve_file,
        solvers::{forget_solvers, release},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let algorithms: Vec<_> = Algorithm::ALL.iter().map(|it| it.name()).collect();
        let families: Vec<_> = Family::ALL.iter().map(|it| it.name()).collect();
        let knobs: Vec<_> = Knob::ALL.iter().map(|it| (it.name(), it.to_string())).collect();
        module.add("KNOBS", knobs)?;
        module.add("ALGORITHMS", algorithms)?;
        module.add("FAMILIES", families)?;
        module.add("MAX_THREADS", mazerace::Solver::MAX_THREADS)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
