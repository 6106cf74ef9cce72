//! Where each tile of a grid lies in memory.
//!
//! Tiles are stored in vertical strips, eight tiles (one cache line) wide. A memory page then
//! holds a compact patch of the maze, so a search touches few pages whichever way it moves.
//! A long, thin grid, which strips would mostly pad, is stored row by row instead.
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
    tiles: usize,
    /// The tiles in one strip, or zero if the grid is stored row by row.
    strip_len: usize,
    /// The distance in memory to the tile below.
    down: usize,
    /// The distance in memory to the tile east of one whose index is 7 modulo 8.
    across: usize,
}

impl Layout {
    /// None if the tiles cannot be counted in a `usize`.
    pub(crate) fn new(width: u64, height: u64) -> Option<Self> {
        let [columns, rows] = [width, height].map(|cells| usize::try_from(cells.div_ceil(8)).ok());
        let (columns, rows) = (columns?, rows?);
        if columns.min(rows) <= 3 && columns.max(rows) > 12 {
            // One border tile ends a row and begins the next.
            let down = columns + 1;
            return Some(Self {
                tiles: down.checked_mul(rows + 2)? + 2,
                strip_len: 0,
                down,
                across: 1,
            });
        }
        let bordered = |tiles: usize| tiles.next_multiple_of(CORE) + 2;
        // An odd number of rows keeps neighbouring strips out of each other's cache sets.
        let strip_len = (bordered(rows) | 1).checked_mul(STRIP)?;
        let tiles = strip_len.checked_mul(bordered(columns).div_ceil(STRIP))?;
        Some(Self { tiles, strip_len, down: STRIP, across: strip_len - (STRIP - 1) })
    }

    /// The number of tiles, border included.
    pub(crate) fn tiles(self) -> usize {
        self.tiles
    }

    /// Whether the grid is in strips, as windows need it to be.
    #[inline(always)]
    pub(crate) fn has_strips(self) -> bool {
        self.strip_len > 0
    }

    /// The tile in a column and row of tiles. Column 0 and row 0 are border.
    #[inline(always)]
    pub(crate) fn tile_at(self, column: usize, row: usize) -> usize {
        column / STRIP * (self.across + STRIP - 1) + row * self.down + column % STRIP
    }

    /// The inverse of [`tile_at`](Self::tile_at).
    #[inline]
    pub(crate) fn column_and_row(self, tile: usize) -> (usize, usize) {
        match self.strip_len {
            0 => (tile % self.down, tile / self.down),
            len => (tile / len * STRIP + tile % STRIP, tile % len / STRIP),
        }
    }

    /// The distances in memory to the tile below, and to the next across the edge of a strip.
    #[inline(always)]
    pub(crate) fn strides(self) -> (usize, usize) {
        (self.down, self.across)
    }

    /// The next tile that way.
    #[inline(always)]
    pub(crate) fn next(self, tile: usize, direction: Direction) -> usize {
        use std::hint::select_unpredictable as select;
        match direction {
            Direction::East => tile + select(tile % STRIP == STRIP - 1, self.across, 1),
            Direction::South => tile + self.down,
            Direction::West => tile - select(tile.is_multiple_of(STRIP), self.across, 1),
            Direction::North => tile - self.down,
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

    /// The tiles two rows up and down, whose cache lines a search may want next. They may lie outside.
    #[inline(always)]
    pub(crate) fn two_rows_from(self, tile: usize) -> [usize; 2] {
        [tile.wrapping_sub(2 * self.down), tile + 2 * self.down]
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
        Patch { tile, cells: tile::bit(cell) }
    }

    /// The first cell of a patch.
    pub(crate) fn point(self, patch: Patch) -> Point {
        let (column, row) = self.column_and_row(patch.tile);
        let bit = u64::from(patch.cells.trailing_zeros());
        Point::new((column as u64 - 1) * 8 + bit % 8, (row as u64 - 1) * 8 + bit / 8)
    }
}
