//! Where each tile of a grid lies in memory.
//!
//! Tiles are stored in vertical strips, eight tiles (one cache line) wide. A memory page then
//! holds a compact patch of the maze, so a search touches few pages whichever way it moves.
//! A border of wall tiles surrounds the maze, so the neighbours of a tile with an open cell exist.

use super::{Direction, Point, tile};

/// The tiles across a strip.
pub(crate) const STRIP: usize = 8;

/// The tiles across the core of a window, the unit of a wide BFS level. The border is thick
/// enough that whole windows cover the maze.
pub(crate) const CORE: usize = 6;

/// Cells of one tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Patch {
    pub(crate) tile: usize,
    pub(crate) cells: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The tiles in one strip.
    strip_len: usize,
    strips: usize,
}

impl Layout {
    /// None if the tiles cannot be counted in a `usize`.
    pub(crate) fn new(width: u64, height: u64) -> Option<Self> {
        let bordered = |cells: u64| {
            usize::try_from(cells.div_ceil(8)).ok().map(|tiles| tiles.next_multiple_of(CORE) + 2)
        };
        // An odd number of rows keeps neighbouring strips out of each other's cache sets.
        let strip_len = (bordered(height)? | 1).checked_mul(STRIP)?;
        let strips = bordered(width)?.div_ceil(STRIP);
        strip_len.checked_mul(strips).map(|_| Self { strip_len, strips })
    }

    /// The number of tiles, border included.
    pub(crate) fn tiles(self) -> usize {
        self.strips * self.strip_len
    }

    /// The tile in a column and row of tiles. Column 0 and row 0 are border.
    #[inline(always)]
    pub(crate) fn tile_at(self, column: usize, row: usize) -> usize {
        column / STRIP * self.strip_len + row * STRIP + column % STRIP
    }

    /// The inverse of [`tile_at`](Self::tile_at).
    #[inline]
    pub(crate) fn column_and_row(self, tile: usize) -> (usize, usize) {
        (tile / self.strip_len * STRIP + tile % STRIP, tile % self.strip_len / STRIP)
    }

    /// The distance in memory between two tiles that face each other across the edge of a strip.
    #[inline(always)]
    pub(crate) fn across(self) -> usize {
        self.strip_len - (STRIP - 1)
    }

    /// The next tile that way.
    #[inline(always)]
    pub(crate) fn next(self, tile: usize, direction: Direction) -> usize {
        use std::hint::select_unpredictable as select;
        let across = self.across();
        match direction {
            Direction::East => tile + select(tile % STRIP == STRIP - 1, across, 1),
            Direction::South => tile + STRIP,
            Direction::West => tile - select(tile.is_multiple_of(STRIP), across, 1),
            Direction::North => tile - STRIP,
        }
    }

    /// The four next tiles, by the codes of their directions.
    #[inline(always)]
    pub(crate) fn around(self, tile: usize) -> [usize; 4] {
        let [east, south, west, north] = Direction::ALL;
        [
            self.next(tile, east),
            self.next(tile, south),
            self.next(tile, west),
            self.next(tile, north),
        ]
    }

    /// The cell one move from a single cell.
    #[inline(always)]
    pub(crate) fn step(self, from: Patch, direction: Direction) -> Patch {
        match tile::shift(from.cells, direction) {
            0 => Patch {
                tile: self.next(from.tile, direction),
                cells: tile::spill(from.cells, direction),
            },
            cells => Patch { tile: from.tile, cells },
        }
    }

    #[inline]
    pub(crate) fn locate(self, cell: Point) -> Patch {
        let tile = self.tile_at((cell.x / 8) as usize + 1, (cell.y / 8) as usize + 1);
        Patch { tile, cells: 1 << (cell.y % 8 * 8 + cell.x % 8) }
    }

    /// The first cell of a patch.
    pub(crate) fn point(self, patch: Patch) -> Point {
        let (column, row) = self.column_and_row(patch.tile);
        let bit = u64::from(patch.cells.trailing_zeros());
        Point::new((column as u64 - 1) * 8 + bit % 8, (row as u64 - 1) * 8 + bit / 8)
    }
}
