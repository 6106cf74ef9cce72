//! What the starts reach, under the picture's rule of movement.

use super::{Fill, Picture};
use crate::grid::region::region;
use crate::{Corners, CostField, Error, Grid, Query, Solver, Status};

impl Picture<'_> {
    /// Whether the fill needs each cell's least cost, where a flood or a count of steps will not do.
    pub(super) fn needs_field(&self, grid: &Grid) -> bool {
        match self.fill {
            Fill::None => false,
            _ if self.max_cost != f64::INFINITY => true,
            // Under the other rules, two straight moves can stand in for any diagonal.
            Fill::Region => self.movement.corners() == Some(Corners::Squeeze),
            Fill::Distances => !self.movement.is_plain_on(grid),
        }
    }

    /// The grid whose open cells are those that the starts reach.
    pub(super) fn reached(&self, grid: &Grid) -> Result<Grid, Error> {
        if !self.needs_field(grid) {
            return region(grid, &self.all_starts(), || self.reporter.proceed());
        }
        let field = self.field(grid)?;
        let has = |cell| field.as_ref().is_some_and(|field| field.get(cell).is_some());
        Grid::from_open_fn(grid.width(), grid.height(), has)
    }

    /// The least cost of each cell. None if no start is open.
    pub(super) fn field(&self, grid: &Grid) -> Result<Option<CostField>, Error> {
        let starts = self.all_starts();
        if starts.is_empty() {
            return Ok(None);
        }
        let mut query = Query::from_starts(starts).movement(self.movement).max_cost(self.max_cost);
        if let Some(token) = self.reporter.token() {
            query = query.cancel_token(token);
        }
        match Solver::new().cost_field(grid, &query)? {
            Ok(field) => Ok(Some(field)),
            Err(Status::NoPath(_)) => Ok(None),
            Err(_) => Err(Error::Cancelled),
        }
    }
}
