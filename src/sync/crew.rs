//! A solver's threads, and the barrier between its parallel steps.
//!
//! The calling thread, worker 0, offers a job to a few helpers, each through its own mailbox, does the
//! job itself, and withdraws the offers that nobody took. A helper that takes the job does the same for
//! a few juniors of its own. So nobody's work grows with the number of workers, nobody waits for a helper
//! that has not taken the job, and no cache line is written by more than two workers.
//!
//! ```text
//! IDLE --senior--> OFFERED --helper--> RUNNING --helper--> IDLE
//!                     '--senior--> IDLE
//! ```
//!
//! Invariant: when [`Crew::run`] returns or unwinds, no helper is in the job or can still enter
//! it, and all that the helpers wrote is visible. Senior and helper both leave `OFFERED` by
//! compare-and-swap, so exactly one of them does; if the helper did, the senior waits for `IDLE`. The
//! helper comes back to `IDLE` only when its own juniors have, so this holds all down the tree.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam::utils::CachePadded;

use super::hire::Hiring;
use super::primitives::{AtomicU64, JUNIORS, JoinHandle, Mutex};
use super::signal::Signal;
use crate::Error;

const IDLE: u64 = 0;
const OFFERED: u64 = 1;
const RUNNING: u64 = 2;
const DISMISSED: u64 = 3;

type Job<'a> = &'a (dyn Fn(usize) + Sync);
type Panic = Box<dyn Any + Send>;

#[derive(Default)]
struct Mailbox {
    state: AtomicU64,
    job: Mutex<Option<Job<'static>>>,
    panic: Mutex<Option<Panic>>,
    signal: Signal,
}

impl Mailbox {
    /// A helper's whole life.
    fn serve(&self, worker: usize) {
        loop {
            self.signal.wait_until(|| self.state.load(Relaxed) != IDLE);
            // Acquire pairs with the Release in `offer`.
            match self.state.compare_exchange(OFFERED, RUNNING, Acquire, Relaxed) {
                Ok(_) => {}
                Err(DISMISSED) => return,
                Err(_) => continue,
            }
            let job = self.job.lock().take();
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| job.map(|job| job(worker)))) {
                *self.panic.lock() = Some(panic);
            }
            // Release pairs with the Acquires in `withdraw`.
            self.state.swap(IDLE, Release);
            self.signal.notify_all();
        }
    }

    fn offer(&self, job: Job<'static>) {
        *self.job.lock() = Some(job);
        self.state.swap(OFFERED, Release);
        self.signal.notify_all();
    }

    /// Takes the offer back, or waits until the helper has done the job.
    fn withdraw(&self) -> Option<Panic> {
        if self.state.compare_exchange(OFFERED, IDLE, Acquire, Acquire).is_ok() {
            *self.job.lock() = None;
            return None;
        }
        self.signal.wait_until(|| self.state.load(Acquire) == IDLE);
        self.panic.lock().take()
    }
}

/// The workers to whom this one offers a job for so many workers.
pub(crate) fn juniors(worker: usize, workers: usize) -> Range<usize> {
    (JUNIORS * worker + 1).min(workers)..(JUNIORS * (worker + 1) + 1).min(workers)
}

type Helper = (Arc<CachePadded<Mailbox>>, JoinHandle<()>);

/// A job on its way down the tree of workers.
struct Call<'a> {
    helpers: &'a [Helper],
    job: Job<'a>,
}

impl Call<'_> {
    fn answer(&self, worker: usize) {
        let relay = |junior: usize| self.answer(junior);
        // SAFETY: only the lifetime changes. Helpers use the job only while RUNNING, and each junior's
        // mailbox is back at IDLE, and empty, before this function returns or unwinds. Scoped
        // threads would need no `unsafe`, but starting one costs more than a whole BFS round.
        let lent = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(&relay) };
        let mailboxes =
            juniors(worker, self.helpers.len() + 1).map(|junior| &self.helpers[junior - 1].0);
        mailboxes.clone().for_each(|mailbox| mailbox.offer(lent));
        let mut panics: Vec<Panic> =
            catch_unwind(AssertUnwindSafe(|| (self.job)(worker))).err().into_iter().collect();
        panics.extend(mailboxes.filter_map(|mailbox| mailbox.withdraw()));
        if let Some(panic) = panics.into_iter().next() {
            resume_unwind(panic);
        }
    }
}

/// Threads start when a job first asks for them, and end when the crew is dropped.
#[derive(Default)]
pub(crate) struct Crew {
    /// Whether a helper has had a task of the current search. Observers keep it.
    pub(crate) has_helped: bool,
    helpers: Vec<Helper>,
}

impl Crew {
    /// Calls `job(0)` here, and `job(worker)` at most once on each of `workers - 1` other threads.
    /// Those may come late or never, so worker 0 must be able to finish alone. A panic in any of
    /// them resumes here once all have left.
    pub(crate) fn run(&mut self, workers: usize, job: Job<'_>) -> Result<(), Error> {
        if workers <= 1 {
            job(0);
            return Ok(());
        }
        self.hire(workers - 1)?;
        Call { helpers: &self.helpers[..workers - 1], job }.answer(0);
        Ok(())
    }

    /// The workers that can be called on without starting a thread.
    pub(crate) fn size(&self) -> usize {
        self.helpers.len() + 1
    }

    fn hire(&mut self, helpers: usize) -> Result<(), Error> {
        if self.helpers.len() >= helpers {
            return Ok(());
        }
        let hiring = Hiring::new(helpers - self.helpers.len());
        for worker in self.size()..=helpers {
            let mailbox = Arc::new(CachePadded::new(Mailbox::default()));
            let theirs = Arc::clone(&mailbox);
            self.helpers.push((mailbox, hiring.start(worker, move || theirs.serve(worker))?));
        }
        Ok(())
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for (mailbox, _) in &self.helpers {
            mailbox.state.swap(DISMISSED, Relaxed);
            mailbox.signal.notify_all();
        }
        for (_, thread) in self.helpers.drain(..) {
            // A helper hands its panics to `run`, so it has none left to report.
            let _ = thread.join();
        }
    }
}
