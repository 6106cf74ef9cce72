//! Distance fields: a breadth-first wave whose levels are written out, a number for each cell.

use std::fmt;
use std::time::Instant;

use super::budget::Needs;
use super::query::open_ends;
use super::{Algorithm, Query, Solver};
use crate::engine::meter::Meter;
use crate::engine::{Halt, Limits};
use crate::grid::distances::Wave;
use crate::grid::layout::Patch;
use crate::{Error, Grid, Point};
use crate::{NoPath, Status};

/// The cells that are written between looks at the limits.
const BETWEEN_CHECKS: usize = 1 << 16;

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
    /// The steps from every cell to the nearest of the query's starts, found on the calling thread.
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
        let result = match narrow {
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            true => measure(grid, &starts, limits, |steps| steps as i32, DistanceValues::I32),
            false => measure(grid, &starts, limits, |steps| steps, DistanceValues::I64),
        };
        match result {
            Ok(distances) => Ok(Ok(distances)),
            Err(Halt::Ended(status)) => Ok(Err(status)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn measure<T: Copy>(
    grid: &Grid,
    starts: &[Point],
    limits: Limits,
    value: impl Fn(i64) -> T,
    wrap: fn(Vec<T>) -> DistanceValues,
) -> Result<Distances, Halt> {
    let (width, height, layout) = (grid.width(), grid.height(), grid.layout());
    let mut values = filled(width * height, value(-1), limits)?;
    let mut wave = Wave::new(grid, starts)?;
    let (mut steps, mut reached, mut next_check) = (0, 0, 0);
    while !wave.level().is_empty() {
        for &Patch { tile, mut cells } in wave.level() {
            if reached >= next_check {
                limits.check_at(reached)?;
                next_check = reached + BETWEEN_CHECKS as u64;
            }
            let corner = layout.point(Patch { tile, cells: 1 });
            while cells != 0 {
                let bit = u64::from(cells.trailing_zeros());
                values[((corner.y + bit / 8) * width + corner.x + bit % 8) as usize] = value(steps);
                (cells, reached) = (cells & (cells - 1), reached + 1);
            }
        }
        wave.advance();
        steps += 1;
    }
    Ok(Distances { width, height, reached, farthest: steps as u64 - 1, values: wrap(values) })
}

/// Filling gigabytes takes long enough that it too must heed the limits.
fn filled<T: Copy>(cells: u64, value: T, limits: Limits) -> Result<Vec<T>, Halt> {
    let mut values = Vec::new();
    let len = usize::try_from(cells).ok().filter(|&len| values.try_reserve_exact(len).is_ok());
    let len = len.ok_or(Error::OutOfMemory { bytes: cells * size_of::<T>() as u64 })?;
    while values.len() < len {
        limits.check()?;
        values.resize(len.min(values.len() + BETWEEN_CHECKS), value);
    }
    Ok(values)
}
