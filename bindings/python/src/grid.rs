//! A grid, to and from NumPy.

use mazerace::Point;
use mazerace::generate::Generator;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::{generating, raise};
use crate::{Cell, budget, interrupt, point, row_col};

#[pyclass(module = "mazerace._native")]
pub struct Grid(pub mazerace::Grid);

impl Grid {
    pub fn cells(&self) -> u64 {
        self.0.width() * self.0.height()
    }

    pub fn bytes(&self) -> u64 {
        mazerace::Grid::memory_estimate(self.0.width(), self.0.height())
    }
}

#[pymethods]
impl Grid {
    /// `cells` is flat, since the slice of a Fortran array would run down its columns.
    #[new]
    fn new(py: Python<'_>, shape: Cell, cells: PyReadonlyArray1<u8>, open: bool) -> PyResult<Self> {
        let ([height, width], cells) = (shape, cells.as_slice()?);
        // A size that is not possible has an error of its own.
        if width.max(height) <= mazerace::Grid::MAX_SIDE {
            budget::afford(py, mazerace::Grid::memory_estimate(width, height))?;
        }
        let build = if open { mazerace::Grid::from_open } else { mazerace::Grid::from_walls };
        py.detach(|| build(width, height, cells)).map(Self).map_err(raise)
    }

    #[getter]
    fn shape(&self) -> (u64, u64) {
        (self.0.height(), self.0.width())
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.0.is_open(point(cell))
    }

    fn set_open(this: &Bound<'_, Self>, cell: Cell, open: bool) -> PyResult<()> {
        let busy = |_| PyRuntimeError::new_err("a maze cannot change while it is in use");
        this.try_borrow_mut().map_err(busy)?.0.set_open(point(cell), open).map_err(raise)
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        budget::afford(py, self.bytes())?;
        let (width, height) = (self.0.width(), self.0.height());
        let copy = mazerace::Grid::from_open_fn(width, height, |cell| self.0.is_open(cell));
        copy.map(Self).map_err(raise)
    }

    /// Writes 1 for each open cell and 0 for each wall, row after row.
    fn fill_open(&self, py: Python<'_>, mut cells: PyReadwriteArray1<u8>) -> PyResult<()> {
        let rows = cells.as_slice_mut()?.chunks_mut(self.0.width() as usize);
        interrupt::run(py, self.cells(), None, |token| {
            for (y, row) in (0..).zip(rows).take_while(|_| !token.is_cancelled()) {
                for (x, cell) in (0..).zip(row) {
                    *cell = self.0.is_open(Point::new(x, y)).into();
                }
            }
        })
    }
}

/// The grid, and its start and exit.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    family: &str,
    shape: Cell,
    seed: u64,
    loops: Option<f64>,
    density: Option<f64>,
    unsolvable: bool,
) -> PyResult<(Grid, [(u64, u64); 2])> {
    let [height, width] = shape;
    let maze = Generator::new(family.parse().map_err(raise)?, width, height).seed(seed);
    let maze = loops.into_iter().fold(maze.unsolvable(unsolvable), Generator::loops);
    let maze = density.into_iter().fold(maze, Generator::density);
    let cells = width.saturating_mul(height);
    let maze = maze.memory_budget(budget::for_generating(cells));
    let grid = interrupt::run(py, cells, None, |token| {
        maze.clone().on_progress(interrupt::unwinder(token)).grid()
    })?;
    Ok((Grid(grid.map_err(generating)?), [maze.start(), maze.exit()].map(row_col)))
}
