//! A search that is not built in.

use crate::{CancelToken, Grid, Movement, Path, Point};

/// A search of your own, for [`Study::search`](super::Study::search). The study times each call,
/// and verifies its answer. It runs on real threads only. `examples/own_search.rs` has one.
pub trait Search {
    /// What rows and charts call it: up to 32 ASCII letters, digits and hyphens, a letter first.
    fn name(&self) -> &str;

    /// Looks for a path from a start to an exit. It may keep threads and memory for the next call,
    /// as the built-in searches do.
    fn search(&mut self, trial: &Trial) -> Answer;

    /// Whether it can use more than one thread. If not, it is only given one.
    fn is_parallel(&self) -> bool {
        true
    }

    /// Whether it can search under this rule, and with costs if the mazes have them. If not, the study
    /// is refused. Unless this is overridden, it takes four moves and no costs.
    fn honours(&self, movement: Movement, has_costs: bool) -> bool {
        movement.corners().is_none() && !has_costs
    }
}

/// What a [`Search`] is asked.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// The maze.
    pub grid: &'a Grid,
    /// The starts that are open. If there are none, there is no path.
    pub starts: &'a [Point],
    /// The exits that are open.
    pub exits: &'a [Point],
    /// The legal steps, and their price.
    pub movement: Movement,
    /// The most workers to use.
    pub threads: usize,
    /// Once this is cancelled, the answer is not looked at.
    pub cancel: &'a CancelToken,
}

/// What a [`Search`] found.
#[derive(Debug, Clone)]
#[must_use]
pub struct Answer {
    pub(super) path: Option<Path>,
    pub(super) cells: Vec<u64>,
    pub(super) is_shortest: bool,
}

impl Answer {
    /// A path, or none if there is none, and the cells that each worker visited. Those give the search
    /// overhead and the load balance, and show whether a second worker worked.
    pub fn new(path: Option<Path>, cells: impl IntoIterator<Item = u64>) -> Self {
        Self { path, cells: cells.into_iter().collect(), is_shortest: false }
    }

    /// Claims that no path costs less. If one does, the answer is wrong.
    pub fn shortest(self, is_shortest: bool) -> Self {
        Self { is_shortest, ..self }
    }
}
