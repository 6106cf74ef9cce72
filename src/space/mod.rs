#![doc = include_str!("../../docs/spaces.md")]

mod bfs;
mod explorer;
#[cfg(all(test, loom))]
mod models;
mod outcome;
#[cfg(all(test, not(loom)))]
mod properties;
mod query;
mod race;

use std::hash::Hash;
use std::time::Instant;

pub use outcome::Outcome;
pub use query::Query;

use crate::engine::Halt;
use crate::{Error, Solver, Status};
use explorer::{Explorer, Search};

/// States, and the steps between them. Every step costs the same. The [module](self) has an example.
///
/// Several workers call these methods at once, in no fixed order.
pub trait Space: Sync {
    /// Equal states are one state. The search keeps two clones for each, so keep it small.
    type State: Clone + Eq + Hash + Send + Sync;

    /// Where a path may begin. There must be at least one.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// The states one step from `state`. Repeats and visited states do no harm. It is called at
    /// most once for a state.
    fn successors(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State>;

    /// Whether a path may end here. It is called at most once for a state.
    fn is_goal(&self, state: &Self::State) -> bool;
}

impl Solver {
    /// Looks for a path from a start to a goal of `space`, with this solver's workers. The
    /// [`space`](crate::space) module has an example.
    ///
    /// # Errors
    /// If the space has no start, or the system refuses a thread or memory for the visited states.
    ///
    /// # Panics
    /// If the space's own code does. The panic resumes here once every worker has stopped, and the
    /// solver stays usable.
    pub fn solve_space<S: Space>(
        &mut self,
        space: &S,
        query: &Query,
    ) -> Result<Outcome<S::State>, Error> {
        let began = Instant::now();
        let (crew, tuning) = (&mut self.crew, self.tuning);
        let limits = query.limits.limits(began, None);
        let search = Search::new(space, limits, query.max_states, tuning);
        let mut leader = Explorer::new(&search);
        if let Some(starts) = leader.starts()? {
            let run = if query.shortest { bfs::run } else { race::run };
            run(crew, leader, starts)?;
        }
        let visited = search.visited();
        let (status, path) = match search.finish() {
            Ok(path) => (Status::Found, Some(path)),
            Err(Halt::Ended(status)) => (status, None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(Outcome { status, path, shortest: query.shortest, visited, elapsed: began.elapsed() })
    }
}
