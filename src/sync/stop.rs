//! The one flag that stops every worker.
//!
//! Invariant: the flag is raised once. The first compare-and-swap wins and its reason stands;
//! every later one fails. It is `Relaxed` because the reason is the whole message: what the
//! workers wrote is read only after [`Crew::run`](super::Crew::run) has waited for them all.

use std::sync::atomic::Ordering::Relaxed;

use super::primitives::AtomicU64;

/// Why the workers stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// A worker found what they were looking for. The number, under 2⁶³, says what.
    Won(u64),
    /// No task is left.
    Exhausted,
    /// A worker gave up, or panicked.
    Abandoned,
}

const LOWERED: u64 = 0;
const EXHAUSTED: u64 = 1;
const ABANDONED: u64 = 2;
const WON: u64 = 1 << 63;

#[derive(Default)]
pub(crate) struct StopFlag(AtomicU64);

impl StopFlag {
    /// Returns whether this call was the one that raised it.
    pub(crate) fn raise(&self, reason: Stop) -> bool {
        let code = match reason {
            Stop::Won(prize) => WON | prize,
            Stop::Exhausted => EXHAUSTED,
            Stop::Abandoned => ABANDONED,
        };
        self.0.compare_exchange(LOWERED, code, Relaxed, Relaxed).is_ok()
    }

    #[inline]
    pub(crate) fn reason(&self) -> Option<Stop> {
        match self.0.load(Relaxed) {
            LOWERED => None,
            EXHAUSTED => Some(Stop::Exhausted),
            ABANDONED => Some(Stop::Abandoned),
            code => Some(Stop::Won(code & !WON)),
        }
    }
}
