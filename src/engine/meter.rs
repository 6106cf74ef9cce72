//! The count of visited cells behind a query's progress callback.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Grid;
use crate::base::progress::Reporter;

/// The cells between calls. Counting cells spares the search from reading a clock.
const PERIOD: u64 = if cfg!(test) { 64 } else { 1 << 20 };

/// No search reads the count, so it needs no ordering and is no part of any protocol.
pub(crate) struct Meter<'a> {
    reporter: &'a Reporter,
    grid: &'a Grid,
    visited: AtomicU64,
}

impl<'a> Meter<'a> {
    /// None if nobody is listening.
    pub(crate) fn new(reporter: &'a Reporter, grid: &'a Grid) -> Option<Self> {
        reporter.is_heard().then(|| Self { reporter, grid, visited: AtomicU64::new(0) })
    }

    /// Sets the count, when no other worker is adding to it.
    pub(crate) fn set(&self, visited: u64) {
        let before = self.visited.load(Relaxed);
        self.visited.store(visited, Relaxed);
        self.moved(before, visited);
    }

    pub(crate) fn add(&self, cells: u64) {
        let before = self.visited.fetch_add(cells, Relaxed);
        self.moved(before, before + cells);
    }

    fn moved(&self, before: u64, after: u64) {
        if after / PERIOD > before / PERIOD {
            self.reporter.report(after, self.open_cells());
        }
    }

    /// An estimate from a few tiles, since a count would cost a pass over the grid.
    fn open_cells(&self) -> u64 {
        let tiles = self.grid.tiles();
        let stride = (tiles.len() / 128) | 1;
        let sample: u32 = tiles.iter().step_by(stride).map(|tile| tile.count_ones()).sum();
        u64::from(sample) * stride as u64
    }
}
