//! Open ground inside an outer wall.

use std::ops::Range;

use super::Rows;

pub(super) fn generate(width: u64, height: u64) -> Rows {
    Box::new(move |y, row| walled(width, height, y, row, || u64::MAX))
}

/// Draws row `y` of a maze with an outer wall. `open` gives the cells inside, a word at a time.
pub(super) fn walled(
    width: u64,
    height: u64,
    y: u64,
    row: &mut [u64],
    mut open: impl FnMut() -> u64,
) {
    if (1..height - 1).contains(&y) {
        for (word, cells) in row.iter_mut().enumerate() {
            *cells = open() & span(word, 1..width - 1);
        }
    }
}

/// The cells in one word of a row that lie in these columns.
#[inline]
pub(super) fn span(word: usize, columns: Range<u64>) -> u64 {
    let from = |x: u64| u64::MAX.unbounded_shl(x.saturating_sub(64 * word as u64).min(64) as u32);
    from(columns.start) & !from(columns.end)
}
