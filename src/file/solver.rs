//! The choice between memory and disk.

use std::path::Path;
use std::time::Instant;

use super::{FileError, Loaded, Opened, Solution};
use crate::bands::BandSolver;
use crate::format::{ReadErrorKind, ReadOptions};
use crate::{Algorithm, Error, MemoryBudget, Query, Solver, Vectors};

/// Solves files within a budget. The [module](super) has an example.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct FileSolver {
    memory: Option<u64>,
    threads: Option<usize>,
    vectors: Option<Vectors>,
}

impl FileSolver {
    /// A solver with a worker for each core, and the memory that is
    /// [available](MemoryBudget::available) when each file is opened.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps within this many bytes.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// The most workers to use: at least 1, and at most [`Solver::MAX_THREADS`].
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, Solver::MAX_THREADS));
        self
    }

    /// As [`Solver::vectors`].
    pub fn vectors(mut self, vectors: Vectors) -> Result<Self, Error> {
        self.vectors = Some(vectors);
        vectors.check().map(|()| self)
    }

    /// Reads a file and looks for a path. Where the query has no starts or no exits, it takes those
    /// of the options or the file: `Query::many([], [])` takes both. Its timeout leaves out the
    /// reading. A query that observes its search needs the maze in memory.
    pub fn solve(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
        query: &Query,
    ) -> Result<Solution, FileError> {
        let mut options = options.clone();
        let [starts, exits] = query.ends();
        if !starts.is_empty() {
            options = options.starts(starts.iter().copied());
        }
        if !exits.is_empty() {
            options = options.exits(exits.iter().copied());
        }
        let (algorithm, is_observed) = query.method();
        let may_use_disk = BandSolver::stands_in_for(algorithm) && !is_observed;
        Ok(match self.place(path.as_ref(), &options, algorithm, may_use_disk)? {
            Opened::InMemory(loaded) => {
                let query = query.with_ends_of(loaded.query());
                let outcome = self.in_memory()?.solve(loaded.maze.grid(), &query)?;
                Solution::InMemory(loaded, outcome)
            }
            Opened::OnDisk(loaded) => {
                let query = query.with_ends_of(loaded.query());
                let outcome = self.on_disk()?.solve(loaded.maze.grid(), &query)?;
                Solution::OnDisk(loaded, outcome)
            }
        })
    }

    /// The first half of [`solve`](Self::solve), for a caller with work to do before the search.
    /// It reads the file into memory if this search of it fits, and otherwise finds its ends on
    /// disk. The budget takes the place of the options' own [`admit`](ReadOptions::admit).
    pub fn open(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
        algorithm: Algorithm,
    ) -> Result<Opened, FileError> {
        self.place(path.as_ref(), options, algorithm, BandSolver::stands_in_for(algorithm))
    }

    /// The solver for a maze that was left [on disk](Opened::OnDisk).
    pub fn on_disk(&self) -> Result<BandSolver, Error> {
        // Of the available memory, some is left to cache the file.
        let budget = self.memory.unwrap_or_else(|| MemoryBudget::available().bytes() / 4 * 3);
        let mut solver = BandSolver::new(budget);
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        match self.vectors {
            Some(vectors) => solver.vectors(vectors),
            None => Ok(solver),
        }
    }

    fn in_memory(&self) -> Result<Solver, Error> {
        let solver = self.threads.map_or_else(|| Ok(Solver::new()), Solver::with_threads)?;
        match self.vectors {
            Some(vectors) => solver.vectors(vectors),
            None => Ok(solver),
        }
    }

    fn place(
        &self,
        path: &Path,
        options: &ReadOptions,
        algorithm: Algorithm,
        may_use_disk: bool,
    ) -> Result<Opened, FileError> {
        let began = Instant::now();
        let budget = self.memory.map_or(MemoryBudget::available(), MemoryBudget::of);
        let fits =
            move |width, height| budget.afford(budget.search_needs(width, height, algorithm));
        let too_large = match options.clone().admit(fits).open(path) {
            Err(error) if error.kind() == ReadErrorKind::OverBudget => error,
            maze => return Ok(Opened::InMemory(Loaded::new(maze?, began.elapsed())?)),
        };
        if !may_use_disk {
            return Err(FileError::NeedsWhole(too_large));
        }
        match options.open_on_disk(path) {
            Err(error) if error.kind() == ReadErrorKind::NotStreamable => {
                Err(FileError::NotStreamable(too_large))
            }
            maze => Ok(Opened::OnDisk(Loaded::new(maze?, began.elapsed())?)),
        }
    }
}
