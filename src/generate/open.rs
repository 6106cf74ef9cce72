//! Open ground inside an outer wall.

use std::ops::Range;

use crate::{Error, Grid};

pub(super) fn generate(width: u64, height: u64) -> Result<Grid, Error> {
    walled(width, height, || u64::MAX)
}

/// A grid with an outer wall. `open` gives the cells inside it, a word of a row at a time.
pub(super) fn walled(
    width: u64,
    height: u64,
    mut open: impl FnMut() -> u64,
) -> Result<Grid, Error> {
    Grid::from_rows(width, height, |y, row| {
        if (1..height - 1).contains(&y) {
            for (word, cells) in row.iter_mut().enumerate() {
                *cells = open() & span(word, 1..width - 1);
            }
        }
        Ok(())
    })
}

/// The cells in one word of a row that lie in these columns.
#[inline]
pub(super) fn span(word: usize, columns: Range<u64>) -> u64 {
    let from = |x: u64| u64::MAX.unbounded_shl(x.saturating_sub(64 * word as u64).min(64) as u32);
    from(columns.start) & !from(columns.end)
}
