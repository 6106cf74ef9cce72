//! Wide corridors, by stretching a *plan*: a maze whose corridors are one cell wide.
//!
//! The plan's odd columns and rows, those of its nodes, become as wide as a corridor, and the last
//! of them takes the slack. Its even ones, those of its walls, stay one cell thick.
//!
//! ```text
//! #####      ########
//! #   #      #      #
//! ### #      #      #
//! #   #  ->  ####   #
//! #####      #      #
//!            #      #
//!            ########
//! ```

use std::ops::Range;

use super::Rows;
use crate::Error;
use crate::base::pages::Pages;
use crate::grid::rows::span;

/// The width or the height of a maze, and how its plan maps to it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    cells: u64,
    /// A corridor and one wall.
    pitch: u64,
}

impl Side {
    pub(super) fn new(cells: u64, corridor: u64) -> Self {
        Self { cells, pitch: corridor.saturating_add(1) }
    }

    /// The cells of the plan along this side.
    pub(super) fn planned(self) -> u64 {
        2 * (self.cells.saturating_sub(1) / self.pitch) + 1
    }

    /// The cells that each cell of the plan becomes, in order.
    fn stretches(self) -> impl Iterator<Item = Range<u64>> {
        let outer_wall = self.planned() - 1;
        let first = move |index: u64| match index.checked_sub(outer_wall) {
            Some(beyond) => self.cells - 1 + beyond,
            None => index / 2 * self.pitch + index % 2,
        };
        (0..=outer_wall).map(move |index| first(index)..first(index + 1))
    }
}

/// The rows of the maze with this plan. It holds one row of each.
pub(super) fn widen(mut plan: Rows, across: Side, down: Side) -> Result<Rows, Error> {
    let mut narrow = Pages::zeroed(across.planned().div_ceil(64) as usize)?;
    let mut wide = Pages::zeroed(across.cells.div_ceil(64) as usize)?;
    let mut plan_rows = (0..).zip(down.stretches()).peekable();
    Ok(Box::new(move |y, cells| {
        if let Some((plan_y, _)) = plan_rows.next_if(|(_, rows)| rows.start == y) {
            narrow.fill(0);
            plan(plan_y, &mut narrow);
            stretch_row(&narrow, across, &mut wide);
        }
        cells.copy_from_slice(&wide);
    }))
}

fn stretch_row(narrow: &[u64], across: Side, wide: &mut [u64]) {
    wide.fill(0);
    for (x, columns) in across.stretches().enumerate() {
        if narrow[x / 64] >> (x % 64) & 1 == 1 {
            let words = (columns.start / 64) as usize..columns.end.div_ceil(64) as usize;
            words.for_each(|word| wide[word] |= span(word, columns.clone()));
        }
    }
}
