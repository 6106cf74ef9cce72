//! The front door of the searches.

mod algorithm;
mod attempt;
mod auto;
mod batch;
pub(crate) mod budget;
mod cost_field;
mod course;
mod diagonal;
mod facts;
mod field;
mod knobs;
mod matrix;
#[cfg(feature = "memory")]
mod memory;
mod nearest;
mod outcome;
mod query;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Instant;

pub use algorithm::Algorithm;
pub use cost_field::{CostField, CostValues};
pub use course::Course;
pub use facts::{Facts, Regions};
pub use field::{DistanceValues, Distances};
pub use knobs::{Knob, Knobs};
#[cfg(feature = "memory")]
pub use memory::MemoryBudget;
pub use outcome::Outcome;
pub use query::Query;

use crate::engine::meter::Meter;
use crate::engine::observe::{Stats, Unobserved, Watch};
use crate::engine::planes::Scratch;
use crate::engine::{Allowance, Halt, Tuning, UNREACHABLE};
use crate::search::jump::Desk;
use crate::search::sweep::Arena;
use crate::sync::Crew;
use crate::{Error, Grid, NoPath, Point, Status, Vectors};
use algorithm::Proof;
use attempt::Attempt;
use budget::Needs;
use query::open_ends;

/// Runs searches. It owns its worker threads and its scratch memory, makes both when a search first
/// needs them, and reuses them, so keep one solver for many queries.
///
/// ```
/// use mazerace::{Grid, Point, Query, Solver};
/// let grid = Grid::from_open_fn(5, 3, |cell| cell.x != 2 || cell.y == 0)?;
/// let outcome = Solver::new().solve(&grid, &Query::new(Point::new(1, 1), Point::new(3, 1)))?;
/// assert_eq!(outcome.path().map(|path| path.compass()).as_deref(), Some("NEES"));
/// assert!(outcome.is_shortest());
/// # Ok::<(), mazerace::Error>(())
/// ```
pub struct Solver {
    pub(crate) tuning: Tuning,
    pub(crate) crew: Crew,
    /// A search takes the planes out, so a panic cannot leave half-written ones here.
    scratch: Option<Scratch>,
    /// The memory for the blocks of `sweep`.
    arena: Arena,
    /// The memory for the nodes of `jump`.
    desk: Desk,
    /// For batches, a solver of one thread for each worker.
    deputies: Vec<Solver>,
    budget: Option<u64>,
    /// What each stage of a search is held to.
    pub(crate) allowance: Allowance,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads()).finish_non_exhaustive()
    }
}

impl Solver {
    /// The most workers a solver can have.
    pub const MAX_THREADS: usize = 1024;

    /// A solver with a worker for each core.
    pub fn new() -> Self {
        Self::tuned(Tuning::new(num_cpus::get().min(Self::MAX_THREADS)))
    }

    /// A solver with this many workers, the calling thread among them. With one it starts no thread.
    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        Ok(Self::tuned(Tuning::new(worker_count(threads, "threads")?)))
    }

    pub(crate) fn tuned(tuning: Tuning) -> Self {
        Self {
            tuning,
            crew: Crew::default(),
            scratch: None,
            arena: Arena::default(),
            desk: Desk::default(),
            deputies: Vec::new(),
            budget: None,
            allowance: Allowance::UNLIMITED,
        }
    }

    /// Searches with these instructions, in place of the widest that the processor has.
    /// It fails if the processor lacks them. [`Vectors`] has an example.
    pub fn vectors(mut self, vectors: Vectors) -> Result<Self, Error> {
        self.tuning.isa = vectors.isa()?;
        self.deputies.clear();
        Ok(self)
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.tuning.threads
    }

    /// Looks for a path from a start to an exit.
    ///
    /// # Errors
    /// If the query lacks a start or an exit, an end is outside the grid, the search is over the
    /// [budget](Self::memory_budget), or the system refuses a thread or the search's bit planes.
    /// Lists of tasks and the path grow as any `Vec` does, and abort if that fails.
    pub fn solve(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, Error> {
        let began = Instant::now();
        let outcome = self.answer(grid, query, Some(&query.exits))?;
        match outcome.status {
            Status::NoPath(reason) if query.nearest && reason != NoPath::StartIsWall => {
                self.approach(grid, query, (outcome, reason), began)
            }
            _ => Ok(outcome),
        }
    }

    /// Floods all that the starts reach, with the race's workers. It ends with [`Status::Done`] and
    /// the size of the region in [`Outcome::visited`]. The query's exits and algorithm, and the
    /// grid's costs, are ignored.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_open_fn(5, 3, |cell| cell.x != 2)?;
    /// let outcome = Solver::new().reach(&grid, &Query::from_starts([Point::new(0, 0)]))?;
    /// assert_eq!(outcome.visited(), 6);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn reach(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, Error> {
        self.answer(grid, query, None)
    }

    /// With no exits, it floods.
    fn answer(
        &mut self,
        grid: &Grid,
        query: &Query,
        exits: Option<&[Point]>,
    ) -> Result<Outcome, Error> {
        let (began, floods) = (Instant::now(), exits.is_none());
        let starts = open_ends(grid, "start", &query.starts)?;
        let exits = exits.map_or(Ok(Vec::new()), |exits| open_ends(grid, "exit", exits))?;
        let meter = Meter::new(&query.progress, grid);
        let limits = query.limits(began, meter.as_ref());
        let mut problem = query.problem(grid, [&starts, &exits], limits)?;

        let tuning = match query.observation.and_then(|observation| observation.virtual_workers()) {
            Some(workers) => self.tuning.simulated(worker_count(workers, "simulated workers")?),
            None => self.tuning,
        };
        let tuning = query.knobs.applied_to(tuning);
        self.crew.has_helped = false;
        let algorithm = if floods { Algorithm::Race } else { query.algorithm };
        if !floods {
            algorithm.check(grid, query.movement)?;
        }
        let is_bounded = problem.max_cost.is_finite();
        if is_bounded && (floods || algorithm.traits().proves != Proof::Shortest) {
            let text = "a greatest cost needs a field, or a search whose path is a shortest one";
            return Err(Error::Invalid(text.into()));
        }
        self.afford(Needs::of(grid, algorithm, query.movement).total())?;
        let (order, wants_mask) = (query.order, floods && query.mask);
        let mut attempt = Attempt { algorithm, order, tuning, visited: 0, wants_mask, mask: None };
        let mut watch = query.observation.map(|asked| Watch::new(asked, grid, tuning.threads));
        if watch.is_some() {
            // Setting up a recording can take longer than a short search.
            problem.limits = query.limits(Instant::now(), meter.as_ref());
        }
        let result = match &mut watch {
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            _ if exits.is_empty() && !floods => Err(Status::NoPath(NoPath::ExitIsWall).into()),
            Some(watch) => self.search(&problem, &mut attempt, watch),
            None => self.search(&problem, &mut attempt, &mut Unobserved),
        };

        let priced = result.map(|path| path.obeying(query.movement)).and_then(|path| {
            let cost = path.cost(grid);
            if cost.to_f64() <= problem.max_cost { Ok((path, cost)) } else { Err(UNREACHABLE) }
        });
        let (status, path, cost) = match priced {
            Ok((path, cost)) => (Status::Found, Some(path), Some(cost)),
            Err(UNREACHABLE) if floods => (Status::Done, None, None),
            Err(UNREACHABLE) if is_bounded => (Status::NoPath(NoPath::OverMaxCost), None, None),
            Err(Halt::Ended(status)) => (status, None, None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let Attempt { algorithm, visited, mask, .. } = attempt;
        let proof = path.as_ref().map(|_| algorithm.traits().proves);
        let threads = if algorithm.is_parallel() { tuning.threads } else { 1 };
        let stats: Option<Box<Stats>> = watch.map(|watch| watch.into_stats(threads).into());
        Ok(Outcome {
            status,
            path,
            cost,
            proof,
            algorithm,
            threads,
            was_shared: self.crew.has_helped,
            knobs: query.knobs.clone(),
            visited,
            mask,
            stats,
            missed: None,
            nearest_fit: None,
            waypoints: None,
            elapsed: began.elapsed(),
        })
    }
}

pub(crate) fn worker_count(count: usize, what: &str) -> Result<usize, Error> {
    let most = Solver::MAX_THREADS;
    let valid = (1..=most).contains(&count).then_some(count);
    valid.ok_or_else(|| Error::Invalid(format!("{count} {what}: use 1 to {most}")))
}
