//! The memory that is available, which all large work is held to. Without this a container would
//! end the process, where Python expects `MemoryError`.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mazerace::{Algorithm, Error, Grid, MemoryBudget, Movement, Solver};
use pyo3::prelude::*;

use crate::error::raise;
use crate::solvers;

/// How long searches go by one reading of the system. They reuse their memory, so it stays true,
/// and a short query in a large maze takes less time than a reading.
const READING_LASTS: Duration = Duration::from_millis(100);

/// A new maze of this many cells takes a few MiB, and is not worth a reading.
const FEW_CELLS: u64 = 1 << 20;

type Reading = Option<(Instant, Arc<MemoryBudget>)>;

/// It is locked only while attached to Python, so a `fork` never finds it locked.
fn reading(_attached: Python<'_>) -> MutexGuard<'static, Reading> {
    static READING: Mutex<Reading> = Mutex::new(None);
    READING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The budget of searches.
pub fn recent(py: Python<'_>) -> Arc<MemoryBudget> {
    let mut reading = reading(py);
    reading.take_if(|(made, _)| made.elapsed() > READING_LASTS);
    let new = || (Instant::now(), Arc::new(MemoryBudget::available()));
    Arc::clone(&reading.get_or_insert_with(new).1)
}

/// Before a refusal stands, the memory that idle solvers keep is given back.
fn ask_again<T>(py: Python<'_>, ask: impl Fn(&MemoryBudget) -> Result<T, Error>) -> PyResult<T> {
    solvers::release(py);
    *reading(py) = None;
    ask(&recent(py)).map_err(raise)
}

/// Raises `MemoryError` unless this many more bytes are available.
#[pyfunction]
pub fn afford(py: Python<'_>, bytes: u64) -> PyResult<()> {
    let ask = |budget: &MemoryBudget| budget.afford(bytes);
    ask(&MemoryBudget::available()).or_else(|_| ask_again(py, ask))
}

/// How many searches of a grid fit at once, from 1 to `most`.
pub fn searches(
    py: Python<'_>,
    grid: &Grid,
    (algorithm, movement): (Algorithm, Movement),
    most: usize,
) -> PyResult<usize> {
    let algorithm = algorithm.for_memory(movement, grid.has_costs());
    let ask = |budget: &MemoryBudget| budget.searches_beside(grid, algorithm, most);
    ask(&recent(py)).or_else(|_| ask_again(py, ask))
}

/// The bytes for a field of least costs, and for the search that finds it.
pub fn for_cost_field(grid: &Grid) -> u64 {
    let (width, height) = (grid.width(), grid.height());
    let search = Solver::memory_estimate(width, height, Algorithm::Sweep);
    search.saturating_add(size_of::<f64>() as u64 * width * height)
}

/// What going as near as possible holds beside its search: the cells in reach, or their costs.
pub fn for_nearest(grid: &Grid, has_max_cost: bool) -> u64 {
    let region = Grid::memory_estimate(grid.width(), grid.height());
    region.saturating_add(if has_max_cost { for_cost_field(grid) } else { region })
}

/// The budget for a generator of this many cells, which judges its own needs.
pub fn for_generating(cells: u64) -> u64 {
    if cells <= FEW_CELLS { u64::MAX } else { MemoryBudget::available().bytes() }
}

/// A file in memory, which fails to grow where a `Vec` would abort.
#[derive(Default)]
pub struct Buffer(Vec<u8>);

impl Buffer {
    /// The content, if there is room for Python's copy of it.
    pub fn into_bytes(self, py: Python<'_>) -> PyResult<Vec<u8>> {
        afford(py, self.0.len() as u64).map(|()| self.0)
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.spare_capacity_mut().len() < bytes.len() {
            let more = bytes.len().max(self.0.len());
            let refused = |error| io::Error::new(io::ErrorKind::OutOfMemory, error);
            MemoryBudget::available().afford(more as u64).map_err(refused)?;
            self.0.try_reserve_exact(more)?;
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
