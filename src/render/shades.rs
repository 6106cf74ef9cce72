//! Inks for distances. One search finds the greatest distance, and one more inks each band of rows.

use std::ops::Range;

use super::Picture;
use super::ink::{self, Ink};
use super::view::View;
use crate::base::pages::Pages;
use crate::grid::distances::Wave;
use crate::grid::layout::Patch;
use crate::{CostField, Error, Grid, Point};

/// The most blocks that are held at once. Tests take few, so that they cross bands.
const BAND: u64 = if cfg!(test) { 500 } else { 150_000_000 };

/// The fewest that are worth a search, whatever the budget.
const LEAST_BAND: u64 = BAND / 128;

/// The cells between two reports.
const REPORT_EVERY: u64 = 1 << 18;

pub(super) struct Shades<'a> {
    picture: &'a Picture<'a>,
    grid: &'a Grid,
    view: &'a View,
    /// The blocks that are held at once.
    band_blocks: u64,
    /// The number of distances that are coloured, once that is known.
    levels: Option<u64>,
    band: Option<(Range<u64>, Pages)>,
    /// The searches that have ended.
    searches: u64,
    /// The most that one search can reach.
    open_cells: u64,
}

impl<'a> Shades<'a> {
    pub(super) fn new(picture: &'a Picture, grid: &'a Grid, view: &'a View, bytes: u64) -> Self {
        let open_cells = grid.open_cells().max(1);
        let band_blocks = bytes.clamp(LEAST_BAND, BAND);
        Self { picture, grid, view, band_blocks, levels: None, band: None, searches: 0, open_cells }
    }

    /// Reports the rows that are drawn and the cells of the search under way, as one count.
    pub(super) fn report(&self, rows: u64, cells: u64) {
        let height = self.view.area.height;
        let searches = 1 + self.view.height.div_ceil(self.band_rows());
        let reached = u128::from(height) * u128::from(cells) / u128::from(self.open_cells);
        let searched = (self.searches * height + reached as u64) / searches;
        self.picture.reporter.report((3 * searched + rows) / 4, height);
    }

    fn band_rows(&self) -> u64 {
        (self.band_blocks / self.view.width).max(1)
    }

    /// The inks of a row of blocks, 0 where none was reached. Rows are asked for from the top.
    pub(super) fn row(&mut self, y: u64) -> Result<&[Ink], Error> {
        let kept = self.band.take().filter(|(rows, _)| rows.contains(&y));
        let band = match kept {
            Some(band) => band,
            None => self.band_from(y)?,
        };
        let ((rows, inks), width) = (self.band.insert(band), self.view.width as usize);
        Ok(&bytemuck::cast_slice(inks)[(y - rows.start) as usize * width..][..width])
    }

    fn band_from(&mut self, top: u64) -> Result<(Range<u64>, Pages), Error> {
        let levels = self.levels.map_or_else(|| self.search(top, |_, _| {}), Ok)?;
        self.levels = Some(levels);
        let (view, layout) = (self.view, self.grid.layout());
        let rows = top..(top + self.band_rows()).min(view.height);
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
    fn search(
        &mut self,
        rows_done: u64,
        mut visit: impl FnMut(u64, &[Patch]),
    ) -> Result<u64, Error> {
        let (grid, path) = (self.grid, self.picture.path);
        let last = path.map(|path| grid.layout().locate(path.extent().end));
        let mut wave = Wave::new(grid, &self.picture.all_starts())?;
        let (mut levels, mut cells, mut reported) = (0, 0, 0);
        while !wave.level().is_empty() {
            visit(levels, wave.level());
            levels += 1;
            if last.is_some_and(|last| wave.has_reached(last)) {
                break;
            }
            cells += wave.level().iter().map(|p| u64::from(p.cells.count_ones())).sum::<u64>();
            if cells - reported > REPORT_EVERY {
                reported = cells;
                self.report(self.view.rows(rows_done).start, cells);
                self.picture.reporter.proceed()?;
            }
            wave.advance();
        }
        self.searches += 1;
        Ok(levels)
    }
}

/// Inks for distances that are least costs.
pub(super) struct CostShades {
    field: CostField,
    /// The greatest cost that is coloured.
    farthest: f64,
}

impl CostShades {
    /// None if nothing is reached.
    pub(super) fn new(picture: &Picture, grid: &Grid) -> Result<Option<Self>, Error> {
        Ok(picture.field(grid)?.map(|field| {
            let last = picture.path.and_then(|path| field.get(path.extent().end));
            Self { farthest: last.unwrap_or(field.farthest()).to_f64(), field }
        }))
    }

    /// Inks each block of a row that was reached, by its farthest cell.
    pub(super) fn paint(&self, view: &View, y: u64, inks: &mut [Ink]) {
        let corner = view.area.corner;
        for (row, column) in
            view.rows(y).flat_map(|row| (0..view.area.width).map(move |x| (row, x)))
        {
            let cost = self.field.get(Point::new(corner.x + column, corner.y + row));
            if let Some(cost) = cost.map(|cost| cost.to_f64()).filter(|&cost| cost <= self.farthest)
            {
                let shade = (cost / self.farthest * ink::DISTANCES as f64) as u8;
                let ink = &mut inks[(column >> view.shift) as usize];
                *ink = ink::NEAR.saturating_add(shade).max(*ink);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_join_without_a_seam() {
        let grid = Grid::from_open_fn(97, 96, |_| true).unwrap();
        let picture = Picture::new(&grid).ends(&[Point::new(96, 95)], &[]).unwrap();
        let view = picture.view(100);
        let mut shades = Shades::new(&picture, &grid, &view, u64::MAX);
        // There are as many distances as inks.
        for y in 0..96 {
            let expected: Vec<_> = (0..97).map(|x| 255 - x - y).collect();
            assert_eq!(shades.row(y.into()).unwrap(), expected);
        }
    }
}
