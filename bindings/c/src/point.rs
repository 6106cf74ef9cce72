//! A cell.

use mazerace::Point;

/// A cell, from 0,0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MazeracePoint {
    /// The column.
    pub x: u64,
    /// The row.
    pub y: u64,
}

impl From<MazeracePoint> for Point {
    fn from(cell: MazeracePoint) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl From<Point> for MazeracePoint {
    fn from(cell: Point) -> Self {
        Self { x: cell.x, y: cell.y }
    }
}
