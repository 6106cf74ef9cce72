//! Independent items of work, spread over a crew.
//!
//! Invariant: each item is done at most once, and all are done unless one fails. Workers number
//! their items with one `fetch_add`, which never gives a number twice; a failure or a panic moves
//! the count past the end. `Relaxed` is enough, since the crew's barrier publishes the results.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;

use super::{AtomicU64, Crew, Mutex};
use crate::Error;

impl Crew {
    /// Calls `job` for each item below `items`, with the state of whichever worker is free; there
    /// is a worker for each state, and at least one. Gives the results in order, or the first item's error.
    pub(crate) fn spread<S: Send, T: Send, E: Send + From<Error>>(
        &mut self,
        states: &mut [S],
        items: usize,
        job: impl Fn(&mut S, usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicU64::new(0);
        let desks = states.iter_mut().take(items.max(1));
        let desks: Vec<_> = desks.map(|state| Mutex::new((state, Vec::new()))).collect();
        self.run(desks.len(), &|worker| {
            let (state, results) = &mut *desks[worker].lock();
            while let Some(item) = Some(next.fetch_add(1, Relaxed) as usize).filter(|&i| i < items)
            {
                let result = catch_unwind(AssertUnwindSafe(|| job(state, item)));
                if !matches!(result, Ok(Ok(_))) {
                    next.swap(items as u64, Relaxed);
                }
                let result = result.unwrap_or_else(|panic| resume_unwind(panic));
                results.push((item, result));
            }
        })?;
        let mut results: Vec<_> = desks.into_iter().flat_map(|desk| desk.into_inner().1).collect();
        results.sort_by_key(|&(item, _)| item);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
