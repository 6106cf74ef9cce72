//! What a tuned search borrows from its solver.

use super::allowance::{Allowance, Ledger};
use super::planes::{Plane, Planes};
use super::{Halt, Observer, Problem, Tuning};
use crate::Error;
use crate::sync::{Bitmap, Crew, Mutex, Ration, Shift, Step};

pub(crate) struct Context<'a, O> {
    crew: &'a mut Crew,
    pub(crate) observer: &'a mut O,
    pub(crate) tuning: Tuning,
    /// The cells that this attempt has reached.
    pub(crate) visited: u64,
    /// Those of them that it has glided over in straight corridors, at little cost.
    pub(crate) glided: u64,
    planes: Planes<'a>,
    ledger: Ledger,
}

impl<'a, O: Observer> Context<'a, O> {
    pub(crate) fn new(
        crew: &'a mut Crew,
        observer: &'a mut O,
        tuning: Tuning,
        planes: Planes<'a>,
        allowance: Allowance,
    ) -> Self {
        let ledger = Ledger::new(allowance);
        Self { crew, observer, tuning, visited: 0, glided: 0, planes, ledger }
    }

    /// Fails unless the allowance has room for so many planes, and for these bytes besides.
    pub(crate) fn afford_planes(&self, count: usize, bytes: u64) -> Result<(), Error> {
        self.ledger.left(&self.planes, count, bytes).map(drop)
    }

    /// Fails unless it has room for these bytes beside this attempt's planes. Gives what is left.
    pub(crate) fn afford(&self, bytes: u64) -> Result<u64, Error> {
        self.ledger.left(&self.planes, self.planes.used(), bytes)
    }

    /// Fails unless it has room for a path, at two bits a step, and for the parts that make it.
    pub(crate) fn afford_path(&self, steps: u64) -> Result<(), Error> {
        self.afford(steps / 2).map(drop)
    }

    /// Counts these bytes to the end of the search, as the allocator may not give them back.
    pub(crate) fn hold(&mut self, bytes: u64) {
        self.ledger.allowance.held += bytes;
    }

    /// One of three planes, which are clear when an attempt begins.
    pub(crate) fn plane(&mut self, index: usize) -> Plane<'a> {
        self.planes.plane(index)
    }

    /// Tells that the search will write all over an area, and not only along a line. Until then the
    /// planes have small pages, since a line would touch a huge one at every turn.
    pub(crate) fn expect_area(&mut self) {
        self.planes.expect_area();
    }

    /// The first tile of each run of 64 that this attempt has written in.
    pub(crate) fn written(&self) -> impl Iterator<Item = usize> {
        self.planes.written()
    }

    /// See [`Planes::new_stamps`].
    pub(crate) fn new_stamps(&mut self, count: u64) -> (Bitmap<'a>, u64) {
        self.planes.new_stamps(count)
    }

    /// See [`Observer::together`].
    pub(crate) fn together<S: Shift<O::Probe>>(
        &mut self,
        workers: usize,
        arrive: impl Fn(usize) -> S + Sync,
        leave: impl Fn(S) + Sync,
    ) -> Result<(), Error> {
        self.observer.together(self.crew, workers, arrive, leave)
    }

    /// Calls `job` with a worker's number and probe for each item below `items`, and gives the results
    /// in order. The calling thread takes item 0.
    pub(crate) fn spread<T: Send>(
        &mut self,
        workers: usize,
        items: usize,
        job: impl Fn(usize, usize, &mut O::Probe) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let results: Vec<Mutex<Option<T>>> = (0..items).map(|_| Mutex::new(None)).collect();
        let (job, slots, ration) = (&job, &results, &Ration::default());
        let shift = |worker: usize| {
            let mut own = (worker == 0 && items > 0).then_some(0);
            move |probe: &mut O::Probe| {
                let next = || Some(1 + ration.take(items.saturating_sub(1), true)?);
                let Some(item) = own.take().or_else(next) else { return Step::Left };
                let result = job(worker, item, probe);
                *slots[item].lock() = Some(result);
                Step::Worked
            }
        };
        self.together(workers.min(items).max(1), shift, drop)?;
        Ok(results.into_iter().filter_map(Mutex::into_inner).collect())
    }

    /// Forgets an attempt that has given up.
    pub(crate) fn start_again(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.clear(problem)?;
        (self.visited, self.glided) = (0, 0);
        self.observer.start_again();
        Ok(())
    }

    /// Clears what the last attempt wrote.
    pub(crate) fn clear(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.observer.used_pages(|| self.planes.written_pages());
        self.ledger.note(&self.planes);
        self.planes.clear(self.crew, problem.limits)
    }
}

/// Asked by a search between its rounds, if they go slowly: whether to give up for another.
pub(crate) type Handover<'h, O> = &'h mut dyn FnMut(&Context<O>) -> bool;
