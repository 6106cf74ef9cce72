//! A ROS map's metres.

use std::mem::MaybeUninit;

use mazerace::format::Frame;

use crate::arguments::required;
use crate::error::{Failure, MazeraceError, guard};
use crate::grid::MazeraceGrid;
use crate::point::MazeracePoint;

fn frame(grid: Option<&MazeraceGrid>) -> Result<Frame, Failure> {
    let text = "the grid has no metres: load a ROS map with a resolution and an origin";
    required(grid, "grid")?.1.ok_or_else(|| Failure::invalid(text.into()))
}

/// The metres across a cell of a ROS map; 0 for any other grid.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_resolution(grid: Option<&MazeraceGrid>) -> f64 {
    grid.and_then(|grid| grid.1).map_or(0.0, |frame| frame.resolution())
}

/// A length on a ROS map, such as a radius, in cells. One that is whole but for rounding is made whole.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_in_cells(
    grid: Option<&MazeraceGrid>,
    metres: f64,
    cells: Option<&mut MaybeUninit<f64>>,
) -> MazeraceError {
    guard(|| {
        required(cells, "cells")?.write(frame(grid)?.cells(metres));
        Ok(())
    })
}

/// The cell of a ROS map in which a point lies, given in metres in the map's frame.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_cell_at(
    grid: Option<&MazeraceGrid>,
    x: f64,
    y: f64,
    cell: Option<&mut MaybeUninit<MazeracePoint>>,
) -> MazeraceError {
    guard(|| {
        required(cell, "cell")?.write(frame(grid)?.cell([x, y])?.into());
        Ok(())
    })
}

/// The centre of a cell of a ROS map, in metres in the map's frame.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_cell_centre(
    grid: Option<&MazeraceGrid>,
    cell: MazeracePoint,
    x: Option<&mut MaybeUninit<f64>>,
    y: Option<&mut MaybeUninit<f64>>,
) -> MazeraceError {
    guard(|| {
        let centre = frame(grid)?.centre(cell.into());
        required(x, "x")?.write(centre[0]);
        required(y, "y")?.write(centre[1]);
        Ok(())
    })
}
