//! The planes of a ball: the cells within some distance of its ends.

use crate::engine::Ends;
use crate::engine::planes::Plane;
use crate::grid::layout::Layout;
use crate::sync::Bitmap;

/// All ones if the cells of this level are marked, else zero.
#[inline(always)]
pub(super) fn mark_of(level: u64) -> u64 {
    (level >> 1 & 1).wrapping_neg()
}

/// The planes that one side reads and writes.
#[derive(Clone, Copy)]
pub(super) struct Ball<'a> {
    pub(super) layout: Layout,
    pub(super) open: &'a [u64],
    pub(super) visited: Plane<'a>,
    /// The other side's visited plane.
    pub(super) other: Bitmap<'a>,
    /// Written only in tiles that are visited.
    pub(super) marks: Bitmap<'a>,
}

impl Ball<'_> {
    /// Shows the compiler that the planes are equally long, so that one bounds test serves all.
    #[inline(always)]
    pub(super) fn trimmed(self) -> Self {
        let tiles = self.open.len();
        let [other, marks] = [self.other, self.marks].map(|plane| plane.part(0..tiles));
        Self { visited: self.visited.trimmed(tiles), other, marks, ..self }
    }

    /// The other ball's cells in a tile. If that ball is `fixed`, its plane is not read.
    #[inline(always)]
    pub(super) fn other_in(&self, fixed: Option<&Ends>, tile: usize) -> u64 {
        match fixed {
            Some(ends) => ends.in_tile(tile),
            None => self.other.get(tile),
        }
    }
}
