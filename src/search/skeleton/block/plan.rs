//! How a grid is cut into blocks.
//!
//! Neighbouring blocks share a *line*: the last column or row of one is the first of the next. A
//! block is read with a *halo* of cells round it, which shows what is a dead end beyond its lines.

use std::ops::RangeInclusive;

use crate::{Direction, Point};

/// The most words across a block with its halo. A square block of this width stays in the second
/// cache, and any node or step of it fits the fields of an [`Arc`](super::graph::Arc).
pub(super) const MOST_WORDS: usize = 16;
const LONGEST_SIDE: u64 = 64 * MOST_WORDS as u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Plan {
    across: Axis,
    down: Axis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Axis {
    cells: u64,
    /// The distance between lines, and the halo: multiples of a tile.
    pitch: u64,
    halo: u64,
    blocks: u64,
}

impl Axis {
    /// Equal blocks, each of which has at most `room` cells with its lines and halo.
    fn new(cells: u64, room: u64) -> Self {
        if cells <= room {
            return Self { cells, pitch: cells.next_multiple_of(8), halo: 0, blocks: 1 };
        }
        let halo = (room / 40).min(24) / 8 * 8;
        let widest = ((room - 1 - 2 * halo) / 8 * 8).max(8);
        let pitch = (cells - 1).div_ceil((cells - 1).div_ceil(widest)).next_multiple_of(8);
        Self { cells, pitch, halo, blocks: (cells - 1).div_ceil(pitch) }
    }

    fn span(self, index: u64) -> Span {
        let (first, last) = (index * self.pitch, ((index + 1) * self.pitch).min(self.cells - 1));
        Span {
            read: first.saturating_sub(self.halo)..=(last + self.halo).min(self.cells - 1),
            own: first..=last,
            lines: [index > 0, index + 1 < self.blocks],
        }
    }

    fn longest_read(self) -> u64 {
        (self.pitch + 1 + 2 * self.halo).min(self.cells)
    }

    fn block_of(self, cell: u64) -> u64 {
        (cell / self.pitch).min(self.blocks - 1)
    }
}

/// The columns or the rows of a block.
#[derive(Debug, Clone)]
pub(crate) struct Span {
    /// With the halo.
    pub(crate) read: RangeInclusive<u64>,
    pub(crate) own: RangeInclusive<u64>,
    /// Whether the first and the last are lines, and not the edges of the grid.
    pub(crate) lines: [bool; 2],
}

impl Span {
    /// The block's first and last, counted from the first that is read.
    pub(crate) fn local(&self) -> [usize; 2] {
        [self.own.start(), self.own.end()].map(|at| (at - self.read.start()) as usize)
    }

    pub(crate) fn read_len(&self) -> usize {
        (self.read.end() - self.read.start() + 1) as usize
    }

    /// Those that count towards this block and no other.
    pub(crate) fn counted(&self) -> std::ops::Range<u64> {
        *self.own.start()..self.own.end() + u64::from(!self.lines[1])
    }
}

/// Where a block lies.
#[derive(Debug, Clone)]
pub(crate) struct Frame {
    pub(crate) columns: Span,
    pub(crate) rows: Span,
}

impl Frame {
    /// The first cell that is read.
    pub(crate) fn origin(&self) -> Point {
        Point::new(*self.columns.read.start(), *self.rows.read.start())
    }

    /// Whether each side is a line, by the codes of the directions.
    pub(crate) fn has_lines(&self) -> [bool; 4] {
        [self.columns.lines[1], self.rows.lines[1], self.columns.lines[0], self.rows.lines[0]]
    }

    pub(crate) fn reads(&self, cell: Point) -> bool {
        self.columns.read.contains(&cell.x) && self.rows.read.contains(&cell.y)
    }
}

impl Plan {
    /// Blocks of about `side`² cells, with their halo. They are square unless the grid is narrower.
    pub(crate) fn new(width: u64, height: u64, side: u64) -> Self {
        let side = side.clamp(10, LONGEST_SIDE);
        // The last column of the words is kept as wall.
        let across = Axis::new(width, side - 1);
        let words = (across.longest_read() + 1).div_ceil(64).next_power_of_two();
        Self { across, down: Axis::new(height, side.max(side * side / (64 * words))) }
    }

    /// The longest side that gives each worker a few blocks, in a grid of this many cells. Larger
    /// blocks have fewer ports for their area.
    pub(crate) fn side_for(cells: u64, workers: usize) -> u64 {
        let side = (cells / (3 * workers as u64 + 6)).isqrt();
        1 << side.clamp(512, LONGEST_SIDE).ilog2()
    }

    /// The words in a row of a block, and the most rows.
    pub(crate) fn room(&self) -> (usize, usize) {
        let words = (self.across.longest_read() + 1).div_ceil(64).next_power_of_two();
        (words as usize, self.down.longest_read() as usize)
    }

    pub(crate) fn blocks(&self) -> usize {
        (self.across.blocks * self.down.blocks) as usize
    }

    /// The blocks across and down.
    #[cfg(feature = "formats")]
    pub(crate) fn shape(&self) -> (u64, u64) {
        (self.across.blocks, self.down.blocks)
    }

    /// The cells that count towards a block, at most.
    pub(crate) fn own_cells(&self) -> u64 {
        self.across.pitch * self.down.pitch
    }

    /// The cells in a block's [`room`](Self::room), which its cost goes by.
    pub(crate) fn room_cells(&self) -> u64 {
        let (words, rows) = self.room();
        64 * (words * rows) as u64
    }

    pub(crate) fn frame(&self, block: usize) -> Frame {
        let (column, row) = (block as u64 % self.across.blocks, block as u64 / self.across.blocks);
        Frame { columns: self.across.span(column), rows: self.down.span(row) }
    }

    /// A block that holds the cell.
    pub(crate) fn block_of(&self, cell: Point) -> usize {
        (self.down.block_of(cell.y) * self.across.blocks + self.across.block_of(cell.x)) as usize
    }

    /// The next block that way, across a line that there must be.
    pub(crate) fn beyond(&self, block: usize, side: Direction) -> usize {
        let row = self.across.blocks as isize;
        block.wrapping_add_signed([1, row, -1, -row][side as usize])
    }

    pub(crate) fn neighbours(&self, block: usize) -> impl Iterator<Item = usize> {
        let lines = self.frame(block).has_lines();
        let sides = Direction::ALL.into_iter().filter(move |&side| lines[side as usize]);
        sides.map(move |side| self.beyond(block, side))
    }
}
