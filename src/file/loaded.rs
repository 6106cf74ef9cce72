//! A file that is ready to search, and one that has been searched.

use std::io;
use std::time::Duration;

use crate::bands::BandOutcome;
use crate::format::{Ends, Maze, PbmFile, ReadError};
use crate::{Grid, Outcome, Path, Point, Query};

/// A maze whose ends are known.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded<G = Grid> {
    /// The cells, and how the file was understood.
    pub maze: Maze<G>,
    /// The starts.
    pub starts: Ends,
    /// The exits. A flood has none.
    pub exits: Option<Ends>,
    /// The time to read the file and find its ends.
    pub elapsed: Duration,
}

impl<G> Loaded<G> {
    /// A maze that took `elapsed` to read. It fails if its starts or its exits cannot be told.
    pub fn new(maze: Maze<G>, elapsed: Duration) -> Result<Self, ReadError> {
        let flood = Self::for_flood(maze, elapsed)?;
        Ok(Self { exits: Some(flood.maze.exits()?.clone()), ..flood })
    }

    /// As [`new`](Self::new), but with no exits.
    pub fn for_flood(maze: Maze<G>, elapsed: Duration) -> Result<Self, ReadError> {
        Ok(Self { starts: maze.starts()?.clone(), exits: None, maze, elapsed })
    }

    /// The cells of its starts and of its exits.
    pub fn ends(&self) -> (&[Point], &[Point]) {
        (self.starts.cells(), self.exits.as_ref().map_or(&[], Ends::cells))
    }

    /// The query from its starts to its exits.
    pub fn query(&self) -> Query {
        let (starts, exits) = self.ends();
        Query::many(starts.iter().copied(), exits.iter().copied())
    }
}

/// What [`FileSolver::open`](super::FileSolver::open) made of a file.
#[derive(Debug)]
pub enum Opened {
    /// The work can begin in memory, and the grid is there.
    InMemory(Loaded),
    /// It cannot, and the cells are left in the file.
    OnDisk(Loaded<PbmFile>),
}

impl Opened {
    pub(super) fn ends(&self) -> (&[Point], &[Point]) {
        match self {
            Self::InMemory(loaded) => loaded.ends(),
            Self::OnDisk(loaded) => loaded.ends(),
        }
    }
}

/// A file and what was found in it. The [module](super) has an example.
#[derive(Debug)]
pub enum Solution {
    /// The search ran in memory.
    InMemory(Loaded, Outcome),
    /// It ran from disk.
    OnDisk(Loaded<PbmFile>, BandOutcome),
}

impl Solution {
    /// Takes the path, if one was found. One that waits on disk is read into memory, at two bits a
    /// step, whatever the budget.
    pub fn into_path(self) -> io::Result<Option<Path>> {
        match self {
            Self::InMemory(_, outcome) => Ok(outcome.into_path()),
            Self::OnDisk(_, outcome) => outcome.path().map(|path| path.to_path()).transpose(),
        }
    }
}
