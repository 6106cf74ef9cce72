//! A file solved within a budget, in memory or from disk.

use std::path::PathBuf;
use std::time::Duration;

use mazerace::file::FileSolver;
use mazerace::report::Finding;
use mazerace::{Algorithm, MemoryBudget, Query};
use pyo3::prelude::*;

use crate::error::{opening, raise, reading};
use crate::files::Reading;
use crate::outcome::Outcome;
use crate::rules::Rules;
use crate::{Cells, budget, interrupt, points};

/// With no starts or no exits, it takes the file's. `limits` are the memory, the threads and the
/// timeout. A radius, centring or `waypoints` keep the maze in memory.
#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    path: PathBuf,
    ends: [Cells<'_>; 2],
    limits: (Option<u64>, Option<usize>, Option<f64>),
    rules: Rules,
    waypoints: bool,
    keywords: Reading,
) -> PyResult<Outcome> {
    let (memory, threads, timeout) = limits;
    let mut solver = FileSolver::new();
    if let Some(bytes) = memory {
        solver = solver.memory(bytes);
    }
    if let Some(threads) = threads {
        solver = solver.threads(threads);
    }
    let options = keywords.options()?;
    let [starts, exits] = ends.map(points);
    // A timeout too long for a `Duration` is none.
    let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let asked = |query| match timeout {
        Some(timeout) => rules.apply(query).timeout(timeout),
        None => rules.apply(query),
    };

    if waypoints || rules.needs_course() {
        return interrupt::run(py, u64::MAX, None, |token| {
            let budget = memory.unwrap_or_else(|| MemoryBudget::available().bytes());
            let options = options.starts(starts).exits(exits).cancel_token(token);
            let solver = solver.movement(rules.movement);
            let loaded = solver.load(&path, &options, &[Algorithm::Auto.into()]);
            let loaded = loaded.map_err(|error| reading(&path, error))?;
            let (grid, query) = (loaded.maze.grid(), asked(loaded.query()).cancel_token(token));
            let mut solver = solver.in_memory(&loaded).map_err(raise)?.memory_budget(budget);
            let outcome = solver.drive(grid, &query, rules.radius, rules.centred);
            outcome.and_then(|outcome| Outcome::with_waypoints_on(outcome, grid)).map_err(raise)
        })?;
    }
    let query = asked(Query::many(starts, exits));
    let solution = interrupt::run(py, u64::MAX, None, |token| {
        solver.solve(&path, &options.cancel_token(token), &query.cancel_token(token))
    })?;
    let solution = solution.map_err(|error| opening(&path, error))?;
    let finding = Finding::from(&solution);
    if let (Some(path), Some(_)) = (finding.path, finding.bands) {
        // Two bits a step, in a vector that doubles as the path comes from disk.
        budget::afford(py, path.steps / 2)?;
    }
    let outcome = Outcome::of(finding);
    Ok(outcome.with_path(py.detach(|| solution.into_path())?))
}
