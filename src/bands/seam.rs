//! Two summaries that touch, as a graph: their regions, joined by the columns that are open on
//! both sides. Side 0 is the upper one.

use super::Summary;
use super::edge::{Label, WALL};
use crate::Error;

pub(super) struct Seam<'a> {
    pub(super) sides: [&'a Summary; 2],
    /// The labels of the two rows that touch.
    rows: [Vec<Label>; 2],
}

impl<'a> Seam<'a> {
    pub(super) fn new(upper: &'a Summary, lower: &'a Summary) -> Result<Self, Error> {
        if upper.rows.end != lower.rows.start || upper.width != lower.width {
            return Err(Error::Invalid(format!(
                "rows {:?}, {} wide, do not lie directly above rows {:?}, {} wide",
                upper.rows, upper.width, lower.rows, lower.width
            )));
        }
        let rows = [&upper.edges[1], &lower.edges[0]].map(|edge| edge.columns(upper.width));
        Ok(Self { sides: [upper, lower], rows })
    }

    /// The number of regions on both sides.
    pub(super) fn regions(&self) -> usize {
        self.sides[0].has_loop.len() + self.sides[1].has_loop.len()
    }

    /// A side's label as one of all the regions. The upper side's come first.
    pub(super) fn region(&self, side: usize, label: Label) -> Label {
        label + (side * self.sides[0].has_loop.len()) as Label
    }

    pub(super) fn side_of(&self, region: Label) -> usize {
        usize::from(region as usize >= self.sides[0].has_loop.len())
    }

    /// The region on one side of a column that can be crossed.
    pub(super) fn region_at(&self, side: usize, x: u32) -> Label {
        self.region(side, self.rows[side][x as usize])
    }

    /// The row of one side that touches the other.
    pub(super) fn row(&self, side: usize) -> u32 {
        (self.sides[1].rows.start - 1) as u32 + side as u32
    }

    /// Each column that can be crossed, and the regions above and below it.
    pub(super) fn crossings(&self) -> impl Iterator<Item = (u32, [Label; 2])> + '_ {
        let is_open = |&x: &u32| self.rows.iter().all(|row| row[x as usize] != WALL);
        let columns = (0..self.sides[0].width as u32).filter(is_open);
        columns.map(|x| (x, [0, 1].map(|side| self.region_at(side, x))))
    }

    pub(super) fn checksum(&self) -> u64 {
        self.sides[0].checksum.rotate_left(1) ^ self.sides[1].checksum
    }
}
