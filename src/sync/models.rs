//! Loom models of each protocol, on the shipped code. `.ci/loom` runs them.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::DirtyStore;
use super::policy::{Amount, End, Policy, Share, Victim};
use super::signal::Signal;
use super::stop::StopFlag;
use super::{Agenda, Board, Phaser, Phases, Step};
use super::{AtomicU64, BitmapStore, Crew, Mutex, Pool, Ration, Sharing, Shift, Stop, Tasks};
use crate::Error;
use crate::base::list::List;

/// Checks every schedule with at most this many preemptions, with no limit on time.
pub(crate) fn check(preemptions: usize, model: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.max_branches = 60_000;
    let model = Arc::new(model);
    builder.check(move || {
        // Loom's own first thread has too small a stack for the kernels.
        let model = Arc::clone(&model);
        let thread = loom::thread::Builder::new().stack_size(1 << 20).spawn(move || model());
        thread.unwrap().join().unwrap();
    });
}

/// Counts across schedules, out of loom's sight, to show that a model reaches what it is about.
#[derive(Clone, Default)]
pub(crate) struct Witness(Arc<AtomicUsize>);

impl Witness {
    pub(crate) fn note(&self, seen: bool) {
        self.0.fetch_add(usize::from(seen), Relaxed);
    }

    pub(crate) fn assert_seen(&self, what: &str) {
        assert!(self.0.load(Relaxed) > 0, "no schedule had {what}");
    }
}

/// Runs a job on a crew that both workers must join, and returns what each made.
pub(crate) fn both<T: Send>(job: impl Fn(usize) -> T + Sync) -> [T; 2] {
    let (made, arrived, signal) =
        ([None, None].map(Mutex::new), AtomicU64::new(0), Signal::default());
    let work = |worker: usize| {
        if worker == 1 {
            arrived.store(1, Relaxed);
            signal.notify_all();
        } else {
            signal.wait_until(|| arrived.load(Relaxed) == 1);
        }
        let result = job(worker);
        *made[worker].lock() = Some(result);
    };
    Crew::default().run(2, &work).unwrap();
    made.map(|result| result.lock().take().unwrap())
}

#[test]
fn a_cell_is_claimed_exactly_once() {
    check(3, || {
        let mut store = BitmapStore::new(1).unwrap();
        let bitmap = store.share();
        let [a, b] = both(|worker| bitmap.claim::<true>(0, 0b011 << worker));
        assert_eq!((a & b, a | b, bitmap.get(0)), (0, 0b111, 0b111));
    });
}

/// Bits 0 and 1 are two doors of one piece, and bit 2 is a door of another.
#[test]
fn a_conditional_claim_races_a_plain_one() {
    for (door, same_piece) in [(0b010, true), (0b100, false)] {
        check(3, move || {
            let mut store = BitmapStore::new(1).unwrap();
            let bitmap = store.share();
            let piece = if same_piece { 0b011 } else { 0b100 };
            let [conditional, plain] = both(|worker| match worker {
                0 => bitmap.insert_unless::<true>(0, 0b001, 0b011),
                _ => bitmap.insert::<true>(0, door) & piece == 0,
            });
            assert_eq!(u8::from(conditional) + u8::from(plain), if same_piece { 1 } else { 2 });
            assert_eq!(bitmap.get(0), door | u64::from(conditional), "a refusal leaves no trace");
        });
    }
}

#[test]
fn there_is_exactly_one_winner() {
    check(3, || {
        let flag = StopFlag::default();
        let won = both(|worker| flag.raise(Stop::Won(worker as u64)));
        assert_ne!(won[0], won[1]);
        assert_eq!(flag.reason(), Some(Stop::Won(u64::from(won[1]))));
    });
}

#[test]
fn no_wake_up_is_lost() {
    // Loom reports a sleeper that is never woken as a deadlock.
    check(4, || {
        let shared = Arc::new((Signal::default(), AtomicU64::new(0)));
        let theirs = Arc::clone(&shared);
        let waiter = loom::thread::spawn(move || {
            theirs.0.wait_until(|| theirs.1.load(Relaxed) == 1);
            theirs.1.load(Relaxed)
        });
        shared.1.store(1, Relaxed);
        shared.0.notify_one();
        assert_eq!(waiter.join().unwrap(), 1);
    });
}

#[test]
fn the_barrier_publishes_what_each_worker_wrote() {
    let helped = Witness::default();
    let witness = helped.clone();
    check(4, move || {
        let (mut crew, mut store) = (Crew::default(), BitmapStore::new(2).unwrap());
        let words = store.share();
        for round in 1..=2 {
            let came = AtomicUsize::new(0);
            words.set(0, round);
            let job = |worker| {
                if worker == 1 {
                    assert_eq!(words.get(0), round, "the helper sees the leader's last round");
                    came.fetch_add(1, Relaxed);
                    words.set(1, round);
                }
            };
            crew.run(2, &job).unwrap();
            assert_eq!(usize::from(words.get(1) == round), came.load(Relaxed));
            witness.note(came.load(Relaxed) == 1);
        }
    });
    helped.assert_seen("the helper in the job");
}

#[test]
fn the_barrier_reaches_a_helper_through_another() {
    let helped = Witness::default();
    let witness = helped.clone();
    check(2, move || {
        let (mut store, came) = (BitmapStore::new(2).unwrap(), AtomicUsize::new(0));
        let (mut crew, words) = (Crew::default(), store.share());
        crew.run(3, &|_| ()).unwrap();
        words.set(0, 1);
        let job = |worker| {
            if worker == 2 {
                came.fetch_add(1, Relaxed);
                words.set(1, words.get(0));
            }
        };
        crew.run(3, &job).unwrap();
        assert_eq!(words.get(1), came.load(Relaxed) as u64);
        witness.note(came.load(Relaxed) == 1);
    });
    helped.assert_seen("the third worker in the job");
}

#[test]
fn a_rationed_item_is_taken_exactly_once() {
    check(3, || {
        let ration = Ration::default();
        let take_all = |worker| std::iter::from_fn(|| ration.take(3, worker == 0)).collect();
        let taken: [Vec<usize>; 2] = both(take_all);
        let mut all = taken.concat();
        all.sort_unstable();
        assert_eq!(all, [0, 1, 2]);
    });
}

#[test]
fn spread_items_are_done_once_and_a_failure_is_kept() {
    let shared = Witness::default();
    let witness = shared.clone();
    check(3, move || {
        let (mut crew, mut done) = (Crew::default(), [0, 0]);
        let double = |done: &mut usize, item: usize| {
            *done += 1;
            Ok::<_, Error>(2 * item)
        };
        assert_eq!(crew.spread(&mut done, 3, double), Ok(vec![0, 2, 4]));
        assert_eq!(done[0] + done[1], 3);
        witness.note(done[1] > 0);
    });
    shared.assert_seen("an item done by the helper");
    check(3, || {
        let fail = |(): &mut (), item: usize| match item {
            0 => Ok(()),
            _ => Err(Error::Invalid(item.to_string())),
        };
        let failure = Crew::default().spread(&mut [(), ()], 3, fail);
        assert_eq!(failure, Err(Error::Invalid("1".into())));
    });
}

/// Task `n` leads to tasks `2n` and `2n + 1`, up to `last`. `ending` decides what follows a task.
struct Branching<'a, F> {
    last: u64,
    done: &'a AtomicUsize,
    ending: F,
}

impl<F: Fn(u64) -> ControlFlow<Stop>> Tasks<()> for Branching<'_, F> {
    type Stack = List<u64>;

    fn burst(&mut self, stack: &mut List<u64>, _: &mut ()) -> ControlFlow<Stop> {
        let task = stack.pop().unwrap();
        self.done.fetch_add(1, Relaxed);
        stack.extend([2 * task + 1, 2 * task].into_iter().filter(|&next| next <= self.last));
        (self.ending)(task)
    }
}

/// Returns why the pool stopped, and the tasks that each worker did.
fn run_pool(
    workers: usize,
    policy: Policy,
    last: u64,
    ending: impl Fn(u64) -> ControlFlow<Stop> + Sync,
) -> (Option<Stop>, Vec<usize>) {
    let pool = Pool::new(Sharing { workers, cores: workers, least: 2, policy }, [vec![1]]);
    let done: Vec<AtomicUsize> = (0..workers).map(|_| AtomicUsize::new(0)).collect();
    let job = |worker: usize| {
        let tasks = Branching { last, done: &done[worker], ending: &ending };
        pool.seat(worker, tasks).work(&mut (), |_, _| {});
    };
    Crew::default().run(workers, &job).unwrap();
    (pool.outcome(), done.iter().map(|done| done.load(Relaxed)).collect())
}

fn assert_all_work_is_done(workers: usize, policy: Policy, last: u64, preemptions: usize) {
    let stolen = Witness::default();
    let witness = stolen.clone();
    check(preemptions, move || {
        let (stop, done) = run_pool(workers, policy, last, |_| ControlFlow::Continue(()));
        assert_eq!((stop, done.iter().sum()), (Some(Stop::Exhausted), last as usize));
        witness.note(done[1] > 0);
    });
    stolen.assert_seen("a steal");
}

#[test]
fn no_termination_while_work_is_left_or_being_stolen() {
    assert_all_work_is_done(2, Policy::default(), 7, 3);
}

#[test]
fn no_early_termination_with_two_thieves() {
    assert_all_work_is_done(3, Policy::default(), 6, 2);
}

/// A worker has several bundles on offer at once, while it takes them back and a thief takes them.
#[test]
fn no_task_is_lost_by_a_policy_that_always_shares() {
    let policy = Policy { share: Share::Always, ..Policy::default() };
    // Task 1 offers task 2, and task 3 offers task 6 while that waits.
    assert_all_work_is_done(2, Policy { victim: Victim::Last, end: End::Newest, ..policy }, 7, 2);
    // Task 1 offers task 3, and task 2 offers task 5.
    assert_all_work_is_done(3, Policy { victim: Victim::Random, ..policy }, 5, 1);
}

/// A worker runs out of stack while its oldest tasks are still set apart.
#[test]
fn no_task_is_lost_by_a_policy_that_offers_one() {
    let policy = Policy { amount: Amount::One, ..Policy::default() };
    let sharing = Sharing { workers: 2, cores: 2, least: 2, policy };
    let stolen = Witness::default();
    let witness = stolen.clone();
    check(2, move || {
        let (pool, done) = (Pool::new(sharing, [vec![1; 5]]), [0, 0].map(AtomicUsize::new));
        let job = |worker: usize| {
            let ending = |_| ControlFlow::Continue(());
            let tasks = Branching { last: 1, done: &done[worker], ending };
            pool.seat(worker, tasks).work(&mut (), |_, _| {});
        };
        Crew::default().run(2, &job).unwrap();
        let done = done.map(AtomicUsize::into_inner);
        assert_eq!((pool.outcome(), done[0] + done[1]), (Some(Stop::Exhausted), 5));
        witness.note(done[1] > 0);
    });
    stolen.assert_seen("a steal");
}

#[test]
fn cancellation_wakes_sleepers() {
    check(2, || {
        let (stop, _) = run_pool(3, Policy::default(), 1, |_| ControlFlow::Break(Stop::Abandoned));
        assert_eq!(stop, Some(Stop::Abandoned));
    });
}

#[test]
fn no_dirty_block_is_forgotten() {
    check(3, || {
        // Two blocks under one word, and one under another word with the same summary.
        let words = [[0, 4096], [64, 4096]];
        let mut store = DirtyStore::new(8192).unwrap();
        let (dirty, came) = (store.share(), AtomicU64::new(0));
        let job = |worker: usize| {
            words[worker].into_iter().rev().skip(1 - worker).for_each(|word| dirty.touch(word));
            came.fetch_add(worker as u64, Relaxed);
        };
        Crew::default().run(2, &job).unwrap();
        let mut found = Vec::new();
        dirty.drain(0, |block| found.push(block.start));
        assert_eq!(found, if came.load(Relaxed) == 1 { vec![0, 64, 4096] } else { vec![0] });
        assert_eq!(dirty.groups(), 0);
    });
}

/// Task 1 leads to tasks 2 and 3, so workers may sleep before those come, and again before the end.
#[derive(Default)]
struct Fork {
    waiting: Vec<u64>,
    filed: Vec<u64>,
}

impl Agenda for Fork {
    type Task = u64;
    type Done = u64;

    fn has_task(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn take(&mut self) -> Option<u64> {
        self.waiting.pop()
    }

    fn file(&mut self, task: u64) {
        self.filed.push(task);
        self.waiting.extend([2, 3].into_iter().filter(|_| task == 1));
    }

    fn is_over(&self) -> bool {
        self.filed.len() == 3
    }
}

#[test]
fn a_board_hands_out_each_task_once_and_wakes_every_sleeper() {
    for (workers, preemptions) in [(2, 4), (3, 2)] {
        let helped = Witness::default();
        let witness = helped.clone();
        check(preemptions, move || {
            let board = Board::new(Fork { waiting: vec![1], ..Fork::default() });
            let job = |worker: usize| {
                let work = |task, (): &mut ()| {
                    witness.note(worker + 1 == workers);
                    task
                };
                board.seat(work).work(&mut (), |_, _| {});
            };
            Crew::default().run(workers, &job).unwrap();
            let mut filed = board.into_inner().filed;
            filed.sort_unstable();
            assert_eq!(filed, [1, 2, 3]);
        });
        helped.assert_seen("a task done by the last worker");
    }
}

/// Each member adds to a sum for the phase. `truth` keeps the same sums out of loom's sight.
struct Sums<'a> {
    sums: &'a [AtomicU64; 2],
    truth: &'a [AtomicUsize; 2],
}

impl Sums<'_> {
    fn assert_whole(&self, phase: usize) {
        assert_eq!(self.sums[phase].load(Relaxed), self.truth[phase].load(Relaxed) as u64);
    }
}

impl Phases<()> for Sums<'_> {
    fn work(&mut self, phase: u64, (): &mut ()) -> Option<Step> {
        if phase == 1 {
            self.assert_whole(0);
        }
        self.sums[phase as usize].fetch_add(1, Relaxed);
        self.truth[phase as usize].fetch_add(1, Relaxed);
        assert!(phase == 1 || self.truth[1].load(Relaxed) == 0, "two phases overlap");
        None
    }

    fn goes_on(&self, phase: u64) -> bool {
        phase == 0
    }
}

#[test]
fn a_phaser_keeps_phases_apart_whenever_a_worker_joins() {
    for (workers, preemptions) in [(2, 4), (3, 2)] {
        let [punctual, late] = [(); 2].map(|()| Witness::default());
        let witnesses = [punctual.clone(), late.clone()];
        check(preemptions, move || {
            // Bare threads have far fewer schedules than a crew's.
            let truth = Arc::new([0, 0].map(AtomicUsize::new));
            let shared = Arc::new((Phaser::new(), [0, 0].map(AtomicU64::new), Arc::clone(&truth)));
            let job = move |worker| {
                let (phaser, sums, truth) = &*shared;
                phaser.seat(worker, Sums { sums, truth }).work(&mut (), |_, _| {});
            };
            let start = |worker| {
                let job = job.clone();
                loom::thread::spawn(move || job(worker))
            };
            let helpers: Vec<_> = (1..workers).map(start).collect();
            job(0);
            helpers.into_iter().for_each(|helper| helper.join().unwrap());
            let [first, second] = [0, 1].map(|phase| truth[phase].load(Relaxed));
            assert!((1..=second).contains(&first), "a member has missed a phase");
            witnesses[0].note(first == workers);
            witnesses[1].note(second > first);
        });
        punctual.assert_seen("every worker in the first phase");
        late.assert_seen("a worker that joined the second phase");
    }
}
