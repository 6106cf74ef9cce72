//! A grid, to and from NumPy.

use mazerace::format::Layers;
use mazerace::generate::Generator;
use mazerace::{Error, Movement, Point};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::edition::Edition;
use crate::error::raise;
use crate::{Cell, budget, costs, interrupt, point, row_col};

/// About how much longer a search takes over a cell when it has to add up costs.
pub const PRICED_WORK: u64 = 16;

/// Inflating by more than this measures each cell's clearance, as centring does, in so many bytes.
const MEASURED_ABOVE: f64 = 256.0;
const CLEARANCE_BYTES: u64 = 4;

/// The cells of a maze. A file's may come in layers, among which the ends of a search choose.
#[pyclass(module = "mazerace._native")]
pub struct Grid(pub Layers, Edition);

impl Grid {
    pub fn of(layers: impl Into<Layers>) -> Self {
        Self(layers.into(), Edition::default())
    }

    /// That of its own layer, as it is now.
    pub fn edition(&self) -> Edition {
        self.1.clone()
    }

    /// The layer that serves most ends, and that Python shows as the maze's cells.
    pub fn own(&self) -> &mazerace::Grid {
        self.0.grid()
    }

    pub fn cells(&self) -> u64 {
        self.own().width() * self.own().height()
    }

    /// How long a search of all its cells may take, counted in cells of a plain maze.
    pub fn work(&self, movement: Movement) -> u64 {
        self.cells().saturating_mul(if movement.is_plain_on(self.own()) { 1 } else { PRICED_WORK })
    }

    /// Of one layer, without its costs.
    pub fn bytes(&self) -> u64 {
        mazerace::Grid::memory_estimate(self.own().width(), self.own().height())
    }

    /// Of one layer, with the widest costs.
    pub fn bytes_with_costs(&self) -> u64 {
        self.bytes() + if self.has_costs() { size_of::<f64>() as u64 * self.cells() } else { 0 }
    }

    fn change(
        this: &Bound<'_, Self>,
        cell: Point,
        change: impl FnOnce(&mut Layers, Point) -> Result<(), Error>,
    ) -> PyResult<()> {
        let busy = |_| PyRuntimeError::new_err("a maze cannot change while it is in use");
        let Self(layers, edition) = &mut *this.try_borrow_mut().map_err(busy)?;
        let before = layers.grid().cost(cell);
        change(layers, cell).map_err(raise)?;
        if layers.grid().cost(cell) != before {
            edition.advance(cell, before);
        }
        Ok(())
    }

    fn of_layers(mut layers: Vec<mazerace::Grid>) -> PyResult<Self> {
        if layers.is_empty() {
            return Err(PyValueError::new_err("a maze needs a layer of cells"));
        }
        Layers::new(layers.remove(0), layers).map(Self::of).map_err(raise)
    }
}

#[pymethods]
impl Grid {
    /// Each layer is flat, since the slice of a Fortran array would run down its columns.
    #[new]
    fn new(
        py: Python<'_>,
        shape: Cell,
        layers: Vec<PyReadonlyArray1<u8>>,
        open: bool,
    ) -> PyResult<Self> {
        let [height, width] = shape;
        let build = if open { mazerace::Grid::from_open } else { mazerace::Grid::from_walls };
        let mut grids = Vec::new();
        for layer in &layers {
            // A size that is not possible has an error of its own.
            if width.max(height) <= mazerace::Grid::MAX_SIDE {
                budget::afford(py, mazerace::Grid::memory_estimate(width, height))?;
            }
            let cells = layer.as_slice()?;
            grids.push(py.detach(|| build(width, height, cells)).map_err(raise)?);
        }
        Self::of_layers(grids)
    }

    /// `costs` is a flat array, or an iterator of flat `float64` arrays of whole rows.
    #[staticmethod]
    fn of_costs(shape: Cell, costs: &Bound<'_, PyAny>, zero: Option<&str>) -> PyResult<Self> {
        let zero = zero.map(str::parse).transpose().map_err(raise)?;
        let grid = costs::from_flat(shape, costs, zero);
        grid.unwrap_or_else(|| costs::from_bands(shape, costs, zero)).map(Self::of)
    }

    #[getter]
    fn has_costs(&self) -> bool {
        self.own().has_costs()
    }

    #[getter]
    fn zero(&self) -> Option<String> {
        self.own().zero().map(|zero| zero.to_string())
    }

    fn cost(&self, cell: Cell) -> f64 {
        self.own().cost(point(cell)).unwrap_or(f64::INFINITY)
    }

    fn set_cost(this: &Bound<'_, Self>, cell: Cell, cost: f64) -> PyResult<()> {
        Self::change(this, point(cell), |layers, cell| layers.set_cost(cell, cost))
    }

    /// Writes the costs of some rows from `top`. A wall has infinity, or with `if_open` the cost
    /// that it would have if it were opened.
    fn fill_costs(
        &self,
        py: Python<'_>,
        top: u64,
        if_open: bool,
        mut costs: PyReadwriteArray1<f64>,
    ) -> PyResult<()> {
        let (grid, costs) = (self.own(), costs.as_slice_mut()?);
        interrupt::run(py, costs.len() as u64, None, |token| {
            let rows = costs.chunks_mut(grid.width() as usize);
            for (y, row) in (top..).zip(rows).take_while(|_| !token.is_cancelled()) {
                for (cell, place) in (0..).map(|x| Point::new(x, y)).zip(row) {
                    let cost = if if_open { grid.cost_if_open(cell) } else { grid.cost(cell) };
                    *place = cost.unwrap_or(f64::INFINITY);
                }
            }
        })
    }

    #[getter]
    fn shape(&self) -> (u64, u64) {
        (self.own().height(), self.own().width())
    }

    fn count_layers(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(py.detach(|| self.0.all()).map_err(raise)?.len())
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.own().is_open(point(cell))
    }

    fn set_open(this: &Bound<'_, Self>, cell: Cell, open: bool) -> PyResult<()> {
        Self::change(this, point(cell), |layers, cell| layers.set_open(cell, open))
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let layers = self.0.all().map_err(raise)?;
        budget::afford(py, self.bytes_with_costs() * layers.len() as u64)?;
        Self::of_layers(layers.into_iter().cloned().collect())
    }

    fn inflate(&self, py: Python<'_>, radius: f64) -> PyResult<Self> {
        let layers = py.detach(|| self.0.all()).map_err(raise)?;
        let clearance = if radius > MEASURED_ABOVE { CLEARANCE_BYTES * self.cells() } else { 0 };
        budget::afford(py, clearance + self.bytes_with_costs() * layers.len() as u64)?;
        let inflated: Result<_, Error> =
            py.detach(|| layers.iter().map(|layer| layer.inflate(radius)).collect());
        Self::of_layers(inflated.map_err(raise)?)
    }

    fn centred(&self, py: Python<'_>) -> PyResult<Self> {
        // Costs that are widened are held in both widths.
        let costs = if self.has_costs() { 4 + 8 } else { 1 + 4 };
        budget::afford(py, self.bytes() + (CLEARANCE_BYTES + costs) * self.cells())?;
        py.detach(|| self.own().centred()).map(Self::of).map_err(raise)
    }

    /// Writes 1 for each open cell of a layer and 0 for each wall, row after row.
    fn fill_open(
        &self,
        py: Python<'_>,
        layer: usize,
        mut cells: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let grid = if layer == 0 { self.own() } else { self.0.all().map_err(raise)?[layer] };
        let rows = cells.as_slice_mut()?.chunks_mut(grid.width() as usize);
        interrupt::run(py, self.cells(), None, |token| {
            let mut rows = (0..).zip(rows).take_while(|_| !token.is_cancelled());
            rows.try_for_each(|(y, row)| grid.copy_row(y, row)).map_err(raise)
        })?
    }
}

/// The grid, and its start and exit.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    family: &str,
    shape: Cell,
    seed: u64,
    shares: [Option<f64>; 2],
    corridor: u64,
    unsolvable: bool,
) -> PyResult<(Grid, [(u64, u64); 2])> {
    let [height, width] = shape;
    let [loops, density] = shares;
    let maze = Generator::new(family.parse().map_err(raise)?, width, height).seed(seed);
    let maze = loops.into_iter().fold(maze.unsolvable(unsolvable), Generator::loops);
    let maze = density.into_iter().fold(maze, Generator::density);
    let maze = maze.corridor(corridor);
    let cells = width.saturating_mul(height);
    let maze = maze.memory_budget(budget::for_generating(cells));
    let grid = interrupt::run(py, cells, None, |token| maze.clone().cancel_token(token).grid())?;
    Ok((Grid::of(grid.map_err(raise)?), [maze.start(), maze.exit()].map(row_col)))
}
