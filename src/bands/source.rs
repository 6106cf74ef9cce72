//! Where bands come from.

use std::ops::Range;

use crate::Grid;
use crate::format::{PbmFile, ReadError};

/// A maze that can be read a band at a time, by several threads at once.
pub trait Source: Sync {
    /// The width and the height.
    fn size(&self) -> (u64, u64);

    /// These rows, which lie in the maze, as a grid.
    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError>;
}

impl Source for PbmFile {
    fn size(&self) -> (u64, u64) {
        (self.width, self.height)
    }

    fn read_rows(&self, rows: Range<u64>) -> Result<Grid, ReadError> {
        self.grid_of(rows)
    }
}
