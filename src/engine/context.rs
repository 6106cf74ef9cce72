//! What a tuned search borrows from its solver.

use super::planes::{Plane, Planes};
use super::{Halt, Observer, Problem, Tuning};
use crate::Error;
use crate::sync::{Bitmap, Crew, Shift};

pub(crate) struct Context<'a, O> {
    crew: &'a mut Crew,
    pub(crate) observer: &'a mut O,
    pub(crate) tuning: Tuning,
    /// The cells that this attempt has reached.
    pub(crate) visited: u64,
    planes: Planes<'a>,
}

impl<'a, O: Observer> Context<'a, O> {
    pub(crate) fn new(
        crew: &'a mut Crew,
        observer: &'a mut O,
        tuning: Tuning,
        planes: Planes<'a>,
    ) -> Self {
        Self { crew, observer, tuning, visited: 0, planes }
    }

    /// One of three planes, which are clear when an attempt begins.
    pub(crate) fn plane(&mut self, index: usize) -> Plane<'a> {
        self.planes.plane(index)
    }

    /// See [`Planes::new_stamp`].
    pub(crate) fn new_stamp(&mut self) -> (Bitmap<'a>, u64) {
        self.planes.new_stamp()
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

    /// Forgets an attempt that has given up.
    pub(crate) fn start_again(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.clear(problem)?;
        self.visited = 0;
        self.observer.start_again();
        Ok(())
    }

    /// Clears what the last attempt wrote.
    pub(crate) fn clear(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.planes.clear(self.crew, problem.limits)
    }
}
