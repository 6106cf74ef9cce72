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

    /// How many floods a sample may take. In wide corridors each covers many cells.
    pub(super) fn affordable(&self) -> usize {
        (16 * MOST_FLOODED / self.large) as usize
    }

    /// Whether a region is large enough to be the maze's main one.
    pub(super) fn is_main(&self, region: usize) -> bool {
        let bounds = self.outline.bounds();
        self.sizes[region] >= self.large.min(bounds.width() * bounds.height() / 10)
    }

    /// The cells in one word of row `y` that are open and within the outline.
    fn ground(&mut self, y: u64, word: usize) -> u64 {
        let spans = self.spans.entry(y).or_insert_with(|| self.outline.spans(y));
        match spans.iter().fold(0, |within, columns| within | span(word, columns.clone())) {
            0 => 0,
            within => within & self.grid.word_of_row(y, word),
        }
    }

    /// The columns of the open run that holds the cell, if that is ground.
    fn run(&mut self, Point { x, y }: Point) -> Option<Range<u64>> {
        let (home, column) = ((x / 64) as usize, x % 64);
        let here = !self.ground(y, home);
        if here >> column & 1 != 0 {
            return None;
        }
        let mut stops = |word: usize, side: Range<u64>| match word == home {
            true => here & span(0, side),
            false => !self.ground(y, word),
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
        let mut waiting: VecDeque<Point> = gap.iter().copied().collect();
        while let Some(cell) = waiting.pop_front().filter(|_| size < self.large) {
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
                let mut before = 0;
                for word in (run.start / 64) as usize..run.end.div_ceil(64) as usize {
                    let cells = self.ground(y, word) & span(word, run.clone());
                    let firsts = tile::places(cells & !(cells << 1 | before >> 63), false);
                    waiting.extend(firsts.map(|column| Point::new(64 * word as u64 + column, y)));
                    before = cells;
                }
            }
        }
        self.sizes.push(size.min(self.large));
        region
    }
}
