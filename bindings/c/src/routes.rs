//! Routes that can be driven: a radius, the middle of corridors, and waypoints.

use std::mem::MaybeUninit;

use mazerace::Query;
use mazerace::format::Layers;

use crate::arguments::{buffer, cleared, required};
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::outcome::{MazeraceOutcome, path_of};
use crate::point::MazeracePoint;

/// A new grid of the cells that a disc can stand on: those with no wall's centre within `radius`
/// cells of their own. Beyond the edge is not wall. It keeps the costs and a ROS map's frame.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_inflate(
    grid: Option<&MazeraceGrid>,
    radius: f64,
    inflated: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    guard(|| {
        let inflated = cleared(inflated, "inflated")?;
        let MazeraceGrid(layers, frame) = required(grid, "grid")?;
        let grids = layers.all()?.into_iter().map(|layer| layer.inflate(radius));
        let mut grids = grids.collect::<Result<Vec<_>, _>>()?;
        *inflated = Some(Box::new(MazeraceGrid(Layers::new(grids.remove(0), grids)?, *frame)));
        Ok(())
    })
}

/// A new cost map on which the cheapest route keeps to the middle of corridors: a cell's cost, or 1,
/// is divided by the square of its distance from the nearest wall. It keeps a ROS map's frame.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_centred(
    grid: Option<&MazeraceGrid>,
    centred: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    guard(|| {
        let centred = cleared(centred, "centred")?;
        let MazeraceGrid(layers, frame) = required(grid, "grid")?;
        *centred = Some(Box::new(MazeraceGrid(layers.grid().centred()?.into(), *frame)));
        Ok(())
    })
}

/// Copies out the few cells of the path, both ends included, between which straight lines stay in the
/// open cells of `grid`, which is the one that was searched. A `capacity` of steps + 1 is always
/// enough. `count` gets their number, even if the call fails because they do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_outcome_waypoints(
    outcome: Option<&MazeraceOutcome>,
    grid: Option<&MazeraceGrid>,
    cells: *mut MazeracePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MazeraceError {
    guard(|| {
        let count = required(count, "count")?.write(0);
        let path = path_of(outcome)?;
        let grid = required(grid, "grid")?.0.grid_for(&Query::new(path.start(), path.end()))?;
        if let Some(cell) = path.cells().find(|&cell| !grid.is_open(cell)) {
            let advice = "give the grid that was searched, unchanged";
            return Err(Failure::invalid(format!("the path's cell {cell} is not open: {advice}")));
        }
        let waypoints = path.waypoints(grid)?;
        *count = waypoints.len();
        if *count > capacity {
            let text = format!("the waypoints need a capacity of {count}, not {capacity}");
            return Err(Failure::invalid(text));
        }
        // SAFETY: C passes a buffer with its length.
        let places = unsafe { buffer(cells, capacity, "cells") }?;
        for (place, cell) in places.iter_mut().zip(waypoints) {
            place.write(cell.into());
        }
        Ok(())
    })
}
