//! What a goal-directed search aims at.

use crate::Point;

/// The least rectangle that holds the exits. No exit is nearer to a cell than it is.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    low: Point,
    high: Point,
}

impl Target {
    /// With no exits, every cell is in it.
    pub(crate) fn round(exits: &[Point]) -> Self {
        let (columns, rows) = (exits.iter().map(|exit| exit.x), exits.iter().map(|exit| exit.y));
        let low = Point::new(columns.clone().min().unwrap_or(0), rows.clone().min().unwrap_or(0));
        let high = Point::new(columns.max().unwrap_or(u64::MAX), rows.max().unwrap_or(u64::MAX));
        Self { low, high }
    }

    /// The columns between it and column `x`.
    #[inline]
    pub(crate) fn columns_to(self, x: u64) -> u64 {
        self.low.x.saturating_sub(x) + x.saturating_sub(self.high.x)
    }

    /// The rows between it and row `y`.
    #[inline]
    pub(crate) fn rows_to(self, y: u64) -> u64 {
        self.low.y.saturating_sub(y) + y.saturating_sub(self.high.y)
    }
}
