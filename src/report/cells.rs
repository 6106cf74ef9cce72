//! What a report needs of a maze's cells.

use crate::bands::Source;
use crate::format::PbmFile;
use crate::{Grid, Point};

/// A maze's cells, whether they are in memory or on disk.
pub trait Cells {
    /// The width and the height.
    fn size(&self) -> (u64, u64);
    /// As [`Grid::nearest_open`], but on disk it looks only 32 steps away.
    fn nearest_open(&self, cell: Point) -> Option<Point>;
    /// The number of open cells, unless they cannot be counted cheaply.
    fn open_cells(&self) -> Option<u64>;
    /// Whether they are a cost map.
    fn has_costs(&self) -> bool {
        false
    }
}

impl Cells for Grid {
    fn size(&self) -> (u64, u64) {
        (self.width(), self.height())
    }

    fn nearest_open(&self, cell: Point) -> Option<Point> {
        self.nearest_open(cell)
    }

    fn open_cells(&self) -> Option<u64> {
        Some(self.open_cells())
    }

    fn has_costs(&self) -> bool {
        self.has_costs()
    }
}

impl Cells for PbmFile {
    fn size(&self) -> (u64, u64) {
        Source::size(self)
    }

    /// Looks only as far as the rows that any budget has room for.
    fn nearest_open(&self, cell: Point) -> Option<Point> {
        const REACH: u64 = 32;
        let top = cell.y.saturating_sub(REACH);
        let rows = self.read_rows(top..Source::size(self).1.min(cell.y + REACH + 1)).ok()?;
        let open = rows.nearest_open(Point::new(cell.x, cell.y - top))?;
        let open = Point::new(open.x, open.y + top);
        (open.x.abs_diff(cell.x) + open.y.abs_diff(cell.y) <= REACH).then_some(open)
    }

    fn open_cells(&self) -> Option<u64> {
        None
    }
}
