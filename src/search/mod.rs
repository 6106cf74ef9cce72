//! The searches, one to a file, and the [`Solver`] that runs them.

mod algorithm;
mod auto;
mod batch;
mod bi_bfs;
mod budget;
mod context;
mod detour;
mod doors;
mod ends;
mod field;
mod halves;
mod levels;
mod limits;
mod marks;
mod meter;
#[cfg(all(test, loom))]
mod models;
mod notes;
pub mod observe;
mod order;
mod outcome;
mod par_bfs;
#[cfg(all(test, not(loom)))]
mod properties;
mod query;
mod race;
mod race_cells;
mod racing;
mod scout;
mod scratch;
mod solver;
pub mod space;
#[cfg(all(test, not(loom)))]
mod stress;
mod textbook;
mod tree;
mod tuning;

pub use algorithm::Algorithm;
pub use field::{DistanceValues, Distances};
pub use limits::CancelToken;
pub use order::Order;
pub use outcome::{NoPath, Outcome, Status};
pub use query::Query;
pub use solver::Solver;

use crate::{Error, Grid, Point};
use context::Context;
use ends::Ends;
use limits::Limits;
use observe::{Observer, Probe, Work};
use tuning::Tuning;

/// A checked query on its grid. The ends are open, sorted and distinct.
#[derive(Clone, Copy)]
struct Problem<'a> {
    grid: &'a Grid,
    starts: &'a [Point],
    exits: &'a [Point],
    limits: Limits<'a>,
}

impl Problem<'_> {
    fn is_exit(&self, cell: Point) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }
}

/// Why a search ended without a path.
#[derive(Debug, PartialEq)]
enum Halt {
    Ended(Status),
    Failed(Error),
}

const UNREACHABLE: Halt = Halt::Ended(Status::NoPath(NoPath::Unreachable));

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
