//! How much open ground lies behind each gap of an outline.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use foldhash::fast::RandomState;

use super::Outline;
use crate::Point;
use crate::format::cells::Cells;
use crate::grid::rows::span;
use crate::grid::tile;

/// So many rooms are a large region, and so are so many cells, however wide the corridors.
const LARGE_ROOMS: u64 = 64;
const MOST_FLOODED: u64 = 1 << 21;

/// The open regions within an outline, each flooded a run of cells at a time until it is known to
/// be large.
pub(super) struct Regions<'a> {
    grid: &'a dyn Cells,
    outline: &'a Outline,
    spans: HashMap<u64, Vec<Range<u64>>, RandomState>,
    /// The region of each run that was flooded, by its first cell.
    runs: HashMap<Point, usize, RandomState>,
    /// The cells of each region, counted up to `large`.
    pub(super) sizes: Vec<u64>,
    large: u64,
}

impl<'a> Regions<'a> {
    pub(super) fn new(grid: &'a dyn Cells, outline: &'a Outline, corridor: u64) -> Self {
        let large = (LARGE_ROOMS * (corridor + 1).min(MOST_FLOODED).pow(2)).min(MOST_FLOODED);
        Self {
            grid,
            outline,
            spans: HashMap::default(),
            runs: HashMap::default(),
            sizes: Vec::new(),
            large,
        }
    }

    /// Whether three quarters of a sample of open cells lie in main regions.
    pub(super) fn are_mostly_main(&mut self, sample: &[Point]) -> bool {
        // In wide corridors each flood covers many cells. So fewer are made, and a few in a row that
        // are all main settle it.
        let asked = sample.len().min((16 * MOST_FLOODED / self.large) as usize);
        let enough = (MOST_FLOODED / 8 / self.large).max(6) as usize;
        let mut in_main = 0;
        for (tried, &cell) in (1..).zip(&sample[..asked]) {
            let region = self.behind(&[cell]);
            in_main += usize::from(self.is_main(region));
            if in_main == tried && tried == enough {
                return true;
            }
        }
        4 * in_main >= 3 * asked
    }

    /// Whether a region is large enough to be the maze's main one.
    pub(super) fn is_main(&self, region: usize) -> bool {
        let bounds = self.outline.bounds();
        self.sizes[region] >= self.large.min(bounds.width() * bounds.height() / 10)
    }

    /// Row `y`: for a word and some of its cells, those that are open and within the outline.
    fn ground(&mut self, y: u64) -> impl Fn(usize, u64) -> u64 {
        let (grid, spans) =
            (self.grid, self.spans.entry(y).or_insert_with(|| self.outline.spans(y)));
        move |word, cells| match cells
            & spans.iter().fold(0, |all, columns| all | span(word, columns.clone()))
        {
            0 => 0,
            within => within & grid.word_of_row(y, word),
        }
    }

    /// The columns of the open run that holds the cell, if that is ground.
    fn run(&mut self, Point { x, y }: Point) -> Option<Range<u64>> {
        let (home, column) = ((x / 64) as usize, x % 64);
        let ground = self.ground(y);
        let here = !ground(home, u64::MAX);
        if here >> column & 1 != 0 {
            return None;
        }
        let stops = |word: usize, side: Range<u64>| match word == home {
            true => here & span(0, side),
            false => !ground(word, u64::MAX),
        };
        let start = (0..=home).rev().find_map(|word| {
            Some(64 * word as u64 + u64::from(stops(word, 0..column).checked_ilog2()?) + 1)
        });
        let end = (home..).find_map(|word| {
            Some(64 * word as u64 + tile::places(stops(word, column..64), false).next()?)
        });
        Some(start.unwrap_or(0)..end?)
    }

    /// The number of the region that a gap leads into.
    pub(super) fn behind(&mut self, gap: &[Point]) -> usize {
        let (region, mut size) = (self.sizes.len(), 0);
        // Each cell with the row and the columns of the run that led to it, which need no second look.
        let mut waiting: VecDeque<_> = gap.iter().map(|&cell| (cell, cell.y, 0..0)).collect();
        while let Some((cell, from, known)) = waiting.pop_front().filter(|_| size < self.large) {
            let Some(run) = self.run(cell) else { continue };
            match self.runs.entry(Point::new(run.start, cell.y)) {
                Entry::Occupied(known) if *known.get() == region => continue,
                Entry::Occupied(known) => {
                    let other = *known.get();
                    self.sizes.push(self.sizes[other]);
                    return other;
                }
                Entry::Vacant(place) => place.insert(region),
            };
            size += run.end - run.start;
            for y in [cell.y.wrapping_sub(1), cell.y + 1] {
                let (ground, mut before) = (self.ground(y), 0);
                let known = if y == from { known.clone() } else { 0..0 };
                for word in (run.start / 64) as usize..run.end.div_ceil(64) as usize {
                    let cells = ground(word, span(word, run.clone()) & !span(word, known.clone()));
                    let firsts = tile::places(cells & !(cells << 1 | before >> 63), false);
                    let firsts = firsts.map(|column| Point::new(64 * word as u64 + column, y));
                    waiting.extend(firsts.map(|first| (first, cell.y, run.clone())));
                    before = cells;
                }
            }
        }
        self.sizes.push(size.min(self.large));
        region
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::format::outer_wall::Bounds;

    /// The verdict on a cell in each of 20 wide corridors, of which some are cut short, and the floods
    /// that it took.
    fn verdict(is_cut: impl Fn(u64) -> bool) -> (bool, usize) {
        let is_wall = |Point { x, y }| x % 32 == 0 || y == 40 && is_cut(x / 32);
        let grid = Grid::from_walls_fn(641, 2200, is_wall).unwrap();
        let outline = Outline::from(Bounds::of_grid(&grid));
        let mut regions = Regions::new(&grid, &outline, 31);
        let sample: Vec<Point> = (0..20).map(|lane| Point::new(32 * lane + 9, 9)).collect();
        (regions.are_mostly_main(&sample), regions.sizes.len())
    }

    #[test]
    fn a_few_large_regions_in_a_row_settle_a_sample_and_a_small_one_does_not() {
        assert_eq!(verdict(|_| false), (true, 6));
        assert_eq!(verdict(|lane| lane < 5), (true, 20));
        assert_eq!(verdict(|lane| lane % 3 == 2), (false, 20));
    }
}
