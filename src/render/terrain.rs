//! The shades of a cost map: the dearer a cell, the darker.
//!
//! A shade goes by a cost's rank, not by its size, so a few huge costs do not wash out the rest.

use super::ink::{self, Ink};
use super::lines::Lines;
use super::view::View;
use crate::{Grid, Point};

/// The most cells whose costs are ranked.
const SAMPLE: u64 = 1 << 14;

/// The lightness of the dearest cells. A wall has 0, and the cheapest cells have [`ink::SHARES`].
pub(super) const DEAREST: u8 = 3;

pub(super) struct Terrain<'a> {
    grid: &'a Grid,
    /// In order. A cell is a shade darker for each that its cost is above.
    bounds: Vec<f64>,
}

impl<'a> Terrain<'a> {
    /// The shades are those of the whole map, so that a crop looks as it does there.
    pub(super) fn new(grid: &'a Grid) -> Self {
        let mut costs: Vec<f64> = sample(grid).filter_map(|cell| grid.cost(cell)).collect();
        costs.sort_unstable_by(f64::total_cmp);
        // Half of a rank counts cells, and half counts different costs. By cells alone, all the
        // rare classes of a map would look alike. By costs alone, outliers could take every shade.
        let kinds: Vec<&[f64]> = costs.chunk_by(PartialEq::eq).collect();
        let outermost = kinds.first().into_iter().chain(kinds.last());
        let cells = 2 * costs.len() - outermost.map(|kind| kind.len()).sum::<usize>();
        let shades = usize::from(ink::SHARES - DEAREST);
        let (mut bounds, mut rank) = (Vec::new(), 0.0);
        for pair in kinds.windows(2) {
            let by_cells = (pair[0].len() + pair[1].len()) as f64 / cells as f64;
            rank += (by_cells + 1.0 / (kinds.len() - 1) as f64) / 2.0;
            bounds.resize((rank * shades as f64).round() as usize, pair[0][0]);
        }
        bounds.resize(shades, costs.last().copied().unwrap_or(f64::INFINITY));
        Self { grid, bounds }
    }

    fn lightness(&self, cell: Point) -> u8 {
        let darkness = |cost| self.bounds.iter().filter(|&&bound| cost > bound).count() as u8;
        self.grid.cost(cell).map_or(0, |cost| ink::SHARES - darkness(cost))
    }

    /// Inks a row of blocks, each by the mean lightness of its cells.
    pub(super) fn shade(
        &self,
        view: &View,
        y: u64,
        reached: Option<&mut Lines>,
        inks: &mut [Ink],
    ) -> std::io::Result<()> {
        let reached = reached.map(|lines| lines.counts(view, y)).transpose()?;
        let corner = view.area.corner;
        for (x, ink) in (0..).zip(inks) {
            let cells = view.rows(y).flat_map(|row| {
                view.columns(x).map(move |column| Point::new(corner.x + column, corner.y + row))
            });
            let sum: u64 = cells.map(|cell| u64::from(self.lightness(cell))).sum();
            let is_reached = reached.as_ref().is_some_and(|counts| counts[x as usize] > 0);
            *ink = match sum.div_ceil(view.cells(x, y)) as u8 {
                0 => ink::WALL,
                lightness if is_reached => ink::MIXED_REACHED + lightness,
                lightness => ink::MIXED + lightness,
            };
        }
        Ok(())
    }
}

/// Every cell of a small map. Of a larger one, a cell from each of many equal stretches, at a place
/// that no pattern in the map keeps time with.
fn sample(grid: &Grid) -> impl Iterator<Item = Point> {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let width = grid.width();
    let cells = width * grid.height();
    let stretch = cells.div_ceil(SAMPLE);
    (0..cells.div_ceil(stretch)).map(move |nth| {
        let index = nth * stretch + (nth.wrapping_mul(GOLDEN) >> 16) % stretch;
        Point::new(index % width, index / width)
    })
}
