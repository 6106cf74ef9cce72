//! The searches.

use std::time::{Duration, Instant};

use mazerace::observe::Observation;
use mazerace::{
    Algorithm, CancelToken, CostValues, Course, Error, Knobs, MemoryBudget, Path, Point, Query,
    Solver,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::error::{raise, stopped};
use crate::grid::{Grid, PRICED_WORK};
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

/// Paths of this many steps in all take a few MiB, which any budget has to spare.
const FEW_STEPS: u64 = 4 << 20;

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
    pub rules: Rules,
    /// Each knob's name and value.
    knobs: Vec<(String, String)>,
}

impl Options<'_> {
    fn algorithm(&self) -> PyResult<Algorithm> {
        self.algorithm.parse().map_err(raise)
    }

    fn knobs(&self) -> PyResult<Knobs> {
        let set = |knobs: Knobs, (name, value): &(String, String)| knobs.set(name, value);
        self.knobs.iter().try_fold(Knobs::new(), set).map_err(raise)
    }

    pub fn apply(&self, query: Query) -> PyResult<Query> {
        let query = self.rules.apply(query).algorithm(self.algorithm()?).tune(self.knobs()?);
        // A timeout too long for a `Duration` is none.
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let query = if let Some(timeout) = timeout { query.timeout(timeout) } else { query };
        Ok(match self.simulate {
            Some((workers, seed)) => query.observe(Observation::new().simulate(workers, seed)),
            None if self.stats => query.observe(Observation::new()),
            None => query,
        })
    }

    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        cells: u64,
        search: impl FnOnce(&mut Solver, &CancelToken) -> T + Send,
    ) -> PyResult<T> {
        solvers::with(py, self.threads, |solver| {
            interrupt::run(py, cells, self.cancel.as_ref(), |token| search(solver, token))
        })
    }

    /// As [`run`](Self::run), for work that judges its own needs. It gets a new solver, with a budget.
    pub fn run_within_budget<T: Send>(
        &self,
        py: Python<'_>,
        grid: &Grid,
        cells: u64,
        work: impl Fn(&mut Solver, &CancelToken) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let attempt = |available: u64| {
            // A solver's budget includes the grid.
            let budget = available.saturating_add(grid.bytes());
            let mut solver = solvers::new(self.threads)?.memory_budget(budget);
            interrupt::run(py, cells, self.cancel.as_ref(), |token| work(&mut solver, token))
        };
        match attempt(budget::recent(py).bytes())? {
            Err(Error::OverBudget { .. }) => {
                solvers::release(py);
                attempt(MemoryBudget::available().bytes())?.map_err(raise)
            }
            done => done.map_err(raise),
        }
    }

    /// How long one search may take, counted in cells of a plain maze.
    fn work(&self, grid: &Grid) -> u64 {
        match self.rules.needs_course() {
            true => grid.cells().saturating_mul(PRICED_WORK),
            false => grid.work(self.rules.movement),
        }
    }

    /// How many searches fit at once, from 1 to `most`.
    fn afford(
        &self,
        py: Python<'_>,
        grid: &Grid,
        algorithm: Algorithm,
        most: usize,
    ) -> PyResult<usize> {
        let searches = budget::searches(py, grid.own(), (algorithm, self.rules.movement), most)?;
        if self.rules.nearest {
            let each = budget::for_nearest(grid.own(), self.rules.max_cost.is_some());
            budget::afford(py, each.saturating_mul(searches as u64))?;
        }
        Ok(searches)
    }
}

/// With no exits, it floods, and can keep the `mask` of what it reached.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    grid: &Grid,
    starts: Cells<'_>,
    exits: Cells<'_>,
    options: Options,
    mask: bool,
) -> PyResult<Outcome> {
    let (starts, exits) = (points(starts), points(exits));
    let search = if exits.is_empty() { Solver::reach } else { Solver::solve };
    let algorithm = if exits.is_empty() { Algorithm::Race } else { options.algorithm()? };
    let apart = |a: &Point, b: &Point| a.x.abs_diff(b.x).saturating_add(a.y.abs_diff(b.y));
    let is_near =
        starts.first().is_some_and(|start| exits.iter().any(|exit| apart(start, exit) <= NEAR));
    let query = options.apply(Query::many(starts, exits))?.mask(mask);
    let work = options.work(grid);
    if options.rules.needs_course() {
        let Rules { radius, centred, .. } = options.rules;
        return options.run_within_budget(py, grid, work, |solver, token| {
            let layer = grid.0.grid_for(&query)?;
            let outcome =
                solver.drive(layer, &query.clone().cancel_token(token), radius, centred)?;
            Outcome::with_waypoints_on(outcome, layer)
        });
    }
    options.afford(py, grid, algorithm, 1)?;
    let run = |cells, query: Query| {
        let outcome = options.run(py, cells, |solver, token| {
            let layer = grid.0.grid_for(&query)?;
            Outcome::in_maze(search(solver, layer, &query.cancel_token(token))?, grid, layer)
        });
        outcome?.map_err(raise)
    };
    if is_near && work > interrupt::BRIEF {
        let outcome = run(0, query.clone().deadline(Instant::now() + FIRST_TRY))?;
        if !outcome.has_timed_out() {
            return Ok(outcome);
        }
    }
    run(work, query)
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
    let workers = options.afford(py, grid, options.algorithm()?, wanted)?;
    if workers < wanted {
        options.threads = Some(workers);
    }

    // Even in a tiny maze, a query costs as much as some thousand cells.
    let cells = options.work(grid).max(1 << 10).saturating_mul(queries.len() as u64);
    let budget = budget::recent(py);
    // A step is two bits, or a byte among diagonals.
    let longest =
        if movement.corners().is_some() { grid.cells() } else { grid.cells().div_ceil(4) };
    let Rules { radius, centred, .. } = options.rules;
    let solve = |solver: &mut Solver, token: &CancelToken| {
        let mut outcomes = Vec::with_capacity(queries.len());
        for (layer, places) in by_layer(grid, &queries)? {
            let course = Course::new(solver, layer, radius, centred)?;
            let asked: Vec<_> =
                places.iter().map(|&place| queries[place].clone().cancel_token(token)).collect();
            let budget = MemoryBudget::clone(&budget);
            let answers = solve_in_turns(solver, &course, &asked, 2 * longest, budget)?;
            for (place, answer) in places.into_iter().zip(answers) {
                outcomes.push((place, Outcome::in_maze(answer, grid, course.grid())?));
            }
        }
        outcomes.sort_by_key(|(place, _)| *place);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    };
    match options.rules.needs_course() {
        true => options.run_within_budget(py, grid, cells, solve),
        false => options.run(py, cells, solve)?.map_err(raise),
    }
}

/// Each layer that the queries call for, and the places of those that do.
fn by_layer<'a>(
    grid: &'a Grid,
    queries: &[Query],
) -> Result<Vec<(&'a mazerace::Grid, Vec<usize>)>, Error> {
    let mut groups: Vec<(&mazerace::Grid, Vec<_>)> = Vec::new();
    for (place, query) in queries.iter().enumerate() {
        let layer = grid.0.grid_for(query)?;
        match groups.iter_mut().find(|(known, _)| std::ptr::eq(*known, layer)) {
            Some((_, places)) => places.push(place),
            None => groups.push((layer, vec![place])),
        }
    }
    Ok(groups)
}

/// Paths pile up, and their lengths are not known beforehand. So a turn takes as many queries as
/// would fill half of the budget if every path passed every cell, and then the system is asked again.
fn solve_in_turns(
    solver: &mut Solver,
    course: &Course,
    mut queries: &[Query],
    room_for_a_path: u64,
    mut budget: MemoryBudget,
) -> Result<Vec<mazerace::Outcome>, Error> {
    let mut outcomes = Vec::with_capacity(queries.len());
    let mut steps = 0;
    while !queries.is_empty() {
        let fit = match budget.afford(room_for_a_path.saturating_mul(queries.len() as u64)) {
            Ok(()) => queries.len(),
            Err(_) => (budget.bytes() / room_for_a_path) as usize,
        };
        // Each worker's search was afforded with one path, and short paths leave that room free.
        let count = if steps <= FEW_STEPS {
            fit.max(solver.threads()).min(queries.len())
        } else {
            budget.afford(room_for_a_path)?;
            fit
        };
        let (turn, rest) = queries.split_at(count);
        for outcome in course.solve_many(solver, turn) {
            let outcome = outcome?;
            steps += outcome.path().map_or(0, Path::steps);
            outcomes.push(outcome);
        }
        (queries, budget) = (rest, MemoryBudget::available());
    }
    Ok(outcomes)
}

/// The totals, and perhaps the nearest starts.
type Field<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyArray1<i32>>>);

/// Flat arrays, row after row.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    grid: &Grid,
    starts: Cells<'_>,
    options: Options,
    labels: bool,
) -> PyResult<Field<'py>> {
    let query = options.apply(Query::from_starts(points(starts)))?.label_starts(labels);
    let movement = options.rules.movement;
    let field_bytes = if movement.is_plain_on(grid.own()) {
        // The field, and the room of two grids for the cells still to reach and the frontier.
        let value_bytes = if grid.cells() <= 1 << 31 { 4 } else { 8 };
        grid.cells() * value_bytes + 2 * grid.bytes()
    } else {
        budget::for_cost_field(grid.own())
    };
    budget::afford(py, field_bytes.saturating_add(if labels { 4 * grid.cells() } else { 0 }))?;
    let field = options.run(py, grid.work(movement), |solver, token| {
        solver.cost_field(grid.0.grid_for(&query)?, &query.cancel_token(token))
    })?;
    let field = field.map_err(raise)?.map_err(|status| stopped(status, "distance"))?;
    let (values, labels) = field.into_parts();
    Ok((flat(py, values), labels.map(|labels| labels.into_pyarray(py))))
}

/// Hands totals to NumPy, without a copy.
pub fn flat(py: Python<'_>, values: CostValues) -> Bound<'_, PyAny> {
    match values {
        CostValues::I32(values) => values.into_pyarray(py).into_any(),
        CostValues::I64(values) => values.into_pyarray(py).into_any(),
        CostValues::F64(values) => values.into_pyarray(py).into_any(),
    }
}
