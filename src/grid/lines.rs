//! The grid as lines of bits in each of the four directions, for scans of 64 cells at a time.
//!
//! Lines are made a block of 64×64 cells at a time, when a search first comes to it. They stay with
//! the grid, so all of its searches share them. A change of a cell drops the blocks that hold it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Grid, Point, tile};

/// The cells along a block's side.
const SIDE: i32 = 64;

/// For the code of each direction, the lines of a block that run that way, with the first cell in
/// the lowest bit. The lines on either side of the block come first and last.
pub(crate) struct Block(pub(crate) [[u64; SIDE as usize + 2]; 4]);

type Slot = OnceLock<Box<Block>>;

/// The blocks that have been made, row after row, with a border of blocks round the grid.
#[derive(Default)]
pub(super) struct Blocks(OnceLock<Box<[Slot]>>);

/// The columns and rows of blocks, with the border.
fn blocks_for(width: u64, height: u64) -> [u64; 2] {
    [width, height].map(|cells| cells.div_ceil(SIDE as u64) + 2)
}

/// The most bytes that the lines of a grid of this size take.
pub(crate) fn most_bytes(width: u64, height: u64) -> u64 {
    let [columns, rows] = blocks_for(width, height);
    // The allocator puts up to two words before a block.
    (columns * rows).saturating_mul((size_of::<Slot>() + size_of::<Block>() + 16) as u64)
}

#[inline(always)]
fn slot_of(x: i32, y: i32, stride: usize) -> usize {
    let [column, row] = [x, y].map(|cell| (cell + SIDE) as usize / SIDE as usize);
    row * stride + column
}

impl Blocks {
    /// Drops those that hold a cell, in a grid of this width.
    #[inline]
    pub(super) fn forget(&mut self, cell: Point, width: u64) {
        let Some(slots) = self.0.get_mut() else { return };
        let stride = blocks_for(width, 0)[0] as usize;
        for (across, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            slots[slot_of(cell.x as i32 + across, cell.y as i32 + down, stride)].take();
        }
    }
}

/// A search's view of the blocks. Its cells may lie up to a block outside the grid.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    grid: &'a Grid,
    slots: &'a [Slot],
    stride: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn of(grid: &'a Grid) -> Self {
        let [columns, rows] = blocks_for(grid.width, grid.height).map(|count| count as usize);
        let empty = || (0..columns * rows).map(|_| Slot::new()).collect();
        Self { grid, slots: grid.derived.lines.0.get_or_init(empty), stride: columns }
    }

    /// A number that no other grid has, and that this one has only until a cell changes.
    pub(crate) fn edition(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self.grid.derived.edition.get_or_init(|| NEXT.fetch_add(1, Relaxed))
    }

    /// The number of the block that holds a cell.
    #[inline(always)]
    pub(crate) fn holding(&self, x: i32, y: i32) -> usize {
        slot_of(x, y, self.stride)
    }

    /// The number of the next block in the direction with this code.
    #[inline(always)]
    pub(crate) fn after(&self, block: usize, direction: usize) -> usize {
        let distance = if direction.is_multiple_of(2) { 1 } else { self.stride };
        if direction < 2 { block + distance } else { block - distance }
    }

    #[inline(always)]
    pub(crate) fn block(&self, number: usize) -> &'a Block {
        match self.slots[number].get() {
            Some(block) => block,
            None => self.make(number),
        }
    }

    #[cold]
    fn make(&self, number: usize) -> &'a Block {
        let [left, top] = [number % self.stride, number / self.stride].map(|at| 8 * at as i64 - 8);
        self.slots[number].get_or_init(|| {
            let east = lines(|along, across| self.tile(left + along, top + across));
            let south = lines(|along, across| flipped(self.tile(left + across, top + along)));
            let [west, north] = [east, south].map(|lines| lines.map(u64::reverse_bits));
            Box::new(Block([east, south, west, north]))
        })
    }

    /// The open cells of a tile, which has none if it lies outside the grid.
    #[inline(always)]
    fn tile(&self, column: i64, row: i64) -> u64 {
        let grid = self.grid;
        if column < 0 || row < 0 || !grid.contains(Point::new(8 * column as u64, 8 * row as u64)) {
            return 0;
        }
        grid.open[grid.layout.tile_at(column as usize + 1, row as usize + 1)]
    }
}

/// The rows of 8×8 tiles, with the row before and the row after.
#[inline(always)]
fn lines(tile_at: impl Fn(i64, i64) -> u64) -> [u64; SIDE as usize + 2] {
    let mut rows = [0; SIDE as usize + 16];
    for (across, eight) in (-1..).zip(rows.chunks_exact_mut(8)) {
        let tiles = std::array::from_fn(|along| tile_at(along as i64, across));
        eight.copy_from_slice(&tile::transpose(tiles));
    }
    std::array::from_fn(|line| rows[line + 7])
}

/// A tile whose rows are the columns of this one.
#[inline(always)]
fn flipped(mut cells: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swap = (cells ^ cells >> shift) & mask;
        cells ^= swap ^ swap << shift;
    }
    cells
}
