//! The work-stealing scheduler.
//!
//! A worker takes tasks from a private stack, which costs no fence. When another worker is idle it
//! moves the older half of that stack, as one bundle, to its crossbeam deque, where it can be stolen.
//! A [`Policy`] can change when it does so, which tasks it moves, and whom a thief asks first.
//!
//! Invariant: whoever holds a task, on its stack, in its deque or in mid-steal, is counted in
//! `active`. A worker leaves the count only with its stack and deque empty, and a thief joins the
//! count *before* it steals. So when the count reaches zero no task exists and none can appear.
//! The count changes only when a worker runs dry, never per task.
//!
//! Idle workers watch one count of the bundles on offer, and look at the deques only while it is above
//! zero. It is raised after each push and before the signal, so no wake-up is lost by it.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use crossbeam::deque::Steal;
use crossbeam::utils::CachePadded;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::policy::{Amount, End, Policy, Share, Victim};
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
    /// The smallest stack worth sharing: 2 or more, so that a worker keeps a task.
    pub(crate) least: usize,
    pub(crate) policy: Policy,
}

/// Workers beyond the cores get a bundle only once in this many bursts.
const CROWDED_PERIOD: u64 = 1024;

/// The largest bundle, which bounds the time that making one takes.
const LARGEST_BUNDLE: usize = 1 << 12;

/// Under [`Share::Always`] a worker has at most so many bundles on offer, and adds none if as many of its
/// size would hold more tasks than this. Tasks in bundles are never cleared away, so with no bound
/// they could outgrow the maze.
const MOST_OFFERS: usize = 1 << 10;
const MOST_OFFERED_TASKS: usize = 1 << 16;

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
        Seat {
            pool: self,
            worker,
            deque,
            stack: S::default(),
            bottom: VecDeque::new(),
            bursts: 0,
            first_victim: worker + 1,
            random: SplitMix64::seed_from_u64(worker as u64),
            state,
            tasks,
            _guard: StopOnPanic(self),
        }
    }

    /// Whether an idle worker could use a bundle. A stale answer costs time, never a task.
    fn is_wanted(&self, bursts: u64) -> bool {
        let active = self.active.load(Relaxed) as usize;
        active < self.sharing.workers
            && (active < self.sharing.cores || bursts.is_multiple_of(CROWDED_PERIOD))
    }

    /// The other workers and their deques, from the `first` on.
    fn victims(
        &self,
        worker: usize,
        first: usize,
    ) -> impl Iterator<Item = (usize, &Stealer<Vec<T>>)> {
        let victims = (first..self.stealers.len()).chain(0..first);
        victims
            .filter(move |&victim| victim != worker)
            .map(|victim| (victim, &self.stealers[victim]))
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
    /// The oldest part of the stack, set apart while its tasks are offered one at a time.
    bottom: VecDeque<S::Task>,
    bursts: u64,
    first_victim: usize,
    random: SplitMix64,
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
        let choice = pool.sharing.policy.victim;
        if choice == Victim::Random {
            let others = (pool.sharing.workers as u64 - 1).max(1);
            let ahead = 1 + (self.random.next_u64() % others) as usize;
            self.first_victim = (self.worker + ahead) % pool.sharing.workers;
        }
        // AcqRel pairs with `retire`: had the victim retired before this, we would acquire that,
        // and so it could not have found its deque empty because of our steal.
        pool.active.fetch_add(1, AcqRel);
        // After `Retry` the deque may still hold a bundle: the next look finds it.
        for (victim, deque) in pool.victims(self.worker, self.first_victim) {
            if let Steal::Success(bundle) = deque.steal() {
                self.take(bundle);
                self.state = State::Active;
                if choice == Victim::Last {
                    self.first_victim = victim;
                }
                return Step::Stole(victim);
            }
        }
        pool.retire();
        Step::Missed
    }

    /// Follows a burst that did not break.
    fn carry_on(&mut self) -> Step {
        let pool = self.pool;
        if pool.stop.reason().is_some() {
            return Step::Overran;
        }
        self.bursts += 1;
        if self.stack.len() + self.bottom.len() < pool.sharing.least || !self.should_offer() {
            return Step::Worked;
        }
        let bundle = self.bundle();
        self.deque.push(bundle);
        pool.on_offer.fetch_add(1, Relaxed);
        pool.signal.notify_one();
        Step::Offered
    }

    fn should_offer(&self) -> bool {
        match self.pool.sharing.policy.share {
            Share::WhenIdle => self.pool.is_wanted(self.bursts) && self.deque.is_empty(),
            Share::Always => {
                let offers = self.deque.len();
                self.pool.sharing.workers > 1
                    && offers < MOST_OFFERS
                    && offers * self.bundle_size() < MOST_OFFERED_TASKS
            }
        }
    }

    fn bundle_size(&self) -> usize {
        match self.pool.sharing.policy.amount {
            Amount::Half => (self.stack.len() / 2).min(LARGEST_BUNDLE),
            Amount::One => 1,
        }
    }

    /// Removes the tasks to offer, which are at least one and never all.
    fn bundle(&mut self) -> Vec<S::Task> {
        let Policy { amount, end, .. } = self.pool.sharing.policy;
        let (held, size) = (self.stack.len(), self.bundle_size());
        match (amount, end) {
            (_, End::Newest) => self.stack.take_newest(size),
            (Amount::Half, End::Oldest) => self.stack.take_oldest(size),
            // `take_oldest` would put the newest task in its place, to be offered next.
            (Amount::One, End::Oldest) => {
                if self.bottom.is_empty() {
                    let mut all = self.stack.take_newest(held);
                    self.stack.extend(all.drain(held / 2..));
                    self.bottom = all.into();
                }
                self.bottom.pop_front().into_iter().collect()
            }
        }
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
            State::Active if !self.bottom.is_empty() => {
                self.stack.extend(self.bottom.drain(..));
                return Step::Worked;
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
                && self
                    .pool
                    .victims(self.worker, self.worker + 1)
                    .any(|(_, deque)| !deque.is_empty())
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

    /// Its first burst leaves the tasks 1 to 8, and each later one leaves the stack as it is.
    struct Eight;

    impl Tasks<()> for Eight {
        type Stack = Vec<u8>;

        fn burst(&mut self, stack: &mut Vec<u8>, _: &mut ()) -> ControlFlow<Stop> {
            if stack == &[0] {
                *stack = (1..=8).collect();
            }
            ControlFlow::Continue(())
        }
    }

    fn pool_with(policy: Policy, workers: usize) -> Pool<u8> {
        Pool::new(Sharing { workers, cores: workers, least: 2, policy }, [vec![0]])
    }

    #[test]
    fn the_policy_chooses_what_is_offered() {
        use {Amount::*, End::*, Share::*};
        for (share, amount, end, expected) in [
            (WhenIdle, Half, Oldest, "1234"),
            (WhenIdle, Half, Newest, "5678"),
            (WhenIdle, One, Oldest, "1"),
            (Always, Half, Oldest, "1234 56 7"),
            (Always, One, Oldest, "1 2 3 4 5 6 7"),
            (Always, One, Newest, "8 7 6 5 4 3 2"),
        ] {
            let pool = pool_with(Policy { share, amount, end, ..Policy::default() }, 2);
            let mut seat = pool.seat(0, Eight);
            (0..20).for_each(|_| _ = seat.step(&mut ()));
            let offers = std::iter::from_fn(|| pool.stealers[0].steal().success());
            let offers: Vec<String> =
                offers.map(|bundle| bundle.iter().map(u8::to_string).collect()).collect();
            assert_eq!(offers.join(" "), expected, "{share:?} {amount:?} {end:?}");
        }
    }

    #[test]
    fn always_sharing_is_bounded_and_needs_a_second_worker() {
        let offered_tasks = |workers| {
            let pool = pool_with(Policy { share: Share::Always, ..Policy::default() }, workers);
            let mut seat = pool.seat(0, Eight);
            seat.stack = vec![1; 1 << 20];
            (0..100).for_each(|_| _ = seat.step(&mut ()));
            std::iter::from_fn(|| seat.deque.pop()).flatten().count()
        };
        // The pool began with one task on offer.
        assert_eq!(offered_tasks(1), 1);
        assert!((LARGEST_BUNDLE..=MOST_OFFERED_TASKS).contains(&offered_tasks(2)));
    }

    #[test]
    fn the_policy_chooses_the_victim() {
        // Worker 1 finds work at worker 3 alone, and from then on at each of the others.
        let victims = |victim| {
            let pool = pool_with(Policy { victim, ..Policy::default() }, 4);
            let mut seats = [0, 1, 2, 3].map(|worker| pool.seat::<Vec<u8>, _>(worker, Eight));
            seats[0].deque.pop();
            seats[3].deque.push(vec![1]);
            assert_eq!(seats[1].steal(), Step::Stole(3));
            let mut steals = [0; 4];
            for _ in 0..60 {
                [0, 2, 3].into_iter().for_each(|worker| seats[worker].deque.push(vec![1]));
                let Step::Stole(victim) = seats[1].steal() else { panic!("there is work") };
                steals[victim] += 1;
            }
            steals
        };
        assert_eq!(victims(Victim::Next), [0, 0, 60, 0]);
        assert_eq!(victims(Victim::Last), [0, 0, 0, 60]);
        assert_eq!(victims(Victim::Random).map(|steals| steals > 10), [true, false, true, true]);
    }

    #[test]
    fn a_panic_stops_the_others_and_reaches_the_caller() {
        let mut crew = Crew::default();
        for culprit in [2, 0, 1] {
            let sharing = Sharing { workers: 3, cores: 3, least: 2, policy: Policy::default() };
            let pool = Pool::new(sharing, [vec![0]]);
            let job = |worker| {
                pool.seat(worker, Endless { panics: worker == culprit }).work(&mut (), |_, _| {})
            };
            let panic = catch_unwind(AssertUnwindSafe(|| crew.run(3, &job))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"planted"));
            assert_eq!(pool.outcome(), Some(Stop::Abandoned));
        }
    }
}
