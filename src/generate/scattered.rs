//! Open ground on which each cell is a wall by chance, mended if that seals the exit.
//!
//! The mending follows a random staircase from the start to the exit. It opens the cell after the
//! furthest one that the start reaches, until that is the exit. Opening the whole staircase would
//! give every maze a path with no detour; this leaves a solvable maze exactly as it fell.

use super::meter::Meter;
use super::open::walled;
use super::random::{Chance, Random};
use crate::base::pages::Pages;
use crate::grid::layout::{Layout, Patch};
use crate::grid::region::flood;
use crate::grid::tile;
use crate::{Direction, Error, Grid, Point};

pub(super) fn generate(
    width: u64,
    height: u64,
    density: Chance,
    mut random: Random,
    meter: &mut Meter,
) -> Result<Grid, Error> {
    meter.begin(width * height, Meter::CARVED / 3);
    let mut grid = Grid::from_rows(width, height, |y, row| {
        walled(width, height, y, row, || !random.bits(density));
        meter.advance(width)?;
        Ok::<_, Error>(())
    })?;
    let layout = grid.layout();
    let stairs = staircase(layout, Point::new(width - 2, height - 2), &mut random)?;
    let mut reached = Pages::zeroed(layout.tiles())?;
    meter.begin(grid.open_cells(), Meter::CARVED);
    // No later patch of the staircase has been reached.
    let mut furthest = 0;
    while let Some(&Patch { tile, cells }) = stairs.get(furthest) {
        let behind = u64::MAX.unbounded_shr((cells & reached[tile]).leading_zeros());
        let next = Patch { tile, cells: tile::first(cells & !behind) };
        if next.cells == 0 {
            furthest += 1;
            continue;
        }
        grid.set(layout.point(next), true);
        flood(&grid, [next], &mut reached, |patch| {
            meter.advance(patch.cells.count_ones().into())?;
            let (column, row) = layout.column_and_row(patch.tile);
            // The staircase has one tile on each diagonal, from column 1 of row 1.
            let place = column + row - 2;
            if stairs[place].tile == patch.tile && stairs[place].cells & patch.cells != 0 {
                furthest = furthest.max(place);
            }
            Ok(())
        })?;
    }
    Ok(grid)
}

/// A uniformly random path of east and south moves from `1,1` to `exit`, a patch for each tile.
/// Within a patch, the order of the bits is the order of the path.
fn staircase(layout: Layout, exit: Point, random: &mut Random) -> Result<Vec<Patch>, Error> {
    let diagonal = |cell: Point| (cell.x / 8 + cell.y / 8) as usize;
    let (mut stairs, len) = (Vec::new(), diagonal(exit) + 1);
    let bytes = len as u64 * size_of::<Patch>() as u64;
    stairs.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes })?;
    stairs.resize(len, Patch::default());
    let mut cell = Point::new(1, 1);
    loop {
        let (here, patch) = (layout.locate(cell), &mut stairs[diagonal(cell)]);
        *patch = Patch { tile: here.tile, cells: patch.cells | here.cells };
        if cell == exit {
            return Ok(stairs);
        }
        let east = random.below(cell.distance(exit)) < exit.x - cell.x;
        cell = cell.step(if east { Direction::East } else { Direction::South });
    }
}
