//! A maze's cells as rows of bits, from memory or from disk.

use std::io;
use std::ops::Range;

use super::ink::Ink;
use super::view::{Area, View};
use crate::Grid;
#[cfg(feature = "formats")]
use crate::format::{PbmFile, ReadErrorKind};
use crate::grid::rows::RowReader;
use crate::grid::tile::WEST_EDGE;

/// The words that are read from a file at once, unless a row has more.
#[cfg(feature = "formats")]
const READ_WORDS: u64 = 16 << 10;

/// Where the cells are.
#[derive(Debug, Clone, Copy)]
pub(super) enum Cells<'a> {
    InMemory(&'a Grid),
    #[cfg(feature = "formats")]
    OnDisk(&'a PbmFile),
}

impl<'a> Cells<'a> {
    pub(super) fn size(self) -> (u64, u64) {
        match self {
            Self::InMemory(grid) => (grid.width(), grid.height()),
            #[cfg(feature = "formats")]
            Self::OnDisk(file) => (file.width, file.height),
        }
    }

    /// The grid, if it is a cost map.
    pub(super) fn terrain(self) -> Option<&'a Grid> {
        self.whole().ok().filter(|grid| grid.has_costs())
    }

    /// The grid, for a search.
    pub(super) fn whole(self) -> io::Result<&'a Grid> {
        match self {
            Self::InMemory(grid) => Ok(grid),
            #[cfg(feature = "formats")]
            Self::OnDisk(_) => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "a region or distances can be drawn only of a maze that is in memory",
            )),
        }
    }
}

/// The rows of an area, counted from its corner. It is quickest from the top down.
pub(super) struct Lines<'a> {
    cells: Cells<'a>,
    area: Area,
    reader: RowReader,
    /// The rows that were last read from a file, and their bits.
    #[cfg(feature = "formats")]
    held: (Range<u64>, Vec<u64>),
}

impl<'a> Lines<'a> {
    pub(super) fn new(cells: Cells<'a>, area: Area) -> Self {
        Self {
            cells,
            area,
            reader: RowReader::default(),
            #[cfg(feature = "formats")]
            held: Default::default(),
        }
    }

    pub(super) fn row(&mut self, y: u64) -> io::Result<Line<'_>> {
        let corner = self.area.corner;
        match self.cells {
            Cells::InMemory(grid) => {
                Ok(Line { words: self.reader.row(grid, corner.y + y), left: corner.x })
            }
            #[cfg(feature = "formats")]
            Cells::OnDisk(file) => self.row_of(file, corner.y + y),
        }
    }

    #[cfg(feature = "formats")]
    fn row_of(&mut self, file: &PbmFile, y: u64) -> io::Result<Line<'_>> {
        let Area { corner, width, height } = self.area;
        let left = corner.x % 8;
        let length = (left + width).div_ceil(64);
        let (rows, words) = &mut self.held;
        if !rows.contains(&y) {
            *rows = y..(y + (READ_WORDS / length).max(1)).min(corner.y + height);
            words.clear();
            words.resize(((rows.end - y) * length) as usize, 0);
            let columns = corner.x - left..corner.x + width;
            file.area_of(columns, rows.clone(), words).map_err(|error| match error.kind() {
                ReadErrorKind::Io(kind) => io::Error::new(kind, error),
                _ => io::Error::other(error),
            })?;
        }
        Ok(Line { words: &words[((y - rows.start) * length) as usize..][..length as usize], left })
    }

    /// The open cells of each block in a row of blocks.
    pub(super) fn counts(&mut self, view: &View, y: u64) -> io::Result<Vec<u64>> {
        let mut counts = vec![0; view.width as usize];
        for line in view.rows(y) {
            let line = self.row(line)?;
            for (x, count) in (0..).zip(&mut counts) {
                *count += line.count(view.columns(x));
            }
        }
        Ok(counts)
    }
}

/// A row of bits, whose column 0 is bit `left` of the words.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) words: &'a [u64],
    pub(super) left: u64,
}

impl Line<'_> {
    /// The 64 cells that begin at a column.
    #[inline]
    pub(super) fn at(self, x: u64) -> u64 {
        let x = self.left + x;
        let word = |i| u128::from(*self.words.get((x / 64) as usize + i).unwrap_or(&0));
        ((word(1) << 64 | word(0)) >> (x % 64)) as u64
    }

    /// The open cells in these columns.
    #[inline]
    fn count(self, columns: Range<u64>) -> u64 {
        let count = |left| (self.at(left) << 64u64.saturating_sub(columns.end - left)).count_ones();
        columns.clone().step_by(64).map(|left| u64::from(count(left))).sum()
    }

    /// Adds one to the ink of each open cell.
    pub(super) fn add(self, inks: &mut [Ink]) {
        combine(|x| self.at(x), inks, |old, ones| old + ones);
    }

    /// Sets the ink of each cell that is open here, and in `within` if there is one.
    pub(super) fn paint(self, within: Option<Line>, inks: &mut [Ink], ink: Ink) {
        let bits = |x| self.at(x) & within.map_or(u64::MAX, |within| within.at(x));
        combine(bits, inks, |old, ones| (old & !(ones * 0xff)) | (ones * u64::from(ink)));
    }
}

/// Changes eight inks at a time, given a word whose bytes are 1 for an open cell.
fn combine(row: impl Fn(u64) -> u64, inks: &mut [Ink], change: impl Fn(u64, u64) -> u64) {
    for (x, inks) in (0..).step_by(64).zip(inks.as_chunks_mut::<64>().0) {
        let bits = row(x);
        if bits == 0 {
            continue;
        }
        for (eight, byte) in inks.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            // Byte i keeps bit i of a copy, and the sum carries that to its top.
            let own = (u64::from(byte) * WEST_EDGE) & 0x8040_2010_0804_0201;
            let ones = (own + 0x7f * WEST_EDGE) >> 7 & WEST_EDGE;
            *eight = change(u64::from_le_bytes(*eight), ones).to_le_bytes();
        }
    }
}
