//! A path without its moves.

use crate::Point;

/// A path's ends and length, as [`Path::extent`](super::Path::extent) gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extent {
    /// The first cell.
    pub start: Point,
    /// The last cell.
    pub end: Point,
    /// The number of moves.
    pub steps: u64,
}

impl Extent {
    /// That of the same moves from another start. An end beyond the top or the left wraps round,
    /// as a step there does.
    pub(super) fn moved_to(self, start: Point) -> Self {
        let x = start.x.wrapping_add(self.end.x.wrapping_sub(self.start.x));
        let y = start.y.wrapping_add(self.end.y.wrapping_sub(self.start.y));
        Self { start, end: Point::new(x, y), ..self }
    }
}
