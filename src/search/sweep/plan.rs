//! How a grid is cut into blocks, and a block into tiles.
//!
//! Neighbours share the line of cells between them. So every step, with the cells beside it, lies
//! wholly inside some tile, and a tile needs nothing from outside but the totals on its border.

use std::ops::RangeInclusive;

use crate::Point;
use crate::simd::rows::SIDE;

/// From one tile's first cell to the next one's.
pub(super) const PITCH: usize = SIDE - 1;
/// The most tiles along a block's side.
pub(super) const MOST_TILES: usize = 8;
/// The most cells along it.
pub(super) const MOST_CELLS: usize = MOST_TILES * PITCH + 1;

/// A block's column and row among the blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) column: u32,
    pub(super) row: u32,
}

/// The cuts along the columns, or along the rows.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    tiles: u32,
    tiles_per_block: u32,
}

impl Axis {
    fn new(cells: u64, tiles_per_block: usize) -> Self {
        let tiles = (cells - 1).div_ceil(PITCH as u64).max(1) as u32;
        Self { tiles, tiles_per_block: tiles_per_block.clamp(1, MOST_TILES) as u32 }
    }

    pub(super) fn blocks(self) -> u32 {
        self.tiles.div_ceil(self.tiles_per_block)
    }

    /// The first cell of a block.
    #[inline]
    pub(super) fn first(self, block: u32) -> u64 {
        u64::from(block * self.tiles_per_block) * PITCH as u64
    }

    /// The tiles in a block.
    #[inline]
    pub(super) fn tiles(self, block: u32) -> usize {
        (self.tiles - block * self.tiles_per_block).min(self.tiles_per_block) as usize
    }

    /// The cells in a block, with the lines that it shares.
    #[inline]
    pub(super) fn cells(self, block: u32) -> usize {
        self.tiles(block) * PITCH + 1
    }

    /// The cells of a block whose home it is: all but the line that it shares with the next.
    #[inline]
    pub(super) fn home_cells(self, block: u32) -> usize {
        self.cells(block) - usize::from((block + 1) * self.tiles_per_block < self.tiles)
    }

    /// The cells of all blocks together.
    fn total(self) -> u64 {
        u64::from(self.tiles) * PITCH as u64 + u64::from(self.blocks())
    }

    /// The one or two blocks that hold a cell. The last is its *home*.
    #[inline]
    pub(super) fn holding(self, cell: u64) -> RangeInclusive<u32> {
        let pitch = self.tiles_per_block * PITCH as u32;
        let (block, offset) = (cell as u32 / pitch, cell as u32 % pitch);
        block.saturating_sub(u32::from(offset == 0))..=block.min(self.blocks() - 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) across: Axis,
    pub(super) down: Axis,
}

impl Plan {
    pub(super) fn new(width: u64, height: u64, tiles_per_block: usize) -> Self {
        Self { across: Axis::new(width, tiles_per_block), down: Axis::new(height, tiles_per_block) }
    }

    pub(super) fn blocks(self) -> u64 {
        u64::from(self.across.blocks()) * u64::from(self.down.blocks())
    }

    /// The cells of all blocks together.
    pub(super) fn cells(self) -> u64 {
        self.across.total() * self.down.total()
    }

    #[inline]
    pub(super) fn first(self, place: Place) -> Point {
        Point::new(self.across.first(place.column), self.down.first(place.row))
    }

    /// The block so many columns and rows from another, if there is one.
    #[inline]
    pub(super) fn beside(self, place: Place, across: i32, down: i32) -> Option<Place> {
        let column = place.column.checked_add_signed(across)?;
        let row = place.row.checked_add_signed(down)?;
        (column < self.across.blocks() && row < self.down.blocks()).then_some(Place { column, row })
    }

    /// The one, two or four blocks that hold a cell.
    #[inline]
    pub(super) fn holding(self, cell: Point) -> impl Iterator<Item = Place> {
        let columns = self.across.holding(cell.x);
        let rows = self.down.holding(cell.y);
        rows.flat_map(move |row| columns.clone().map(move |column| Place { column, row }))
    }

    pub(super) fn home(self, cell: Point) -> Place {
        Place { column: *self.across.holding(cell.x).end(), row: *self.down.holding(cell.y).end() }
    }

    /// Where a cell is in a block that holds it.
    #[inline]
    pub(super) fn spot(self, place: Place, cell: Point) -> Spot {
        let first = self.first(place);
        Spot { x: (cell.x - first.x) as u8, y: (cell.y - first.y) as u8 }
    }
}

/// A cell's column and row in its block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) x: u8,
    pub(super) y: u8,
}

impl Spot {
    /// In a block whose first cell is `first`.
    #[inline(always)]
    pub(super) fn in_grid(self, first: Point) -> Point {
        Point::new(first.x + u64::from(self.x), first.y + u64::from(self.y))
    }
}
