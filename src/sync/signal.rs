//! Waiting for a condition: spin, then yield, then park.
//!
//! Invariant: no wake-up is lost. A waiter counts itself a sleeper, fences, then reads the
//! condition; a notifier makes the condition true, fences, then reads the count. One of the two
//! `SeqCst` fences comes first, so the waiter sees the condition or the notifier sees the sleeper.
//! The sleeper holds the lock from its last look until it sleeps, and the notifier takes the lock
//! before it rings, so the ring cannot fall in between.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::primitives::{self, AtomicU64, Condvar, Mutex, PATIENCE, fence};

#[derive(Default)]
pub(super) struct Signal {
    sleepers: AtomicU64,
    lock: Mutex<()>,
    bell: Condvar,
}

impl Signal {
    /// Returns once `ready` has been true. Whoever makes it true must then notify.
    pub(super) fn wait_until(&self, ready: impl Fn() -> bool) {
        let (spins, yields) = PATIENCE;
        for look in 0..spins + yields {
            if ready() {
                return;
            }
            if look < spins { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
        let mut guard = self.lock.lock();
        self.sleepers.fetch_add(1, Relaxed);
        fence(SeqCst);
        while !ready() {
            guard = primitives::wait(&self.bell, guard);
        }
        self.sleepers.fetch_sub(1, Relaxed);
    }

    pub(super) fn notify_one(&self) {
        if self.has_sleepers() {
            self.bell.notify_one();
        }
    }

    pub(super) fn notify_all(&self) {
        if self.has_sleepers() {
            self.bell.notify_all();
        }
    }

    /// If true, every sleeper that has missed the condition is now waiting on the bell.
    fn has_sleepers(&self) -> bool {
        fence(SeqCst);
        let any = self.sleepers.load(Relaxed) > 0;
        if any {
            drop(self.lock.lock());
        }
        any
    }
}
