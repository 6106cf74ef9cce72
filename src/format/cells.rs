//! What finding a maze's outer wall asks of its cells, whether they are in memory or in a file.

use crate::{Grid, Point};

pub(super) trait Cells {
    fn width(&self) -> u64;
    fn height(&self) -> u64;
    /// The cell must lie in the grid.
    fn is_open(&self, cell: Point) -> bool;
    /// As [`Grid::read_tile_row`], but the bits outside the grid may be anything.
    fn read_tile_row(&self, top: u64, rows: &mut [u64]);

    fn row_words(&self) -> usize {
        self.width().div_ceil(64) as usize
    }
}

impl Cells for Grid {
    fn width(&self) -> u64 {
        self.width()
    }

    fn height(&self) -> u64 {
        self.height()
    }

    fn is_open(&self, cell: Point) -> bool {
        self.is_open(cell)
    }

    fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
        self.read_tile_row(top, rows);
    }
}
