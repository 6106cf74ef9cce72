//! The work-stealing scheduler.
//!
//! A worker takes tasks from a private stack, which costs no fence. When another worker is idle it
//! moves the older half of that stack, as one bundle, to its crossbeam deque, where it can be stolen.
//!
//! Invariant: whoever holds a task, on its stack, in its deque or in mid-steal, is counted in
//! `active`. A worker leaves the count only with its stack and deque empty, and a thief joins the
//! count *before* it steals. So when the count reaches zero no task exists and none can appear.
//! The count changes only when a worker runs dry, never per task.
//!
//! Idle workers watch one count of the bundles on offer, and look at the deques only while it is above
//! zero. It is raised after each push and before the signal, so no wake-up is lost by it.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use crossbeam::deque::Steal;
use crossbeam::utils::CachePadded;

use super::primitives::{AtomicU64, Deque, Mutex, Stealer};
use super::shift::{Shift, Step};
use super::signal::Signal;
use super::stack::Stack;
use super::stop::{Stop, StopFlag};

/// What a worker does with tasks. `P` is what it reports them to.
pub(crate) trait Tasks<P> {
    type Stack: Stack;

    /// Does a few microseconds of work from a stack that is not empty, and pushes the tasks that
    /// follow from it. A break stops every worker. Other workers' breaks take effect only between
    /// bursts, so a task is never left half done.
    fn burst(&mut self, stack: &mut Self::Stack, probe: &mut P) -> ControlFlow<Stop>;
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
    /// The bundles in the deques. It dips below zero if one is taken before it is counted.
    on_offer: CachePadded<AtomicU64>,
    signal: CachePadded<Signal>,
}

impl<T> Pool<T> {
    /// Worker 0 starts with all the bundles, and takes the last one first.
    pub(crate) fn new(sharing: Sharing, bundles: impl IntoIterator<Item = Vec<T>>) -> Self {
        let deques: Vec<_> = (0..sharing.workers).map(|_| Deque::new_lifo()).collect();
        let on_offer = bundles.into_iter().map(|bundle| deques[0].push(bundle)).count();
        Self {
            sharing,
            stealers: deques.iter().map(Deque::stealer).collect(),
            deques: deques.into_iter().map(|deque| Mutex::new(Some(deque))).collect(),
            stop: CachePadded::default(),
            active: CachePadded::new(AtomicU64::new(1)),
            on_offer: CachePadded::new(AtomicU64::new(on_offer as u64)),
            signal: CachePadded::default(),
        }
    }

    /// Why the workers stopped, once they have.
    pub(crate) fn outcome(&self) -> Option<Stop> {
        self.stop.reason()
    }

    /// A worker's shift, which lasts until the flag is raised. Worker 0 must come; the others may,
    /// once each.
    pub(crate) fn seat<S: Stack<Task = T>, W>(&self, worker: usize, tasks: W) -> Seat<'_, S, W> {
        let deque = self.deques[worker].lock().take().expect("a worker comes once");
        let state = if worker == 0 { State::Active } else { State::Arriving };
        let (stack, guard) = (S::default(), StopOnPanic(self));
        Seat { pool: self, worker, deque, stack, bursts: 0, state, tasks, _guard: guard }
    }

    /// Whether an idle worker could use a bundle. A stale answer costs time, never a task.
    fn is_wanted(&self, bursts: u64) -> bool {
        let active = self.active.load(Relaxed) as usize;
        active < self.sharing.workers
            && (active < self.sharing.cores || bursts.is_multiple_of(CROWDED_PERIOD))
    }

    /// The other workers and their deques, the next worker first.
    fn victims(&self, worker: usize) -> impl Iterator<Item = (usize, &Stealer<Vec<T>>)> {
        let victims = (worker + 1..self.stealers.len()).chain(0..worker);
        victims.map(|victim| (victim, &self.stealers[victim]))
    }

    fn retire(&self) {
        if self.active.fetch_sub(1, AcqRel) == 1 {
            self.halt(Stop::Exhausted);
        }
    }

    /// Returns whether this call raised the flag.
    fn halt(&self, reason: Stop) -> bool {
        let raised = self.stop.raise(reason);
        if raised {
            self.signal.notify_all();
        }
        raised
    }
}

enum State {
    Arriving,
    /// Not counted in `active`, and holds no task.
    Idle,
    Active,
}

/// One worker in a pool.
pub(crate) struct Seat<'a, S: Stack, W> {
    pool: &'a Pool<S::Task>,
    worker: usize,
    deque: Deque<Vec<S::Task>>,
    stack: S,
    bursts: u64,
    state: State,
    pub(crate) tasks: W,
    _guard: StopOnPanic<'a, S::Task>,
}

impl<S: Stack, W> Seat<'_, S, W> {
    fn take(&mut self, bundle: Vec<S::Task>) {
        self.pool.on_offer.fetch_sub(1, Relaxed);
        self.stack.extend(bundle);
    }

    fn steal(&mut self) -> Step {
        let pool = self.pool;
        if pool.stop.reason().is_some() {
            return Step::Left;
        }
        // AcqRel pairs with `retire`: had the victim retired before this, we would acquire that,
        // and so it could not have found its deque empty because of our steal.
        pool.active.fetch_add(1, AcqRel);
        // After `Retry` the deque may still hold a bundle: the next look finds it.
        for (victim, deque) in pool.victims(self.worker) {
            if let Steal::Success(bundle) = deque.steal() {
                self.take(bundle);
                self.state = State::Active;
                return Step::Stole(victim);
            }
        }
        pool.retire();
        Step::Missed
    }

    /// Follows a burst that did not break.
    fn carry_on(&mut self) -> Step {
        let (pool, stack) = (self.pool, &mut self.stack);
        if pool.stop.reason().is_some() {
            return Step::Overran;
        }
        self.bursts += 1;
        if stack.len() < pool.sharing.least
            || !pool.is_wanted(self.bursts)
            || !self.deque.is_empty()
        {
            return Step::Worked;
        }
        self.deque.push(stack.take_oldest((stack.len() / 2).min(LARGEST_BUNDLE)));
        pool.on_offer.fetch_add(1, Relaxed);
        pool.signal.notify_one();
        Step::Offered
    }
}

impl<P, S: Stack, W: Tasks<P, Stack = S>> Shift<P> for Seat<'_, S, W> {
    fn step(&mut self, probe: &mut P) -> Step {
        match self.state {
            State::Idle => return self.steal(),
            State::Arriving => {}
            State::Active if self.stack.len() > 0 => {
                return match self.tasks.burst(&mut self.stack, probe) {
                    ControlFlow::Continue(()) => self.carry_on(),
                    ControlFlow::Break(reason) => match (self.pool.halt(reason), reason) {
                        (true, Stop::Won(_)) => Step::Won,
                        (true, _) => Step::Left,
                        (false, _) => Step::Overran,
                    },
                };
            }
            State::Active => match self.deque.pop() {
                Some(bundle) => {
                    self.take(bundle);
                    return Step::Worked;
                }
                None => self.pool.retire(),
            },
        }
        self.state = State::Idle;
        Step::Idle
    }

    fn has_news(&self) -> bool {
        self.pool.stop.reason().is_some()
            || self.pool.on_offer.load(Relaxed) as i64 > 0
                && self.pool.victims(self.worker).any(|(_, deque)| !deque.is_empty())
    }

    fn wait(&self) {
        self.pool.signal.wait_until(|| Shift::<P>::has_news(self));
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

    impl Tasks<()> for Endless {
        type Stack = Vec<u8>;

        fn burst(&mut self, stack: &mut Vec<u8>, _: &mut ()) -> ControlFlow<Stop> {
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
            let job = |worker| {
                pool.seat(worker, Endless { panics: worker == culprit }).work(&mut (), |_, _| {})
            };
            let panic = catch_unwind(AssertUnwindSafe(|| crew.run(3, &job))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"planted"));
            assert_eq!(pool.outcome(), Some(Stop::Abandoned));
        }
    }
}
