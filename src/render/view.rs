//! How cells become blocks, and blocks pixels.

use super::{Drawn, Picture};
use crate::Point;

/// A small maze is scaled up to about this many pixels on its longer side.
const LEGIBLE: u64 = 1200;
const MOST_SCALE: u64 = 24;

/// The cells that are shown.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub(super) corner: Point,
    pub(super) width: u64,
    pub(super) height: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Size {
    Default,
    Within(u64, u64),
    Scale(u64),
}

#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) area: Area,
    /// A block is `1 << shift` cells across. Any other size would beat against a maze's lattice.
    pub(super) shift: u32,
    /// The blocks across.
    pub(super) width: u64,
    /// The blocks down.
    pub(super) height: u64,
    /// The pixels across a block.
    pub(super) scale: u64,
    /// Whether marks may cover more than their cells, so that they can be seen.
    pub(super) emphasis: bool,
    pub(super) has_backdrop: bool,
}

impl Picture<'_> {
    /// The view for a medium whose longer side is by default at most `side` pixels.
    pub(super) fn view(&self, side: u64) -> View {
        let area = self.area;
        let (across, down) = match self.size {
            Size::Default => (side, side),
            Size::Within(across, down) => (across, down),
            Size::Scale(scale) => {
                let Area { width, height, .. } = area;
                return View {
                    area,
                    shift: 0,
                    width,
                    height,
                    scale,
                    emphasis: false,
                    has_backdrop: false,
                };
            }
        };
        let block = area.width.div_ceil(across).max(area.height.div_ceil(down)).next_power_of_two();
        let (width, height) = (area.width.div_ceil(block), area.height.div_ceil(block));
        let room = (across / width).min(down / height);
        let scale = (LEGIBLE / width.max(height)).clamp(1, MOST_SCALE).min(room);
        View {
            area,
            shift: block.ilog2(),
            width,
            height,
            scale,
            emphasis: true,
            has_backdrop: false,
        }
    }

    /// The view for text, where a block is one character.
    pub(super) fn text_view(&self, side: u64) -> View {
        View { scale: 1, emphasis: false, ..self.view(side) }
    }
}

impl View {
    /// The block that holds a cell, if it is shown.
    #[inline]
    pub(super) fn block_of(&self, cell: Point) -> Option<Point> {
        let Area { corner, width, height } = self.area;
        let (x, y) = (cell.x.wrapping_sub(corner.x), cell.y.wrapping_sub(corner.y));
        (x < width && y < height).then(|| Point::new(x >> self.shift, y >> self.shift))
    }

    /// The columns of cells in a column of blocks, counted from the area's corner.
    pub(super) fn columns(&self, x: u64) -> std::ops::Range<u64> {
        x << self.shift..((x + 1) << self.shift).min(self.area.width)
    }

    /// The rows of cells in a row of blocks, counted from the area's corner.
    pub(super) fn rows(&self, y: u64) -> std::ops::Range<u64> {
        y << self.shift..((y + 1) << self.shift).min(self.area.height)
    }

    /// The number of cells in a block.
    pub(super) fn cells(&self, x: u64, y: u64) -> u64 {
        let (columns, rows) = (self.columns(x), self.rows(y));
        (columns.end - columns.start) * (rows.end - rows.start)
    }

    pub(super) fn drawn(&self) -> Drawn {
        let (width, height) = (self.width * self.scale, self.height * self.scale);
        Drawn { width, height, block: 1 << self.shift }
    }
}
