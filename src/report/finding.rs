//! What a report needs of a search.

use std::time::Duration;

use crate::bands::BandOutcome;
use crate::file::{Loaded, Solution};
use crate::observe::{Simulation, Stats};
use crate::{Cost, Extent, Knobs, NoPath, Outcome, Point, Status};

/// What a search found, whether it ran in memory or from disk. It is made `from` an outcome.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// How the search ended.
    pub status: Status,
    /// The path's ends and length, if one was found.
    pub path: Option<Extent>,
    /// The path's total.
    pub cost: Option<Cost>,
    /// Whether the search proved that no path costs less.
    pub is_shortest: bool,
    /// The name of the search that ran, or `bands`.
    pub algorithm: &'static str,
    /// The number of bands, or of rows of blocks, if the maze was on disk.
    pub bands: Option<usize>,
    /// The blocks that were read, if it was searched by blocks.
    pub blocks: Option<usize>,
    /// The workers that the search could call on.
    pub threads: usize,
    /// The knobs that were set, if any were.
    pub knobs: Option<&'a Knobs>,
    /// The cells that it reached.
    pub visited: u64,
    /// How long it took.
    pub elapsed: Duration,
    /// What the workers did, if they were observed.
    pub stats: Option<&'a Stats>,
    /// As [`Outcome::shortfall`].
    pub shortfall: Option<(Point, f64)>,
    /// As [`Outcome::nearest_fit`].
    pub nearest_fit: Option<Point>,
}

impl Finding<'_> {
    /// Why there is no path to an exit, if there is certainly none.
    pub fn reason(&self) -> Option<NoPath> {
        match self.status {
            Status::NoPath(reason) | Status::FellShort(reason) => Some(reason),
            _ => None,
        }
    }

    /// The prediction, if the workers were virtual.
    pub fn simulation(&self) -> Option<Simulation> {
        self.stats?.simulation
    }

    /// The first of the ends that, being walls, are the reason that there is no path.
    pub fn walled_end<G>(&self, loaded: &Loaded<G>) -> Option<Point> {
        let ends = match self.reason()? {
            NoPath::StartIsWall => &loaded.starts,
            NoPath::ExitIsWall => loaded.exits.as_ref()?,
            _ => return None,
        };
        ends.cells().first().copied()
    }
}

impl<'a> From<&'a Outcome> for Finding<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        Self {
            status: outcome.status(),
            path: outcome.path().map(|path| path.extent()),
            cost: outcome.cost(),
            is_shortest: outcome.is_shortest(),
            algorithm: outcome.algorithm().name(),
            bands: None,
            blocks: None,
            knobs: Some(outcome.knobs()).filter(|knobs| !knobs.is_empty()),
            threads: outcome.threads(),
            visited: outcome.visited(),
            elapsed: outcome.elapsed(),
            stats: outcome.stats(),
            shortfall: outcome.shortfall(),
            nearest_fit: outcome.nearest_fit(),
        }
    }
}

impl From<&BandOutcome> for Finding<'_> {
    fn from(outcome: &BandOutcome) -> Self {
        Self {
            status: outcome.status(),
            path: outcome.path().map(|path| path.extent()),
            cost: outcome.path().map(|path| Cost::Whole(path.extent().steps.into())),
            is_shortest: outcome.is_shortest(),
            algorithm: "bands",
            bands: Some(outcome.bands()),
            blocks: outcome.blocks(),
            threads: outcome.threads(),
            visited: outcome.visited(),
            elapsed: outcome.elapsed(),
            knobs: None,
            stats: None,
            shortfall: None,
            nearest_fit: None,
        }
    }
}

impl<'a> From<&'a Solution> for Finding<'a> {
    fn from(solution: &'a Solution) -> Self {
        match solution {
            Solution::InMemory(_, outcome) => outcome.into(),
            Solution::OnDisk(_, outcome) => outcome.into(),
        }
    }
}
