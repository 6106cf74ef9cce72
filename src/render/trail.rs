//! The blocks that show the path, which may be more than it passes through.

use super::Picture;
use super::view::View;
use crate::grid::tile;
use crate::{Direction, Error, Grid, Path, Point};

impl Picture<'_> {
    /// Two grids of blocks: one open where the path is drawn, and one where its halo is.
    pub(super) fn trail(&self, view: &View) -> Result<[Option<Grid>; 2], Error> {
        let Some(path) = self.path else { return Ok([None, None]) };
        let side = view.width.max(view.height);
        let wanted = if view.emphasis { side.div_ceil(300).clamp(1, 4) } else { 1 };
        let (brush, halo) = if view.shift > 0 || wanted == 1 {
            (wanted, None)
        } else if is_roomy(self.grid) {
            // A wall may hide one side of the brush.
            (wanted | 1, None)
        } else {
            // A wider path would seem to turn into every side passage.
            (1, (view.scale == 1).then_some(2 * wanted - 1))
        };
        let corner = view.area.corner;
        // A faulty path must not hide the wall that it goes through.
        let is_free = |block: Point| {
            view.shift > 0 || self.grid.is_open(Point::new(corner.x + block.x, corner.y + block.y))
        };
        let halo = halo.map(|brush| stroke(path, view, brush, |_| true)).transpose()?;
        Ok([Some(stroke(path, view, brush, is_free)?), halo])
    }
}

/// The free blocks that a square brush of this many blocks across covers along the path.
fn stroke(
    path: &Path,
    view: &View,
    brush: u64,
    is_free: impl Fn(Point) -> bool,
) -> Result<Grid, Error> {
    let mut covered = Grid::solid(view.width, view.height)?;
    let near = |at: u64, end| at.saturating_sub(brush / 2)..(at + brush.div_ceil(2)).min(end);
    let mut last = None;
    for centre in path.cells().filter_map(|cell| view.block_of(cell)) {
        if last.replace(centre) == Some(centre) {
            continue;
        }
        for y in near(centre.y, view.height) {
            let blocks = near(centre.x, view.width).map(|x| Point::new(x, y));
            blocks.filter(|&block| is_free(block)).for_each(|block| covered.set(block, true));
        }
    }
    Ok(covered)
}

/// Whether squares of four open cells are common, as in a map or a drawing with wide corridors.
fn is_roomy(grid: &Grid) -> bool {
    let squares = grid.tiles().iter().map(|&open| {
        let pairs = open & tile::shift(open, Direction::East);
        u64::from((pairs & tile::shift(pairs, Direction::South)).count_ones())
    });
    2 * squares.sum::<u64>() > grid.open_cells()
}
