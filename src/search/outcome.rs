//! What a search found.

use std::fmt;
use std::time::Duration;

use super::Algorithm;
use super::observe::Stats;
use crate::Path;

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a path: see [`Outcome::path`].
    Found,
    /// There is certainly no path.
    NoPath(NoPath),
    /// [`Solver::reach`](crate::Solver::reach) flooded the whole region.
    Done,
    /// The cancel token stopped the search.
    Cancelled,
    /// The deadline stopped the search.
    TimedOut,
    /// A search of a [`space`](crate::space) met more states than its cap.
    Capped,
}

impl Status {
    /// The name in JSON: `found`, `no_path`, `done`, `cancelled`, `timed_out` or `capped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::NoPath(_) => "no_path",
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            Self::TimedOut => "timed_out",
            Self::Capped => "capped",
        }
    }
}

/// Why there is no path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPath {
    /// Walls part every start from every exit.
    Unreachable,
    /// Every start is a wall.
    StartIsWall,
    /// Every exit is a wall.
    ExitIsWall,
}

impl NoPath {
    /// The name in JSON: `unreachable`, `start_is_wall` or `exit_is_wall`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::StartIsWall => "start_is_wall",
            Self::ExitIsWall => "exit_is_wall",
        }
    }
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreachable => "no exit can be reached",
            Self::StartIsWall => "the start is a wall",
            Self::ExitIsWall => "the exit is a wall",
        })
    }
}

/// The result of one search. [`Solver`](crate::Solver) has an example.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub(super) status: Status,
    pub(super) path: Option<Path>,
    pub(super) algorithm: Algorithm,
    pub(super) threads: usize,
    pub(super) visited: u64,
    pub(super) stats: Option<Box<Stats>>,
    pub(super) elapsed: Duration,
}

impl Outcome {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The path, if one was found. It never repeats a cell.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_ref()
    }

    /// Takes the path, if one was found.
    pub fn into_path(self) -> Option<Path> {
        self.path
    }

    /// Whether there is a path and the search has proved that none is shorter.
    pub fn is_shortest(&self) -> bool {
        self.path.is_some() && self.algorithm.proves_shortest()
    }

    /// The search that gave this result. For [`Algorithm::Auto`] it is the one that was chosen,
    /// and after a hand-over it is [`Algorithm::BiBfs`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The workers that the search could call on. It calls on them only where they pay.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The cells that the search reached. After a whole flood, the exact size of the region.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// What the workers did, if the query [observed](crate::Query::observe) them.
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }

    /// The time from the call to the whole path: threads, allocation, search and path recovery.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
