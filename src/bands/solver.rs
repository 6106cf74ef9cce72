//! The method on one machine: bands spread over workers, within a budget.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::expand::expand_with;
use super::plan::Plan;
use super::reduce::reduce_while;
use super::spool::Spool;
use super::stored::Piece;
use super::{Band, BandOutcome, Route, Source, StoredPath, Summary, merge, pack};
use crate::engine::Tuning;
use crate::format::ReadError;
use crate::path::arrival;
use crate::simd::Isa;
use crate::sync::{Crew, Mutex};
use crate::{
    Algorithm, Error, Extent, Grid, MovesFault, Path, PathFault, Point, Query, Solver, Status,
    Vectors,
};

/// Solves and verifies by bands. The path is legal, and as short as the choice of crossings allows.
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
    isa: Isa,
}

/// Why the work ended with no path.
enum Halt {
    Ended(Status),
    Failed(ReadError),
}

impl<E: Into<ReadError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl BandSolver {
    /// A solver that keeps within this many bytes, with a worker for each core where they fit.
    pub fn new(budget: u64) -> Self {
        Self {
            budget,
            threads: num_cpus::get().min(Solver::MAX_THREADS),
            rows: None,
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

    /// As [`Solver::vectors`].
    pub fn vectors(mut self, vectors: Vectors) -> Result<Self, Error> {
        self.isa = vectors.isa()?;
        Ok(self)
    }

    /// Whether bands may run in place of this search. The others are asked for by name, for what
    /// they prove or for how they go about it.
    pub fn stands_in_for(algorithm: Algorithm) -> bool {
        matches!(algorithm, Algorithm::Auto | Algorithm::Race)
    }

    fn plan(&self, source: &impl Source) -> Result<Plan, Error> {
        let (width, height) = source.size();
        Grid::check_size(width, height)?;
        Plan::new((width, height), self.budget, self.threads, self.rows)
    }

    /// Looks for a path. It obeys the query's token and deadline, but not its algorithm, and
    /// reports progress in rows, each of which counts twice. The reading of a band is not interrupted.
    ///
    /// # Errors
    /// As [`Solver::solve`]; if the budget is too small, with the least that would do; and if the
    /// source or the temporary folder fails.
    pub fn solve(&self, source: &impl Source, query: &Query) -> Result<BandOutcome, ReadError> {
        let began = Instant::now();
        query.check_ends(source.size())?;
        let plan = self.plan(source)?;
        let [rows_done, visited] = [0, 0].map(AtomicU64::new);
        let run = Run { source, query, began, plan, isa: self.isa, rows_done, visited };
        let (status, path, is_shortest) = match run.solve() {
            Ok((path, is_shortest)) => (Status::Found, Some(path), is_shortest),
            Err(Halt::Ended(status)) => (status, None, false),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let (bands, threads, visited) = (plan.bands(), plan.workers, run.visited.into_inner());
        Ok(BandOutcome {
            status,
            path,
            is_shortest,
            bands,
            threads,
            visited,
            elapsed: began.elapsed(),
        })
    }

    /// Checks that every cell of a path is open and none repeats, as [`Path::verify`] does.
    pub fn verify(
        &self,
        source: &impl Source,
        path: &StoredPath,
    ) -> Result<Result<(), PathFault>, ReadError> {
        let (plan, (width, height)) = (self.plan(source)?, source.size());
        if path.start().x >= width || path.start().y >= height {
            return Ok(Err(PathFault::Outside { step: 0 }));
        }
        let check = |(): &mut (), band| path.first_fault(&read(source, plan.rows(band))?, height);
        let faults = Crew::default().spread(&mut vec![(); plan.workers], plan.bands(), check)?;
        Ok(faults.into_iter().flatten().min_by_key(|fault| fault.step()).map_or(Ok(()), Err))
    }

    /// Checks that a path's moves lead from a start to an exit, as [`Path::verify_moves`] does.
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

fn read(source: &impl Source, rows: Range<u64>) -> Result<Band, ReadError> {
    let grid = source.read_rows(rows.clone())?;
    if (grid.width(), grid.height()) != (source.size().0, rows.end - rows.start) {
        return Err(Error::Invalid(format!("the source gave {grid:?} for rows {rows:?}")).into());
    }
    Ok(Band::new(rows.start, grid))
}

/// One search. Its counts are only reported, so they need no ordering.
struct Run<'a, S> {
    source: &'a S,
    query: &'a Query,
    began: Instant,
    plan: Plan,
    isa: Isa,
    rows_done: AtomicU64,
    visited: AtomicU64,
}

impl<S: Source> Run<'_, S> {
    fn solve(&self) -> Result<(StoredPath, bool), Halt> {
        let (plan, mut crew, spool) = (self.plan, Crew::default(), Spool::new()?);
        let hands = &mut vec![(); plan.workers];
        let bands = crew.spread(hands, plan.bands(), |(), band| self.reduce(band))?;
        let mut tiers = vec![bands];
        while let Some(tier) = tiers.last().filter(|tier| tier.len() > 1) {
            let pairs = Vec::from_iter(tier.chunks(2));
            tiers.push(crew.spread(hands, pairs.len(), |(), pair| self.merge(pairs[pair]))?);
        }
        let whole = tiers.pop().into_iter().flatten().next().expect("a maze has a band");
        let route = whole.route().map_err(|why| Halt::Ended(Status::NoPath(why)))?;
        let (ends, is_shortest) = ([route.start(), route.end()], route.is_shortest());
        let mut routes = vec![route];
        while let Some(tier) = tiers.pop() {
            let pairs = Vec::from_iter(tier.chunks(2));
            let split = |(): &mut (), pair: usize| self.split(&routes[pair], pairs[pair]);
            routes = crew.spread(hands, pairs.len(), split)?.into_iter().flatten().collect();
        }

        let pieces =
            Mutex::new(Vec::with_capacity(routes.iter().map(|route| route.legs.len()).sum()));
        let routes: Vec<_> = routes.into_iter().map(|route| Mutex::new(Some(route))).collect();
        let alone = Tuning { isa: self.isa, ..Tuning::new(1) };
        let mut solvers: Vec<_> = (0..plan.workers).map(|_| Solver::tuned(alone)).collect();
        crew.spread(&mut solvers, plan.bands(), |solver, band| {
            let rows = plan.rows(band);
            let keep = |leg: Path| {
                let ends = [leg.start(), leg.end()].map(pack);
                let rows = [rows.start.saturating_sub(1) as u32, rows.end as u32];
                let slot = spool.put(leg.into_packed_moves())?;
                pieces.lock().push(Piece { ends, rows, slot });
                Ok(())
            };
            let route = routes[band].lock().take().filter(|route| !route.is_empty());
            route.map_or(Ok(()), |route| self.expand(&route, solver, keep))?;
            self.report(rows);
            Ok::<_, Halt>(())
        })?;
        Ok((StoredPath::of_legs(spool, pieces.into_inner(), ends), is_shortest))
    }

    fn poll(&self) -> Result<(), Halt> {
        self.query.check_limits(self.began).map_err(Halt::Ended)
    }

    fn report(&self, rows: Range<u64>) {
        let rows = rows.end - rows.start;
        let done = self.rows_done.fetch_add(rows, Relaxed) + rows;
        self.query.report(done, 2 * self.source.size().1);
    }

    fn reduce(&self, band: usize) -> Result<Summary, Halt> {
        self.poll()?;
        let band = read(self.source, self.plan.rows(band))?;
        let summary = reduce_while(&band, self.query.ends(), self.isa, || self.poll())?;
        self.visited.fetch_add(summary.visited, Relaxed);
        self.report(band.rows());
        Ok(summary)
    }

    /// The last of an odd number of summaries has no partner, and goes up a tier as it is.
    fn merge(&self, pair: &[Summary]) -> Result<Summary, Halt> {
        self.poll()?;
        Ok(if let [upper, lower] = pair { merge(upper, lower)? } else { pair[0].clone() })
    }

    fn split(&self, route: &Route, pair: &[Summary]) -> Result<Vec<Route>, Halt> {
        self.poll()?;
        Ok(if let [upper, lower] = pair {
            route.split(upper, lower)?.into()
        } else {
            vec![route.clone()]
        })
    }

    fn expand(
        &self,
        route: &Route,
        solver: &mut Solver,
        keep: impl FnMut(Path) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.poll()?;
        let band = read(self.source, route.rows.clone())?;
        let query = |from: Point, to: Point| self.query.leg(from, to, self.began);
        expand_with(&band, route, solver, query, keep)?.map_or(Ok(()), |why| Err(Halt::Ended(why)))
    }
}
