//! What a search of a space found.

use std::time::Duration;

use crate::Status;

/// The result of [`Solver::solve_space`](crate::Solver::solve_space). The [module](super) has an
/// example.
#[derive(Debug, Clone)]
pub struct Outcome<State> {
    pub(super) status: Status,
    pub(super) path: Option<Vec<State>>,
    pub(super) shortest: bool,
    pub(super) visited: u64,
    pub(super) elapsed: Duration,
}

impl<State> Outcome<State> {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The states from a start to a goal, both included, if a path was found. None repeats.
    pub fn path(&self) -> Option<&[State]> {
        self.path.as_deref()
    }

    /// Takes the path, if one was found.
    pub fn into_path(self) -> Option<Vec<State>> {
        self.path
    }

    /// Whether there is a path and the search has proved that none is shorter.
    pub fn is_shortest(&self) -> bool {
        self.path.is_some() && self.shortest
    }

    /// The states that the search reached, up to its cap. With no path, all that can be reached.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The time that the call took, freeing the visited states included.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
