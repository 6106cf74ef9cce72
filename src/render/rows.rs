//! The ink of every block, a row at a time. All the media draw from this.

use std::io;

use super::ink::{self, Ink};
use super::rings::thinned;
use super::shades::Shades;
use super::view::View;
use super::{Fill, Picture};
use crate::grid::region::region;
use crate::grid::rows::RowReader;
use crate::grid::tile::WEST_EDGE;
use crate::{Grid, Point};

impl Picture<'_> {
    /// Gives `sink` each row of blocks from the top, with its number.
    pub(super) fn rows(
        &self,
        view: &View,
        mut sink: impl FnMut(u64, &[Ink]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.reporter.report(0, view.area.height);
        let marks = self.trail(view).map_err(io::Error::other)?;
        let proceed = || self.reporter.proceed();
        let region =
            (self.fill == Fill::Region).then(|| region(self.grid, &self.all_starts(), proceed));
        let region = region.transpose().map_err(io::Error::other)?;
        let mut shades = (self.fill == Fill::Distances).then(|| Shades::new(self, view));
        let corner = view.area.corner;
        let mut open = Lines::new(self.grid, corner);
        let mut reached = region.as_ref().map(|region| Lines::new(region, corner));
        let [mut trail, mut halo] =
            marks.each_ref().map(|blocks| Some(Lines::new(blocks.as_ref()?, Point::new(0, 0))));
        let mut ends = self.end_blocks(view).into_iter().peekable();

        let width = view.width as usize;
        let mut inks = vec![0; width.next_multiple_of(64)];
        for y in 0..view.height {
            proceed().map_err(io::Error::other)?;
            if view.shift == 0 {
                inks.fill(ink::WALL);
                open.add(y, &mut inks);
                reached.iter_mut().for_each(|reached| reached.add(y, &mut inks));
            } else {
                shade_blocks(view, y, &mut open, reached.as_mut(), &mut inks[..width]);
            }
            if let Some(shades) = &mut shades {
                for (ink, &shade) in inks.iter_mut().zip(shades.row(y).map_err(io::Error::other)?) {
                    *ink = shade.max(*ink);
                }
            }
            if let Some(halo) = &mut halo {
                let row = halo.row(y);
                for (_, ink) in (0..).zip(&mut inks).filter(|&(x, _)| row(x) & 1 == 1) {
                    *ink = if *ink == ink::WALL { ink::HALO_WALL } else { ink::HALO_OPEN };
                }
            }
            trail.iter_mut().for_each(|trail| trail.paint(y, &mut inks, ink::PATH));
            while let Some((block, ink)) = ends.next_if(|(block, _)| block.y == y) {
                inks[block.x as usize] = ink;
            }
            sink(y, &inks[..width])?;
            if y % 64 == 63 || y + 1 == view.height {
                match &shades {
                    Some(shades) => shades.report(view.rows(y).end, 0),
                    None => self.reporter.report(view.rows(y).end, view.area.height),
                }
            }
        }
        Ok(())
    }

    /// The blocks of the ends from the top down, a start after an exit so that it is seen.
    fn end_blocks(&self, view: &View) -> Vec<(Point, Ink)> {
        let mut ends = Vec::new();
        for (cells, ink) in self.kinds_of_end() {
            // An image's own patch of colour keeps its look.
            let cells = if view.has_backdrop { thinned(&cells) } else { &cells };
            ends.extend(cells.iter().filter_map(|&cell| Some((view.block_of(cell)?, ink))));
        }
        ends.sort_by_key(|(block, _)| block.y);
        ends
    }
}

/// Inks a row of an overview by each block's share of open cells.
fn shade_blocks(
    view: &View,
    y: u64,
    open: &mut Lines,
    reached: Option<&mut Lines>,
    inks: &mut [Ink],
) {
    let (open, reached) = (open.counts(view, y), reached.map(|lines| lines.counts(view, y)));
    for (x, ink) in inks.iter_mut().enumerate() {
        let is_reached = reached.as_ref().is_some_and(|counts| counts[x] > 0);
        let (cells, shares) = (view.cells(x as u64, y), u64::from(ink::SHARES));
        // Rounded up, so that only solid wall is black.
        let share = (open[x] * shares).div_ceil(cells) as u8;
        *ink = share + if is_reached { ink::MIXED_REACHED } else { ink::MIXED };
    }
}

/// A grid's rows as bits, counted from a corner.
struct Lines<'a> {
    grid: &'a Grid,
    corner: Point,
    rows: RowReader,
}

impl<'a> Lines<'a> {
    fn new(grid: &'a Grid, corner: Point) -> Self {
        Self { grid, corner, rows: RowReader::default() }
    }

    /// A function from a column to the 64 cells that begin there.
    fn row(&mut self, y: u64) -> impl Fn(u64) -> u64 {
        let (row, left) = (self.rows.row(self.grid, self.corner.y + y), self.corner.x);
        move |x| {
            let word = |i| u128::from(*row.get(((left + x) / 64) as usize + i).unwrap_or(&0));
            ((word(1) << 64 | word(0)) >> ((left + x) % 64)) as u64
        }
    }

    /// Adds one to the ink of each open cell.
    fn add(&mut self, y: u64, inks: &mut [Ink]) {
        self.combine(y, inks, |old, ones| old + ones);
    }

    /// Sets the ink of each open cell.
    fn paint(&mut self, y: u64, inks: &mut [Ink], ink: Ink) {
        self.combine(y, inks, |old, ones| (old & !(ones * 0xff)) | (ones * u64::from(ink)));
    }

    /// Changes eight inks at a time, given a word whose bytes are 1 for an open cell.
    fn combine(&mut self, y: u64, inks: &mut [Ink], change: impl Fn(u64, u64) -> u64) {
        let row = self.row(y);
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

    /// The open cells of each block in a row of blocks.
    fn counts(&mut self, view: &View, y: u64) -> Vec<u64> {
        let mut counts = vec![0; view.width as usize];
        for line in view.rows(y) {
            let row = self.row(line);
            for (x, count) in (0..).zip(&mut counts) {
                let columns = view.columns(x);
                for left in columns.clone().step_by(64) {
                    let beyond = 64u64.saturating_sub(columns.end - left);
                    *count += u64::from((row(left) << beyond).count_ones());
                }
            }
        }
        counts
    }
}
