//! What a tuned search borrows from its solver.

use super::scratch::{self, PLANES};
use super::{Algorithm, Halt, Observer, Problem, Tuning};
use crate::sync::{Bitmap, Crew, Shift};
use crate::{Error, Status};

pub(super) struct Context<'a, O> {
    crew: &'a mut Crew,
    pub(super) observer: &'a mut O,
    pub(super) tuning: Tuning,
    /// The search that is running.
    pub(super) algorithm: Algorithm,
    /// The cells that this attempt has reached.
    pub(super) visited: u64,
    /// A word for each window of a wide level: the last round that listed it.
    pub(super) stamps: Bitmap<'a>,
    /// Counts on from search to search, so that stamps need no clearing.
    pub(super) rounds: &'a mut u64,
    planes: [Bitmap<'a>; PLANES],
    /// How many of the planes this attempt has asked for.
    used: usize,
    /// Why clearing was cut short. What it left is cut off from the ends, so it cannot be resumed.
    cleared: Result<(), Status>,
}

impl<'a, O: Observer> Context<'a, O> {
    pub(super) fn new(
        crew: &'a mut Crew,
        observer: &'a mut O,
        tuning: Tuning,
        algorithm: Algorithm,
        (planes, stamps, rounds): ([Bitmap<'a>; PLANES], Bitmap<'a>, &'a mut u64),
    ) -> Self {
        Self {
            crew,
            observer,
            tuning,
            algorithm,
            visited: 0,
            stamps,
            rounds,
            planes,
            used: 0,
            cleared: Ok(()),
        }
    }

    /// A bit for each cell, clear when an attempt begins. The tiles that an attempt writes, in all
    /// its planes together, must be connected to the tile of an end.
    pub(super) fn plane(&mut self, index: usize) -> Bitmap<'a> {
        self.used = self.used.max(index + 1);
        self.planes[index]
    }

    /// See [`Observer::together`].
    pub(super) fn together<S: Shift<O::Probe>>(
        &mut self,
        workers: usize,
        arrive: impl Fn(usize) -> S + Sync,
        leave: impl Fn(S) + Sync,
    ) -> Result<(), Error> {
        self.observer.together(self.crew, workers, arrive, leave)
    }

    /// Forgets an attempt that has given up.
    pub(super) fn start_again(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.clear(problem)?;
        self.observer.start_again();
        Ok(())
    }

    /// Clears what the last attempt wrote.
    pub(super) fn clear(&mut self, problem: &Problem) -> Result<(), Halt> {
        self.cleared?;
        self.cleared = scratch::clear(problem, &self.planes[..self.used], self.visited);
        self.cleared?;
        (self.used, self.visited) = (0, 0);
        Ok(())
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::search::Limits;
    use crate::search::observe::Unobserved;
    use crate::{CancelToken, Grid, Point, Query};

    #[test]
    fn planes_that_were_half_cleared_never_pass_for_clear() {
        let (grid, starts) = (Grid::from_open_fn(40_000, 1, |_| true).unwrap(), [Point::new(0, 0)]);
        let (layout, token) = (grid.layout(), CancelToken::new());
        let query = Query::from_starts(starts).cancel_token(&token);
        let limits = Limits::new(&query, Instant::now(), None);
        let problem = Problem { grid: &grid, starts: &starts, exits: &[], limits };
        let (mut crew, mut scratch) = (Crew::default(), scratch::Scratch::new(layout).unwrap());
        let observer = &mut Unobserved;
        let mut context = Context::new(
            &mut crew,
            observer,
            Tuning::new(1),
            Algorithm::Auto,
            scratch.share(layout),
        );
        let plane = context.plane(0);
        (0..grid.width()).for_each(|x| plane.set(layout.locate(Point::new(x, 0)).tile, 1));
        token.cancel();
        assert!(context.start_again(&problem).is_err());
        assert!(context.start_again(&problem).is_err(), "the second try");
    }
}
