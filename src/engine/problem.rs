//! What a search is asked.

use super::Limits;
use crate::{Grid, Point};

/// A checked query on its grid. The ends are open, sorted and distinct.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) starts: &'a [Point],
    pub(crate) exits: &'a [Point],
    pub(crate) limits: Limits<'a>,
}

impl Problem<'_> {
    pub(crate) fn is_exit(&self, cell: Point) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }
}
