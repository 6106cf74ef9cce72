//! The observer that listens: it keeps a log for each worker, and sums them up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;

use super::clock::{Clock, Time};
use super::log::Log;
use super::replay::Recorder;
use super::simulator::Simulator;
use super::{Finish, Observation, Observer, Probe, Simulation, Stats, Work, WorkDone};
use crate::sync::{Crew, Mutex, Shift};
use crate::{Error, Grid};

pub(crate) struct Watch {
    /// A worker locks its own for a whole shift, so no lock is ever contended.
    logs: Vec<CachePadded<Mutex<Log>>>,
    recorder: Option<Arc<Recorder>>,
    simulator: Option<Simulator>,
    barriers: u64,
    /// The most workers that a job has called.
    called: usize,
    finish: Option<Finish>,
}

impl Watch {
    pub(crate) fn new(observation: Observation, grid: &Grid, workers: usize) -> Self {
        let recorder = observation.replay.then(|| Arc::new(Recorder::new(grid)));
        let simulator = observation.simulated.map(|schedule| Simulator::new(schedule.seed));
        let began = Instant::now();
        let log = |worker| {
            let clock = match simulator {
                Some(_) => Clock::Virtual { now: 0, ticks: 0 },
                None => Clock::Real(began),
            };
            CachePadded::new(Mutex::new(Log::new(worker, workers, clock, recorder.clone())))
        };
        let logs = (0..workers).map(log).collect();
        Self { logs, recorder, simulator, barriers: 0, called: 1, finish: None }
    }

    /// Sees to the barrier that ends a job, and to the flag if a worker has won.
    fn gather(&mut self, workers: usize) {
        let end = self.leader().clock.now();
        let (mut won, mut last_stop, mut after) = (None, 0, (0, 0));
        for (worker, log) in self.logs[..workers].iter_mut().enumerate() {
            let log = log.get_mut();
            let Some(left) = log.left.take() else { continue };
            self.barriers += std::mem::take(&mut log.released);
            log.stats.barrier_waits += 1;
            log.stats.barrier_wait += Duration::from_nanos(end.saturating_sub(left));
            let (tasks, cells) = std::mem::take(&mut log.overrun);
            won = won.or(log.won.take().map(|at| (worker, at)));
            (last_stop, after) = (last_stop.max(left), (after.0 + tasks, after.1 + cells));
        }
        self.barriers += 1;
        self.called = self.called.max(workers);
        self.leader().wake(end);
        self.finish = won.map(|(winner, at): (usize, Time)| Finish {
            winner,
            at: Duration::from_nanos(at),
            stop_delay: Duration::from_nanos(last_stop - at),
            tasks_after: after.0,
            cells_after: after.1,
        });
    }

    /// Keeps the workers that the search which gave the result could call on.
    pub(crate) fn into_stats(mut self, workers: usize) -> Stats {
        let end = self.leader().clock.now();
        let frontier = self.leader().levels.iter().flat_map(|side| &side.items).copied().collect();
        let done = |&work: &Work| WorkDone {
            kind: work.name(),
            count: self.logs.iter_mut().map(|log| log.get_mut().work[work as usize]).sum(),
            cost: work.picoseconds() as f64 / 1e3,
        };
        let work = Work::ALL.iter().map(done).collect();
        let logs = self.logs.into_iter().take(workers).map(CachePadded::into_inner);
        let workers: Vec<_> = logs.map(|log| log.into_inner().finish(end)).collect();
        let duration = Duration::from_nanos(end);
        let simulation = self.simulator.map(|simulator| Simulation {
            seed: simulator.seed(),
            work: workers.iter().map(|worker| worker.busy).sum(),
            span: duration,
        });
        let replay = self.recorder.and_then(Arc::into_inner).map(Recorder::finish);
        let Self { finish, barriers, .. } = self;
        Stats { duration, workers, finish, frontier, barriers, simulation, replay, work }
    }
}

impl Observer for Watch {
    type Probe = Log;

    #[inline(always)]
    fn leader(&mut self) -> &mut Log {
        self.logs[0].get_mut()
    }

    fn start_again(&mut self) {
        // To clear a blank recording would touch all its pages, in the search's time.
        if self.logs.iter_mut().any(|log| log.get_mut().has_recorded) {
            self.recorder.iter().for_each(|recorder| recorder.clear());
        }
        self.leader().levels.iter_mut().for_each(|side| side.clear());
        self.logs.iter_mut().for_each(|log| log.get_mut().stats.cells = 0);
    }

    fn used_pages(&mut self, pages: impl FnOnce() -> u64) {
        let each = pages() / self.called as u64;
        self.leader().count(Work::Page, each, 0, 0);
    }

    fn won_alone(&mut self) {
        let (at, stop_delay) = (Duration::from_nanos(self.leader().clock.now()), Duration::ZERO);
        self.finish = Some(Finish { winner: 0, at, stop_delay, tasks_after: 0, cells_after: 0 });
    }

    fn together<S: Shift<Log>>(
        &mut self,
        crew: &mut Crew,
        workers: usize,
        arrive: impl Fn(usize) -> S + Sync,
        leave: impl Fn(S) + Sync,
    ) -> Result<(), Error> {
        if workers == 1 {
            // The leader stays busy, so there is no need to read the clock.
            let mut shift = arrive(0);
            shift.work(self.leader(), |_, _| {});
            leave(shift);
            return Ok(());
        }
        if let Some(simulator) = &mut self.simulator {
            let logs = self.logs[..workers].iter_mut().map(|log| log.get_mut());
            simulator.run(&mut logs.collect::<Vec<_>>(), arrive, leave);
        } else {
            crew.run(workers, &|worker| {
                let (mut shift, log) = (arrive(worker), &mut *self.logs[worker].lock());
                log.arrive();
                shift.work(log, Log::stepped);
                leave(shift);
            })?;
        }
        self.gather(workers);
        crew.has_helped |= self.logs[1..workers].iter_mut().any(|log| log.get_mut().has_worked);
        Ok(())
    }
}
