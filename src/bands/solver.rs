//! The choice of a method, and its budget.

use std::time::Instant;

use super::blocks::{Cluster, Hands, Here, Search, Shares, There};
use super::halt::Watch;
use super::plan::{BAND_COLUMN_BYTES, Plan};
use super::run::Run;
use super::{Band, BandOutcome, Source, StoredPath};
use crate::format::ReadError;
use crate::path::arrival;
use crate::simd::Isa;
use crate::sync::Crew;
use crate::{Algorithm, Error, Extent, Grid, MovesFault, PathFault, Point, Query, Solver, Vectors};

/// Solves and verifies a maze that is read a part at a time, within a budget of memory.
///
/// ```
/// use mazerace::bands::{BandSolver, Source};
/// use mazerace::format::ReadError;
/// use mazerace::{Grid, Point, Query};
///
/// struct Plain;
/// impl Source for Plain {
///     fn size(&self) -> (u64, u64) {
///         (2000, 2000)
///     }
///     fn read_rows(&self, rows: std::ops::Range<u64>) -> Result<Grid, ReadError> {
///         Ok(Grid::from_open_fn(2000, rows.end - rows.start, |_| true)?)
///     }
/// }
///
/// let query = Query::new(Point::new(0, 0), Point::new(1999, 1999));
/// let outcome = BandSolver::new(2 << 20).solve(&Plain, &query)?;
/// assert_eq!(outcome.path().map(|path| path.steps()), Some(3998));
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct BandSolver {
    budget: u64,
    threads: usize,
    rows: Option<u64>,
    side: Option<u64>,
    isa: Isa,
}

impl BandSolver {
    /// A solver that keeps within this many bytes, with a worker for each core where they fit.
    pub fn new(budget: u64) -> Self {
        Self {
            budget,
            threads: num_cpus::get().min(Solver::MAX_THREADS),
            rows: None,
            side: None,
            isa: Isa::best(),
        }
    }

    /// The most workers to use: at least 1, and at most [`Solver::MAX_THREADS`].
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, Solver::MAX_THREADS);
        self
    }

    /// Makes bands this high, at least 1, in place of the height that suits the budget.
    pub fn band_rows(mut self, rows: u64) -> Self {
        self.rows = Some(rows.max(1));
        self
    }

    /// Makes blocks of about this side, from 10 to 1024, in place of the side that suits the budget.
    pub fn block_side(mut self, side: u64) -> Self {
        self.side = Some(side);
        self
    }

    /// As [`Solver::vectors`].
    pub fn vectors(mut self, vectors: Vectors) -> Result<Self, Error> {
        self.isa = vectors.isa()?;
        Ok(self)
    }

    /// Whether it may run in place of this search. The others are asked for by name, for what
    /// they prove or for how they go about it.
    pub fn stands_in_for(algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::Race)
    }

    fn plan(&self, source: &impl Source, band_column_bytes: u64) -> Result<Plan, Error> {
        let (width, height) = source.size();
        Grid::check_size(width, height)?;
        Plan::new((width, height), self.budget, self.threads, self.rows, band_column_bytes)
    }

    /// Looks for a shortest path, by blocks; or if the query's algorithm is [`Algorithm::Race`], for
    /// any path, by bands. It obeys the query's token and deadline, but the reading of a band is
    /// not interrupted. Progress is a share of twice the rows: once to search, and once for the moves.
    ///
    /// # Errors
    /// As [`Solver::solve`]; if the budget is too small, with the least that would do; and if the
    /// source or the temporary folder fails.
    pub fn solve(&self, source: &impl Source, query: &Query) -> Result<BandOutcome, ReadError> {
        let watch = watch(source.size(), query)?;
        if query.method().0 != Algorithm::Race {
            let shares = Shares::new(source.size(), self.budget, self.threads, self.side)?;
            let hands = Here::new(source, watch, shares.cut, shares.workers, self.isa);
            return by_blocks(hands, watch, shares);
        }
        let plan = self.plan(source, BAND_COLUMN_BYTES)?;
        let run = Run::new(source, watch, plan, self.isa);
        let outcome = BandOutcome::new(run.solve(), watch.began.elapsed())?;
        let visited = run.visited.into_inner();
        Ok(BandOutcome { bands: plan.bands(), threads: plan.workers, visited, ..outcome })
    }

    /// Looks for a shortest path, as [`solve`](Self::solve) does, but never reads the maze: that is
    /// left to a cluster's tasks. The budget is for what they hand back, and for the path.
    ///
    /// ```
    /// use mazerace::bands::{BandSolver, Cluster, Reply, Source, Task};
    /// use mazerace::format::{PbmFile, ReadError, ReadOptions};
    /// use mazerace::{Point, Query};
    ///
    /// struct Alone(PbmFile);
    /// impl Cluster for Alone {
    ///     fn size(&self) -> (u64, u64) {
    ///         self.0.size()
    ///     }
    ///     fn workers(&self) -> usize {
    ///         1
    ///     }
    ///     fn run(&mut self, tasks: Vec<Task>) -> Result<Vec<Reply>, ReadError> {
    ///         tasks.into_iter().map(|task| task.run(&self.0)).collect()
    ///     }
    /// }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("open.pbm");
    /// std::fs::write(&path, [&b"P4 800 800\n"[..], &[0; 80_000]].concat())?;
    /// let mut cluster = Alone(ReadOptions::new().open_on_disk(&path)?.into_grid());
    /// let query = Query::new(Point::new(0, 0), Point::new(799, 799));
    /// let outcome = BandSolver::new(64 << 20).solve_on(&mut cluster, &query)?;
    /// assert_eq!(outcome.path().map(|path| path.steps()), Some(1598));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_on(
        &self,
        cluster: &mut impl Cluster,
        query: &Query,
    ) -> Result<BandOutcome, ReadError> {
        let (watch, threads) = (watch(cluster.size(), query)?, cluster.workers());
        let shares = Shares::new(cluster.size(), self.budget, 1, self.side)?;
        let outcome = by_blocks(There { cluster, cut: shares.cut }, watch, shares)?;
        Ok(BandOutcome { threads, ..outcome })
    }

    /// Checks that every cell of a path is open and none repeats, as
    /// [`Path::verify`](crate::Path::verify) does.
    pub fn verify(
        &self,
        source: &impl Source,
        path: &StoredPath,
    ) -> Result<Result<(), PathFault>, ReadError> {
        let (plan, (width, height)) = (self.plan(source, 0)?, source.size());
        if path.start().x >= width || path.start().y >= height {
            return Ok(Err(PathFault::Outside { step: 0 }));
        }
        let check =
            |(): &mut (), band| path.first_fault(&Band::read(source, plan.rows(band))?, height);
        let faults = Crew::default().spread(&mut vec![(); plan.workers], plan.bands(), check)?;
        Ok(faults.into_iter().flatten().min_by_key(|fault| fault.step()).map_or(Ok(()), Err))
    }

    /// Checks that a path's moves lead from a start to an exit, as
    /// [`Path::verify_moves`](crate::Path::verify_moves) does.
    pub fn verify_moves(
        &self,
        source: &impl Source,
        path: &StoredPath,
        starts: &[Point],
        exits: &[Point],
    ) -> Result<Result<Extent, MovesFault>, ReadError> {
        arrival::judge(path.extent(), starts, exits, |start| {
            if start == path.start() {
                self.verify(source, path)
            } else {
                self.verify(source, &path.moved_to(start)?)
            }
        })
    }
}

fn watch((width, height): (u64, u64), query: &Query) -> Result<Watch<'_>, Error> {
    query.check_ends((width, height))?;
    Grid::check_size(width, height)?;
    Ok(Watch { query, began: Instant::now(), height })
}

fn by_blocks(hands: impl Hands, watch: Watch, shares: Shares) -> Result<BandOutcome, ReadError> {
    let mut search = Search::new(hands, watch, shares)?;
    let found = search.solve().map(|path| (path, true));
    Ok(BandOutcome {
        bands: shares.cut.plan().shape().1 as usize,
        blocks: Some(search.tally.blocks),
        threads: shares.workers,
        visited: search.tally.cells,
        ..BandOutcome::new(found, watch.began.elapsed())?
    })
}
