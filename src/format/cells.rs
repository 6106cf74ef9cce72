//! What finding a maze's ends asks of its cells, whether they are in memory or in a file.

use crate::grid::rows::span;
use crate::{Grid, Point};

pub(super) trait Cells {
    fn width(&self) -> u64;
    fn height(&self) -> u64;
    fn is_open(&self, cell: Point) -> bool;
    /// As [`Grid::read_tile_row`].
    fn read_tile_row(&self, top: u64, rows: &mut [u64]);
    /// Makes walls of all but the rectangle with these two corners.
    fn keep_only(&mut self, corners: [Point; 2]);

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

    fn keep_only(&mut self, corners: [Point; 2]) {
        let words = self.row_words();
        let mut rows = vec![0; 8 * words];
        for top in (0..self.height()).step_by(8) {
            self.read_tile_row(top, &mut rows);
            (top..).zip(rows.chunks_exact_mut(words)).for_each(|(y, row)| clip(y, row, corners));
            self.write_tile_row(top, &rows);
        }
    }
}

/// Makes walls of the cells of row `y` that lie outside a rectangle.
pub(super) fn clip(y: u64, row: &mut [u64], [first, last]: [Point; 2]) {
    if !(first.y..=last.y).contains(&y) {
        return row.fill(0);
    }
    for (word, cells) in row.iter_mut().enumerate() {
        *cells &= span(word, first.x..last.x + 1);
    }
}
