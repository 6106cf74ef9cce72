//! What the families that move from node to node share: a byte a node, with a fence round them.
//!
//! A *way* is 0 to 3 for east, south, west and north. Only its two low bits count, so a mark can
//! hold one.

use super::lattice::{Doors, Lattice, NORTH, WEST};
use crate::Error;
use crate::base::pages::Pages;

pub(super) const UNVISITED: u8 = 0;
/// The bit of a node that is part of the maze.
pub(super) const JOINED: u8 = 4;
pub(super) const FENCE: u8 = 8;

/// A node is the index of its mark.
pub(super) struct Walk<'a> {
    pub(super) marks: &'a mut [u8],
    doors: &'a mut Doors,
    stride: usize,
    offsets: [isize; 4],
    door_offsets: [usize; 4],
}

impl Walk<'_> {
    /// The doors that `carve` opens. It begins with every node unvisited.
    #[inline]
    pub(super) fn carve(
        lattice: Lattice,
        carve: impl FnOnce(Walk) -> Result<(), Error>,
    ) -> Result<Doors, Error> {
        let mut doors = Doors::new(lattice)?;
        let stride = doors.stride();
        // A row of fence lies above the nodes, so a node's mark is `stride` past its number.
        let end = (lattice.rows + 1) * stride;
        let mut marks = Pages::zeroed((end + stride).div_ceil(8))?;
        let marks: &mut [u8] = bytemuck::cast_slice_mut(&mut marks);
        marks[..stride].fill(FENCE);
        marks[end..].fill(FENCE);
        marks[lattice.columns..].iter_mut().step_by(stride).for_each(|mark| *mark = FENCE);
        let offsets = [1, stride as isize, -1, -(stride as isize)];
        let door_offsets = [2 + WEST, 2 * stride + NORTH, WEST, NORTH];
        carve(Walk { marks, doors: &mut doors, stride, offsets, door_offsets })?;
        Ok(doors)
    }

    pub(super) fn node(&self, column: usize, row: usize) -> usize {
        (row + 1) * self.stride + column
    }

    /// The node, or the piece of fence, that lies this way.
    #[inline]
    pub(super) fn next(&self, node: usize, way: u8) -> usize {
        node.wrapping_add_signed(self.offsets[usize::from(way % 4)])
    }

    /// Opens the door that lies this way, and gives the node behind it.
    #[inline]
    pub(super) fn open(&mut self, node: usize, way: u8) -> usize {
        self.doors.open(2 * (node - self.stride) + self.door_offsets[usize::from(way % 4)]);
        self.next(node, way)
    }
}
