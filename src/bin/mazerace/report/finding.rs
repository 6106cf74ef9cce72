//! What a report needs of a search and of its maze, whether it ran in memory or by bands.

use std::time::Duration;

use mazerace::bands::{BandOutcome, Source};
use mazerace::format::PbmFile;
use mazerace::observe::Simulation;
use mazerace::{Grid, Outcome, Point, Status};

use crate::io::walk::{Extent, Walk};
use crate::report::units::count;

pub struct Finding {
    pub status: Status,
    pub path: Option<Extent>,
    pub is_shortest: bool,
    pub algorithm: &'static str,
    /// The number of bands, if there were any.
    pub bands: Option<usize>,
    pub threads: usize,
    pub is_simulated: bool,
    pub visited: u64,
    pub elapsed: Duration,
}

impl Finding {
    pub fn workers(&self) -> String {
        count(self.threads as u64, if self.is_simulated { "simulated worker" } else { "thread" })
    }
}

pub fn simulation(outcome: &Outcome) -> Option<Simulation> {
    outcome.stats()?.simulation
}

impl From<&Outcome> for Finding {
    fn from(outcome: &Outcome) -> Self {
        Self {
            status: outcome.status(),
            path: outcome.path().map(Walk::extent),
            is_shortest: outcome.is_shortest(),
            algorithm: outcome.algorithm().name(),
            bands: None,
            threads: outcome.threads(),
            is_simulated: simulation(outcome).is_some(),
            visited: outcome.visited(),
            elapsed: outcome.elapsed(),
        }
    }
}

impl From<&BandOutcome> for Finding {
    fn from(outcome: &BandOutcome) -> Self {
        Self {
            status: outcome.status(),
            path: outcome.path().map(Walk::extent),
            is_shortest: outcome.is_shortest(),
            algorithm: "bands",
            bands: Some(outcome.bands()),
            threads: outcome.threads(),
            is_simulated: false,
            visited: outcome.visited(),
            elapsed: outcome.elapsed(),
        }
    }
}

pub trait Cells {
    /// What to add about an end on a wall when no open cell is found.
    const NONE_OPEN: &str;

    fn size(&self) -> (u64, u64);
    fn nearest_open(&self, cell: Point) -> Option<Point>;
    /// None if they cannot be counted cheaply.
    fn open_cells(&self) -> Option<u64>;
}

impl Cells for Grid {
    const NONE_OPEN: &str = ". So is every other cell";

    fn size(&self) -> (u64, u64) {
        (self.width(), self.height())
    }

    fn nearest_open(&self, cell: Point) -> Option<Point> {
        self.nearest_open(cell)
    }

    fn open_cells(&self) -> Option<u64> {
        Some(self.open_cells())
    }
}

impl Cells for PbmFile {
    const NONE_OPEN: &str = "";

    fn size(&self) -> (u64, u64) {
        Source::size(self)
    }

    /// Looks only as far as the rows that any budget has room for.
    fn nearest_open(&self, cell: Point) -> Option<Point> {
        const REACH: u64 = 32;
        let top = cell.y.saturating_sub(REACH);
        let rows = self.read_rows(top..Source::size(self).1.min(cell.y + REACH + 1)).ok()?;
        let open = rows.nearest_open(Point::new(cell.x, cell.y - top))?;
        let open = Point::new(open.x, open.y + top);
        (open.x.abs_diff(cell.x) + open.y.abs_diff(cell.y) <= REACH).then_some(open)
    }

    fn open_cells(&self) -> Option<u64> {
        None
    }
}
