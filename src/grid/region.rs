//! All that some cells reach, on one thread. Order does not matter, so a whole tile is flooded at once.

use std::collections::VecDeque;

use super::flood::Terrain;
use super::layout::Patch;
use super::{Direction, Grid, Point, tile};
use crate::Error;
use crate::base::pages::Pages;

/// Adds to `reached` all that the seeds reach, and shows each new patch to `visit`, whose error
/// ends the flood. Seeds that are walls or already reached add nothing.
pub(crate) fn flood(
    grid: &Grid,
    seeds: impl IntoIterator<Item = Patch>,
    reached: &mut [u64],
    mut visit: impl FnMut(Patch) -> Result<(), Error>,
) -> Result<(), Error> {
    let (layout, open) = (grid.layout(), grid.tiles());
    let mut queue = VecDeque::from_iter(seeds);
    while let Some(Patch { tile, cells }) = queue.pop_front() {
        let fresh = open[tile] & !reached[tile];
        if cells & fresh == 0 {
            continue;
        }
        let won = Terrain::new(fresh).flood(cells & fresh);
        reached[tile] |= won;
        visit(Patch { tile, cells: won })?;
        for direction in Direction::ALL {
            let tile = layout.next(tile, direction);
            let cells = tile::spill(won, direction) & open[tile] & !reached[tile];
            if cells != 0 {
                queue.push_back(Patch { tile, cells });
            }
        }
    }
    Ok(())
}

/// The grid whose open cells are those that the starts reach. `proceed` is asked at every patch.
pub(crate) fn region(
    grid: &Grid,
    starts: &[Point],
    proceed: impl Fn() -> Result<(), Error>,
) -> Result<Grid, Error> {
    let mut reached = Pages::zeroed(grid.tiles().len())?;
    let open = starts.iter().filter(|&&start| grid.is_open(start));
    flood(grid, open.map(|&start| grid.layout.locate(start)), &mut reached, |_| proceed())?;
    Ok(Grid { open: reached, costs: None, derived: Box::default(), ..*grid })
}
