//! The one switch between the real primitives and loom's.

#[cfg(loom)]
pub(crate) use model::*;
#[cfg(not(loom))]
pub(crate) use real::*;

#[cfg(not(loom))]
mod real {
    pub(crate) use std::sync::atomic::{AtomicU64, fence};
    pub(crate) use std::thread::{Builder, JoinHandle};

    pub(crate) use crossbeam::deque::{Stealer, Worker as Deque};
    pub(crate) use parking_lot::{Condvar, Mutex, MutexGuard};

    use crate::Error;
    use crate::base::pages::Pages;

    /// How often a waiting worker looks while spinning, then while yielding, before it parks.
    /// Together they last some 50 µs, a few times what parking and waking would cost.
    pub(crate) const PATIENCE: (u32, u32) = (256, 128);

    /// The workers to whom each passes a job on.
    pub(crate) const JUNIORS: usize = 4;

    /// Whether vector instructions may read and write atomic words that nobody else is touching.
    pub(crate) const PLAIN_WORDS: bool = true;

    pub(crate) fn wait<'a>(bell: &Condvar, mut guard: MutexGuard<'a, ()>) -> MutexGuard<'a, ()> {
        bell.wait(&mut guard);
        guard
    }

    /// Stands before each of dashmap's locks, for loom's sake.
    #[derive(Default)]
    pub(crate) struct Turnstile(());

    impl Turnstile {
        /// Whether the lock is worth trying.
        pub(crate) fn pass(&self) -> bool {
            true
        }
    }

    /// Atomic words, all zero at first.
    pub(crate) struct Words(Pages);

    impl Words {
        pub(crate) fn zeroed(len: usize) -> Result<Self, Error> {
            Pages::sparse(len).map(Self)
        }

        pub(crate) fn share(&mut self) -> (&[AtomicU64], Paging<'_>) {
            let (first, len) = (self.0.as_mut_ptr(), self.0.len());
            // SAFETY: `AtomicU64` has the size and bit validity of `u64`, and pages are aligned for
            // it. The exclusive borrow rules out plain access for as long as the atomics live, and
            // `Paging` touches no word.
            (unsafe { std::slice::from_raw_parts(first.cast(), len) }, Paging(&self.0))
        }
    }

    /// The say over how shared words are paged. They begin with small pages.
    #[derive(Clone, Copy)]
    pub(crate) struct Paging<'a>(&'a Pages);

    impl Paging<'_> {
        /// See [`Pages::expect_many`].
        pub(crate) fn expect_many(self) {
            self.0.expect_many();
        }
    }
}

#[cfg(loom)]
mod model {
    use std::sync::Arc;
    use std::sync::atomic::Ordering::Relaxed;

    use crossbeam::deque::{self, Steal};
    pub(crate) use loom::sync::atomic::{AtomicU64, fence};
    pub(crate) use loom::sync::{Condvar, MutexGuard};
    pub(crate) use loom::thread::{Builder, JoinHandle};

    use crate::Error;

    /// Loom cannot bear two spinners.
    pub(crate) const PATIENCE: (u32, u32) = (0, 0);
    /// So that a third worker gets its job from the second.
    pub(crate) const JUNIORS: usize = 1;
    pub(crate) const PLAIN_WORDS: bool = false;

    pub(crate) fn wait<'a>(bell: &Condvar, guard: MutexGuard<'a, ()>) -> MutexGuard<'a, ()> {
        bell.wait(guard).unwrap()
    }

    #[derive(Default)]
    pub(crate) struct Mutex<T>(loom::sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub(crate) fn new(value: T) -> Self {
            Self(loom::sync::Mutex::new(value))
        }

        pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
            self.0.lock().unwrap()
        }

        pub(crate) fn into_inner(self) -> T {
            self.0.into_inner().unwrap()
        }

        pub(crate) fn get_mut(&mut self) -> &mut T {
            self.0.get_mut().unwrap()
        }
    }

    pub(crate) struct Words(Vec<AtomicU64>);

    impl Words {
        pub(crate) fn zeroed(len: usize) -> Result<Self, Error> {
            Ok(Self((0..len).map(|_| AtomicU64::new(0)).collect()))
        }

        pub(crate) fn share(&mut self) -> (&[AtomicU64], Paging<'_>) {
            (&self.0, Paging(&()))
        }
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Paging<'a>(&'a ());

    impl Paging<'_> {
        pub(crate) fn expect_many(self) {
            let () = self.0;
        }
    }

    /// Loom sees nothing inside the real deque, so each call first touches an atomic that it does
    /// see. That makes the call a point where loom switches threads, and orders nothing.
    pub(crate) struct Deque<T>(deque::Worker<T>, Arc<AtomicU64>);
    pub(crate) struct Stealer<T>(deque::Stealer<T>, Arc<AtomicU64>);

    fn touch(calls: &AtomicU64) -> u64 {
        calls.fetch_add(1, Relaxed)
    }

    /// The same for dashmap. Its locks are never contended under loom, so that is injected.
    #[derive(Default)]
    pub(crate) struct Turnstile(AtomicU64);

    impl Turnstile {
        pub(crate) fn pass(&self) -> bool {
            touch(&self.0) % 3 != 1
        }
    }

    impl<T> Deque<T> {
        pub(crate) fn new_lifo() -> Self {
            Self(deque::Worker::new_lifo(), Arc::default())
        }

        pub(crate) fn stealer(&self) -> Stealer<T> {
            Stealer(self.0.stealer(), self.1.clone())
        }

        pub(crate) fn is_empty(&self) -> bool {
            touch(&self.1);
            self.0.is_empty()
        }

        pub(crate) fn len(&self) -> usize {
            touch(&self.1);
            self.0.len()
        }

        pub(crate) fn push(&self, item: T) {
            touch(&self.1);
            self.0.push(item);
        }

        pub(crate) fn pop(&self) -> Option<T> {
            touch(&self.1);
            self.0.pop()
        }
    }

    impl<T> Stealer<T> {
        pub(crate) fn is_empty(&self) -> bool {
            touch(&self.1);
            self.0.is_empty()
        }

        /// Calls never overlap under loom, so `Retry` has to be injected.
        pub(crate) fn steal(&self) -> Steal<T> {
            if touch(&self.1).is_multiple_of(3) { Steal::Retry } else { self.0.steal() }
        }
    }
}
