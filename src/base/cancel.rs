//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Stops searching, reading, generating or drawing from another thread. Clones share one flag,
/// which stays raised.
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
