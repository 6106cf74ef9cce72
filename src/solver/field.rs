//! Distance fields: a number for each cell.

use std::fmt;
use std::time::Instant;

use bytemuck::Pod;

use super::budget::Needs;
use super::query::open_ends;
use super::{Algorithm, Query, Solver};
use crate::engine::meter::Meter;
use crate::engine::{Halt, Problem};
use crate::search::field::{self, Field};
use crate::{Error, Grid, Point};
use crate::{NoPath, Status};

/// The steps from each cell to the nearest start. [`Solver::distances`] has an example.
#[derive(Clone, PartialEq, Eq)]
pub struct Distances {
    width: u64,
    height: u64,
    reached: u64,
    farthest: u64,
    values: DistanceValues,
}

/// A distance for each cell, row after row, with -1 for walls and cells that no start reaches.
/// The type depends on the grid's size alone, and no distance can overflow it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DistanceValues {
    /// For a grid of up to 2³¹ cells.
    I32(Vec<i32>),
    /// For a larger one.
    I64(Vec<i64>),
}

impl Distances {
    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// None for a wall, a cell that no start reaches, or one outside the grid.
    pub fn get(&self, cell: Point) -> Option<u64> {
        let inside = cell.x < self.width && cell.y < self.height;
        let index = inside.then(|| (cell.y * self.width + cell.x) as usize)?;
        match &self.values {
            DistanceValues::I32(values) => values[index].try_into().ok(),
            DistanceValues::I64(values) => values[index].try_into().ok(),
        }
    }

    /// The number of cells that have a distance, the starts included.
    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// The greatest distance.
    pub fn farthest(&self) -> u64 {
        self.farthest
    }

    /// All the distances.
    pub fn values(&self) -> &DistanceValues {
        &self.values
    }

    /// Takes all the distances, without a copy.
    pub fn into_values(self) -> DistanceValues {
        self.values
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Distances({}x{}, up to {})", self.width, self.height, self.farthest)
    }
}

impl Solver {
    /// The steps from every cell to the nearest of the query's starts, on all the workers.
    /// Its limits and progress callback apply; its exits, algorithm and observation are ignored.
    ///
    /// The inner error says why there is no field: the query was cancelled or timed out, or every
    /// start is a wall. The outer one is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_walls(5, 1, &[0, 0, 0, 1, 0])?;
    /// let query = Query::from_starts([Point::new(0, 0)]);
    /// let field = Solver::new().distances(&grid, &query)?.expect("nothing stops it");
    /// assert_eq!(field.get(Point::new(2, 0)), Some(2));
    /// assert_eq!(field.get(Point::new(4, 0)), None);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn distances(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Result<Result<Distances, Status>, Error> {
        let began = Instant::now();
        let starts = open_ends(grid, "start", &query.starts)?;
        let cells = grid.width() * grid.height();
        let narrow = cells <= 1 << 31;
        let field = cells * if narrow { 4 } else { 8 };
        self.afford(Needs::of(grid, Algorithm::ParBfs).total().saturating_add(field))?;
        if self.budget.is_some() {
            self.release_memory();
        }
        let meter = Meter::new(&query.progress, grid);
        let limits = query.limits(began, meter.as_ref());
        let problem = &Problem { grid, starts: &starts, exits: &[], limits };
        let result = match narrow {
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            true => self.measure(problem, |steps| steps as i32, DistanceValues::I32),
            false => self.measure(problem, |steps| steps, DistanceValues::I64),
        };
        match result {
            Ok(distances) => Ok(Ok(distances)),
            Err(Halt::Ended(status)) => Ok(Err(status)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn measure<T: Pod + Send + Sync>(
        &mut self,
        problem: &Problem,
        value: fn(i64) -> T,
        wrap: fn(Vec<T>) -> DistanceValues,
    ) -> Result<Distances, Halt> {
        let Field { values, reached, farthest } =
            field::measure(problem, &mut self.crew, self.tuning, value)?;
        let (width, height) = (problem.grid.width(), problem.grid.height());
        Ok(Distances { width, height, reached, farthest, values: wrap(values) })
    }
}
