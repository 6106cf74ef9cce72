//! A worker's time: the real one, or a simulation's cost model.

use std::time::Instant;

use super::work::Work;

/// Nanoseconds since the search began.
pub(super) type Time = u64;

pub(super) enum Clock {
    Real(Instant),
    Virtual {
        now: Time,
        /// Spreads the claims of a step over its length, before its cost is known.
        ticks: Time,
    },
}

impl Clock {
    pub(super) fn now(&self) -> Time {
        match *self {
            Self::Real(began) => began.elapsed().as_nanos() as Time,
            Self::Virtual { now, .. } => now,
        }
    }

    /// The time of a claim.
    pub(super) fn tick(&mut self) -> Time {
        let Self::Virtual { now, ticks } = self else { return self.now() };
        *ticks += 1;
        *now + *ticks
    }

    /// `is_shared` if other workers are in the job.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: Work, count: u64, is_shared: bool) {
        if let Self::Virtual { now, ticks } = self {
            (*now, *ticks) = (*now + work.nanoseconds(count, is_shared), 0);
        }
    }

    /// Moves a virtual clock on to `time`, unless it is past it.
    pub(super) fn reach(&mut self, time: Time) {
        if let Self::Virtual { now, .. } = self {
            *now = time.max(*now);
        }
    }
}
