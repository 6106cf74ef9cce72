//! Watching a search: counters, timelines, a replay, and simulated workers.
//!
//! Every search is generic over an observer. The usual one is empty, so the compiler removes its
//! calls; [`Query::observe`](crate::Query::observe) selects the other.
//!
//! ```
//! use mazerace::generate::{Family, Generator};
//! use mazerace::observe::Observation;
//! use mazerace::{Algorithm, Query, Solver};
//!
//! let maze = Generator::new(Family::Kruskal, 1001, 1001).seed(1);
//! let query = Query::new(maze.start(), maze.exit())
//!     .algorithm(Algorithm::Race)
//!     .observe(Observation::new().simulate(16, 7)); // 16 virtual workers, schedule 7
//! let outcome = Solver::new().solve(&maze.grid()?, &query)?;
//!
//! let stats = outcome.stats().unwrap();
//! assert_eq!(stats.workers.iter().map(|worker| worker.cells).sum::<u64>(), outcome.visited());
//! assert!(stats.simulation.unwrap().speedup() > 1.0);
//! # Ok::<(), mazerace::Error>(())
//! ```

mod clock;
mod log;
mod observer;
mod replay;
mod series;
mod simulator;
mod stats;
mod watch;
mod work;

pub(crate) use observer::{Observer, Probe, Unobserved};
pub use replay::{Claim, Replay};
pub use stats::{Finish, Levels, Simulation, Stats, Steal, WorkDone, WorkerStats};
pub(crate) use watch::Watch;
pub(crate) use work::Work;

/// What to observe. Counters and timelines are always kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[must_use]
pub struct Observation {
    replay: bool,
    simulated: Option<Schedule>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Schedule {
    workers: usize,
    seed: u64,
}

impl Observation {
    /// Counters and timelines of the solver's real workers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also records who reached each part of the maze, and when. That slows the search, and takes
    /// up to 10 MB.
    pub fn replay(mut self, replay: bool) -> Self {
        self.replay = replay;
        self
    }

    /// Runs from 1 to [`Solver::MAX_THREADS`](crate::Solver::MAX_THREADS) virtual workers on the
    /// calling thread, in place of the solver's. The same seed gives the same run on any machine.
    /// All times in the [`Stats`] are then those of a cost model.
    pub fn simulate(mut self, workers: usize, seed: u64) -> Self {
        self.simulated = Some(Schedule { workers, seed });
        self
    }

    pub(crate) fn virtual_workers(self) -> Option<usize> {
        self.simulated.map(|schedule| schedule.workers)
    }
}
