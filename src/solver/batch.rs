//! Many queries on one grid: each worker takes the next query and answers it alone.

use super::budget::Needs;
use super::{Outcome, Query, Solver};
use crate::engine::Tuning;
use crate::{Error, Grid};

impl Solver {
    /// Answers each query as [`solve`](Self::solve) would, in parallel across queries. The results
    /// are in the queries' order, and one's error does not affect the others.
    ///
    /// A timeout counts from when its own query begins, so bound a whole batch with a
    /// [`deadline`](Query::deadline) or a shared token. Each worker keeps scratch memory of its
    /// own; under a [budget](Self::memory_budget), only as many work as fit.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_open_fn(9, 9, |_| true)?;
    /// let queries = [3, 8, 99].map(|x| Query::new(Point::new(0, 0), Point::new(x, 0)));
    /// let results = Solver::new().solve_many(&grid, &queries);
    /// assert_eq!(results[1].as_ref().unwrap().path().unwrap().steps(), 8);
    /// assert!(results[2].is_err()); // outside the grid
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn solve_many(&mut self, grid: &Grid, queries: &[Query]) -> Vec<Result<Outcome, Error>> {
        self.solve_each(grid, queries, |_| Ok(grid))
    }

    /// As [`solve_many`](Self::solve_many), with a grid for each query, all of the size of `grid`.
    pub(crate) fn solve_each<'g>(
        &mut self,
        grid: &Grid,
        queries: &[Query],
        grid_for: impl Fn(&Query) -> Result<&'g Grid, Error> + Sync,
    ) -> Vec<Result<Outcome, Error>> {
        let solve = |solver: &mut Self, query: &Query| solver.solve(grid_for(query)?, query);
        let workers = self.batch_workers(grid, queries);
        if workers <= 1 {
            return queries.iter().map(|query| solve(self, query)).collect();
        }
        let alone = Tuning { threads: 1, ..self.tuning };
        self.deputies.resize_with(self.deputies.len().max(workers), || Self::tuned(alone));
        self.deputies.iter_mut().for_each(|deputy| deputy.budget = self.budget);
        // The calling thread works in the memory that it has for single queries.
        self.deputies[0].scratch = self.scratch.take();
        self.deputies[0].arena = std::mem::take(&mut self.arena);
        let results =
            self.crew.spread(&mut self.deputies[..workers], queries.len(), |deputy, index| {
                Ok::<_, Error>(solve(deputy, &queries[index]))
            });
        self.scratch = self.deputies[0].scratch.take();
        self.arena = std::mem::take(&mut self.deputies[0].arena);
        if self.budget.is_some() {
            // The next query may need all of the budget.
            self.deputies.clear();
        }
        results.unwrap_or_else(|error| vec![Err(error); queries.len()])
    }

    fn batch_workers(&self, grid: &Grid, queries: &[Query]) -> usize {
        let most = self.threads().min(queries.len());
        let Some(budget) = self.budget else { return most };
        let needs = queries.iter().map(|query| Needs::of(grid, query.algorithm, query.movement));
        let fit = needs.filter(|needs| needs.total() <= budget).map(|needs| needs.fit(budget));
        fit.fold(most as u64, u64::min) as usize
    }
}
