//! What finding a maze's outer wall asks of its cells, whether they are in memory or in a file.

use crate::{Grid, Point};

pub(super) trait Cells {
    fn width(&self) -> u64;
    fn height(&self) -> u64;
    /// The cell must lie in the grid.
    fn is_open(&self, cell: Point) -> bool;
    /// As [`Grid::read_tile_row`], but the bits outside the grid may be anything.
    fn read_tile_row(&self, top: u64, rows: &mut [u64]);

    /// As [`Grid::read_word`], if a part of a row is cheaper to read than the whole.
    fn read_word(&self, _top: u64, _word: usize) -> Option<[u64; 8]> {
        None
    }

    /// One word of a row. Both must lie in the grid, and the bits outside it may be anything.
    fn word_of_row(&self, y: u64, word: usize) -> u64 {
        let columns = (64 * word as u64..self.width()).take(64);
        columns.fold(0, |cells, x| cells | u64::from(self.is_open(Point::new(x, y))) << (x % 64))
    }

    fn row_words(&self) -> usize {
        self.width().div_ceil(64) as usize
    }
}

impl Cells for Grid {
    fn width(&self) -> u64 {
        self.width()
    }

    fn height(&self) -> u64 {
        self.height()
    }

    fn is_open(&self, cell: Point) -> bool {
        self.is_open(cell)
    }

    fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
        self.read_tile_row(top, rows);
    }

    fn read_word(&self, top: u64, word: usize) -> Option<[u64; 8]> {
        Some(self.read_word(top, word))
    }

    fn word_of_row(&self, y: u64, word: usize) -> u64 {
        self.read_word(y / 8 * 8, word)[y as usize % 8]
    }
}

/// Reads as little of a tile row as it can, so that a sweep need not touch the inside of a maze.
pub(super) struct WordReader<'a> {
    grid: &'a dyn Cells,
    /// The first of the eight `rows`, where they must be read whole.
    top: Option<u64>,
    rows: Vec<u64>,
}

impl<'a> WordReader<'a> {
    pub(super) fn new(grid: &'a dyn Cells) -> Self {
        Self { grid, top: None, rows: Vec::new() }
    }

    /// One word of the eight rows from `top`, a multiple of 8.
    pub(super) fn lines(&mut self, top: u64, word: usize) -> [u64; 8] {
        self.grid.read_word(top, word).unwrap_or_else(|| {
            if self.top.replace(top) != Some(top) {
                self.rows.resize(8 * self.grid.row_words(), 0);
                self.grid.read_tile_row(top, &mut self.rows);
            }
            let words = self.rows.len() / 8;
            std::array::from_fn(|line| self.rows[line * words + word])
        })
    }
}
