//! How a picture's budget is shared out.

use std::io;

use super::view::View;
use super::{Fill, Picture};
use crate::{Algorithm, Error, Grid, Solver};

/// The inks of a row, its pixels in colour, and the encoder's copies of them.
const COLUMN_BYTES: u64 = 16;

/// The bytes for what is made a band of rows at a time. More only saves passes.
pub(super) struct Room {
    pub(super) trail: u64,
    pub(super) shades: u64,
}

impl Picture<'_> {
    /// Whether a [`region`](Self::region) or [`distances`](Self::distances) can be shown: the maze
    /// is in memory, and the [budget](Self::memory_budget) has room for a search of it.
    pub fn can_fill(&self) -> bool {
        let filled = Self { fill: Fill::Region, ..self.clone() };
        filled.room(&self.view(super::LONGEST_SIDE)).is_ok()
    }

    pub(super) fn room(&self, view: &View) -> io::Result<Room> {
        let mut needed = view.drawn().width.saturating_mul(COLUMN_BYTES);
        needed = needed.saturating_add(self.path.map_or(0, |path| path.bytes()));
        if self.fill != Fill::None {
            let grid = self.cells.whole()?;
            needed = needed.saturating_add(Grid::memory_estimate(grid.width(), grid.height()));
            if self.needs_field(grid) {
                let search = Solver::memory_estimate(grid.width(), grid.height(), Algorithm::Sweep);
                let field = size_of::<f64>() as u64 * grid.width() * grid.height();
                needed = needed.saturating_add(search).saturating_add(field);
            }
        }
        Error::unless_within(needed, self.budget).map_err(io::Error::other)?;
        // A quarter is left for a search's frontier, and for pages that are larger than they seem.
        let quarter = (self.budget - needed) / 4;
        Ok(match self.fill {
            Fill::Distances => Room { trail: quarter, shades: 2 * quarter },
            Fill::None | Fill::Region => Room { trail: 3 * quarter, shades: 0 },
        })
    }
}
