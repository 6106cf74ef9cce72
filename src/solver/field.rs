//! Distance fields whose numbers are whole.

use std::fmt;

use super::{CostValues, Query, Solver};
use crate::{Error, Grid, Point, Status};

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
/// No distance can overflow the type. Without costs, that depends on the grid's size alone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DistanceValues {
    /// For a grid of up to 2³¹ cells.
    I32(Vec<i32>),
    /// For a larger one, or for costs whose totals need it.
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
    /// On a cost map it gives the least costs. It fails unless those are whole numbers;
    /// [`cost_field`](Self::cost_field) serves every rule of movement.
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
        let not_whole = || Error::Invalid("these distances are not whole: use cost_field".into());
        if !query.movement.is_whole_on(grid) {
            return Err(not_whole());
        }
        let field = match self.cost_field(grid, query)? {
            Ok(field) => field,
            Err(status) => return Ok(Err(status)),
        };
        let (reached, crate::Cost::Whole(farthest)) = (field.reached(), field.farthest()) else {
            return Err(not_whole());
        };
        let values = match field.into_values() {
            CostValues::I32(values) => DistanceValues::I32(values),
            CostValues::I64(values) => DistanceValues::I64(values),
            CostValues::F64(_) => return Err(not_whole()),
        };
        let (width, height) = (grid.width(), grid.height());
        Ok(Ok(Distances { width, height, reached, farthest: farthest as u64, values }))
    }
}
