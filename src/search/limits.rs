//! A running search's link to its caller: the cancel token, the deadline and the progress meter.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::meter::Meter;
use super::{Query, Status};

/// Stops searches from another thread. Clones share one flag, which stays raised.
///
/// ```
/// use mazerace::{CancelToken, Grid, Point, Query, Solver, Status};
/// let grid = Grid::from_open_fn(9, 9, |_| true)?;
/// let token = CancelToken::new();
/// let query = Query::new(Point::new(0, 0), Point::new(8, 8)).cancel_token(&token);
/// token.cancel();
/// assert_eq!(Solver::new().solve(&grid, &query)?.status(), Status::Cancelled);
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this token, within about 10 ms. Preparing very many ends,
    /// and reversing a path of some 10⁸ steps, are not interrupted.
    pub fn cancel(&self) {
        // Relaxed: the flag publishes nothing but itself.
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What a search polls, at least once a millisecond of work.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'a> {
    cancel: Option<&'a CancelToken>,
    deadline: Option<Instant>,
    meter: Option<&'a Meter<'a>>,
}

impl<'a> Limits<'a> {
    pub(super) fn new(query: &'a Query, began: Instant, meter: Option<&'a Meter<'a>>) -> Self {
        Self { cancel: query.cancel.as_ref(), deadline: query.ends_at(began), meter }
    }

    /// [`check`](Self::check) for a worker that runs alone, and knows all that was visited.
    pub(super) fn check_at(&self, visited: u64) -> Result<(), Status> {
        self.meter.inspect(|meter| meter.set(visited));
        self.check()
    }

    /// Reports cells that one of several workers has visited.
    pub(super) fn add_visited(&self, cells: u64) {
        self.meter.inspect(|meter| meter.add(cells));
    }

    /// Why workers gave up, once one of them has seen [`check`](Self::check) fail.
    pub(super) fn reason(&self) -> Status {
        self.check().err().unwrap_or(Status::TimedOut)
    }

    /// Fails with the reason to stop, if there is one. Once it fails, it always does.
    pub(super) fn check(&self) -> Result<(), Status> {
        if self.cancel.is_some_and(CancelToken::is_cancelled) {
            Err(Status::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Status::TimedOut)
        } else {
            Ok(())
        }
    }
}
