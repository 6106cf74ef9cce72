//! Where a [window](super::window) lies, and how far that is from some cells.

use crate::Point;
use crate::grid::layout::CORE;

/// A window's place among the others.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) column: u32,
    pub(super) row: u32,
}

impl Window {
    /// Orders windows as their tiles lie in memory. One number sorts with no branch, unlike a pair.
    #[inline(always)]
    pub(super) fn rank(self) -> u64 {
        u64::from(self.column) << 32 | u64::from(self.row)
    }

    /// The column and row of the top left tile. The core begins one tile further in.
    #[inline(always)]
    pub(super) fn corner(self) -> (usize, usize) {
        (self.column as usize * CORE, self.row as usize * CORE)
    }
}

/// The cells within some distance of a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    low: Point,
    high: Point,
    distance: u64,
}

impl Extent {
    pub(super) fn of(cells: &[Point]) -> Self {
        let corner = |pick: fn(u64, u64) -> u64| {
            cells.iter().fold(cells[0], |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        Self { low: corner(u64::min), high: corner(u64::max), distance: 0 }
    }

    pub(super) fn widened(self, distance: u64) -> Self {
        Self { distance, ..self }
    }

    /// Whether any cell of the window's core is in it.
    #[inline(always)]
    pub(super) fn touches(self, window: Window) -> bool {
        self.gaps(window).iter().sum::<u64>() <= self.distance
    }

    /// The columns and the rows from the rectangle to the nearest cell of the window's core.
    #[inline(always)]
    pub(super) fn gaps(self, window: Window) -> [u64; 2] {
        const SIDE: u64 = 8 * CORE as u64;
        let gap = |index: u32, low: u64, high: u64| {
            let first = u64::from(index) * SIDE;
            low.saturating_sub(first + SIDE - 1) + first.saturating_sub(high)
        };
        [gap(window.column, self.low.x, self.high.x), gap(window.row, self.low.y, self.high.y)]
    }
}
