//! The work of `detour` in one tile.

use std::cmp::Ordering;

use crate::Direction;
use crate::Point;
use crate::grid::layout::{Layout, Patch};
use crate::grid::tile::{self, WEST_EDGE};

/// Cells of the tile in a column and row.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    pub(super) column: u32,
    pub(super) row: u32,
    pub(super) cells: u64,
}

impl Task {
    #[inline(always)]
    pub(super) fn of(layout: Layout, patch: Patch) -> Self {
        let (column, row) = layout.column_and_row(patch.tile);
        Self { column: column as u32, row: row as u32, cells: patch.cells }
    }

    #[inline(always)]
    pub(super) fn tile(self, layout: Layout) -> usize {
        layout.tile_at(self.column as usize, self.row as usize)
    }

    /// Those of `cells` that leave this tile by one move.
    #[inline(always)]
    pub(super) fn spill(self, cells: u64, way: Direction) -> Self {
        let next = Point::new(self.column.into(), self.row.into()).step(way);
        Self { column: next.x as u32, row: next.y as u32, cells: tile::spill(cells, way) }
    }

    /// For each move, the cells of this tile from which it leads towards the exit.
    #[inline(always)]
    pub(super) fn towards(self, exit: Self) -> [u64; 4] {
        let bit = exit.cells.trailing_zeros();
        let axis = |order, before: u64, level: u64| match order {
            Ordering::Less => (u64::MAX, 0),
            Ordering::Equal => (before, !(before | level)),
            Ordering::Greater => (0, u64::MAX),
        };
        let (column, row) = (WEST_EDGE << (bit % 8), 0xff << (bit / 8 * 8));
        let (east, west) = axis(self.column.cmp(&exit.column), column - WEST_EDGE, column);
        let (south, north) = axis(self.row.cmp(&exit.row), tile::first(row) - 1, row);
        [east, south, west, north]
    }
}

/// All of `free` that `seeds` reach in one tile by moves towards the exit.
#[inline(always)]
pub(super) fn flood_towards(seeds: u64, free: u64, towards: [u64; 4]) -> u64 {
    let [east, south, west, north] =
        Direction::ALL.map(|way| tile::shift(towards[way as usize], way) & free);
    let grow = |cells: u64| {
        (cells | cells << 1 & east | cells << 8 & south) | (cells >> 1 & west | cells >> 8 & north)
    };
    let mut reached = seeds;
    loop {
        // A mispredicted end of the loop costs more than a few needless steps.
        let before = grow(grow(grow(reached)));
        reached = grow(before);
        if reached == before {
            return reached;
        }
    }
}
