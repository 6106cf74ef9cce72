//! Where bands and blocks come from.

use std::ops::Range;

use crate::format::{PbmFile, ReadError};
use crate::{Error, Grid, Point};

/// A maze that can be read a part at a time, by several threads at once.
pub trait Source: Sync {
    /// The width and the height.
    fn size(&self) -> (u64, u64);

    /// These rows, which lie in the maze, as a grid.
    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError>;

    /// Sets a bit of `cells` for each open cell of a rectangle, which lies in the maze and whose first
    /// column is a multiple of 8. `cells` is all zero, and each row has an equal share of it, in
    /// which the rectangle's column `x` is bit `x % 64` of word `x / 64`.
    ///
    /// By default it reads whole rows, which is slow in a maze that is thousands of cells wide.
    fn read_area(
        &self,
        columns: Range<u64>,
        rows: Range<u64>,
        cells: &mut [u64],
    ) -> Result<(), ReadError> {
        let words = cells.len() / (rows.end - rows.start) as usize;
        for (top, cells) in rows.clone().step_by(8).zip(cells.chunks_mut(8 * words)) {
            let grid = checked_rows(self, top..rows.end.min(top + 8))?;
            let size = [(columns.end - columns.start) as usize, grid.height() as usize];
            grid.read_block(Point::new(columns.start, 0), size, cells, words);
        }
        Ok(())
    }
}

/// Fails if the source gives a grid of another size.
pub(super) fn checked_rows(
    source: &(impl Source + ?Sized),
    rows: Range<u64>,
) -> Result<Grid, ReadError> {
    let grid = source.read_rows(rows.clone())?;
    if (grid.width(), grid.height()) != (source.size().0, rows.end - rows.start) {
        return Err(Error::Invalid(format!("the source gave {grid:?} for rows {rows:?}")).into());
    }
    Ok(grid)
}

impl Source for PbmFile {
    fn size(&self) -> (u64, u64) {
        (self.width, self.height)
    }

    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError> {
        self.grid_of(rows)
    }

    fn read_area(
        &self,
        columns: Range<u64>,
        rows: Range<u64>,
        cells: &mut [u64],
    ) -> Result<(), ReadError> {
        self.area_of(columns, rows, cells)
    }
}
