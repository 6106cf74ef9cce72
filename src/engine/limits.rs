//! A running search's link to its caller: the cancel token, the deadline and the progress meter.

use std::time::Instant;

use super::Status;
use super::meter::Meter;
use crate::CancelToken;

/// What a search polls, at least once a millisecond of work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    cancel: Option<&'a CancelToken>,
    deadline: Option<Instant>,
    meter: Option<&'a Meter<'a>>,
}

impl<'a> Limits<'a> {
    pub(crate) fn new(
        cancel: Option<&'a CancelToken>,
        deadline: Option<Instant>,
        meter: Option<&'a Meter<'a>>,
    ) -> Self {
        Self { cancel, deadline, meter }
    }

    /// [`check`](Self::check) for a worker that runs alone, and knows all that was visited.
    pub(crate) fn check_at(&self, visited: u64) -> Result<(), Status> {
        self.meter.inspect(|meter| meter.set(visited));
        self.check()
    }

    /// Reports cells that one of several workers has visited.
    pub(crate) fn add_visited(&self, cells: u64) {
        self.meter.inspect(|meter| meter.add(cells));
    }

    /// Why workers gave up, once one of them has seen [`check`](Self::check) fail.
    pub(crate) fn reason(&self) -> Status {
        self.check().err().unwrap_or(Status::TimedOut)
    }

    /// Fails with the reason to stop, if there is one. Once it fails, it always does.
    pub(crate) fn check(&self) -> Result<(), Status> {
        if self.cancel.is_some_and(CancelToken::is_cancelled) {
            Err(Status::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Status::TimedOut)
        } else {
            Ok(())
        }
    }
}
