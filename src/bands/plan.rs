//! How to cut a maze into bands that fit a budget.
//!
//! Each worker holds one band at a time. All the summaries, and later all the legs, are held at
//! once. So thin bands cost memory too, and there is a least budget.

use std::ops::Range;

use crate::Error;
use crate::grid::layout::Layout;

/// A worker's bytes for each tile of its band: the grid, a search's three planes, and two bits a
/// cell for its lists and a leg's moves.
const TILE_BYTES: u64 = 48;

/// A worker's bytes for each column: rows in reading, labels, and the lists of a flood or a seam.
const WORKER_COLUMN_BYTES: u64 = 64;

/// The bytes for each column of each band: its summary and its share of the merged ones, then its
/// legs, of which there can be one for every second column.
pub(super) const BAND_COLUMN_BYTES: u64 = 24;

/// The bytes for each band, however narrow.
const BAND_BYTES: u64 = 1024;

/// With this many bands each, workers finish at nearly the same time.
const BANDS_PER_WORKER: u64 = 6;

#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub(super) workers: usize,
    width: u64,
    height: u64,
    rows: u64,
    band_column_bytes: u64,
}

impl Plan {
    /// As many workers as fit, and bands of `rows` rows, or else as tall as is useful. Each band
    /// keeps `band_column_bytes` for each column until the end.
    pub(super) fn new(
        (width, height): (u64, u64),
        budget: u64,
        threads: usize,
        rows: Option<u64>,
        band_column_bytes: u64,
    ) -> Result<Self, Error> {
        // Band counts, each about a twentieth more than the last.
        let counts = std::iter::successors(Some(1), |&count: &u64| Some(count + count / 20 + 1));
        let plans = |workers: usize| {
            let counts = counts.clone().map(move |count| count * workers as u64);
            let counts =
                counts.take_while(move |&count| count <= height.div_ceil(8).max(workers as u64));
            counts.map(move |count| {
                let rows = rows.unwrap_or(height.div_ceil(count));
                Self { workers, width, height, rows, band_column_bytes }
            })
        };
        let best = |workers: usize| {
            let fitting = plans(workers).filter(|plan| plan.bytes() <= budget);
            let enough = if workers == 1 { 1 } else { BANDS_PER_WORKER * workers as u64 };
            fitting.min_by_key(|plan| enough.saturating_sub(plan.bands() as u64))
        };
        (1..=threads).rev().find_map(best).ok_or_else(|| Error::OverBudget {
            needed: plans(1).map(Self::bytes).min().unwrap_or(u64::MAX),
            budget,
        })
    }

    pub(super) fn bands(self) -> usize {
        self.height.div_ceil(self.rows) as usize
    }

    pub(super) fn rows(self, band: usize) -> Range<u64> {
        let top = band as u64 * self.rows;
        top..self.height.min(top.saturating_add(self.rows))
    }

    fn worker_bytes(self) -> u64 {
        let layout = Layout::new(self.width, self.rows.min(self.height));
        let tiles = layout.map_or(u64::MAX, |layout| layout.tiles() as u64);
        tiles.saturating_mul(TILE_BYTES).saturating_add(self.width * WORKER_COLUMN_BYTES)
    }

    fn bytes(self) -> u64 {
        let bands =
            (self.width * self.band_column_bytes + BAND_BYTES).saturating_mul(self.bands() as u64);
        self.worker_bytes().saturating_mul(self.workers as u64).saturating_add(bands)
    }
}
