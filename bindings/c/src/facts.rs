//! Regions, and the distances among some cells.

use std::mem::MaybeUninit;

use mazerace::{CostValues, Query};

use crate::arguments::{buffer, required};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::MazeraceStatus;
use crate::query::MazeraceQuery;
use crate::solver::MazeraceSolver;

fn require_capacity(name: &str, needed: u64, capacity: usize) -> Result<(), Failure> {
    if needed <= capacity as u64 {
        return Ok(());
    }
    Err(Failure::invalid(format!("`{name}` needs a capacity of {needed}, not {capacity}")))
}

fn fill<T>(places: &mut [MaybeUninit<T>], values: impl IntoIterator<Item = T>) {
    for (place, value) in places.iter_mut().zip(values) {
        place.write(value);
    }
}

/// Labels the connected regions, row by row: 0 for a wall, and from 1 to `count` in the order of each
/// region's first cell. `capacity` must be at least `width * height`. `query` gives the movement, the
/// timeout and the cancel token, and may be NULL. `status` is MAZERACE_STATUS_DONE, or says what
/// stopped the work; `count` is then 0, and no label is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_solver_regions(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    labels: *mut i32,
    capacity: usize,
    count: Option<&mut MaybeUninit<u64>>,
    status: Option<&mut MaybeUninit<MazeraceStatus>>,
) -> MazeraceError {
    guard(|| {
        let status = required(status, "status")?.write(MazeraceStatus::None);
        let count = required(count, "count")?.write(0);
        let (grid, plain) = (required(grid, "grid")?.0.grid(), Query::default());
        require_capacity("labels", grid.width() * grid.height(), capacity)?;
        // SAFETY: C passes a buffer with its length.
        let places = unsafe { buffer(labels, capacity, "labels") }?;
        let query = query.map_or(&plain, |asked| &asked.query);
        match required(solver, "solver")?.0.regions(grid, query)? {
            Ok(regions) => {
                (*count, *status) = (regions.count(), MazeraceStatus::Done);
                fill(places, regions.into_labels());
            }
            Err(stopped) => *status = stopped.into(),
        }
        Ok(())
    })
}

/// Finds the least cost between every two of the query's `n` starts: that from the `i`th to the `j`th
/// is at `i * n + j`, and is -1 where there is no way. `capacity` must be at least `n * n`. `status`
/// is MAZERACE_STATUS_DONE, or says what stopped the work; no cost is then written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_solver_distance_matrix(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    costs: *mut f64,
    capacity: usize,
    status: Option<&mut MaybeUninit<MazeraceStatus>>,
) -> MazeraceError {
    guard(|| {
        let status = required(status, "status")?.write(MazeraceStatus::None);
        let (grid, query) = (required(grid, "grid")?, required(query, "query")?);
        require_capacity("costs", query.start_count.saturating_pow(2), capacity)?;
        // SAFETY: C passes a buffer with its length.
        let places = unsafe { buffer(costs, capacity, "costs") }?;
        let grid = grid.0.grid_for(&query.starts)?;
        let matrix = required(solver, "solver")?.0.distance_matrix(grid, &query.query)?;
        *status = matrix.as_ref().map_or_else(|&stopped| stopped.into(), |_| MazeraceStatus::Done);
        match matrix {
            Ok(CostValues::I32(values)) => fill(places, values.into_iter().map(f64::from)),
            Ok(CostValues::I64(values)) => fill(places, values.into_iter().map(|it| it as f64)),
            Ok(CostValues::F64(values)) => fill(places, values),
            Err(_) => {}
        }
        Ok(())
    })
}
