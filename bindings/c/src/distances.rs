//! Distance fields.

use std::mem::MaybeUninit;

use mazerace::{Cost, CostField, CostValues, Status};

use crate::arguments::{cleared, required};
use crate::error::{MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::{MazeraceStatus, whole};
use crate::point::MazeracePoint;
use crate::query::MazeraceQuery;
use crate::solver::MazeraceSolver;

/// The least cost from a start to each cell, or why they were not found.
pub struct MazeraceDistances(Result<CostField, Status>);

fn field(distances: Option<&MazeraceDistances>) -> Option<&CostField> {
    distances?.0.as_ref().ok()
}

/// Finds the least cost from a start to every cell, which with four moves and no costs is its steps.
/// The query's exits and algorithm are ignored.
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
        let found = required(solver, "solver")?.0.cost_field(grid, &query.query)?;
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

/// A distance as an integer, or -1 for none.
fn rounded(cost: Option<Cost>) -> i64 {
    match cost {
        Some(Cost::Real(total)) => total.round() as i64,
        other => whole(other),
    }
}

/// A cell's distance; -1 for a wall, a cell that no start reaches, or one outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_cost(
    distances: Option<&MazeraceDistances>,
    cell: MazeracePoint,
) -> f64 {
    field(distances).and_then(|field| field.get(cell.into())).map_or(-1.0, Cost::to_f64)
}

/// As mazerace_distances_cost, as an integer: exact in a field of integers, and otherwise rounded.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_get(
    distances: Option<&MazeraceDistances>,
    cell: MazeracePoint,
) -> i64 {
    rounded(field(distances).and_then(|field| field.get(cell.into())))
}

/// The number of cells that have a distance, the starts included.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_reached(distances: Option<&MazeraceDistances>) -> u64 {
    field(distances).map_or(0, CostField::reached)
}

/// The greatest distance; -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_farthest_cost(distances: Option<&MazeraceDistances>) -> f64 {
    field(distances).map_or(-1.0, |field| field.farthest().to_f64())
}

/// As mazerace_distances_farthest_cost, as an integer.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_farthest(distances: Option<&MazeraceDistances>) -> i64 {
    rounded(field(distances).map(CostField::farthest))
}

/// All `width * height` distances, row by row, with -1 for none. They last as long as the handle.
/// With MAZERACE_STATUS_DONE, just one of this and the next two functions is not NULL. With four
/// moves and no costs it is this one, in a grid of at most 2^31 cells.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_values32(distances: Option<&MazeraceDistances>) -> *const i32 {
    match field(distances).map(CostField::values) {
        Some(CostValues::I32(values)) => values.as_ptr(),
        _ => std::ptr::null(),
    }
}

/// As mazerace_distances_values32, for whole distances that may not fit in 32 bits.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_values64(distances: Option<&MazeraceDistances>) -> *const i64 {
    match field(distances).map(CostField::values) {
        Some(CostValues::I64(values)) => values.as_ptr(),
        _ => std::ptr::null(),
    }
}

/// As mazerace_distances_values32, for distances that may not be whole, or may not fit in 64 bits.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_values_double(
    distances: Option<&MazeraceDistances>,
) -> *const f64 {
    match field(distances).map(CostField::values) {
        Some(CostValues::F64(values)) => values.as_ptr(),
        _ => std::ptr::null(),
    }
}

/// Frees a distance field.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_distances_free(distances: Option<Box<MazeraceDistances>>) {
    drop(distances);
}
