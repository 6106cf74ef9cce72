//! What ends a search early, and how it tells its progress.

use std::time::Instant;

use crate::format::ReadError;
use crate::{Query, Status};

/// Why the work ended with no path.
pub(super) enum Halt {
    Ended(Status),
    Failed(ReadError),
}

impl<E: Into<ReadError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// A query under way, in a maze of this height.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub(super) query: &'a Query,
    pub(super) began: Instant,
    pub(super) height: u64,
}

impl Watch<'_> {
    pub(super) fn poll(&self) -> Result<(), Halt> {
        self.query.check_limits(self.began).map_err(Halt::Ended)
    }

    /// Reports a share of pass 0, the search, or of pass 1, the moves. Each counts as all the rows.
    pub(super) fn report(&self, pass: u64, done: u64, total: u64) {
        let rows = (u128::from(self.height) * u128::from(done)).checked_div(total.into());
        let rows = rows.map_or(self.height, |rows| rows as u64);
        self.query.report(pass * self.height + rows, 2 * self.height);
    }
}
