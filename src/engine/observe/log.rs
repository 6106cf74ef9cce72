//! One worker's record. Only that worker writes it while a job runs.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::clock::{Clock, Time};
use super::replay::Recorder;
use super::series::{Coarsen, Series};
use super::{Levels, Probe, Steal, Work, WorkerStats};
use crate::grid::layout::Patch;
use crate::sync::Step;

/// The most busy spans, and the most steals, that all the workers keep together.
const MOST_EVENTS: usize = 1 << 14;

/// The most entries for the levels of one side.
const MOST_LEVELS: usize = 1 << 12;

/// Narrow levels are counted one by one this far. Further on, that would cost more than a tenth.
const EXACT_LEVELS: u64 = 1 << 10;

pub(crate) struct Log {
    worker: usize,
    pub(super) clock: Clock,
    pub(super) recorder: Option<Arc<Recorder>>,
    /// Whether it has written to the recorder.
    pub(super) has_recorded: bool,
    pub(super) stats: WorkerStats,
    /// How much it has done of each kind.
    pub(super) work: [u64; Work::ALL.len()],
    /// Whether it is in a job with others.
    is_shared: bool,
    /// Whether it has had a task in such a job.
    pub(super) has_worked: bool,
    busy_since: Option<Time>,
    /// When it came to the barrier inside a job at which it waits.
    arrived: Option<Time>,
    /// The barriers inside jobs that it has opened.
    pub(super) released: u64,
    spans: Series<Range<Time>>,
    steals: Series<Steal>,
    /// Whether the last steal waits for its cell.
    unplaced: bool,
    pub(super) levels: [Series<Levels>; 2],
    /// The tasks and cells before the current step.
    before_step: (u64, u64),
    /// When it left the job that is running or has just ended.
    pub(super) left: Option<Time>,
    /// When it raised the flag with a prize.
    pub(super) won: Option<Time>,
    /// The tasks and cells of a step after which it found the flag raised.
    pub(super) overrun: (u64, u64),
}

impl Log {
    pub(super) fn new(
        worker: usize,
        workers: usize,
        clock: Clock,
        recorder: Option<Arc<Recorder>>,
    ) -> Self {
        Self {
            worker,
            clock,
            recorder,
            has_recorded: false,
            stats: WorkerStats::default(),
            work: [0; Work::ALL.len()],
            is_shared: false,
            has_worked: false,
            busy_since: (worker == 0).then_some(0),
            arrived: None,
            released: 0,
            spans: Series::new(MOST_EVENTS / workers),
            steals: Series::new(MOST_EVENTS / workers),
            unplaced: false,
            levels: [Series::new(MOST_LEVELS), Series::new(MOST_LEVELS)],
            before_step: (0, 0),
            left: None,
            won: None,
            overrun: (0, 0),
        }
    }

    pub(super) fn wake(&mut self, now: Time) {
        self.busy_since.get_or_insert(now);
    }

    pub(super) fn rest(&mut self, now: Time) {
        if let Some(since) = self.busy_since.take().filter(|&since| since < now) {
            self.stats.busy += Duration::from_nanos(now - since);
            self.spans.push(since..now);
        }
    }

    /// Begins a shift beside other workers.
    pub(super) fn arrive(&mut self) {
        self.wake(self.clock.now());
        self.is_shared = true;
        self.before_step = (self.stats.tasks, self.stats.cells);
    }

    /// Reads the clock only where the worker's state changes.
    #[inline(always)]
    pub(super) fn stepped(&mut self, step: Step) {
        self.has_worked |= step.is_work();
        if !matches!(step, Step::Worked | Step::Tidied | Step::Offered) {
            self.changed(step);
        }
        self.before_step = (self.stats.tasks, self.stats.cells);
    }

    fn changed(&mut self, step: Step) {
        let now = self.clock.now();
        self.stats.steals_tried += u64::from(matches!(step, Step::Stole(_) | Step::Missed));
        match step {
            Step::Stole(victim) => {
                self.stats.steals_won += 1;
                let steal = Steal { at: Duration::from_nanos(now), victim, cell: None };
                self.steals.push(steal);
                self.unplaced = self.steals.items.last() == Some(&steal);
                return self.wake(now);
            }
            Step::Took => return self.wake(now),
            Step::Arrived => self.arrived = Some(now),
            Step::Released | Step::Resumed => {
                self.released += u64::from(step == Step::Released);
                self.stats.barrier_waits += 1;
                let since = self.arrived.take().unwrap_or(now);
                self.stats.barrier_wait += Duration::from_nanos(now - since);
                return self.wake(now);
            }
            Step::Won => self.won = Some(now),
            Step::Overran => {
                let (tasks, cells) = self.before_step;
                self.overrun = (self.stats.tasks - tasks, self.stats.cells - cells);
            }
            _ => {}
        }
        self.rest(now);
        self.unplaced = false;
        self.is_shared = !step.is_last();
        self.left = step.is_last().then_some(now);
    }

    pub(super) fn finish(mut self, end: Time) -> WorkerStats {
        self.rest(end);
        let time = Duration::from_nanos;
        let spans = self.spans.items.iter().map(|span| time(span.start)..time(span.end));
        WorkerStats {
            idle: time(end).saturating_sub(self.stats.busy),
            busy_spans: spans.collect(),
            steals: self.steals.items,
            ..self.stats
        }
    }

    #[inline(never)]
    fn record_cells(&mut self, claimed: Patch) {
        let Some(recorder) = &self.recorder else { return };
        recorder.record(claimed, self.worker, || self.clock.tick());
        self.has_recorded = true;
        if std::mem::take(&mut self.unplaced)
            && let Some(steal) = self.steals.items.last_mut()
        {
            steal.cell = Some(recorder.first_cell(claimed));
        }
    }
}

impl Probe for Log {
    #[inline(always)]
    fn count(&mut self, work: Work, tasks: u64, lost: u64, cells: u64) {
        self.clock.spend(work, tasks, self.is_shared);
        self.work[work as usize] += tasks;
        self.stats.tasks += if work.is_task() { tasks } else { 0 };
        self.stats.claims_lost += lost;
        self.stats.cells += cells;
    }

    #[inline(always)]
    fn records(&self) -> bool {
        self.recorder.is_some()
    }

    #[inline(always)]
    fn record(&mut self, claimed: Patch) {
        if self.records() && claimed.cells != 0 {
            self.record_cells(claimed);
        }
    }

    #[inline(always)]
    fn wants_level(&self, level: u64) -> bool {
        level < EXACT_LEVELS
    }

    fn levels(&mut self, side: usize, first: u64, levels: u64, cells: u64) {
        if cells > 0 {
            self.levels[side].push(Levels { from_exits: side == 1, first, levels, cells });
        }
    }
}

/// Of steals close together, the first stands for them all.
impl Coarsen for Steal {
    fn absorb(&mut self, next: &Self, grain: u64) -> bool {
        next.at - self.at < Duration::from_nanos(grain - 1)
    }
}
