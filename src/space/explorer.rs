//! What the race and the BFS share: turning states into the new states one step on.
//!
//! Invariant: a worker that drops any state has first raised the flag, or seen it raised. So a
//! search that runs out of states with the flag down has visited all that can be reached.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use crossbeam::utils::CachePadded;

use super::Space;
use crate::engine::{Halt, Limits, Tuning, UNREACHABLE};
use crate::sync::{AtomicU64, Claims, Mutex, Stop, StopFlag, Table};
use crate::{Error, Status};

/// The most claims that a worker holds back. [`Query::max_states`](super::Query::max_states) names it.
const MOST_CLAIMS: usize = 1 << 13;

/// The states that a worker handles between looks at the limits. Few, as the user's code may be slow.
const POLL_PERIOD: u32 = 64;

/// One search, as all its workers see it.
pub(super) struct Search<'a, S: Space> {
    space: &'a S,
    limits: Limits<'a>,
    max_states: u64,
    pub(super) tuning: Tuning,
    table: Table<S::State>,
    /// Numbers the states as they are won. Those past the cap do not count, even as goals.
    won: CachePadded<AtomicU64>,
    stop: CachePadded<StopFlag>,
    /// Written by the worker that raised the flag, and read when all have left.
    verdict: Mutex<Result<S::State, Halt>>,
}

impl<'a, S: Space> Search<'a, S> {
    pub(super) fn new(space: &'a S, limits: Limits<'a>, max_states: u64, tuning: Tuning) -> Self {
        Self {
            space,
            limits,
            max_states,
            tuning,
            table: Table::new(tuning.threads),
            won: CachePadded::default(),
            stop: CachePadded::default(),
            verdict: Mutex::new(Err(UNREACHABLE)),
        }
    }

    pub(super) fn visited(&self) -> u64 {
        self.won.load(Relaxed).min(self.max_states)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stop.reason().is_some()
    }

    /// The path, or why there is none.
    pub(super) fn finish(self) -> Result<Vec<S::State>, Halt> {
        let fault = "a state on the path is lost: its Clone, Eq and Hash must agree";
        let path = self.table.lineage(self.verdict.into_inner()?);
        Ok(path.ok_or_else(|| Error::Invalid(fault.into()))?)
    }

    /// The first verdict stands.
    fn end(&self, verdict: Result<S::State, Halt>) -> ControlFlow<()> {
        if self.stop.raise(if verdict.is_ok() { Stop::Won(0) } else { Stop::Abandoned }) {
            *self.verdict.lock() = verdict;
        }
        Break(())
    }
}

/// One worker's side of a search. Its methods break when the search has ended.
pub(super) struct Explorer<'a, S: Space> {
    pub(super) search: &'a Search<'a, S>,
    claims: Claims<S::State>,
    until_poll: u32,
}

impl<'a, S: Space> Explorer<'a, S> {
    pub(super) fn new(search: &'a Search<'a, S>) -> Self {
        Self { search, claims: search.table.claims(), until_poll: 0 }
    }

    /// Visits the starts, and returns them without repeats unless that ended the search.
    pub(super) fn starts(&mut self) -> Result<Option<Vec<S::State>>, Error> {
        let mut starts = self.search.space.starts().into_iter().peekable();
        if starts.peek().is_none() {
            return Err(Error::Invalid("the space has no start".into()));
        }
        let mut won = Vec::new();
        let goes_on =
            starts.try_for_each(|start| self.claim(start, 0, &[], &mut won)).is_continue()
                && self.settle(&[], &mut won).is_continue();
        Ok(goes_on.then_some(won))
    }

    /// Appends to `won` the successors of `states` that this worker is the first to visit.
    pub(super) fn expand(
        &mut self,
        states: &[S::State],
        won: &mut Vec<S::State>,
    ) -> ControlFlow<()> {
        let guard = StopOnPanic(&self.search.stop);
        let claimed = states.iter().enumerate().try_for_each(|(parent, state)| {
            self.poll()?;
            let mut successors = self.search.space.successors(state).into_iter();
            successors.try_for_each(|next| self.claim(next, parent, states, won))
        });
        let flow = if claimed.is_break() { claimed } else { self.settle(states, won) };
        std::mem::forget(guard);
        flow
    }

    #[inline]
    fn claim(
        &mut self,
        state: S::State,
        parent: usize,
        parents: &[S::State],
        won: &mut Vec<S::State>,
    ) -> ControlFlow<()> {
        self.poll()?;
        self.search.table.claim(&mut self.claims, state, parent);
        if self.claims.len() < MOST_CLAIMS { Continue(()) } else { self.settle(parents, won) }
    }

    fn settle(&mut self, parents: &[S::State], won: &mut Vec<S::State>) -> ControlFlow<()> {
        let (search, before) = (self.search, won.len());
        if let Err(error) = search.table.settle(&mut self.claims, parents, won) {
            return search.end(Err(error.into()));
        }
        let new = &won[before..];
        let first = search.won.fetch_add(new.len() as u64, Relaxed);
        for (number, state) in (first..).zip(new) {
            self.poll()?;
            if number >= search.max_states {
                return search.end(Err(Status::Capped.into()));
            } else if search.space.is_goal(state) {
                return search.end(Ok(state.clone()));
            }
        }
        Continue(())
    }

    #[inline]
    fn poll(&mut self) -> ControlFlow<()> {
        if self.until_poll > 0 {
            self.until_poll -= 1;
            return Continue(());
        }
        self.until_poll = POLL_PERIOD - 1;
        match self.search.limits.check() {
            Err(status) => self.search.end(Err(status.into())),
            Ok(()) if self.search.has_ended() => Break(()),
            Ok(()) => Continue(()),
        }
    }
}

/// Dropped only by a panic, which would otherwise wait for the others to finish their level.
struct StopOnPanic<'a>(&'a StopFlag);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.raise(Stop::Abandoned);
    }
}
