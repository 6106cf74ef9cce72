//! Open ground inside an outer wall.

use super::Rows;
use crate::grid::rows::span;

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
