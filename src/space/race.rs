//! The race through a space: one pool, whose tasks are the states that are won but not expanded.
//!
//! Each worker expands the newest states on its stack, and the first goal wins. It finds a path if
//! the space is finite and has one, but not always a shortest.

use std::ops::ControlFlow;

use super::{Explorer, Space};
use crate::Error;
use crate::sync::{Crew, Pool, Shift, Stop, Tasks};

pub(super) fn run<S: Space>(
    crew: &mut Crew,
    leader: Explorer<S>,
    mut stack: Vec<S::State>,
) -> Result<(), Error> {
    let (search, tuning) = (leader.search, leader.search.tuning);
    // A small search is over before a helper could be woken.
    let mut alone = Runner::new(leader);
    while tuning.threads == 1 || search.visited() < tuning.states_per_worker as u64 {
        if stack.is_empty() || alone.burst(&mut stack, &mut ()).is_break() {
            return Ok(());
        }
    }
    let pool = Pool::new(tuning.sharing(), [stack]);
    crew.run(tuning.threads, &|worker| {
        pool.seat(worker, Runner::new(Explorer::new(search))).work(&mut (), |_, _| {});
    })
}

struct Runner<'a, S: Space> {
    explorer: Explorer<'a, S>,
    newest: Vec<S::State>,
}

impl<'a, S: Space> Runner<'a, S> {
    fn new(explorer: Explorer<'a, S>) -> Self {
        Self { explorer, newest: Vec::new() }
    }
}

impl<S: Space> Tasks<()> for Runner<'_, S> {
    type Stack = Vec<S::State>;

    fn burst(&mut self, stack: &mut Self::Stack, _: &mut ()) -> ControlFlow<Stop> {
        let kept = stack.len().saturating_sub(self.explorer.search.tuning.burst);
        self.newest.clear();
        self.newest.extend(stack.drain(kept..));
        // The search holds the verdict. The pool has only to wake its workers and let them go.
        self.explorer.expand(&self.newest, stack).map_break(|()| Stop::Abandoned)
    }
}
