//! The lattice of nodes, the cells whose coordinates are both odd, and the doors between them.
//!
//! A node owns two doors, west and north, and they take two bits. So a word holds the doors of
//! 32 nodes, each bit in the very column that its door has in a word of 64 cells.

use super::Rows;
use crate::Error;
use crate::base::pages::Pages;
use crate::grid::rows::span;

/// A node's west door is bit `2 * node + WEST`.
pub(super) const WEST: usize = 0;
/// A node's north door is bit `2 * node + NORTH`.
pub(super) const NORTH: usize = 1;

const NORTH_DOORS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// The nodes that fit inside the outer wall of a grid.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) width: u64,
    pub(super) height: u64,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Lattice {
    pub(super) fn new(width: u64, height: u64) -> Self {
        let fit = |side: u64| ((side - 1) / 2) as usize;
        Self { width, height, columns: fit(width), rows: fit(height) }
    }

    pub(super) fn nodes(self) -> u64 {
        self.columns as u64 * self.rows as u64
    }

    /// The words that hold the doors of one row of nodes.
    pub(super) fn row_words(self) -> usize {
        self.columns.div_ceil(32)
    }

    /// Draws row `y` of cells on a row of walls. It calls `next_doors` once for each row of nodes,
    /// from the top down, to replace `doors`, which the caller keeps from row to row. Doors in the
    /// outer wall stay shut.
    fn draw(
        self,
        y: u64,
        cells: &mut [u64],
        doors: &mut [u64],
        next_doors: impl FnOnce(usize, &mut [u64]),
    ) {
        let (row, through_nodes) = ((y / 2) as usize, y % 2 == 1);
        if row >= self.rows {
            return;
        }
        if !through_nodes {
            next_doors(row, doors);
        }
        if y == 0 {
            return;
        }
        for (word, (cells, &doors)) in cells.iter_mut().zip(&*doors).enumerate() {
            // The nodes lie in the columns of the north doors.
            let open = if through_nodes { doors | NORTH_DOORS } else { doors & NORTH_DOORS };
            *cells = open & span(word, 1..2 * self.columns as u64);
        }
    }

    /// Turns a source of rows of doors into a source of rows of cells, which must be asked for
    /// from the top down. It holds one row, so its memory depends on the width alone.
    pub(super) fn stream(
        self,
        mut next_doors: impl FnMut(usize, &mut [u64]) + 'static,
    ) -> Result<Rows, Error> {
        let mut doors = Pages::zeroed(self.row_words())?;
        Ok(Box::new(move |y, cells| self.draw(y, cells, &mut doors, &mut next_doors)))
    }
}

/// The doors of a whole maze, all shut at first.
///
/// Node `column` of `row` is number `row * stride + column`. The stride leaves one spare number
/// after each row, where a walk can keep a fence.
pub(super) struct Doors {
    stride: usize,
    open: Pages,
}

impl Doors {
    pub(super) fn new(lattice: Lattice) -> Result<Self, Error> {
        let stride = lattice.columns + 1;
        // This bound lets the families count doors and fences with no check of their own.
        let doors = stride
            .checked_mul(2 * (lattice.rows + 2))
            .ok_or(Error::OutOfMemory { bytes: lattice.width * lattice.height / 16 })?;
        Ok(Self { stride, open: Pages::zeroed(doors / 64 + 2)? })
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(super) fn open(&mut self, door: usize) {
        self.open[door / 64] |= 1 << (door % 64);
    }

    /// The rows of cells of the maze with these doors.
    pub(super) fn into_rows(self, lattice: Lattice) -> Result<Rows, Error> {
        lattice.stream(move |row, words| self.read_row(row, words))
    }

    /// Copies out the doors of a row of nodes. The bits past its last node mean nothing.
    pub(super) fn read_row(&self, row: usize, doors: &mut [u64]) {
        let first = 2 * row * self.stride;
        for (doors, pair) in doors.iter_mut().zip(self.open[first / 64..].windows(2)) {
            *doors = ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64)) as u64;
        }
    }
}
