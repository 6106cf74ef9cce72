//! The choice between memory and disk.

use std::path::Path;
use std::time::Instant;

use super::work::grids_to_read;
use super::{FileError, Loaded, Opened, Solution, Work};
use crate::bands::BandSolver;
use crate::engine::Allowance;
use crate::format::{PbmFile, ReadError, ReadErrorKind, ReadOptions};
use crate::solver::budget::{STAGED_ABOVE, slack};
use crate::{Algorithm, Error, MemoryBudget, Movement, Query, Solver, Vectors};

/// No tuned search comes near so many times its grid, so in such a budget nothing is counted.
const AMPLE_GRIDS: u64 = 16;

/// Solves files within a budget. The [module](super) has an example.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct FileSolver {
    memory: Option<u64>,
    threads: Option<usize>,
    vectors: Option<Vectors>,
    movement: Movement,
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

    /// The rule of movement that a file is [opened](Self::open) or [loaded](Self::load) for.
    /// With diagonals a search takes more memory, and the maze cannot stay on disk.
    /// [`solve`](Self::solve) goes by its query's rule.
    pub fn movement(mut self, movement: Movement) -> Self {
        self.movement = movement;
        self
    }

    /// Reads a file and looks for a path. Where the query has no starts or no exits, it takes those
    /// of the options or the file: `Query::many([], [])` takes both. Its timeout leaves out the
    /// reading. Costs, diagonals, a greatest cost and observation all need the maze in memory.
    ///
    /// A search that outgrows the budget in memory is dropped, and begun again from disk.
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
        let (path, mut query) = (path.as_ref(), query.clone());
        let solver = self.clone().movement(query.movement);
        let too_large = match solver.load(path, &options, &[algorithm.into()]) {
            Ok(loaded) => {
                query = query.with_ends_of(loaded.query()).timed_from(Instant::now());
                match self.in_memory(&loaded)?.solve(loaded.maze.grid(), &query) {
                    Err(error @ Error::OverBudget { .. }) => error.into(),
                    outcome => return Ok(Solution::InMemory(loaded, outcome?)),
                }
            }
            Err(error) if error.kind() == ReadErrorKind::OverBudget => error,
            Err(error) => return Err(error.into()),
        };
        let needs_whole = is_observed || query.max_cost.is_some() || !query.knobs.is_empty();
        if needs_whole || !BandSolver::stands_in_for(algorithm) {
            return Err(FileError::NeedsWhole(too_large));
        }
        let loaded = solver.leave_on_disk(path, &options, too_large)?;
        let query = query.with_ends_of(loaded.query());
        let outcome = self.on_disk()?.solve(loaded.maze.grid(), &query)?;
        Ok(Solution::OnDisk(loaded, outcome))
    }

    /// [Loads](Self::load) a file if this work can begin in memory, and otherwise
    /// [leaves it on disk](Self::leave_on_disk).
    pub fn open(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
        work: impl Into<Work>,
    ) -> Result<Opened, FileError> {
        let work = work.into();
        match (self.load(&path, options, &[work]), work) {
            (Ok(loaded), _) => Ok(Opened::InMemory(loaded)),
            (Err(error), _) if error.kind() != ReadErrorKind::OverBudget => Err(error.into()),
            (Err(error), Work::Search(algorithm)) if !BandSolver::stands_in_for(algorithm) => {
                Err(FileError::NeedsWhole(error))
            }
            (Err(error), _) => self.leave_on_disk(path, options, error).map(Opened::OnDisk),
        }
    }

    /// Reads a file into memory, and fails as [`ReadErrorKind::OverBudget`] unless each of these
    /// works can begin there. The budget takes the place of the options' own
    /// [`admit`](ReadOptions::admit).
    pub fn load(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
        works: &[Work],
    ) -> Result<Loaded, ReadError> {
        let (began, to_read) = (Instant::now(), grids_to_read(path.as_ref()));
        let under_rule = |&work| match work {
            Work::Search(search) => Work::Search(search.for_memory(self.movement, options.costs)),
            other => other,
        };
        let works: Vec<Work> = works.iter().map(under_rule).collect();
        let budget = self.memory.map_or(MemoryBudget::available(), MemoryBudget::of);
        let fits = move |width, height, costs: u64| {
            let needs = works.iter().map(|work| work.needs(&budget, to_read, width, height));
            budget.afford(costs.saturating_add(needs.max().unwrap_or(0)))
        };
        Loaded::new(options.clone().admit_with_costs(fits).open(path)?, began.elapsed())
    }

    /// Finds the ends of a file that memory has proved `too_large` for, and leaves its cells there.
    pub fn leave_on_disk(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
        too_large: ReadError,
    ) -> Result<Loaded<PbmFile>, FileError> {
        if options.costs || self.movement.corners().is_some() {
            return Err(FileError::NeedsWhole(too_large));
        }
        let began = Instant::now();
        match options.open_on_disk(path) {
            Err(error) if error.kind() == ReadErrorKind::NotStreamable => {
                Err(FileError::NotStreamable(too_large))
            }
            maze => Ok(Loaded::new(maze?, began.elapsed())?),
        }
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

    /// The solver for a maze that was [loaded](Self::load). It counts memory stage by stage, and
    /// fails with [`Error::OverBudget`] before a search outgrows the budget.
    pub fn in_memory(&self, loaded: &Loaded) -> Result<Solver, Error> {
        let mut solver = self.threads.map_or_else(|| Ok(Solver::new()), Solver::with_threads)?;
        let (grid, bytes) = (loaded.maze.grid(), loaded.maze.bytes());
        if Solver::memory_estimate(grid.width(), grid.height(), Algorithm::Auto) > STAGED_ABOVE {
            let budget = self.beside(bytes).saturating_add(bytes);
            if budget / AMPLE_GRIDS < bytes {
                solver.allowance = Allowance { budget, held: bytes + slack(bytes) };
            }
        }
        match self.vectors {
            Some(vectors) => solver.vectors(vectors),
            None => Ok(solver),
        }
    }

    /// What is left of the budget while a maze holds these bytes.
    pub(super) fn beside(&self, held: u64) -> u64 {
        match self.memory {
            Some(bytes) => bytes.saturating_sub(held),
            None => MemoryBudget::available().bytes(),
        }
    }
}
