//! Idle solvers, kept so that the next search finds its threads and memory ready.
//!
//! All mazes share them, so a thousand mazes do not hold a thousand crews of threads. The list is
//! locked only while attached to Python, so a `fork` never finds it locked.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mazerace::Solver;
use pyo3::prelude::*;

use crate::error::raise;

const MOST_IDLE: usize = 8;

/// Each with the `threads` that it was asked for; the most recently used is last.
type Idle = Vec<(Option<usize>, Solver)>;

fn idle(_attached: Python<'_>) -> MutexGuard<'static, Idle> {
    static IDLE: Mutex<Idle> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// By default it has a worker for each core.
pub fn new(threads: Option<usize>) -> PyResult<Solver> {
    threads.map_or_else(|| Ok(Solver::new()), Solver::with_threads).map_err(raise)
}

/// Lends `search` a solver that nobody else is using.
pub fn with<T>(
    py: Python<'_>,
    threads: Option<usize>,
    search: impl FnOnce(&mut Solver) -> PyResult<T>,
) -> PyResult<T> {
    let kept = {
        let mut idle = idle(py);
        idle.iter().rposition(|(asked, _)| *asked == threads).map(|place| idle.remove(place).1)
    };
    let mut solver = kept.map_or_else(|| new(threads), Ok)?;
    let result = search(&mut solver);
    let mut idle = idle(py);
    if idle.len() == MOST_IDLE {
        idle.remove(0);
    }
    idle.push((threads, solver));
    result
}

/// For the child of a `fork`, which has none of their threads to end.
#[pyfunction]
pub fn forget_solvers(py: Python<'_>) {
    idle(py).drain(..).for_each(std::mem::forget);
}

/// Ends the threads, and frees the memory, that are kept between searches.
#[pyfunction]
pub fn release(py: Python<'_>) {
    idle(py).clear();
}
