//! What a tuned search borrows from its solver.

use super::scratch::{self, PLANES};
use super::{Algorithm, Halt, Problem, Tuning};
use crate::sync::{Bitmap, Crew};

pub(super) struct Context<'a> {
    pub(super) crew: &'a mut Crew,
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
}

impl<'a> Context<'a> {
    pub(super) fn new(
        crew: &'a mut Crew,
        tuning: Tuning,
        algorithm: Algorithm,
        (planes, stamps, rounds): ([Bitmap<'a>; PLANES], Bitmap<'a>, &'a mut u64),
    ) -> Self {
        Self { crew, tuning, algorithm, visited: 0, stamps, rounds, planes, used: 0 }
    }

    /// A bit for each cell, clear when an attempt begins. The tiles that an attempt writes, in all
    /// its planes together, must be connected to the tile of an end.
    pub(super) fn plane(&mut self, index: usize) -> Bitmap<'a> {
        self.used = self.used.max(index + 1);
        self.planes[index]
    }

    /// Clears what the last attempt wrote.
    pub(super) fn start_again(&mut self, problem: &Problem) -> Result<(), Halt> {
        scratch::clear(problem, &self.planes[..self.used], self.visited)?;
        (self.used, self.visited) = (0, 0);
        Ok(())
    }
}
