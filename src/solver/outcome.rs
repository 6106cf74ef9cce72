//! What a search found.

use std::time::Duration;

use super::algorithm::Proof;
use super::{Algorithm, Knobs};
use crate::engine::observe::Stats;
use crate::{Cost, Error, Grid, Path, Point, Status};

/// The result of one search. [`Solver`](crate::Solver) has an example.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(super) status: Status,
    pub(super) path: Option<Path>,
    pub(super) cost: Option<Cost>,
    /// What the search proved of the path, if there is one.
    pub(super) proof: Option<Proof>,
    pub(super) algorithm: Algorithm,
    pub(super) threads: usize,
    pub(super) was_shared: bool,
    pub(super) knobs: Knobs,
    pub(super) visited: u64,
    pub(super) mask: Option<Box<Grid>>,
    pub(super) stats: Option<Box<Stats>>,
    /// The exit that the path fell short of.
    pub(super) missed: Option<Point>,
    pub(super) nearest_fit: Option<Point>,
    /// Kept if they were taken on a copy of the caller's grid.
    pub(super) waypoints: Option<Vec<Point>>,
    pub(super) elapsed: Duration,
}

impl Outcome {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path, if one was found. It never repeats a cell.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_ref()
    }

    /// Takes the path, if one was found.
    pub fn into_path(self) -> Option<Path> {
        self.path
    }

    /// The [cost](Path::cost) of the path, if one was found.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// The path's [waypoints](Path::waypoints) on the grid that was given, or none if there is no path.
    /// After [`Solver::drive`](crate::Solver::drive) they keep its radius, and stay as centred.
    pub fn waypoints(&self, grid: &Grid) -> Result<Vec<Point>, Error> {
        match (&self.waypoints, &self.path) {
            (None, Some(path)) => path.waypoints(grid),
            (kept, _) => Ok(kept.clone().unwrap_or_default()),
        }
    }

    /// If the path [fell short](Status::FellShort), the exit that it ends nearest to, and how many cells
    /// away that is as the crow flies.
    pub fn shortfall(&self) -> Option<(Point, f64)> {
        let (exit, end) = (self.missed?, self.path()?.end());
        Some((exit, (exit.square_distance(end) as f64).sqrt()))
    }

    /// If the starts or the exits of a [drive](crate::Solver::drive) are all closed, the cell nearest
    /// to them in which its radius fits, if there is one.
    pub fn nearest_fit(&self) -> Option<Point> {
        self.nearest_fit
    }

    /// Whether there is a path and the search has proved that none costs less.
    pub fn is_shortest(&self) -> bool {
        self.proof == Some(Proof::Shortest)
    }

    /// The search that gave this result. For [`Algorithm::Auto`] it is the one that was chosen,
    /// and after a hand-over it is [`Algorithm::BiBfs`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The workers that the search could call on. It calls on them only where they pay.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Whether a second worker did any of the work. It is known without observing the search.
    pub fn was_shared(&self) -> bool {
        self.was_shared
    }

    /// The knobs that the query [set](crate::Query::tune).
    pub fn knobs(&self) -> &Knobs {
        &self.knobs
    }

    /// The cells that the search reached. After a whole flood, the exact size of the region.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The cells that a whole flood reached, as the open cells of a grid, if its query asked for that.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_walls(4, 1, &[0, 0, 1, 0])?;
    /// let flood = Solver::new().reach(&grid, &Query::from_starts([Point::new(0, 0)]).mask(true))?;
    /// assert_eq!(flood.mask(), Some(&Grid::from_open(4, 1, &[1, 1, 0, 0])?));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn mask(&self) -> Option<&Grid> {
        self.mask.as_deref()
    }

    /// Takes the [mask](Self::mask).
    pub fn into_mask(self) -> Option<Grid> {
        self.mask.map(|mask| *mask)
    }

    /// What the workers did, if the query [observed](crate::Query::observe) them.
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }

    /// The time from the call to the whole path: threads, allocation, search and path recovery.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
