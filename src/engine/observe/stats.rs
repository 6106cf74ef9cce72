//! What was observed. Times count from the start of the search.

use std::ops::Range;
use std::time::Duration;

use super::Replay;
use crate::Point;

/// The record of one search. The [module](super) has an example.
///
/// [`Algorithm::Auto`](crate::Algorithm::Auto) may give up one search for another, and a parallel
/// BFS from several starts may search twice. The cells, levels and replay then start again, as
/// [`Outcome::visited`](crate::Outcome::visited) does. Tasks, steals and times cover all tries.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// How long the search took.
    pub duration: Duration,
    /// One for each worker. Worker 0 is the calling thread.
    pub workers: Vec<WorkerStats>,
    /// How a race was won. Other searches have no winner.
    pub finish: Option<Finish>,
    /// The frontier of a breadth-first search: the levels round the starts, then those round the
    /// exits. Each side has at most 4,096 entries, and their cells add up to the cells visited.
    pub frontier: Vec<Levels>,
    /// The barriers at which several workers were to meet: after each job, and between a job's phases.
    pub barriers: u64,
    /// Present if the workers were virtual. Every time here is then simulated.
    pub simulation: Option<Simulation>,
    /// Present if [`Observation::replay`](super::Observation::replay) asked for it.
    pub replay: Option<Replay>,
    pub(super) work: Vec<WorkDone>,
}

impl Stats {
    /// What the workers did, in the terms of the simulation's cost model.
    pub fn work_done(&self) -> &[WorkDone] {
        &self.work
    }
}

/// How much was done of one kind of work. The kinds may change from one version to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WorkDone {
    /// Its name, such as `Window`.
    pub kind: &'static str,
    /// How often it was done.
    pub count: u64,
    /// What a simulation charges for each, in nanoseconds.
    pub cost: f64,
}

/// What one worker did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkerStats {
    /// The cells that it claimed. Over all workers, these are the cells visited.
    pub cells: u64,
    /// Its tiles, cells, narrow levels or windows, according to the search.
    pub tasks: u64,
    /// The tasks whose cells had all been claimed already, by another worker or by itself.
    pub claims_lost: u64,
    /// How often it saw work at another worker and tried to take it.
    pub steals_tried: u64,
    /// How often it got that work.
    pub steals_won: u64,
    /// The time in which it had work.
    pub busy: Duration,
    /// The rest of the search's duration.
    pub idle: Duration,
    /// The barriers that it came to.
    pub barrier_waits: u64,
    /// The part of `idle` that it spent at them.
    pub barrier_wait: Duration,
    /// When it was busy. A long list is shortened by joining spans across their shortest gaps.
    pub busy_spans: Vec<Range<Duration>>,
    /// The steals that it won. A long list is thinned out.
    pub steals: Vec<Steal>,
}

/// Work that passed from one worker to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steal {
    /// When.
    pub at: Duration,
    /// The worker that had the work.
    pub victim: usize,
    /// The first cell that the thief then claimed. Known only with a replay, and not for a BFS.
    pub cell: Option<Point>,
}

/// The end of a race.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// The worker that reached an exit and raised the flag.
    pub winner: usize,
    /// When it did.
    pub at: Duration,
    /// From then until the last worker had stopped.
    pub stop_delay: Duration,
    /// The work after the win. Workers look at the flag between bursts of tasks, and these are the
    /// tasks of the bursts that were under way, so some were done just before it.
    pub tasks_after: u64,
    /// The cells that those tasks claimed.
    pub cells_after: u64,
}

/// Consecutive levels of a breadth-first search. A level is the cells at one distance from an end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Levels {
    /// Whether distances are from the exits.
    pub from_exits: bool,
    /// The distance of the first.
    pub first: u64,
    /// How many there are. Wide levels are claimed eight at a time, and long runs are joined.
    pub levels: u64,
    /// The cells in them all.
    pub cells: u64,
}

impl Levels {
    /// The frontier's mean width, in cells.
    pub fn width(&self) -> f64 {
        self.cells as f64 / self.levels as f64
    }
}

/// What a simulation predicts. Its cost model knows nothing of caches or memory bandwidth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// The seed of the schedule.
    pub seed: u64,
    /// The cost of all the workers' tasks: how long one worker would take to do them.
    pub work: Duration,
    /// The length of this schedule, from the first step to the last, with its steals and barriers.
    pub span: Duration,
}

impl Simulation {
    /// The parallelism: work over span, or the mean number of busy workers. It is not the speedup
    /// over one worker, which may visit far fewer cells.
    pub fn speedup(&self) -> f64 {
        if self.span.is_zero() { 1.0 } else { self.work.div_duration_f64(self.span) }
    }
}
