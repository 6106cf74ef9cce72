//! Going as near as possible to an exit that cannot be reached.

use std::time::Instant;

use super::{Outcome, Query, Solver};
use crate::{Error, Grid, NoPath, Point, Status};

impl Solver {
    /// Follows a search that began at `began`, and `failed` for this `reason`.
    pub(super) fn approach(
        &mut self,
        grid: &Grid,
        query: &Query,
        (failed, reason): (Outcome, NoPath),
        began: Instant,
    ) -> Result<Outcome, Error> {
        let query = &query.clone().nearest(false).timed_from(began);
        let mut outcome = failed;
        // The open cells beside a wall can mostly be reached, and that takes no flood to find out.
        if reason == NoPath::ExitIsWall {
            outcome = self.solve_to_nearest_in(grid, grid, query, &outcome)?;
        }
        if let Status::NoPath(_) = outcome.status {
            outcome = match self.within_reach(grid, query)? {
                Ok(region) => self.solve_to_nearest_in(&region, grid, query, &outcome)?,
                Err(status) => Outcome { status, ..outcome },
            };
        }
        if outcome.status == Status::Found {
            outcome.status = Status::FellShort(reason);
            let nearest = |end| query.exits.iter().min_by_key(|exit| exit.square_distance(end));
            outcome.missed = outcome.path().and_then(|path| nearest(path.end())).copied();
        }
        Ok(Outcome { elapsed: began.elapsed(), ..outcome })
    }

    /// The cells that the query's starts reach, within its greatest cost.
    fn within_reach(&mut self, grid: &Grid, query: &Query) -> Result<Result<Grid, Status>, Error> {
        if query.max_cost.is_some_and(f64::is_finite) {
            return match self.cost_field(grid, query)? {
                Ok(field) => Grid::from_open_fn(grid.width(), grid.height(), |cell| {
                    field.get(cell).is_some()
                })
                .map(Ok),
                Err(status) => Ok(Err(status)),
            };
        }
        let flood = self.reach(grid, &Query { observation: None, ..query.clone().mask(true) })?;
        let status = flood.status;
        Ok(flood.into_mask().ok_or(status))
    }

    /// Solves for the open cells of `among` that are nearest to an exit. If it is stopped before that,
    /// it gives the `last` outcome with the reason.
    fn solve_to_nearest_in(
        &mut self,
        among: &Grid,
        grid: &Grid,
        query: &Query,
        last: &Outcome,
    ) -> Result<Outcome, Error> {
        let (limits, mut least, mut exits) =
            (query.limits(Instant::now(), None), u64::MAX, Vec::<Point>::new());
        for &exit in &query.exits {
            if let Err(status) = limits.check() {
                return Ok(Outcome { status, ..last.clone() });
            }
            let (square, cells) = among.nearest_as_the_crow_flies(exit, least);
            if square < least {
                exits.clear();
            }
            least = square;
            exits.extend(cells);
        }
        self.solve(grid, &Query { exits, ..query.clone() })
    }
}
