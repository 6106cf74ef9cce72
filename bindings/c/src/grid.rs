//! Grids: from bytes or from a seed.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use mazerace::format::{Frame, Layers};
use mazerace::generate::Generator;
use mazerace::{Error, Grid};

use crate::arguments::{array, cleared, required, string};
use crate::error::{MazeraceError, guard};
use crate::point::MazeracePoint;
use crate::query::MazeraceQuery;

/// A maze's walls, and perhaps its costs. Any number of searches may share one.
pub struct MazeraceGrid(pub(crate) Layers, pub(crate) Option<Frame>);

/// # Safety
/// `cells` is null, or `width * height` bytes.
unsafe fn from_bytes(
    cells: *const u8,
    (width, height): (u64, u64),
    build: fn(u64, u64, &[u8]) -> Result<Grid, Error>,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    guard(|| {
        let grid = cleared(grid, "grid")?;
        let count = usize::try_from(width.saturating_mul(height)).unwrap_or(usize::MAX);
        // SAFETY: the caller vouches for it.
        let cells = unsafe { array(cells, count, "cells") }?;
        *grid = Some(Box::new(MazeraceGrid(build(width, height, cells)?.into(), None)));
        Ok(())
    })
}

/// A grid from `width * height` bytes, row by row, of which any but 0 is a wall. It keeps no
/// pointer to them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_from_walls(
    width: u64,
    height: u64,
    cells: *const u8,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    // SAFETY: the header asks the same of C.
    unsafe { from_bytes(cells, (width, height), Grid::from_walls, grid) }
}

/// As mazerace_grid_from_walls, but any byte but 0 is an open cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_from_open(
    width: u64,
    height: u64,
    cells: *const u8,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
) -> MazeraceError {
    // SAFETY: the header asks the same of C.
    unsafe { from_bytes(cells, (width, height), Grid::from_open, grid) }
}

/// Makes the maze that `mazerace generate` makes of a family, such as "kruskal". `query` gets its
/// start and exit, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mazerace_grid_generate(
    family: *const c_char,
    width: u64,
    height: u64,
    seed: u64,
    grid: Option<&mut MaybeUninit<Option<Box<MazeraceGrid>>>>,
    query: Option<&mut MaybeUninit<Option<Box<MazeraceQuery>>>>,
) -> MazeraceError {
    guard(|| {
        let query = query.map(|place| place.write(None));
        let grid = cleared(grid, "grid")?;
        // SAFETY: C passes a string.
        let family = unsafe { string(family, "family") }?.parse()?;
        let maze = Generator::new(family, width, height).seed(seed);
        *grid = Some(Box::new(MazeraceGrid(maze.grid()?.into(), None)));
        if let Some(query) = query {
            *query = Some(MazeraceQuery::new(vec![maze.start()], vec![maze.exit()]));
        }
        Ok(())
    })
}

/// The number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_width(grid: Option<&MazeraceGrid>) -> u64 {
    grid.map_or(0, |grid| grid.0.grid().width())
}

/// The number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_height(grid: Option<&MazeraceGrid>) -> u64 {
    grid.map_or(0, |grid| grid.0.grid().height())
}

/// Whether the cell lies in the grid and is not a wall. A file's blocked margin counts as wall,
/// and so does a Moving AI map's water.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_is_open(grid: Option<&MazeraceGrid>, cell: MazeracePoint) -> bool {
    grid.is_some_and(|grid| grid.0.grid().is_open(cell.into()))
}

/// Opens or walls up a cell. No search of the grid may be running. It takes constant time, but for
/// the first change in a blocked margin, which may copy the grid.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_set_open(
    grid: Option<&mut MazeraceGrid>,
    cell: MazeracePoint,
    open: bool,
) -> MazeraceError {
    guard(|| Ok(required(grid, "grid")?.0.set_open(cell.into(), open)?))
}

/// Frees a grid. Outcomes found in it remain usable.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_grid_free(grid: Option<Box<MazeraceGrid>>) {
    drop(grid);
}
