//! How much open ground lies behind each gap of an outline.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::Outline;
use crate::Point;
use crate::format::cells::Cells;

/// So many rooms are a large region, and so are so many cells, however wide the corridors.
const LARGE_ROOMS: u64 = 64;
const MOST_FLOODED: u64 = 1 << 21;

/// The open regions within an outline, each flooded a run of cells at a time until it is known to
/// be large.
pub(super) struct Regions<'a> {
    grid: &'a dyn Cells,
    outline: &'a Outline,
    spans: HashMap<u64, Vec<Range<u64>>>,
    /// The region of each run that was flooded, by its first cell.
    runs: HashMap<Point, usize>,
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
            spans: HashMap::new(),
            runs: HashMap::new(),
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

    /// Tells of a column whether its cell in row `y` is open and within the outline.
    fn ground(&mut self, y: u64) -> impl Fn(&u64) -> bool + Copy {
        let (grid, outline) = (self.grid, self.outline);
        let spans = &*self.spans.entry(y).or_insert_with(|| outline.spans(y));
        move |x| spans.iter().any(|span| span.contains(x)) && grid.is_open(Point::new(*x, y))
    }

    /// The columns of the open run that holds the cell.
    fn run(&mut self, cell: Point) -> Range<u64> {
        let (x, is_ground) = (cell.x, self.ground(cell.y));
        let left = (0..x).rev().take_while(is_ground).count() as u64;
        x - left..x + (x..).take_while(is_ground).count() as u64
    }

    /// The number of the region that a gap leads into.
    pub(super) fn behind(&mut self, gap: &[Point]) -> usize {
        let (region, mut size) = (self.sizes.len(), 0);
        let mut waiting: VecDeque<Point> = gap.iter().copied().collect();
        while let Some(cell) = waiting.pop_front().filter(|_| size < self.large) {
            let run = self.run(cell);
            if run.is_empty() {
                continue;
            }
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
                let is_ground = self.ground(y);
                let firsts = run
                    .clone()
                    .filter(|x| is_ground(x) && (*x == run.start || !is_ground(&(x - 1))));
                waiting.extend(firsts.map(|x| Point::new(x, y)));
            }
        }
        self.sizes.push(size.min(self.large));
        region
    }
}
