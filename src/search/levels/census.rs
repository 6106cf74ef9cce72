//! Reporting a turn of narrow levels to a probe.
//!
//! The kernel counts cells only as it lets go of their tiles. So levels are counted one by one
//! while the probe wants that, and the rest of the turn is reported as one run.

use crate::engine::{Probe, Work};
use crate::grid::layout::Patch;

pub(super) struct Census<'a, P> {
    probe: &'a mut P,
    side: usize,
    /// The first level that is not reported yet, and the cells shown for it.
    open: (u64, u64),
    /// The cells of the levels before it.
    reported: u64,
}

impl<'a, P: Probe> Census<'a, P> {
    #[inline(always)]
    pub(super) fn new(probe: &'a mut P, side: usize, level: u64) -> Self {
        Self { probe, side, open: (level, 0), reported: 0 }
    }

    /// Whether this level's cells are to be shown. If so, those of the levels before it were.
    #[inline(always)]
    pub(super) fn is_exact(&self, level: u64) -> bool {
        self.probe.wants_level(level) || self.probe.records()
    }

    /// Takes some of a level's tiles, with their cells in it.
    #[inline(always)]
    pub(super) fn show(&mut self, level: u64, tiles: impl Iterator<Item = (usize, u64)>) {
        if level > self.open.0 {
            self.report(level, self.open.1);
        }
        for (tile, cells) in tiles {
            self.open.1 += u64::from(cells.count_ones());
            self.probe.record(Patch { tile, cells });
        }
    }

    /// Ends a turn that has claimed `cells` in the levels before `end`, and entered so many tiles.
    #[inline(always)]
    pub(super) fn close(mut self, end: u64, cells: u64, entries: u64) {
        self.probe.count(Work::Entry, entries, 0, 0);
        self.report(end, cells - self.reported);
    }

    #[inline(always)]
    fn report(&mut self, end: u64, cells: u64) {
        let (first, levels) = (self.open.0, end - self.open.0);
        self.probe.levels(self.side, first, levels, cells);
        self.probe.count(Work::Level, levels, 0, cells);
        (self.open, self.reported) = ((end, 0), self.reported + cells);
    }
}
