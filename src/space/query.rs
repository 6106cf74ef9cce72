//! How to search a space.

use std::time::{Duration, Instant};

use crate::CancelToken;

/// Which search to run on a [`Space`](super::Space), and when to give up.
///
/// ```
/// use mazerace::space::Query;
/// use std::time::Duration;
/// let query = Query::race().max_states(10_000_000).timeout(Duration::from_secs(2));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Query {
    pub(super) shortest: bool,
    pub(super) max_states: u64,
    /// Holds the cancel token and the deadline, which mean what they do on a grid.
    pub(super) limits: crate::Query,
}

impl Query {
    /// A shortest path, by a breadth-first search whose workers share each level.
    pub fn shortest() -> Self {
        Self { shortest: true, max_states: u64::MAX, limits: crate::Query::from_starts([]) }
    }

    /// Any path, by workers that go deep first and steal from each other. In a space without end
    /// they can pass a near goal and never come back, so set a limit there.
    pub fn race() -> Self {
        Self { shortest: false, ..Self::shortest() }
    }

    /// Ends the search with [`Status::Capped`](crate::Status::Capped) when it meets more states
    /// than this. Each worker may by then have stored up to 8192 more.
    pub fn max_states(self, max_states: u64) -> Self {
        Self { max_states, ..self }
    }

    /// Stops the search when the token is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { limits: self.limits.cancel_token(token), ..self }
    }

    /// Stops the search at this moment.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { limits: self.limits.deadline(deadline), ..self }
    }

    /// Stops the search this long after it begins.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { limits: self.limits.timeout(timeout), ..self }
    }
}
