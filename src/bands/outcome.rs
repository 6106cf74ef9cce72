//! What a search from disk found.

use std::time::Duration;

use super::StoredPath;
use super::halt::Halt;
use crate::Status;
use crate::format::ReadError;

/// The result of [`BandSolver::solve`](super::BandSolver::solve), which has an example.
#[derive(Debug)]
pub struct BandOutcome {
    pub(super) status: Status,
    pub(super) path: Option<StoredPath>,
    pub(super) is_shortest: bool,
    pub(super) bands: usize,
    pub(super) blocks: Option<usize>,
    pub(super) threads: usize,
    pub(super) visited: u64,
    pub(super) elapsed: Duration,
}

impl BandOutcome {
    /// From a path and whether it is proved shortest. Nothing is counted yet.
    pub(super) fn new(
        found: Result<(StoredPath, bool), Halt>,
        elapsed: Duration,
    ) -> Result<Self, ReadError> {
        let (status, path, is_shortest) = match found {
            Ok((path, is_shortest)) => (Status::Found, Some(path), is_shortest),
            Err(Halt::Ended(status)) => (status, None, false),
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(Self {
            status,
            path,
            is_shortest,
            bands: 0,
            blocks: None,
            threads: 0,
            visited: 0,
            elapsed,
        })
    }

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

    /// Whether there is a path and it is proved shortest: always by blocks, and
    /// [sometimes](super::Route::is_shortest) by bands.
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// The number of bands, or of rows of blocks.
    pub fn bands(&self) -> usize {
        self.bands
    }

    /// The blocks that were read, if the search went by blocks.
    pub fn blocks(&self) -> Option<usize> {
        self.blocks
    }

    /// The workers that the budget had room for.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The open cells of the blocks that were read, or the cells that were flooded in the bands.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The time from the call to the whole path, reading included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
