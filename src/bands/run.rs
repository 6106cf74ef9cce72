//! Some path, by bands, on one machine's workers.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::expand::expand_with;
use super::halt::{Halt, Watch};
use super::plan::Plan;
use super::reduce::reduce_while;
use super::spool::Spool;
use super::stored::Piece;
use super::{Band, Route, Source, StoredPath, Summary, merge, pack};
use crate::engine::Tuning;
use crate::simd::Isa;
use crate::sync::{Crew, Mutex};
use crate::{Path, Point, Solver, Status};

/// One search. Its counts are only reported, so they need no ordering.
pub(super) struct Run<'a, S> {
    source: &'a S,
    watch: Watch<'a>,
    plan: Plan,
    isa: Isa,
    rows_done: AtomicU64,
    pub(super) visited: AtomicU64,
}

impl<'a, S: Source> Run<'a, S> {
    pub(super) fn new(source: &'a S, watch: Watch<'a>, plan: Plan, isa: Isa) -> Self {
        let [rows_done, visited] = [0, 0].map(AtomicU64::new);
        Self { source, watch, plan, isa, rows_done, visited }
    }

    /// The path, and whether it is proved shortest.
    pub(super) fn solve(&self) -> Result<(StoredPath, bool), Halt> {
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

    fn report(&self, rows: Range<u64>) {
        let rows = rows.end - rows.start;
        let done = self.rows_done.fetch_add(rows, Relaxed) + rows;
        self.watch.query.report(done, 2 * self.source.size().1);
    }

    fn reduce(&self, band: usize) -> Result<Summary, Halt> {
        self.watch.poll()?;
        let band = Band::read(self.source, self.plan.rows(band))?;
        let summary = reduce_while(&band, self.watch.query.ends(), self.isa, || self.watch.poll())?;
        self.visited.fetch_add(summary.visited, Relaxed);
        self.report(band.rows());
        Ok(summary)
    }

    /// The last of an odd number of summaries has no partner, and goes up a tier as it is.
    fn merge(&self, pair: &[Summary]) -> Result<Summary, Halt> {
        self.watch.poll()?;
        Ok(if let [upper, lower] = pair { merge(upper, lower)? } else { pair[0].clone() })
    }

    fn split(&self, route: &Route, pair: &[Summary]) -> Result<Vec<Route>, Halt> {
        self.watch.poll()?;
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
        self.watch.poll()?;
        let band = Band::read(self.source, route.rows.clone())?;
        let query = |from: Point, to: Point| self.watch.query.leg(from, to, self.watch.began);
        expand_with(&band, route, solver, query, keep)?.map_or(Ok(()), |why| Err(Halt::Ended(why)))
    }
}
