//! Virtual workers on one thread.
//!
//! Each worker has a clock, which the cost of its tasks advances. The worker whose clock is
//! earliest takes the next step, with the code that a real thread would run. The seed stretches
//! each step a little and picks the idle worker that an offer wakes, so it alone decides the run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::clock::Time;
use super::log::Log;
use crate::sync::{Shift, Step, juniors};

/// For a spinning worker to see a job, an offer or the flag.
const NOTICE: Time = 200;
/// A worker that has been idle for this long is parked.
const SPINNING: Time = 50_000;
/// For a parked worker to wake.
const WAKE: Time = 11_000;
/// A step is stretched by up to one part in so many.
const JITTER: Time = 8;
const STEAL: Time = 300;
/// For a worker to offer a job to a junior, and to withdraw it.
const OFFER: Time = 100;
/// For a worker to write the word of a barrier, and to visit a board. They do either one at a time.
const ARRIVAL: Time = 60;
const VISIT: Time = 400;

pub(super) struct Simulator {
    seed: u64,
    random: Xoshiro256PlusPlus,
}

impl Simulator {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.random.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// When a worker that has been idle since `since` acts on what happened at `event`.
    fn roused(&mut self, since: Time, event: Time) -> Time {
        let delay = if event.saturating_sub(since) < SPINNING { NOTICE } else { WAKE };
        since.max(event) + delay + self.below(delay / 2)
    }

    /// One job, with a worker for each log. Afterwards the leader's clock is at its end.
    pub(super) fn run<S: Shift<Log>>(
        &mut self,
        logs: &mut [&mut Log],
        arrive: impl Fn(usize) -> S,
        leave: impl Fn(S),
    ) {
        let began = logs[0].clock.now();
        let mut ready = BinaryHeap::from([Reverse((began, 0))]);
        let mut shifts: Vec<Option<S>> = logs.iter().map(|_| None).collect();
        let (mut idle, workers) = (Vec::<usize>::new(), logs.len());
        let (mut left, mut seniors) = (vec![None::<Time>; workers], vec![0; workers]);
        // When the barrier's word or the board is free again.
        let mut free_at = began;

        while let Some(Reverse((mut time, worker))) = ready.pop() {
            logs[worker].clock.reach(time);
            if shifts[worker].is_none() {
                // A senior withdraws the job from those that have not come by the time it leaves.
                if left[seniors[worker]].is_some_and(|left| time > left) {
                    continue;
                }
                logs[worker].arrive();
                for junior in juniors(worker, workers) {
                    time += OFFER;
                    seniors[junior] = worker;
                    ready.push(Reverse((self.roused(logs[junior].clock.now(), time), junior)));
                }
                logs[worker].clock.reach(time);
            }
            let (log, shift) =
                (&mut *logs[worker], shifts[worker].get_or_insert_with(|| arrive(worker)));
            let step = shift.step(log);
            let cost = log.clock.now() - time;
            let stealing = if matches!(step, Step::Stole(_) | Step::Missed) { STEAL } else { 0 };
            let mut now = time + cost + self.below(cost / JITTER + 1) + stealing;
            if let Step::Arrived | Step::Released | Step::Took = step {
                free_at = free_at.max(time) + if step == Step::Took { VISIT } else { ARRIVAL };
                now += free_at - time;
            }
            log.clock.reach(now);
            log.stepped(step);

            let mut woken = 0;
            if step.is_last() {
                shifts[worker].take().into_iter().for_each(&leave);
                left[worker] = Some(now);
                woken = idle.len();
            } else if step.is_idle() && !shift.has_news() {
                idle.push(worker);
            } else {
                ready.push(Reverse((now, worker)));
                woken = match step {
                    Step::Released => idle.len(),
                    Step::Offered => idle.len().min(1),
                    Step::Took => idle.len().min(usize::from(shift.has_news())),
                    _ => 0,
                };
            }
            for _ in 0..woken {
                let worker = idle.swap_remove(self.pick(&idle));
                ready.push(Reverse((self.roused(logs[worker].clock.now(), now), worker)));
            }
        }
        // Each worker is out of the job once its juniors are.
        for worker in (0..workers).rev() {
            left[worker] = left[worker].map(|own| {
                let wait = |time: Time, junior: usize| {
                    left[junior].map_or(time, |out| time.max(out + NOTICE)) + OFFER
                };
                juniors(worker, workers).fold(own, wait)
            });
        }
        logs[0].clock.reach(left[0].unwrap_or(began));
    }

    /// A spinning worker sees an offer before a parked one wakes, and those that went idle last
    /// are the likeliest to be spinning.
    fn pick(&mut self, idle: &[usize]) -> usize {
        idle.len() - 1 - self.below(idle.len().min(4) as u64) as usize
    }
}
