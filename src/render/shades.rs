//! Inks for distances. One search finds the greatest distance, and one more inks each band of rows.

use std::ops::Range;

use super::Picture;
use super::ink::{self, Ink};
use super::view::View;
use crate::grid::distances::Wave;
use crate::grid::layout::Patch;
use crate::pages::Pages;
use crate::{Error, Point};

/// The most blocks that are held at once. Tests take few, so that they cross bands.
const BAND: u64 = if cfg!(test) { 500 } else { 150_000_000 };

/// The patches between two reports.
const REPORT_EVERY: usize = 1 << 18;

pub(super) struct Shades<'a> {
    picture: &'a Picture<'a>,
    view: &'a View,
    /// The number of distances that are coloured, once that is known.
    levels: Option<u64>,
    band: Option<(Range<u64>, Pages)>,
}

impl<'a> Shades<'a> {
    pub(super) fn new(picture: &'a Picture, view: &'a View) -> Self {
        Self { picture, view, levels: None, band: None }
    }

    /// The inks of a row of blocks, 0 where none was reached. Rows are asked for from the top.
    pub(super) fn row(&mut self, y: u64) -> Result<&[Ink], Error> {
        let band = match self.band.take().filter(|(rows, _)| rows.contains(&y)) {
            Some(band) => band,
            None => self.band_from(y)?,
        };
        let ((rows, inks), width) = (self.band.insert(band), self.view.width as usize);
        Ok(&bytemuck::cast_slice(inks)[(y - rows.start) as usize * width..][..width])
    }

    fn band_from(&mut self, top: u64) -> Result<(Range<u64>, Pages), Error> {
        let levels = self.levels.map_or_else(|| self.search(top, |_, _| {}), Ok)?;
        self.levels = Some(levels);
        let (view, layout) = (self.view, self.picture.grid.layout());
        let rows = top..(top + (BAND / view.width).max(1)).min(view.height);
        let mut pages = Pages::zeroed(((rows.end - top) * view.width).div_ceil(8) as usize)?;
        let inks: &mut [Ink] = bytemuck::cast_slice_mut(&mut pages);
        self.search(top, |distance, level| {
            let ink = ink::NEAR + ((2 * distance + 1) * ink::DISTANCES / (2 * levels)) as u8;
            for &Patch { tile, mut cells } in level {
                let corner = layout.point(Patch { tile, cells: 1 });
                while cells != 0 {
                    let bit = u64::from(cells.trailing_zeros());
                    cells &= cells - 1;
                    let block = view.block_of(Point::new(corner.x + bit % 8, corner.y + bit / 8));
                    // A block keeps the ink of its farthest cell, which needs no read.
                    if let Some(block) = block.filter(|block| rows.contains(&block.y)) {
                        inks[((block.y - top) * view.width + block.x) as usize] = ink;
                    }
                }
            }
        })?;
        Ok((rows, pages))
    }

    /// Visits each level up to that of the path's last cell, and counts them.
    fn search(&self, rows_done: u64, mut visit: impl FnMut(u64, &[Patch])) -> Result<u64, Error> {
        let Picture { grid, path, reporter, .. } = self.picture;
        let last = path.map(|path| grid.layout().locate(path.end()));
        let mut wave = Wave::new(grid, &self.picture.all_starts())?;
        let (mut levels, mut unreported) = (0, 0);
        while !wave.level().is_empty() {
            visit(levels, wave.level());
            levels += 1;
            if last.is_some_and(|last| wave.has_reached(last)) {
                break;
            }
            unreported += wave.level().len();
            if unreported > REPORT_EVERY {
                unreported = 0;
                reporter.report(self.view.rows(rows_done).start, self.view.area.height);
            }
            wave.advance();
        }
        Ok(levels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn bands_join_without_a_seam() {
        let grid = Grid::from_open_fn(97, 96, |_| true).unwrap();
        let picture = Picture::new(&grid).ends(&[Point::new(96, 95)], &[]).unwrap();
        let view = picture.view(100);
        let mut shades = Shades::new(&picture, &view);
        // There are as many distances as inks.
        for y in 0..96 {
            let expected: Vec<_> = (0..97).map(|x| 255 - x - y).collect();
            assert_eq!(shades.row(y.into()).unwrap(), expected);
        }
    }
}
