//! What a search is asked.

use super::Limits;
use crate::{Grid, Movement, Point};

/// A checked query on its grid. The ends are open, sorted and distinct.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) starts: &'a [Point],
    pub(crate) exits: &'a [Point],
    pub(crate) movement: Movement,
    /// Nothing dearer is wanted. It may be infinite. A search of four moves and no costs may ignore it.
    pub(crate) max_cost: f64,
    pub(crate) limits: Limits<'a>,
}

impl Problem<'_> {
    /// The start and the exit, if there is one of each.
    pub(crate) fn pair(&self) -> Option<[Point; 2]> {
        let (&[start], &[exit]) = (self.starts, self.exits) else { return None };
        Some([start, exit])
    }

    pub(crate) fn is_exit(&self, cell: Point) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }
}
