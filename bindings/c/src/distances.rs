//! Distance fields.

use std::mem::MaybeUninit;

use mazerace::{DistanceValues, Distances, Status};

use crate::arguments::{cleared, required};
use crate::error::{MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::MazeraceStatus;
use crate::point::MazeracePoint;
use crate::query::MazeraceQuery;
use crate::solver::MazeraceSolver;

/// The steps from each cell to the nearest start, or why they were not found.
pub struct MazeraceDistances(Result<Distances, Status>);

fn field(distances: Option<&MazeraceDistances>) -> Option<&Distances> {
    distances?.0.as_ref().ok()
}

/// Finds the steps from every cell to the nearest start, on the calling thread. The query's exits
/// and algorithm are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_solver_distances(
    solver: Option<&mut MazeraceSolver>,
    grid: Option<&MazeraceGrid>,
    query: Option<&MazeraceQuery>,
    distances: Option<&mut MaybeUninit<Option<Box<MazeraceDistances>>>>,
) -> MazeraceError {
    guard(|| {
        let distances = cleared(distances, "distances")?;
        let (grid, query) = (required(grid, "grid")?, required(query, "query")?);
        let grid = grid.0.grid_for(&query.starts)?;
        let found = required(solver, "solver")?.0.distances(grid, &query.query)?;
        *distances = Some(Box::new(MazeraceDistances(found)));
        Ok(())
    })
}

/// MAZERACE_STATUS_DONE, or why no cell has a distance: every start is a wall, or the timeout or
/// the cancel token stopped the work.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_status(
    distances: Option<&MazeraceDistances>,
) -> MazeraceStatus {
    match distances {
        Some(MazeraceDistances(Ok(_))) => MazeraceStatus::Done,
        Some(MazeraceDistances(Err(status))) => (*status).into(),
        None => MazeraceStatus::None,
    }
}

/// A cell's distance; -1 for a wall, a cell that no start reaches, or one outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_get(
    distances: Option<&MazeraceDistances>,
    cell: MazeracePoint,
) -> i64 {
    field(distances).and_then(|field| field.get(cell.into())).map_or(-1, |steps| steps as i64)
}

/// The number of cells that have a distance, the starts included.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_reached(distances: Option<&MazeraceDistances>) -> u64 {
    field(distances).map_or(0, Distances::reached)
}

/// The greatest distance; -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_farthest(distances: Option<&MazeraceDistances>) -> i64 {
    field(distances).map_or(-1, |field| field.farthest() as i64)
}

/// All `width * height` distances, row by row, with -1 for none. They last as long as the handle.
/// It is NULL unless the status is MAZERACE_STATUS_DONE and the grid has at most 2^31 cells.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_values32(distances: Option<&MazeraceDistances>) -> *const i32 {
    match field(distances).map(Distances::values) {
        Some(DistanceValues::I32(values)) => values.as_ptr(),
        _ => std::ptr::null(),
    }
}

/// As mazerace_distances_values32, for a grid of more than 2^31 cells; NULL for any other.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_values64(distances: Option<&MazeraceDistances>) -> *const i64 {
    match field(distances).map(Distances::values) {
        Some(DistanceValues::I64(values)) => values.as_ptr(),
        _ => std::ptr::null(),
    }
}

/// Frees a distance field.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_free(distances: Option<Box<MazeraceDistances>>) {
    drop(distances);
}
