//! Routes that can be driven: by something with a radius, and down the middle of corridors.

use std::time::Instant;

use super::algorithm::Proof;
use super::{Outcome, Query, Solver};
use crate::grid::clearance::{Proceed, SPREAD_UP_TO};
use crate::{Error, Grid, NoPath, Path, Point, Status};

/// A map made ready for something with a radius, or that keeps to the middle, for many searches.
/// For one, there is [`Solver::drive`].
///
/// ```
/// use mazerace::{Course, Grid, Point, Query, Solver};
/// let map = Grid::from_walls_fn(9, 7, |cell| cell.y % 6 == 0)?;
/// let mut solver = Solver::new();
/// let course = Course::new(&solver, &map, 2.0, false)?;
/// let flood = course.reach(&mut solver, &Query::from_starts([Point::new(0, 3)]))?;
/// assert_eq!(flood.visited(), 9);
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug)]
pub struct Course<'a> {
    map: &'a Grid,
    /// None if the map serves as it is.
    copy: Option<Grid>,
    is_centred: bool,
}

impl Solver {
    /// As [`solve`](Self::solve), on the grid [inflated](Grid::inflate) by `radius` and then, if
    /// asked, [centred](Grid::centred). The copies count against the budget, and the query's limits
    /// and token stop their making too.
    ///
    /// An end that only the radius closes gives [`NoPath::StartTooNearWall`] or
    /// [`NoPath::ExitTooNearWall`], and [`Outcome::nearest_fit`]. The cost is the path's on `grid`. A
    /// centred path is not called shortest. [`Outcome::waypoints`] keep the path's clearance.
    ///
    /// ```
    /// use mazerace::{Grid, NoPath, Point, Query, Solver, Status};
    /// let grid = Grid::from_walls_fn(30, 7, |cell| cell.y % 6 == 0)?;
    /// let query = Query::new(Point::new(0, 1), Point::new(29, 3));
    /// let outcome = Solver::new().drive(&grid, &query, 1.0, false)?;
    /// assert_eq!(outcome.status(), Status::NoPath(NoPath::StartTooNearWall));
    /// assert_eq!(outcome.nearest_fit(), Some(Point::new(0, 2)));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn drive(
        &mut self,
        grid: &Grid,
        query: &Query,
        radius: f64,
        centred: bool,
    ) -> Result<Outcome, Error> {
        let began = Instant::now();
        let limits = query.limits(began, None);
        let proceed = || limits.check().map_err(|_| Error::Cancelled);
        let course = Course::made_while(self, grid, radius, centred, &proceed);
        let timeout = query.timeout.map(|timeout| timeout.saturating_sub(began.elapsed()));
        let query = Query { timeout, ..query.clone() };
        let course = match course {
            Err(Error::Cancelled) => {
                // This search stops at once too. It checks the query, and gives the outcome its form.
                let form = self.answer(grid, &query, Some(&query.exits))?;
                let (status, elapsed) = (limits.reason(), began.elapsed());
                return Ok(Outcome {
                    status,
                    path: None,
                    cost: None,
                    proof: None,
                    elapsed,
                    ..form
                });
            }
            made => made?,
        };
        let mut outcome = course.solve(self, &query)?;
        outcome.elapsed = began.elapsed();
        if let (Some(copy), Some(path), None) = (&course.copy, outcome.path(), &outcome.waypoints) {
            outcome.waypoints = Some(path.waypoints(copy)?);
        }
        Ok(outcome)
    }
}

impl<'a> Course<'a> {
    /// It fails if the radius is not a number from 0 up, or the copies are over the solver's budget.
    pub fn new(solver: &Solver, map: &'a Grid, radius: f64, centred: bool) -> Result<Self, Error> {
        Self::made_while(solver, map, radius, centred, &|| Ok(()))
    }

    fn made_while(
        solver: &Solver,
        map: &'a Grid,
        radius: f64,
        centred: bool,
        proceed: Proceed,
    ) -> Result<Self, Error> {
        let (cells, inflates) = (map.width() * map.height(), radius != 0.0);
        // Clearance takes 4 bytes a cell. Costs that are widened are held in both widths.
        let bytes_a_cell = match centred {
            true if map.has_costs() => 16,
            true => 9,
            false => 4 * u64::from(radius > SPREAD_UP_TO as f64),
        };
        if inflates || centred {
            let grids = map.bytes() * (1 + u64::from(inflates) + u64::from(centred));
            let needed = grids.saturating_add(cells.saturating_mul(bytes_a_cell));
            solver.afford(needed)?;
            Error::unless_within(needed, solver.allowance.budget)?;
        }
        let mut copy = inflates.then(|| map.inflate_while(radius, proceed)).transpose()?;
        if centred {
            copy = Some(copy.as_ref().unwrap_or(map).centred_while(proceed)?);
        }
        Ok(Self { map, copy, is_centred: centred })
    }

    /// The grid that is searched, on which to take a path's [waypoints](Path::waypoints).
    pub fn grid(&self) -> &Grid {
        self.copy.as_ref().unwrap_or(self.map)
    }

    /// As [`Solver::drive`], but it leaves the waypoints to be taken on [`grid`](Self::grid).
    pub fn solve(&self, solver: &mut Solver, query: &Query) -> Result<Outcome, Error> {
        self.check(query)?;
        let outcome = self.lend(solver, |solver| solver.solve(self.grid(), query));
        self.on_the_map(query, outcome)
    }

    /// As [`Solver::solve_many`], with the outcomes of [`solve`](Self::solve).
    pub fn solve_many(
        &self,
        solver: &mut Solver,
        queries: &[Query],
    ) -> Vec<Result<Outcome, Error>> {
        let grid_for = |query: &Query| self.check(query).map(|()| self.grid());
        let outcomes = self.lend(solver, |it| it.solve_each(self.grid(), queries, grid_for));
        queries.iter().zip(outcomes).map(|(query, it)| self.on_the_map(query, it)).collect()
    }

    /// As [`Solver::reach`], among the cells that fit.
    pub fn reach(&self, solver: &mut Solver, query: &Query) -> Result<Outcome, Error> {
        let outcome = self.lend(solver, |solver| solver.reach(self.grid(), query));
        self.on_the_map(query, outcome)
    }

    /// Runs other work on [`grid`](Self::grid), such as a field, with a solver whose budget allows
    /// for the map beside it.
    pub fn lend<T>(&self, solver: &mut Solver, work: impl FnOnce(&mut Solver) -> T) -> T {
        let (budget, allowance) = (solver.budget, solver.allowance);
        solver.budget = budget.map(|bytes| bytes.saturating_sub(self.beside()));
        solver.allowance.held += self.copy.as_ref().map_or(0, Grid::bytes);
        let result = work(solver);
        (solver.budget, solver.allowance) = (budget, allowance);
        result
    }

    /// For a search of [`grid`](Self::grid) that found all its starts or all its exits closed: the
    /// reason as it stands on the map, and the cell that fits nearest to those ends.
    pub fn explain(&self, query: &Query, reason: NoPath) -> (NoPath, Option<Point>) {
        let (ends, too_near, copy) = match (reason, &self.copy) {
            (NoPath::StartIsWall, Some(copy)) => (&query.starts, NoPath::StartTooNearWall, copy),
            (NoPath::ExitIsWall, Some(copy)) => (&query.exits, NoPath::ExitTooNearWall, copy),
            _ => return (reason, None),
        };
        let (mut least, mut fit) = (u64::MAX, None);
        for &end in ends {
            let (square, cells) = copy.nearest_as_the_crow_flies(end, least);
            if square < least {
                (least, fit) = (square, cells.into_iter().min_by_key(|cell| (cell.y, cell.x)));
            } else if fit.is_none() {
                break;
            }
        }
        (if ends.iter().any(|&end| self.map.is_open(end)) { too_near } else { reason }, fit)
    }

    /// The bytes that a search of the copy does not count.
    fn beside(&self) -> u64 {
        self.copy.as_ref().map_or(0, |_| self.map.bytes())
    }

    fn check(&self, query: &Query) -> Result<(), Error> {
        let algorithm = query.algorithm;
        let fault = if !self.is_centred {
            return Ok(());
        } else if query.max_cost.is_some_and(f64::is_finite) {
            "a centred route is not the cheapest, so it takes no greatest cost".into()
        } else if algorithm.check(self.grid(), query.movement).is_err() {
            format!("a centred route is found by costs, which {algorithm} ignores: use auto")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(fault))
    }

    /// Tells what a search of the copy means on the map.
    fn on_the_map(&self, query: &Query, outcome: Result<Outcome, Error>) -> Result<Outcome, Error> {
        let mut outcome = outcome.map_err(|error| match error {
            Error::OverBudget { needed, budget } => Error::OverBudget {
                needed: needed.saturating_add(self.beside()),
                budget: budget.saturating_add(self.beside()),
            },
            other => other,
        })?;
        if let Status::NoPath(reason) | Status::FellShort(reason) = &mut outcome.status {
            (*reason, outcome.nearest_fit) = self.explain(query, *reason);
        }
        if self.is_centred {
            outcome.cost = outcome.path().map(|path: &Path| path.cost(self.map));
            outcome.proof = outcome.proof.map(|_| Proof::SomePath);
            if let Some(path) = outcome.path().filter(|_| self.map.has_costs()) {
                outcome.waypoints = Some(path.waypoints_also_on(self.grid(), Some(self.map))?);
            }
        }
        Ok(outcome)
    }
}
