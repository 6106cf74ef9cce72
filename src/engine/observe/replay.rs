//! Who first reached each part of the maze, and when.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Time;
use crate::grid::layout::{Layout, Patch};
use crate::{Grid, Point};

/// Enough for a block a cell at 1025², and for blocks of 4×4 at 4097².
const MOST_BLOCKS: u64 = 1100 * 1100;

/// A claim is a word: its time, then its worker plus one in these bits. Zero is no claim.
const WORKER_BITS: u32 = 12;

/// The first claim in each block of the maze. A block is one cell, or a square of them where the
/// maze has more than about a million.
#[derive(Clone, PartialEq, Eq)]
pub struct Replay {
    blocks: Blocks,
    claims: Vec<u64>,
}

/// The first visit to a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// When.
    pub at: Duration,
    /// By whom.
    pub worker: usize,
}

impl Replay {
    /// The cells along a block's side: a power of two.
    pub fn block(&self) -> u64 {
        1 << self.blocks.shift
    }

    /// The number of blocks across the maze.
    pub fn columns(&self) -> u64 {
        self.blocks.columns
    }

    /// The number of blocks down it.
    pub fn rows(&self) -> u64 {
        self.blocks.rows
    }

    /// Every block, row by row. Those that nobody reached are none.
    pub fn claims(&self) -> impl ExactSizeIterator<Item = Option<Claim>> + '_ {
        self.claims.iter().map(|&word| {
            let worker = (word % (1 << WORKER_BITS)).checked_sub(1)? as usize;
            Some(Claim { at: Duration::from_nanos(word >> WORKER_BITS), worker })
        })
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Replay({}x{} blocks of side {})", self.columns(), self.rows(), self.block())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Blocks {
    shift: u32,
    columns: u64,
    rows: u64,
}

/// A replay while workers write it. If two reach a block at once, either claim is a true one, so
/// plain loads and stores do. It is read after the last barrier.
pub(super) struct Recorder {
    layout: Layout,
    blocks: Blocks,
    claims: Vec<AtomicU64>,
}

impl Recorder {
    pub(super) fn new(grid: &Grid) -> Self {
        let of_side = |shift: u32| {
            let [columns, rows] = [grid.width(), grid.height()].map(|n| n.div_ceil(1u64 << shift));
            Blocks { shift, columns, rows }
        };
        let mut blocks = of_side(0);
        while blocks.columns * blocks.rows > MOST_BLOCKS {
            blocks = of_side(blocks.shift + 1);
        }
        let claims = (0..blocks.columns * blocks.rows).map(|_| AtomicU64::new(0)).collect();
        Self { layout: grid.layout(), blocks, claims }
    }

    pub(super) fn first_cell(&self, patch: Patch) -> Point {
        self.layout.point(patch)
    }

    /// Asks for the time only if the patch, which has cells, reaches a new block.
    pub(super) fn record(&self, patch: Patch, worker: usize, mut now: impl FnMut() -> Time) {
        let corner = self.layout.point(Patch { cells: 1, ..patch });
        let Blocks { shift, columns, .. } = self.blocks;
        // The cells of the block in a tile's top left corner.
        let square = [1, 0x0303, 0x0f0f_0f0f, u64::MAX][shift.min(3) as usize];
        let (mut cells, mut time) = (patch.cells, None);
        while cells != 0 {
            let bit = u64::from(cells.trailing_zeros());
            let (x, y) = (bit % 8, bit / 8);
            cells &= !(square << (8 * (y >> shift << shift) + (x >> shift << shift)));
            let index = ((corner.y + y) >> shift) * columns + ((corner.x + x) >> shift);
            let claim = &self.claims[index as usize];
            if claim.load(Relaxed) == 0 {
                let time = *time.get_or_insert_with(&mut now);
                claim.store(time << WORKER_BITS | (worker as u64 + 1), Relaxed);
            }
        }
    }

    pub(super) fn clear(&self) {
        self.claims.iter().for_each(|claim| claim.store(0, Relaxed));
    }

    pub(super) fn finish(self) -> Replay {
        let claims = self.claims.into_iter().map(AtomicU64::into_inner).collect();
        Replay { blocks: self.blocks, claims }
    }
}
