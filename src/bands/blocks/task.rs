//! Who does the jobs: this machine's workers, or a cluster's.

use std::fmt;

use super::budget::Cut;
use super::job::{Desk, Done, Job};
use crate::Error;
use crate::bands::Source;
use crate::bands::halt::{Halt, Watch};
use crate::format::ReadError;
use crate::simd::Isa;
use crate::sync::{Crew, Mutex};

pub(in crate::bands) trait Hands {
    /// The blocks to read in one wave, once so many have been.
    fn wave(&self, blocks_read: usize) -> usize;

    /// The results are in the order of the jobs.
    fn run(&mut self, jobs: Jobs) -> Result<Results, Halt>;
}

pub(in crate::bands) struct Jobs(pub(super) Vec<Job>);
pub(in crate::bands) struct Results(pub(super) Vec<Done>);

/// Workers on this machine.
pub(in crate::bands) struct Here<'a, S> {
    source: &'a S,
    watch: Watch<'a>,
    crew: Crew,
    desks: Vec<Desk>,
}

impl<'a, S> Here<'a, S> {
    pub(in crate::bands) fn new(
        source: &'a S,
        watch: Watch<'a>,
        cut: Cut,
        workers: usize,
        isa: Isa,
    ) -> Self {
        let desks = (0..workers).map(|_| Desk::new(cut, isa)).collect();
        Self { source, watch, crew: Crew::default(), desks }
    }
}

impl<S: Source> Hands for Here<'_, S> {
    /// Longer waves keep the workers busier, but guess more at what the search will need.
    fn wave(&self, blocks_read: usize) -> usize {
        match self.desks.len() {
            1 => 1,
            workers => workers * (blocks_read / (32 * workers)).clamp(1, 4),
        }
    }

    fn run(&mut self, Jobs(jobs): Jobs) -> Result<Results, Halt> {
        let jobs: Vec<_> = jobs.into_iter().map(|job| Mutex::new(Some(job))).collect();
        let run = |desk: &mut Desk, index: usize| {
            self.watch.poll()?;
            let job = jobs[index].lock().take().expect("each job is done once");
            Ok(desk.run(self.source, job)?)
        };
        self.crew.spread(&mut self.desks, jobs.len(), run).map(Results)
    }
}

/// Machines that can all read one maze, for [`BandSolver::solve_on`](crate::bands::BandSolver::solve_on),
/// which has an example.
pub trait Cluster {
    /// The maze's width and height.
    fn size(&self) -> (u64, u64);

    /// The tasks that can run at once.
    fn workers(&self) -> usize;

    /// Has each task [run](Task::run), and gives the replies in the same order.
    fn run(&mut self, tasks: Vec<Task>) -> Result<Vec<Reply>, ReadError>;
}

/// Work on some blocks of a maze, for a [`Cluster`].
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Task {
    cut: Cut,
    jobs: Vec<Job>,
}

/// What a [`Task`] gave.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reply(Vec<Done>);

impl Task {
    /// Does the work on one thread. The reply depends only on the task and the maze, so a task that
    /// was lost can be run again.
    ///
    /// # Errors
    /// If the source fails, or is not the maze that the earlier tasks read.
    pub fn run(self, source: &impl Source) -> Result<Reply, ReadError> {
        if source.size() != self.cut.size {
            let ((width, height), (across, down)) = (self.cut.size, source.size());
            let text = format!("the task is for a maze of {width}x{height}, not {across}x{down}");
            return Err(Error::Invalid(text).into());
        }
        let mut desk = Desk::new(self.cut, Isa::best());
        let done = self.jobs.into_iter().map(|job| desk.run(source, job));
        done.collect::<Result<_, _>>().map(Reply)
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Task({} jobs)", self.jobs.len())
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reply({} jobs)", self.0.len())
    }
}

/// A cluster's workers.
pub(in crate::bands) struct There<'a, C> {
    pub(in crate::bands) cluster: &'a mut C,
    pub(in crate::bands) cut: Cut,
}

impl<C: Cluster> Hands for There<'_, C> {
    /// A task must be worth its round trip.
    fn wave(&self, _: usize) -> usize {
        64 * self.cluster.workers().max(1)
    }

    fn run(&mut self, Jobs(mut jobs): Jobs) -> Result<Results, Halt> {
        let (count, mut tasks) = (jobs.len(), Vec::new());
        let each = count.div_ceil(self.cluster.workers().max(1));
        while !jobs.is_empty() {
            tasks.push(Task { cut: self.cut, jobs: jobs.drain(..each.min(jobs.len())).collect() });
        }
        let replies = self.cluster.run(tasks)?;
        let done: Vec<Done> = replies.into_iter().flat_map(|reply| reply.0).collect();
        if done.len() == count { Ok(Results(done)) } else { Err(stray_reply()) }
    }
}

pub(super) fn stray_reply() -> Halt {
    Error::Invalid("the cluster's replies are not those of its tasks".into()).into()
}
