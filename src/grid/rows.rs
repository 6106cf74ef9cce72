//! The grid as rows of bits, the form that files and pictures use.
//!
//! A row is `width.div_ceil(64)` words. Cell `x` is bit `x % 64` of word `x / 64`, set if open.

use std::ops::Range;

use super::{Grid, Point, tile};
use crate::Error;
use crate::base::pages::Pages;

impl Grid {
    /// The words in one row.
    pub(crate) fn row_words(&self) -> usize {
        self.width.div_ceil(64) as usize
    }

    /// Builds a grid from the top down. `fill` gets each row's number and a row of walls to open
    /// cells in; bits past the width are ignored.
    pub(crate) fn from_rows<E: From<Error>>(
        width: u64,
        height: u64,
        fill: impl FnMut(u64, &mut [u64]) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self::solid(width, height)?.filled(fill)
    }

    /// As [`from_rows`](Self::from_rows), for rows that are sure to come.
    #[cfg(feature = "formats")]
    pub(crate) fn from_sure_rows<E: From<Error>>(
        width: u64,
        height: u64,
        fill: impl FnMut(u64, &mut [u64]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let grid = Self::solid(width, height)?;
        Self { open: grid.open.populated(), ..grid }.filled(fill)
    }

    fn filled<E: From<Error>>(
        self,
        mut fill: impl FnMut(u64, &mut [u64]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (height, mut grid) = (self.height, self);
        let words = grid.row_words();
        let mut rows = Pages::zeroed(8 * words)?;
        for top in (0..height).step_by(8) {
            for (y, row) in (top..height).zip(rows.chunks_exact_mut(words)) {
                fill(y, row)?;
            }
            let used = &mut rows[..(height - top).min(8) as usize * words];
            grid.write_tile_row(top, used);
            used.fill(0);
        }
        Ok(grid)
    }

    /// Replaces the eight rows from `top`, a multiple of 8. `rows` holds them one after another;
    /// rows that it lacks become walls, and bits outside the grid are ignored.
    pub(crate) fn write_tile_row(&mut self, top: u64, rows: &[u64]) {
        let words = self.row_words();
        let rows = &rows[..rows.len().min((self.height - top).min(8) as usize * words)];
        for word in 0..words {
            let lines = std::array::from_fn(|y| *rows.get(y * words + word).unwrap_or(&0));
            self.write_word(top, word, lines);
        }
    }

    /// Replaces one word of the eight rows from `top`. Rows below the grid must be walls.
    #[inline(always)]
    pub(crate) fn write_word(&mut self, top: u64, word: usize, lines: [u64; 8]) {
        let (layout, left) = (self.layout, self.width - 64 * word as u64);
        let inside = u64::MAX >> 64u64.saturating_sub(left);
        let tiles = tile::transpose(lines.map(|line| line & inside));
        let open = &mut *self.open;
        for (i, cells) in tiles.into_iter().take(left.div_ceil(8).min(8) as usize).enumerate() {
            open[layout.tile_at(8 * word + i + 1, (top / 8) as usize + 1)] = cells;
        }
    }

    /// Copies a rectangle, whose first cell is the first of a tile, into rows of `words` words.
    pub(crate) fn read_block(
        &self,
        first: Point,
        [width, height]: [usize; 2],
        rows: &mut [u64],
        words: usize,
    ) {
        let (left, top) = ((first.x / 8) as usize + 1, (first.y / 8) as usize + 1);
        let (open, down) = (self.tiles(), self.layout.strides().0);
        for word in 0..width.div_ceil(64) {
            let (inside, last) = (span(word, 0..width as u64), (width - 1) / 8);
            let tops: [usize; 8] =
                std::array::from_fn(|i| self.layout.tile_at(left + last.min(8 * word + i), top));
            for (row, lines) in rows[..height * words].chunks_mut(8 * words).enumerate() {
                let mut cells = [0; 8];
                cells
                    .iter_mut()
                    .zip(tops)
                    .for_each(|(cells, tile)| *cells = open[tile + row * down]);
                let cells = tile::transpose(cells);
                lines[word..]
                    .iter_mut()
                    .step_by(words)
                    .zip(cells)
                    .for_each(|(line, cells)| *line = cells & inside);
            }
        }
    }

    /// Copies out the eight rows from `top`, a multiple of 8, into `8 * row_words()` words.
    pub(crate) fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
        let words = self.row_words();
        for word in 0..words {
            for (y, line) in self.read_word(top, word).into_iter().enumerate() {
                rows[y * words + word] = line;
            }
        }
    }

    /// One word of the eight rows from `top`, a multiple of 8.
    #[inline(always)]
    pub(crate) fn read_word(&self, top: u64, word: usize) -> [u64; 8] {
        let (open, columns) = (self.tiles(), self.width.div_ceil(8) as usize);
        let tiles = std::array::from_fn(|i| match 8 * word + i + 1 {
            column if column > columns => 0,
            column => open[self.layout.tile_at(column, (top / 8) as usize + 1)],
        });
        if tile::are_open(tiles) { tiles } else { tile::transpose(tiles) }
    }
}

/// Gives a grid's rows, and is quickest from the top down.
#[derive(Default)]
pub(crate) struct RowReader {
    /// The first of the eight rows in `words`.
    top: Option<u64>,
    words: Vec<u64>,
}

impl RowReader {
    /// Every call must name the same grid.
    pub(crate) fn row(&mut self, grid: &Grid, y: u64) -> &[u64] {
        let length = grid.row_words();
        if self.top.replace(y & !7) != Some(y & !7) {
            self.words.resize(8 * length, 0);
            grid.read_tile_row(y & !7, &mut self.words);
        }
        &self.words[(y % 8) as usize * length..][..length]
    }
}

/// The cells in one word of a row that lie in these columns.
#[inline]
pub(crate) fn span(word: usize, columns: Range<u64>) -> u64 {
    let from = |x: u64| u64::MAX.unbounded_shl(x.saturating_sub(64 * word as u64).min(64) as u32);
    from(columns.start) & !from(columns.end)
}
