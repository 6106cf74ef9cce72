//! The front door of the searches.

use std::fmt;
use std::time::Instant;

use super::budget::Needs;
use super::meter::Meter;
use super::observe::{Observer, Stats, Unobserved, Watch};
use super::query::open_ends;
use super::scratch::Scratch;
use super::{
    Algorithm, Context, Halt, Limits, NoPath, Order, Outcome, Problem, Query, Status, Tuning,
    UNREACHABLE, auto, par_bfs, race, race_cells, textbook,
};
use crate::sync::Crew;
use crate::{Error, Grid, Path, Point};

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
    pub(super) tuning: Tuning,
    pub(super) crew: Crew,
    /// Clear planes. A search takes them out, so a panic cannot leave written ones here.
    pub(super) scratch: Option<Scratch>,
    /// Planes that a stopped search had no time to clear, or even to give back to the system.
    pub(super) spent: Option<Scratch>,
    /// For batches, a solver of one thread for each worker.
    pub(super) deputies: Vec<Solver>,
    pub(super) budget: Option<u64>,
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

    pub(super) fn tuned(tuning: Tuning) -> Self {
        Self {
            tuning,
            crew: Crew::default(),
            scratch: None,
            spent: None,
            deputies: Vec::new(),
            budget: None,
        }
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
        self.answer(grid, query, Some(&query.exits))
    }

    /// Floods all that the starts reach, with the race's workers. It ends with [`Status::Done`] and
    /// the size of the region in [`Outcome::visited`]. The query's exits and algorithm are ignored.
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
        let limits = Limits::new(query, began, meter.as_ref());
        let problem = Problem { grid, starts: &starts, exits: &exits, limits };

        let tuning = match query.observation.and_then(|observation| observation.virtual_workers()) {
            Some(workers) => self.tuning.simulated(worker_count(workers, "simulated workers")?),
            None => self.tuning,
        };
        let algorithm = if floods { Algorithm::Race } else { query.algorithm };
        self.afford(Needs::of(grid, algorithm).total())?;
        let mut attempt = Attempt { algorithm, order: query.order, tuning, visited: 0 };
        let mut watch = query.observation.map(|asked| Watch::new(asked, grid, tuning.threads));
        let result = match &mut watch {
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            _ if exits.is_empty() && !floods => Err(Status::NoPath(NoPath::ExitIsWall).into()),
            Some(watch) => self.search(&problem, &mut attempt, watch),
            None => self.search(&problem, &mut attempt, &mut Unobserved),
        };

        let (status, path) = match result {
            Ok(path) => (Status::Found, Some(path)),
            Err(UNREACHABLE) if floods => (Status::Done, None),
            Err(Halt::Ended(status)) => (status, None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let Attempt { algorithm, visited, .. } = attempt;
        let threads = if algorithm.is_parallel() { tuning.threads } else { 1 };
        let stats: Option<Box<Stats>> = watch.map(|watch| watch.into_stats(threads).into());
        Ok(Outcome { status, path, algorithm, threads, visited, stats, elapsed: began.elapsed() })
    }

    fn search<O: Observer>(
        &mut self,
        problem: &Problem,
        attempt: &mut Attempt,
        observer: &mut O,
    ) -> Result<Path, Halt> {
        problem.limits.check()?;
        let Attempt { algorithm, order, tuning, visited } = attempt;
        let (order, probe) = (*order, observer.leader());
        let is_textbook =
            matches!(algorithm, Algorithm::Recursive | Algorithm::Dfs | Algorithm::Bfs);
        if is_textbook && self.budget.is_some() {
            // Its estimate has no room for planes that it does not use.
            self.release_memory();
        }
        let search = match algorithm {
            Algorithm::Recursive => return textbook::recursive(problem, order, visited, probe),
            Algorithm::Dfs => return textbook::dfs(problem, order, visited, probe),
            Algorithm::Bfs => return textbook::bfs(problem, order, visited, probe),
            Algorithm::Race => race::search,
            Algorithm::RaceCells => race_cells::search,
            Algorithm::ParBfs => par_bfs::search,
            Algorithm::Auto
            | Algorithm::Detour
            | Algorithm::Tree
            | Algorithm::Scout
            | Algorithm::BiBfs => auto::search,
        };
        self.spent = None;
        let layout = problem.grid.layout();
        let kept = self.scratch.take().filter(|scratch| scratch.fits(layout));
        let mut scratch = kept.map_or_else(|| Scratch::new(layout), Ok)?;
        let mut context =
            Context::new(&mut self.crew, observer, *tuning, *algorithm, scratch.share(layout));
        let result = search(problem, &mut context);
        (*algorithm, *visited) = (context.algorithm, context.visited);
        match context.clear(problem) {
            Ok(()) => self.scratch = Some(scratch),
            Err(_) => self.spent = Some(scratch),
        }
        result
    }
}

/// What runs, and how far it got.
struct Attempt {
    algorithm: Algorithm,
    order: Order,
    tuning: Tuning,
    visited: u64,
}

fn worker_count(count: usize, what: &str) -> Result<usize, Error> {
    let most = Solver::MAX_THREADS;
    let valid = (1..=most).contains(&count).then_some(count);
    valid.ok_or_else(|| Error::Invalid(format!("{count} {what}: use 1 to {most}")))
}
