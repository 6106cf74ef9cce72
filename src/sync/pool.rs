//! The work-stealing scheduler.
//!
//! A worker takes tasks from a private stack, which costs no fence. When another worker is idle it
//! moves the older half of that stack, as one bundle, to its crossbeam deque, where it can be stolen.
//!
//! Invariant: whoever holds a task, on its stack, in its deque or in mid-steal, is counted in
//! `active`. A worker leaves the count only with its stack and deque empty, and a thief joins the
//! count *before* it steals. So when the count reaches zero no task exists and none can appear.
//! The count changes only when a worker runs dry, never per task.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use crossbeam::deque::Steal;
use crossbeam::utils::CachePadded;

use super::primitives::{AtomicU64, Deque, Mutex, Stealer};
use super::signal::Signal;
use super::stop::{Stop, StopFlag};
use crate::list::List;

/// What a worker does with tasks.
pub(crate) trait Tasks {
    type Task: Copy + Default + Send;

    /// Does a few microseconds of work from a stack that is not empty, and pushes the tasks that
    /// follow from it. A break stops every worker. Other workers' breaks take effect only between
    /// bursts, so a task is never left half done.
    fn burst(&mut self, stack: &mut List<Self::Task>) -> ControlFlow<Stop>;
}

/// When a worker gives tasks away.
#[derive(Clone, Copy)]
pub(crate) struct Sharing {
    pub(crate) workers: usize,
    /// With this many workers busy, waking another would only take a core from one of them.
    pub(crate) cores: usize,
    /// The smallest stack worth halving.
    pub(crate) least: usize,
}

/// Workers beyond the cores get a bundle only once in this many bursts.
const CROWDED_PERIOD: u64 = 1024;

/// The largest bundle, which bounds the time that making one takes.
const LARGEST_BUNDLE: usize = 1 << 12;

/// One run of the scheduler.
pub(crate) struct Pool<T> {
    sharing: Sharing,
    /// Each worker takes its own on arrival.
    deques: Vec<Mutex<Option<Deque<Vec<T>>>>>,
    stealers: Vec<Stealer<Vec<T>>>,
    stop: CachePadded<StopFlag>,
    active: CachePadded<AtomicU64>,
    signal: CachePadded<Signal>,
}

impl<T: Copy + Default + Send> Pool<T> {
    /// Worker 0 starts with all the bundles, and takes the last one first.
    pub(crate) fn new(sharing: Sharing, bundles: impl IntoIterator<Item = Vec<T>>) -> Self {
        let deques: Vec<_> = (0..sharing.workers).map(|_| Deque::new_lifo()).collect();
        bundles.into_iter().for_each(|bundle| deques[0].push(bundle));
        Self {
            sharing,
            stealers: deques.iter().map(Deque::stealer).collect(),
            deques: deques.into_iter().map(|deque| Mutex::new(Some(deque))).collect(),
            stop: CachePadded::default(),
            active: CachePadded::new(AtomicU64::new(1)),
            signal: CachePadded::default(),
        }
    }

    /// Why the workers stopped, once they have.
    pub(crate) fn outcome(&self) -> Option<Stop> {
        self.stop.reason()
    }

    /// A worker's loop, until the flag is raised. Worker 0 must come; the others may.
    pub(crate) fn work(&self, worker: usize, tasks: &mut impl Tasks<Task = T>) {
        let _guard = StopOnPanic(self);
        let Some(deque) = self.deques[worker].lock().take() else { return };
        let mut stack = List::default();
        let mut bursts = 0;
        let mut bundle = if worker == 0 { self.refill(worker, &deque) } else { self.hunt(worker) };
        while let Some(first) = bundle {
            stack.extend(first);
            while !stack.is_empty() {
                if let ControlFlow::Break(reason) = tasks.burst(&mut stack) {
                    return self.halt(reason);
                }
                if self.stop.reason().is_some() {
                    return;
                }
                bursts += 1;
                if stack.len() >= self.sharing.least && self.is_wanted(bursts) && deque.is_empty() {
                    deque.push(stack.take_oldest((stack.len() / 2).min(LARGEST_BUNDLE)));
                    self.signal.notify_one();
                }
            }
            bundle = self.refill(worker, &deque);
        }
    }

    /// Whether an idle worker could use a bundle. A stale answer costs time, never a task.
    fn is_wanted(&self, bursts: u64) -> bool {
        let active = self.active.load(Relaxed) as usize;
        active < self.sharing.workers
            && (active < self.sharing.cores || bursts.is_multiple_of(CROWDED_PERIOD))
    }

    /// More tasks for an active worker whose stack is empty.
    fn refill(&self, worker: usize, deque: &Deque<Vec<T>>) -> Option<Vec<T>> {
        deque.pop().or_else(|| {
            self.retire();
            self.hunt(worker)
        })
    }

    /// Waits, idle, until the worker has stolen a bundle and is active, or the flag is raised.
    fn hunt(&self, worker: usize) -> Option<Vec<T>> {
        let (before, after) = self.stealers.split_at(worker);
        let victims = || after[1..].iter().chain(before);
        loop {
            self.signal.wait_until(|| {
                self.stop.reason().is_some() || victims().any(|victim| !victim.is_empty())
            });
            if self.stop.reason().is_some() {
                return None;
            }
            // AcqRel pairs with `retire`: had the victim retired before this, we would acquire that,
            // and so it could not have found its deque empty because of our steal.
            self.active.fetch_add(1, AcqRel);
            // After `Retry` the deque may still hold a bundle: the next look finds it.
            if let Steal::Success(bundle) = victims().map(Stealer::steal).collect() {
                return Some(bundle);
            }
            self.retire();
        }
    }

    fn retire(&self) {
        if self.active.fetch_sub(1, AcqRel) == 1 {
            self.halt(Stop::Exhausted);
        }
    }
}

impl<T> Pool<T> {
    fn halt(&self, reason: Stop) {
        if self.stop.raise(reason) {
            self.signal.notify_all();
        }
    }
}

/// A worker that panics stays counted as active, so the others would wait for it for ever.
struct StopOnPanic<'a, T>(&'a Pool<T>);

impl<T> Drop for StopOnPanic<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halt(Stop::Abandoned);
        }
    }
}

/// Loom cannot switch threads while one unwinds, so panics are tested on real threads.
#[cfg(all(test, not(loom)))]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::*;
    use crate::sync::Crew;

    /// Work without end, in which one worker panics.
    struct Endless {
        panics: bool,
    }

    impl Tasks for Endless {
        type Task = u8;

        fn burst(&mut self, stack: &mut List<u8>) -> ControlFlow<Stop> {
            if self.panics {
                resume_unwind(Box::new("planted"));
            }
            stack.truncate(7);
            stack.push(0);
            ControlFlow::Continue(())
        }
    }

    #[test]
    fn a_panic_stops_the_others_and_reaches_the_caller() {
        let mut crew = Crew::default();
        for culprit in [2, 0, 1] {
            let pool = Pool::new(Sharing { workers: 3, cores: 3, least: 2 }, [vec![0]]);
            let job = |worker| pool.work(worker, &mut Endless { panics: worker == culprit });
            let panic = catch_unwind(AssertUnwindSafe(|| crew.run(3, &job))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"planted"));
            assert_eq!(pool.outcome(), Some(Stop::Abandoned));
        }
    }
}
