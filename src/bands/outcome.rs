//! What a search by bands found.

use std::time::Duration;

use super::StoredPath;
use crate::Status;

/// The result of [`BandSolver::solve`](super::BandSolver::solve), which has an example.
#[derive(Debug)]
pub struct BandOutcome {
    pub(super) status: Status,
    pub(super) path: Option<StoredPath>,
    pub(super) is_shortest: bool,
    pub(super) bands: usize,
    pub(super) threads: usize,
    pub(super) visited: u64,
    pub(super) elapsed: Duration,
}

impl BandOutcome {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path, if one was found. It never repeats a cell.
    pub fn path(&self) -> Option<&StoredPath> {
        self.path.as_ref()
    }

    /// Takes the path, if one was found.
    pub fn into_path(self) -> Option<StoredPath> {
        self.path
    }

    /// Whether there is a path and it is [proved shortest](super::Route::is_shortest).
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// The number of bands.
    pub fn bands(&self) -> usize {
        self.bands
    }

    /// The workers that the budget had room for.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The cells flooded in the bands that were reduced.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The time from the call to the whole path, reading included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
