//! Expanding a band's legs into moves, each by a shortest route inside the band.

use super::{Band, Route, unpack};
use crate::{Error, Path, Point, Query, Solver, Status};

/// The moves of each leg that a band's own route has. A leg's last move takes it to the start of
/// the next, in another band. It takes at most five bits a cell beside the band.
///
/// # Errors
/// If the band is not the one that was reduced, or the system refuses memory.
pub fn expand(band: &Band, route: &Route) -> Result<Vec<Path>, Error> {
    let (mut solver, mut legs) = (Solver::with_threads(1)?, Vec::new());
    let keep = |leg| {
        legs.push(leg);
        Ok::<_, Error>(())
    };
    // Only a query's own limits could stop it.
    expand_with(band, route, &mut solver, Query::new, keep)?;
    Ok(legs)
}

/// Hands each leg to `keep`. Returns why a leg's query stopped, if one did.
///
/// A query costs no more than its region, and legs share none, so all cost no more than the band.
pub(super) fn expand_with<E: From<Error>>(
    band: &Band,
    route: &Route,
    solver: &mut Solver,
    query: impl Fn(Point, Point) -> Query,
    mut keep: impl FnMut(Path) -> Result<(), E>,
) -> Result<Option<Status>, E> {
    let rows = band.rows();
    let changed = || {
        let (first, last) = (rows.start, rows.end - 1);
        Error::Invalid(format!("rows {first} to {last} have changed since they were first read"))
    };
    if rows != route.rows {
        let route = &route.rows;
        return Err(Error::Invalid(format!("the route is for rows {route:?}, not {rows:?}")).into());
    }
    if band.checksum() != route.checksum {
        return Err(changed().into());
    }
    for leg in &route.legs {
        let (from, to) = (unpack(leg.from), unpack(leg.to));
        let outcome = solver.solve(&band.grid, &query(band.local(from), band.local(to)))?;
        if let status @ (Status::Cancelled | Status::TimedOut) = outcome.status() {
            return Ok(Some(status));
        }
        let mut moves = outcome.into_path().ok_or_else(changed)?.into_packed_moves();
        leg.then.into_iter().for_each(|way| moves.push(way));
        keep(Path::between(from, leg.then.map_or(to, |way| to.step(way)), moves))?;
    }
    Ok(None)
}
