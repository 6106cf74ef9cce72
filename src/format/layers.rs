//! A maze in which the cells that a path may use depend on its ends.

use std::sync::OnceLock;

use super::margin::Blocked;
use crate::{Course, Error, Grid, Outcome, Point, Query, Solver};

/// A maze's grid, with the other grids that some ends call for. On a Moving AI map, water joins only
/// water. Round a maze whose margin is blocked, an end just outside a door may still reach that door.
///
/// It is for queries whose ends are not known when the file is read. Otherwise, give the ends to
/// [`ReadOptions`](super::ReadOptions), and [`Maze::grid`](super::Maze::grid) is the right one.
///
/// ```
/// use mazerace::format::ReadOptions;
/// use mazerace::{Point, Query, Solver};
/// let map = "type octile\nheight 2\nwidth 3\nmap\nWWW\n.W.\n";
/// let layers = ReadOptions::new().without_ends().read(map.as_bytes())?.into_layers();
/// let afloat = Query::new(Point::new(0, 0), Point::new(1, 1));
/// let outcome = Solver::new().solve(layers.grid_for(&afloat)?, &afloat)?;
/// assert_eq!(outcome.path().unwrap().compass(), "ES");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Layers {
    grid: Grid,
    others: Vec<Grid>,
    /// The grid for ends outside is made when one first is.
    margin: Option<(Blocked, OnceLock<Grid>)>,
}

impl Layers {
    /// From the grids that [`all`](Self::all) gave. They must be of one size.
    pub fn new(grid: Grid, others: Vec<Grid>) -> Result<Self, Error> {
        let size = |grid: &Grid| (grid.width(), grid.height());
        match others.iter().all(|other| size(other) == size(&grid)) {
            true => Ok(Self { grid, others, margin: None }),
            false => Err(Error::Invalid("the layers of a maze must be of one size".into())),
        }
    }

    pub(super) fn of_file(grid: Grid, others: Vec<Grid>, margin: Option<Blocked>) -> Self {
        let margin = margin.map(|blocked| (blocked, OnceLock::new()));
        Self { grid, others, margin }
    }

    /// The maze's own grid, which serves most ends.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every grid, the maze's own first.
    pub fn all(&self) -> Result<Vec<&Grid>, Error> {
        self.grids(|_| true)
    }

    /// The grid in which most of the query's ends are open. It fails if the ends ask for paths on
    /// both land and water.
    pub fn grid_for(&self, query: &Query) -> Result<&Grid, Error> {
        let [starts, exits] = query.ends();
        let ends = || starts.iter().chain(exits);
        if self.others.is_empty() && self.margin.is_none()
            || ends().all(|&end| self.grid.is_open(end))
        {
            return Ok(&self.grid);
        }
        let grids = self.grids(|blocked| ends().any(|&end| blocked.reopens(end)))?;
        Ok(grids[choose(&grids, starts, exits)?])
    }

    /// As [`Solver::solve_many`], with each query on its own grid.
    pub fn solve_many(
        &self,
        solver: &mut Solver,
        queries: &[Query],
    ) -> Vec<Result<Outcome, Error>> {
        solver.solve_each(&self.grid, queries, |query| self.grid_for(query))
    }

    /// As [`solve_many`](Self::solve_many), on a [`Course`] of each grid that the queries call for.
    /// It fails if one cannot be made.
    pub fn drive_many(
        &self,
        solver: &mut Solver,
        queries: &[Query],
        radius: f64,
        centred: bool,
    ) -> Result<Vec<Result<Outcome, Error>>, Error> {
        if radius == 0.0 && !centred {
            return Ok(self.solve_many(solver, queries));
        }
        let grids: Vec<_> = queries.iter().map(|query| self.grid_for(query)).collect();
        let mut results: Vec<_> = grids.iter().map(|grid| grid.clone().err().map(Err)).collect();
        for (first, grid) in grids.iter().enumerate() {
            let (Ok(grid), None) = (grid, &results[first]) else { continue };
            let is_here = |&at: &usize| grids[at].as_ref().is_ok_and(|it| std::ptr::eq(*it, *grid));
            let places: Vec<usize> = (first..queries.len()).filter(is_here).collect();
            let asked: Vec<Query> = places.iter().map(|&at| queries[at].clone()).collect();
            let answers = Course::new(solver, grid, radius, centred)?.solve_many(solver, &asked);
            places.into_iter().zip(answers).for_each(|(at, answer)| results[at] = Some(answer));
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// As [`Grid::set_open`], in every grid.
    pub fn set_open(&mut self, cell: Point, open: bool) -> Result<(), Error> {
        self.grids(|blocked| blocked.reopens(cell))?;
        let wider = self.margin.as_mut().and_then(|(_, wider)| wider.get_mut());
        let mut grids = [&mut self.grid].into_iter().chain(&mut self.others).chain(wider);
        grids.try_for_each(|grid| grid.set_open(cell, open))
    }

    /// As [`Grid::set_cost`]. A cost map has only its own grid.
    pub fn set_cost(&mut self, cell: Point, cost: f64) -> Result<(), Error> {
        self.grid.set_cost(cell, cost)
    }

    /// The grids, with the one for ends outside if that is `wanted`.
    fn grids(&self, wanted: impl Fn(&Blocked) -> bool) -> Result<Vec<&Grid>, Error> {
        let mut grids: Vec<&Grid> = [&self.grid].into_iter().chain(&self.others).collect();
        if let Some((blocked, wider)) = self.margin.as_ref().filter(|(blocked, _)| wanted(blocked))
        {
            let made = wider.get().is_none().then(|| blocked.reopened(&self.grid)).transpose()?;
            grids.push(wider.get_or_init(|| made.expect("it is made unless it is there")));
        }
        Ok(grids)
    }
}

impl From<Grid> for Layers {
    fn from(grid: Grid) -> Self {
        Self::of_file(grid, Vec::new(), None)
    }
}

/// The first of the grids in which the most ends are open.
pub(super) fn choose(grids: &[&Grid], starts: &[Point], exits: &[Point]) -> Result<usize, Error> {
    let open = |grid: &Grid, ends: &[Point]| ends.iter().filter(|&&end| grid.is_open(end)).count();
    let has_pair =
        |grid: &Grid| open(grid, starts) > 0 && (exits.is_empty() || open(grid, exits) > 0);
    let merit = |grid: &Grid| (has_pair(grid), open(grid, starts) + open(grid, exits));
    let best = (0..grids.len()).rev().max_by_key(|&index| merit(grids[index])).unwrap_or(0);
    let left_out =
        |grid: &Grid| starts.iter().any(|&end| grid.is_open(end) && !grids[best].is_open(end));
    match grids.iter().any(|grid| has_pair(grid) && left_out(grid)) {
        true => Err(Error::Invalid(
            "the ends lie on both land and water: ask for each by itself".into(),
        )),
        false => Ok(best),
    }
}
