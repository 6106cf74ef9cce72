//! How a search ends.

use std::fmt;

use crate::Error;

/// How a search ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a path: see [`Outcome::path`](crate::Outcome::path).
    Found,
    /// There is certainly no path.
    NoPath(NoPath),
    /// No exit can be reached, for this reason, and the path leads only as
    /// [near](crate::Query::nearest) to one as is possible.
    FellShort(NoPath),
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
    /// The name in JSON: `found`, `no_path`, `fell_short`, `done`, `cancelled`, `timed_out` or `capped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::NoPath(_) => "no_path",
            Self::FellShort(_) => "fell_short",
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
    /// No path is within the query's [`max_cost`](crate::Query::max_cost). There may be a dearer one.
    OverMaxCost,
    /// A start is open, but none has room for the [radius](crate::Solver::drive).
    StartTooNearWall,
    /// An exit is open, but none has room for the radius.
    ExitTooNearWall,
}

impl NoPath {
    /// The name in JSON: `unreachable`, `start_is_wall`, `exit_is_wall`, `over_max_cost`,
    /// `start_too_near_wall` or `exit_too_near_wall`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::StartIsWall => "start_is_wall",
            Self::ExitIsWall => "exit_is_wall",
            Self::OverMaxCost => "over_max_cost",
            Self::StartTooNearWall => "start_too_near_wall",
            Self::ExitTooNearWall => "exit_too_near_wall",
        }
    }
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreachable => "no exit can be reached",
            Self::StartIsWall => "the start is a wall",
            Self::ExitIsWall => "the exit is a wall",
            Self::OverMaxCost => "no exit can be reached within the greatest cost allowed",
            Self::StartTooNearWall => "the start is within the radius of a wall",
            Self::ExitTooNearWall => "the exit is within the radius of a wall",
        })
    }
}

/// Why a search ended without a path.
#[derive(Debug, PartialEq)]
pub(crate) enum Halt {
    Ended(Status),
    Failed(Error),
}

pub(crate) const UNREACHABLE: Halt = Halt::Ended(Status::NoPath(NoPath::Unreachable));

impl Halt {
    /// Sorts a halt into the outer error of a call that failed, or the inner one of work that ended.
    pub(crate) fn sort<T>(result: Result<T, Self>) -> Result<Result<T, Status>, Error> {
        match result {
            Ok(done) => Ok(Ok(done)),
            Err(Self::Ended(status)) => Ok(Err(status)),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}

impl From<Status> for Halt {
    fn from(status: Status) -> Self {
        Self::Ended(status)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
