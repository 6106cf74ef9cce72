//! The front door of the searches.

use std::fmt;
use std::time::Instant;

use super::meter::Meter;
use super::scratch::Scratch;
use super::{
    Algorithm, Context, Halt, Limits, NoPath, Outcome, Problem, Query, Status, Tuning, UNREACHABLE,
    auto, par_bfs, race, race_cells, textbook,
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
    tuning: Tuning,
    crew: Crew,
    /// Clear planes. A search takes them out, so a panic cannot leave written ones here.
    scratch: Option<Scratch>,
    /// Planes that a stopped search had no time to clear, or even to give back to the system.
    spent: Option<Scratch>,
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
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            let most = Self::MAX_THREADS;
            return Err(Error::Invalid(format!("{threads} threads: use 1 to {most}")));
        }
        Ok(Self::tuned(Tuning::new(threads)))
    }

    pub(super) fn tuned(tuning: Tuning) -> Self {
        Self { tuning, crew: Crew::default(), scratch: None, spent: None }
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.tuning.threads
    }

    /// Looks for a path from a start to an exit.
    ///
    /// # Errors
    /// If the query lacks a start or an exit, an end is outside the grid, or the system refuses
    /// memory or a thread.
    pub fn solve(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, Error> {
        let began = Instant::now();
        let starts = open_ends(grid, "start", &query.starts)?;
        let exits = open_ends(grid, "exit", &query.exits)?;
        let meter = Meter::new(&query.progress, grid);
        let limits = Limits::new(query, began, meter.as_ref());
        let problem = Problem { grid, starts: &starts, exits: &exits, limits };
        let mut attempt = Attempt { algorithm: query.algorithm, visited: 0 };
        let result = match exits.is_empty() && !starts.is_empty() {
            true => Err(Status::NoPath(NoPath::ExitIsWall).into()),
            false => self.search(&problem, query, &mut attempt),
        };
        self.outcome(result, attempt, began)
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
        let began = Instant::now();
        let starts = open_ends(grid, "start", &query.starts)?;
        let meter = Meter::new(&query.progress, grid);
        let limits = Limits::new(query, began, meter.as_ref());
        let problem = Problem { grid, starts: &starts, exits: &[], limits };
        let mut attempt = Attempt { algorithm: Algorithm::Race, visited: 0 };
        let result = match self.search(&problem, query, &mut attempt) {
            Err(UNREACHABLE) => Err(Status::Done.into()),
            other => other,
        };
        self.outcome(result, attempt, began)
    }

    fn search(
        &mut self,
        problem: &Problem,
        query: &Query,
        attempt: &mut Attempt,
    ) -> Result<Path, Halt> {
        if problem.starts.is_empty() {
            return Err(Status::NoPath(NoPath::StartIsWall).into());
        }
        problem.limits.check()?;
        let Attempt { algorithm, visited } = attempt;
        let search = match algorithm {
            Algorithm::Recursive => return textbook::recursive(problem, query.order, visited),
            Algorithm::Dfs => return textbook::dfs(problem, query.order, visited),
            Algorithm::Bfs => return textbook::bfs(problem, query.order, visited),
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
            Context::new(&mut self.crew, self.tuning, *algorithm, scratch.share(layout));
        let result = search(problem, &mut context);
        (*algorithm, *visited) = (context.algorithm, context.visited);
        match context.start_again(problem) {
            Ok(()) => self.scratch = Some(scratch),
            Err(_) => self.spent = Some(scratch),
        }
        result
    }

    fn outcome(
        &self,
        result: Result<Path, Halt>,
        attempt: Attempt,
        began: Instant,
    ) -> Result<Outcome, Error> {
        let (status, path) = match result {
            Ok(path) => (Status::Found, Some(path)),
            Err(Halt::Ended(status)) => (status, None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let Attempt { algorithm, visited } = attempt;
        let threads = if algorithm.is_parallel() { self.threads() } else { 1 };
        Ok(Outcome { status, path, algorithm, threads, visited, elapsed: began.elapsed() })
    }
}

/// What ran, and how far it got.
struct Attempt {
    algorithm: Algorithm,
    visited: u64,
}

/// The ends that are not walls, sorted and without repeats.
fn open_ends(grid: &Grid, role: &'static str, ends: &[Point]) -> Result<Vec<Point>, Error> {
    if ends.is_empty() {
        return Err(Error::Invalid(format!("the query has no {role}")));
    }
    ends.iter().try_for_each(|&end| grid.require(role, end))?;
    let mut open: Vec<Point> = ends.iter().copied().filter(|&end| grid.is_open(end)).collect();
    open.sort_unstable();
    open.dedup();
    Ok(open)
}
