//! Large tasks that depend on each other, handed out from behind one lock, with no barrier.
//!
//! A worker comes to the board, files the result of its last task and takes the next. The tasks are
//! far longer than that visit, so the lock is seldom contended.
//!
//! Invariant: while there is a task to take, or the work is over, no worker stays asleep for good. Each
//! visit leaves that fact in `is_calling`, under the lock, and then wakes one sleeper if it holds. That
//! one's visit wakes the next. The flag needs no ordering, since it only sends a worker to the lock.

use std::sync::atomic::Ordering::Relaxed;

use super::primitives::{AtomicU64, Mutex};
use super::signal::Signal;
use super::{Shift, Step};

/// What is to be done. Unless it is over or a task is out, it must have a task.
pub(crate) trait Agenda {
    type Task;
    type Done;

    /// Exactly when `take` would give one.
    fn has_task(&self) -> bool;

    fn take(&mut self) -> Option<Self::Task>;

    fn file(&mut self, done: Self::Done);

    /// Once it is, it stays so.
    fn is_over(&self) -> bool;
}

pub(crate) struct Board<A> {
    /// None once a worker has panicked.
    agenda: Mutex<Option<A>>,
    is_calling: AtomicU64,
    signal: Signal,
}

impl<A: Agenda> Board<A> {
    pub(crate) fn new(agenda: A) -> Self {
        let is_calling = AtomicU64::new(1);
        Self { agenda: Mutex::new(Some(agenda)), is_calling, signal: Signal::default() }
    }

    /// A worker's shift, in which `work` does each task that it takes.
    pub(crate) fn seat<F>(&self, work: F) -> Seat<'_, A, F> {
        Seat { board: self, work, hand: Hand::Empty }
    }

    pub(crate) fn into_inner(self) -> A {
        self.agenda.into_inner().expect("a worker's panic has gone on to the caller")
    }

    fn visit<T>(&self, errand: impl FnOnce(&mut Option<A>) -> T) -> T {
        let mut agenda = self.agenda.lock();
        let result = errand(&mut agenda);
        let is_calling = agenda.as_ref().is_none_or(|agenda| agenda.is_over() || agenda.has_task());
        self.is_calling.swap(is_calling.into(), Relaxed);
        drop(agenda);
        if is_calling {
            self.signal.notify_one();
        }
        result
    }
}

enum Hand<A: Agenda> {
    Empty,
    Task(A::Task),
    Done(A::Done),
    /// In the middle of a step.
    Busy,
}

pub(crate) struct Seat<'a, A: Agenda, F> {
    board: &'a Board<A>,
    work: F,
    hand: Hand<A>,
}

/// A task and the visit after it are two steps, so that a simulation files a result when it is ready.
impl<P, A: Agenda, F: FnMut(A::Task, &mut P) -> A::Done> Shift<P> for Seat<'_, A, F> {
    fn step(&mut self, probe: &mut P) -> Step {
        let done = match std::mem::replace(&mut self.hand, Hand::Busy) {
            Hand::Task(task) => {
                self.hand = Hand::Done((self.work)(task, probe));
                return Step::Worked;
            }
            Hand::Done(done) => Some(done),
            Hand::Empty | Hand::Busy => None,
        };
        let step;
        (self.hand, step) = self.board.visit(|agenda| {
            let Some(agenda) = agenda else { return (Hand::Empty, Step::Left) };
            if let Some(done) = done {
                agenda.file(done);
            }
            if agenda.is_over() {
                return (Hand::Empty, Step::Left);
            }
            agenda.take().map_or((Hand::Empty, Step::Idle), |task| (Hand::Task(task), Step::Took))
        });
        step
    }

    fn has_news(&self) -> bool {
        self.board.is_calling.load(Relaxed) != 0
    }

    fn wait(&self) {
        self.board.signal.wait_until(|| Shift::<P>::has_news(self));
    }
}

/// A worker that panics never files its result, so the others might wait for it for ever.
impl<A: Agenda, F> Drop for Seat<'_, A, F> {
    fn drop(&mut self) {
        if !matches!(self.hand, Hand::Empty) {
            self.board.visit(Option::take);
        }
    }
}

/// Loom cannot switch threads while one unwinds, so panics are tested on real threads.
#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    /// One task, and no end.
    struct Single(Option<()>);

    impl Agenda for Single {
        type Task = ();
        type Done = ();

        fn has_task(&self) -> bool {
            self.0.is_some()
        }

        fn take(&mut self) -> Option<()> {
            self.0.take()
        }

        fn file(&mut self, (): ()) {}

        fn is_over(&self) -> bool {
            false
        }
    }

    #[test]
    fn a_worker_that_panics_strands_nobody() {
        let board = Board::new(Single(Some(())));
        let work = || board.seat(|(), (): &mut ()| panic!("planted")).work(&mut (), |_, _| {});
        let ended = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(work)).map(|thread| thread.join().is_ok())
        });
        assert_eq!(ended.iter().filter(|&&is_ok| is_ok).count(), 2);
    }
}
