//! The searches.

use std::time::{Duration, Instant};

use mazerace::observe::Observation;
use mazerace::{Algorithm, CostValues, Error, MemoryBudget, Point, Query, Solver, Status};
use numpy::IntoPyArray;
use pyo3::exceptions::{PyInterruptedError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::error::raise;
use crate::grid::Grid;
use crate::outcome::Outcome;
use crate::rules::Rules;
use crate::{Cells, budget, interrupt, points, solvers};

/// What a query of a batch and its `Result` take on their way through Rust and Python, without the
/// path.
const ANSWER_BYTES: u64 = 2 << 10;

/// Starting a thread to hear Ctrl-C costs more than most searches between ends so near. So those get
/// a first try of this long without one.
const NEAR: u64 = 512;
const FIRST_TRY: Duration = Duration::from_millis(1);

/// The attributes of the package's `Options`.
#[derive(FromPyObject)]
pub struct Options<'py> {
    algorithm: String,
    threads: Option<usize>,
    timeout: Option<f64>,
    cancel: Option<Bound<'py, PyAny>>,
    stats: bool,
    /// The virtual workers, and the seed of their schedule.
    simulate: Option<(usize, u64)>,
    rules: Rules,
}

impl Options<'_> {
    fn algorithm(&self) -> PyResult<Algorithm> {
        self.algorithm.parse().map_err(raise)
    }

    fn apply(&self, query: Query) -> PyResult<Query> {
        let query = self.rules.apply(query).algorithm(self.algorithm()?);
        // A timeout too long for a `Duration` is none.
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let query = timeout.into_iter().fold(query, Query::timeout);
        Ok(match self.simulate {
            Some((workers, seed)) => query.observe(Observation::new().simulate(workers, seed)),
            None if self.stats => query.observe(Observation::new()),
            None => query,
        })
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        cells: u64,
        search: impl FnOnce(&mut Solver, &mazerace::CancelToken) -> T + Send,
    ) -> PyResult<T> {
        solvers::with(py, self.threads, |solver| {
            interrupt::run(py, cells, self.cancel.as_ref(), |token| search(solver, token))
        })
    }
}

/// With no exits, it floods.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    grid: &Grid,
    starts: Cells<'_>,
    exits: Cells<'_>,
    options: Options,
) -> PyResult<Outcome> {
    let (starts, exits) = (points(starts), points(exits));
    let search = if exits.is_empty() { Solver::reach } else { Solver::solve };
    let algorithm = if exits.is_empty() { Algorithm::Race } else { options.algorithm()? };
    let movement = options.rules.movement;
    let apart = |a: &Point, b: &Point| a.x.abs_diff(b.x).saturating_add(a.y.abs_diff(b.y));
    let is_near =
        starts.first().is_some_and(|start| exits.iter().any(|exit| apart(start, exit) <= NEAR));
    let query = options.apply(Query::many(starts, exits))?;
    budget::searches(py, grid.own(), (algorithm, movement), 1)?;
    let run = |cells, query: Query| {
        let outcome = options.run(py, cells, |solver, token| {
            search(solver, grid.0.grid_for(&query)?, &query.cancel_token(token))
        });
        outcome?.map_err(raise)
    };
    if is_near && grid.work(movement) > interrupt::BRIEF {
        let outcome = run(0, query.clone().deadline(Instant::now() + FIRST_TRY))?;
        if outcome.status() != Status::TimedOut {
            return Ok(outcome.into());
        }
    }
    run(grid.work(movement), query).map(Outcome::from)
}

#[pyfunction]
pub fn solve_many(
    py: Python<'_>,
    grid: &Grid,
    starts: Cells<'_>,
    exits: Cells<'_>,
    mut options: Options,
) -> PyResult<Vec<Outcome>> {
    let (starts, exits) = (points(starts), points(exits));
    budget::afford(py, ANSWER_BYTES * starts.len() as u64)?;
    let query = |(start, exit)| options.apply(Query::new(start, exit));
    let queries: Vec<_> = starts.into_iter().zip(exits).map(query).collect::<PyResult<_>>()?;

    let threads = solvers::with(py, options.threads, |solver| Ok(solver.threads()))?;
    let wanted = threads.min(queries.len());
    let movement = options.rules.movement;
    let workers = budget::searches(py, grid.own(), (options.algorithm()?, movement), wanted)?;
    if workers < wanted {
        options.threads = Some(workers);
    }

    // Even in a tiny maze, a query costs as much as some thousand cells.
    let cells = grid.work(movement).max(1 << 10).saturating_mul(queries.len() as u64);
    let budget = budget::recent(py);
    // A step is two bits, or a byte among diagonals.
    let longest =
        if movement.corners().is_some() { grid.cells() } else { grid.cells().div_ceil(4) };
    let outcomes = options.run(py, cells, |solver, token| {
        let queries: Vec<_> = queries.into_iter().map(|query| query.cancel_token(token)).collect();
        solve_in_turns(solver, grid, &queries, 2 * longest, MemoryBudget::clone(&budget))
    })?;
    let outcomes = outcomes.map_err(raise)?;
    Ok(outcomes.into_iter().map(Outcome::from).collect())
}

/// Paths pile up, and their lengths are not known beforehand. So a turn takes as many queries as
/// would fill half of the budget if every path passed every cell, and then the system is asked again.
fn solve_in_turns(
    solver: &mut Solver,
    grid: &Grid,
    mut queries: &[Query],
    room_for_a_path: u64,
    mut budget: MemoryBudget,
) -> Result<Vec<mazerace::Outcome>, Error> {
    let mut outcomes = Vec::with_capacity(queries.len());
    while !queries.is_empty() {
        let count = match budget.afford(room_for_a_path.saturating_mul(queries.len() as u64)) {
            Ok(()) => queries.len(),
            Err(_) => (budget.bytes() / room_for_a_path).max(1) as usize,
        };
        // The first path was afforded with its search.
        if !outcomes.is_empty() {
            budget.afford(room_for_a_path)?;
        }
        let (turn, rest) = queries.split_at(count);
        for outcome in grid.0.solve_many(solver, turn) {
            outcomes.push(outcome?);
        }
        (queries, budget) = (rest, MemoryBudget::available());
    }
    Ok(outcomes)
}

/// A flat array, row after row.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    grid: &Grid,
    starts: Cells<'_>,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    let query = options.apply(Query::from_starts(points(starts)))?;
    let movement = options.rules.movement;
    if movement.is_plain_on(grid.own()) {
        // The field, and the room of two grids for the cells still to reach and the frontier.
        let value_bytes = if grid.cells() <= 1 << 31 { 4 } else { 8 };
        budget::afford(py, grid.cells() * value_bytes + 2 * grid.bytes())?;
    } else {
        budget::afford(py, budget::for_cost_field(grid.own()))?;
    }
    let field = options.run(py, grid.work(movement), |solver, token| {
        solver.cost_field(grid.0.grid_for(&query)?, &query.cancel_token(token))
    })?;
    let field = field.map_err(raise)?.map_err(|status| match status {
        Status::NoPath(why) => PyValueError::new_err(why.to_string()),
        Status::TimedOut => PyTimeoutError::new_err("the timeout came before the last distance"),
        _ => PyInterruptedError::new_err("cancelled before the last distance"),
    })?;
    Ok(match field.into_values() {
        CostValues::I32(values) => values.into_pyarray(py).into_any(),
        CostValues::I64(values) => values.into_pyarray(py).into_any(),
        CostValues::F64(values) => values.into_pyarray(py).into_any(),
    })
}
