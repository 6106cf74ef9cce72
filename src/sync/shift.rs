//! A worker's part in a parallel job, cut into steps.
//!
//! A thread runs its [`Shift`] from first step to last. A simulator takes the same steps for many
//! workers in turn, which is why no step may wait for another worker.

/// What a step did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Worked,
    /// Saw to its lists, and did no task.
    Tidied,
    /// Worked, then put tasks where an idle worker can steal them.
    Offered,
    /// Took work from this worker.
    Stole(usize),
    /// Tried to steal, got nothing, and is idle.
    Missed,
    /// Has nothing to do until there is [news](Shift::has_news).
    Idle,
    /// Took a task from a board, which may have more.
    Took,
    /// Came to a barrier, and is idle.
    Arrived,
    /// Came to a barrier last, and so opened it.
    Released,
    /// Found the barrier open.
    Resumed,
    /// The last step: worked, and raised the flag with a prize.
    Won,
    /// The last step: worked, then found the flag raised by another.
    Overran,
    /// Any other last step.
    Left,
}

impl Step {
    pub(crate) fn is_idle(self) -> bool {
        matches!(self, Self::Missed | Self::Idle | Self::Arrived)
    }

    /// Whether it did a task, or took one to do.
    pub(crate) fn is_work(self) -> bool {
        matches!(self, Self::Worked | Self::Offered | Self::Stole(_) | Self::Took)
    }

    pub(crate) fn is_last(self) -> bool {
        matches!(self, Self::Won | Self::Overran | Self::Left)
    }
}

/// `P` is what the worker reports its work to.
pub(crate) trait Shift<P> {
    /// Does a short piece of work: from a few microseconds to one block of a skeleton.
    fn step(&mut self, probe: &mut P) -> Step;

    /// Whether an idle worker has a reason to step again.
    fn has_news(&self) -> bool {
        true
    }

    /// Blocks until it has.
    fn wait(&self) {}

    /// Runs the shift on this thread, and shows each step to `seen`.
    #[inline(always)]
    fn work(&mut self, probe: &mut P, seen: impl Fn(&mut P, Step)) {
        loop {
            let step = self.step(probe);
            seen(probe, step);
            if step.is_last() {
                return;
            } else if step.is_idle() {
                self.wait();
            }
        }
    }
}

/// A shift that never waits is a closure.
impl<P, F: FnMut(&mut P) -> Step> Shift<P> for F {
    fn step(&mut self, probe: &mut P) -> Step {
        self(probe)
    }
}
