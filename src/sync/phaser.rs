//! Phases inside one job, with a barrier after each that a late worker may still join.
//!
//! One word holds the phase, the members, and how many of them have arrived at the barrier. It changes
//! only by compare-and-swap, so a worker joins either wholly before a phase ends, and is waited for, or
//! wholly after. Worker 0 is a member from the outset, and nobody waits for a worker that has not come.
//!
//! Invariant: no member begins a phase before all have ended the one before, and it then sees all that
//! they wrote. Each arrival is a `Release` on the word, and each look at it an `Acquire`.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::primitives::AtomicU64;
use super::signal::Signal;
use super::{Shift, Step};

/// One worker's part in each phase. `P` is what it reports its work to.
pub(crate) trait Phases<P> {
    /// Does a few microseconds of work. None once its part in this phase is done.
    fn work(&mut self, phase: u64, probe: &mut P) -> Option<Step>;

    /// Asked when all members have ended this phase: whether there is another. It is asked again if a
    /// worker joins meanwhile, so it must change nothing.
    fn goes_on(&self, phase: u64) -> bool;
}

#[derive(Clone, Copy)]
struct State(u64);

impl State {
    const ARRIVAL: u64 = 1;
    const MEMBER: u64 = 1 << 16;
    const PHASE: u64 = 1 << 32;
    const OVER: Self = Self(u64::MAX);

    /// None once the job is over.
    fn phase(self) -> Option<u64> {
        (self.0 != Self::OVER.0).then_some(self.0 / Self::PHASE)
    }

    fn arrived(self) -> u64 {
        self.0 % Self::MEMBER
    }

    fn members(self) -> u64 {
        self.0 % Self::PHASE / Self::MEMBER
    }

    fn joined(self) -> Self {
        Self(self.0 + Self::MEMBER)
    }

    fn after_arrival(self, goes_on: impl FnOnce() -> bool) -> Self {
        if self.arrived() + 1 < self.members() {
            Self(self.0 + Self::ARRIVAL)
        } else if goes_on() {
            Self(self.0 - self.arrived() + Self::PHASE)
        } else {
            Self::OVER
        }
    }
}

pub(crate) struct Phaser {
    word: AtomicU64,
    signal: Signal,
}

impl Phaser {
    pub(crate) fn new() -> Self {
        Self { word: AtomicU64::new(State::MEMBER), signal: Signal::default() }
    }

    /// Joins the phase that is under way. The others wait for the seat from now on, so it must be run.
    pub(crate) fn seat<T>(&self, worker: usize, phases: T) -> Seat<'_, T> {
        let state = if worker == 0 { self.state() } else { self.change(State::joined) };
        Seat { phaser: self, phases, phase: state.phase(), has_arrived: false }
    }

    fn state(&self) -> State {
        State(self.word.load(Acquire))
    }

    /// Gives the new state. One that is over stays so.
    fn change(&self, next: impl Fn(State) -> State) -> State {
        let mut state = self.state();
        while state.phase().is_some() {
            let new = next(state);
            match self.word.compare_exchange(state.0, new.0, AcqRel, Acquire) {
                Ok(_) => return new,
                Err(found) => state = State(found),
            }
        }
        state
    }
}

pub(crate) struct Seat<'a, T> {
    phaser: &'a Phaser,
    phases: T,
    phase: Option<u64>,
    has_arrived: bool,
}

impl<P, T: Phases<P>> Shift<P> for Seat<'_, T> {
    fn step(&mut self, probe: &mut P) -> Step {
        let Some(phase) = self.phase else { return Step::Left };
        if self.has_arrived {
            self.phase = self.phaser.state().phase();
            self.has_arrived = self.phase == Some(phase);
            return if self.has_arrived { Step::Idle } else { Step::Resumed };
        }
        if let Some(step) = self.phases.work(phase, probe) {
            return step;
        }
        let arrive = |state: State| state.after_arrival(|| self.phases.goes_on(phase));
        self.phase = self.phaser.change(arrive).phase();
        self.has_arrived = self.phase == Some(phase);
        if self.has_arrived {
            return Step::Arrived;
        }
        self.phaser.signal.notify_all();
        Step::Released
    }

    fn has_news(&self) -> bool {
        self.phaser.state().phase() != self.phase
    }

    fn wait(&self) {
        self.phaser.signal.wait_until(|| Shift::<P>::has_news(self));
    }
}

/// A member that panics never arrives, so the others would wait for it for ever.
impl<T> Drop for Seat<'_, T> {
    fn drop(&mut self) {
        if self.phase.is_some() {
            self.phaser.word.swap(State::OVER.0, Relaxed);
            self.phaser.signal.notify_all();
        }
    }
}

/// Loom cannot switch threads while one unwinds, so panics are tested on real threads.
#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    struct Endless {
        fails: bool,
    }

    impl Phases<()> for Endless {
        fn work(&mut self, phase: u64, (): &mut ()) -> Option<Step> {
            assert!(!self.fails || phase < 3, "planted");
            None
        }

        fn goes_on(&self, _: u64) -> bool {
            true
        }
    }

    #[test]
    fn a_member_that_panics_strands_nobody() {
        let phaser = Phaser::new();
        let seats = [0, 1].map(|worker| phaser.seat(worker, Endless { fails: worker == 1 }));
        let ended = std::thread::scope(|scope| {
            let threads = seats.map(|mut seat| scope.spawn(move || seat.work(&mut (), |_, _| {})));
            threads.map(|thread| thread.join().is_ok())
        });
        assert_eq!(ended, [true, false]);
    }
}
