//! What a search tells its observer, and the observer that does not listen.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Work;
use crate::Error;
use crate::grid::layout::Patch;
use crate::sync::{Crew, Shift};

/// One worker's line to the observer.
pub(crate) trait Probe {
    /// Counts tasks, how many of them lost their claim, and the cells that the others won.
    #[inline(always)]
    fn count(&mut self, _work: Work, _tasks: u64, _lost: u64, _cells: u64) {}

    /// Whether [`record`](Self::record) does anything.
    #[inline(always)]
    fn records(&self) -> bool {
        false
    }

    /// Shows cells that the worker has just claimed, if any. It counts them too, afterwards.
    #[inline(always)]
    fn record(&mut self, _claimed: Patch) {}

    /// Whether a breadth-first search should report this level by itself, even at a cost.
    #[inline(always)]
    fn wants_level(&self, _level: u64) -> bool {
        false
    }

    /// Reports the cells in some levels of the ball round the starts (0) or the exits (1).
    #[inline(always)]
    fn levels(&mut self, _side: usize, _first: u64, _levels: u64, _cells: u64) {}
}

pub(crate) trait Observer {
    type Probe: Probe;

    /// The probe of worker 0, the calling thread.
    fn leader(&mut self) -> &mut Self::Probe;

    /// A search has given up, and another begins on clear planes.
    fn start_again(&mut self) {}

    /// The workers so far have shared the cost of faulting in and clearing so many pages of the planes.
    fn used_pages(&mut self, _pages: impl FnOnce() -> u64) {}

    /// The leader has reached an exit before it woke the others.
    fn won_alone(&mut self) {}

    /// Runs a shift for worker 0 and for those of the other workers that come, as
    /// [`Crew::run`] does. `leave` gets each shift that has ended.
    fn together<S: Shift<Self::Probe>>(
        &mut self,
        crew: &mut Crew,
        workers: usize,
        arrive: impl Fn(usize) -> S + Sync,
        leave: impl Fn(S) + Sync,
    ) -> Result<(), Error>;
}

pub(crate) struct Unobserved;

impl Probe for Unobserved {}

impl Observer for Unobserved {
    type Probe = Self;

    #[inline(always)]
    fn leader(&mut self) -> &mut Self {
        self
    }

    fn together<S: Shift<Self>>(
        &mut self,
        crew: &mut Crew,
        workers: usize,
        arrive: impl Fn(usize) -> S + Sync,
        leave: impl Fn(S) + Sync,
    ) -> Result<(), Error> {
        // It is read once the crew has handed the job back, which orders it.
        let has_helped = AtomicBool::new(false);
        crew.run(workers, &|worker| {
            let (mut shift, has_worked) = (arrive(worker), Cell::new(false));
            shift.work(&mut Self, |_, step| has_worked.set(has_worked.get() | step.is_work()));
            leave(shift);
            if worker > 0 && has_worked.get() {
                has_helped.store(true, Relaxed);
            }
        })?;
        crew.has_helped |= has_helped.into_inner();
        Ok(())
    }
}
