//! The front door of the searches.

use std::time::Instant;

use super::{
    Algorithm, Halt, Limits, NoPath, Outcome, Problem, Query, Status, UNREACHABLE, textbook,
};
use crate::{Error, Grid, Path, Point};

/// Runs searches.
#[derive(Debug)]
pub struct Solver {
    threads: usize,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The most workers a solver can have.
    pub const MAX_THREADS: usize = 1024;

    /// A solver with a worker for each core.
    pub fn new() -> Self {
        Self { threads: num_cpus::get().min(Self::MAX_THREADS) }
    }

    /// A solver with this many workers, the calling thread among them.
    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            let most = Self::MAX_THREADS;
            return Err(Error::Invalid(format!("{threads} threads: use 1 to {most}")));
        }
        Ok(Self { threads })
    }

    /// The number of workers.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Looks for a path from a start to an exit.
    pub fn solve(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, Error> {
        self.run(grid, query, true)
    }

    /// Floods all that the starts reach.
    pub fn reach(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, Error> {
        self.run(grid, query, false)
    }

    fn run(&mut self, grid: &Grid, query: &Query, to_exit: bool) -> Result<Outcome, Error> {
        let began = Instant::now();
        let starts = open_ends(grid, "start", &query.starts)?;
        let exits = if to_exit { open_ends(grid, "exit", &query.exits)? } else { Vec::new() };
        let problem =
            Problem { grid, starts: &starts, exits: &exits, limits: Limits::new(query, began) };
        let mut visited = 0;
        let result: Result<Path, Halt> = match query.algorithm {
            _ if let Err(status) = problem.limits.check() => Err(status.into()),
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            _ if to_exit && exits.is_empty() => Err(Status::NoPath(NoPath::ExitIsWall).into()),
            Algorithm::Recursive => textbook::recursive(&problem, query.order, &mut visited),
            Algorithm::Dfs => textbook::dfs(&problem, query.order, &mut visited),
            _ => textbook::bfs(&problem, query.order, &mut visited),
        };
        let (status, path) = match result {
            Ok(path) => (Status::Found, Some(path)),
            Err(UNREACHABLE) if !to_exit => (Status::Done, None),
            Err(Halt::Ended(status)) => (status, None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let algorithm = match query.algorithm {
            Algorithm::Recursive | Algorithm::Dfs => query.algorithm,
            _ => Algorithm::Bfs,
        };
        Ok(Outcome { status, path, algorithm, threads: 1, visited, elapsed: began.elapsed() })
    }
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
