//! A file solved within a budget, in memory or from disk.

use std::path::PathBuf;
use std::time::Duration;

use mazerace::Query;
use mazerace::file::FileSolver;
use mazerace::report::Finding;
use pyo3::prelude::*;

use crate::error::opening;
use crate::files::Reading;
use crate::outcome::Outcome;
use crate::rules::Rules;
use crate::{Cells, budget, interrupt, points};

/// With no starts or no exits, it takes the file's. `limits` are the memory, the threads and the
/// timeout.
#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    path: PathBuf,
    starts: Cells<'_>,
    exits: Cells<'_>,
    limits: (Option<u64>, Option<usize>, Option<f64>),
    rules: Rules,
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
    let mut query = rules.apply(Query::many(points(starts), points(exits)));
    // A timeout too long for a `Duration` is none.
    if let Some(Ok(timeout)) = timeout.map(Duration::try_from_secs_f64) {
        query = query.timeout(timeout);
    }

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
