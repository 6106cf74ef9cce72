//! The least costs between every two of some cells.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Algorithm, CostValues, Query, Solver};
use crate::base::pages::zeroed_vec;
use crate::engine::{Ends, Halt};
use crate::grid::distances::Wave;
use crate::solver::budget::Needs;
use crate::{Cost, Error, Grid, NoPath, Point, Status};

/// The pairs that are solved between two looks at what they have cost.
const PAIRS_IN_A_BATCH: usize = 16;

impl Solver {
    /// The least cost from each of the query's starts to each of them, in the order given: that from
    /// the `i`th of `n` to the `j`th is at `i * n + j`. It is -1 where there is no way, or a cell is a
    /// wall. The values are `I64` where totals are whole, and otherwise `F64`.
    ///
    /// It takes a row from one field, or from a search for each pair, whichever has proved quicker.
    /// The errors are those of [`distances`](Self::distances).
    ///
    /// ```
    /// use mazerace::{CostValues, Grid, Point, Query, Solver};
    /// let grid = Grid::from_walls(5, 1, &[0, 0, 0, 1, 0])?;
    /// let query = Query::from_starts([0, 2, 4].map(|x| Point::new(x, 0)));
    /// let matrix = Solver::new().distance_matrix(&grid, &query)?.expect("nothing stops it");
    /// assert_eq!(matrix, CostValues::I64(vec![ 0,  2, -1,
    ///                                          2,  0, -1,
    ///                                         -1, -1,  0]));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn distance_matrix(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Result<Result<CostValues, Status>, Error> {
        let cells = &query.starts[..];
        cells.iter().try_for_each(|&cell| grid.require("cell", cell))?;
        let entries = (cells.len() as u64).saturating_pow(2);
        self.afford(grid.bytes().saturating_add(entries.saturating_mul(8)))?;
        let values = match query.movement.is_whole_on(grid) {
            true => CostValues::I64(zeroed_vec(entries)?),
            false => CostValues::F64(zeroed_vec(entries)?),
        };
        let is_symmetric = !grid.has_costs() || query.movement.takes_means();
        let like = query.bare(Instant::now());
        like.problem(grid, [&[], &[]], like.limits(Instant::now(), None))?;
        let mut matrix = Matrix { grid, like, cells, is_symmetric, values };
        let filled =
            matrix.fill(self, |rows| query.progress.report(rows as u64, cells.len() as u64));
        Halt::sort(filled.map(|()| matrix.values))
    }
}

struct Matrix<'a> {
    grid: &'a Grid,
    /// The rule and the limits.
    like: Query,
    cells: &'a [Point],
    is_symmetric: bool,
    values: CostValues,
}

/// The time that some things have taken.
#[derive(Default)]
struct Pace {
    time: Duration,
    count: usize,
}

impl Pace {
    fn time<T>(&mut self, count: usize, work: impl FnOnce() -> T) -> T {
        let (began, done) = (Instant::now(), work());
        (self.time, self.count) = (self.time + began.elapsed(), self.count + count);
        done
    }

    fn seconds_each(&self) -> Option<f64> {
        (self.count > 0).then(|| self.time.as_secs_f64() / self.count as f64)
    }
}

impl Matrix<'_> {
    fn fill(&mut self, solver: &mut Solver, report: impl Fn(usize)) -> Result<(), Halt> {
        let (count, mut pairs, mut fields) = (self.cells.len(), Pace::default(), Pace::default());
        let area = (self.grid.width() * self.grid.height()) as f64;
        let guess = area * solver.tuning.field_cell_nanos as f64 / 1e9;
        let (mut row, mut done) = (0, 0);
        while row < count {
            let columns = self.columns(row);
            let columns = columns.start + done..columns.end;
            let by_pairs = pairs.seconds_each().unwrap_or(0.0) * columns.len() as f64;
            if by_pairs < fields.seconds_each().unwrap_or(guess) {
                // The first batch is small, since each of its searches might cost a field.
                let most = solver.threads() * if pairs.count == 0 { 2 } else { PAIRS_IN_A_BATCH };
                let batch = columns.start..columns.end.min(columns.start + most);
                pairs.time(batch.len(), || self.by_pairs(solver, row, batch.clone()))?;
                (row, done) =
                    if batch == columns { (row + 1, 0) } else { (row, done + batch.len()) };
            } else {
                let rows = row..count.min(row + 2 * solver.threads());
                fields.time(rows.len(), || self.by_fields(solver, rows.clone()))?;
                (row, done) = (rows.end, 0);
            }
            report(row);
        }
        Ok(())
    }

    /// Those of a row that no earlier row gives.
    fn columns(&self, row: usize) -> Range<usize> {
        if self.is_symmetric { row..self.cells.len() } else { 0..self.cells.len() }
    }

    fn set(&mut self, row: usize, column: usize, cost: Option<Cost>) -> Result<(), Error> {
        let count = self.cells.len();
        let places = [row * count + column, column * count + row];
        for &place in &places[..1 + usize::from(self.is_symmetric)] {
            match (&mut self.values, cost) {
                (CostValues::F64(values), _) => values[place] = cost.map_or(-1.0, Cost::to_f64),
                (CostValues::I64(values), None) => values[place] = -1,
                (CostValues::I64(values), Some(Cost::Whole(total))) if total >> 62 == 0 => {
                    values[place] = total as i64;
                }
                _ => {
                    return Err(Error::Invalid(
                        "the totals pass 2^62: scale the costs down".into(),
                    ));
                }
            }
        }
        Ok(())
    }

    fn by_pairs(
        &mut self,
        solver: &mut Solver,
        row: usize,
        columns: Range<usize>,
    ) -> Result<(), Halt> {
        let to =
            |&exit| Query { starts: vec![self.cells[row]], exits: vec![exit], ..self.like.clone() };
        let queries: Vec<Query> = self.cells[columns.clone()].iter().map(to).collect();
        for (column, outcome) in columns.zip(solver.solve_many(self.grid, &queries)) {
            let outcome = outcome?;
            match outcome.status {
                Status::Found | Status::NoPath(_) => self.set(row, column, outcome.cost)?,
                stopped => return Err(stopped.into()),
            }
        }
        Ok(())
    }

    fn by_fields(&mut self, solver: &mut Solver, rows: Range<usize>) -> Result<(), Halt> {
        let (grid, movement) = (self.grid, self.like.movement);
        let found: Vec<Vec<Option<Cost>>> = if movement.is_plain_on(grid) {
            let needs = Needs::of(grid, Algorithm::ParBfs, movement);
            solver.afford(needs.total())?;
            let fit = solver.budget.map_or(u64::MAX, |budget| needs.fit(budget));
            let workers = &mut vec![(); fit.min(solver.threads() as u64) as usize];
            solver.crew.spread(workers, rows.len(), |(), index| self.by_wave(rows.start + index))?
        } else {
            rows.clone().map(|row| self.by_field(solver, row)).collect::<Result<_, _>>()?
        };
        for (row, costs) in rows.zip(found) {
            self.columns(row)
                .zip(costs)
                .try_for_each(|(column, cost)| self.set(row, column, cost))?;
        }
        Ok(())
    }

    fn by_field(&self, solver: &mut Solver, row: usize) -> Result<Vec<Option<Cost>>, Halt> {
        let cells = self.cells[self.columns(row)].iter();
        match solver
            .cost_field(self.grid, &Query { starts: vec![self.cells[row]], ..self.like.clone() })?
        {
            Ok(field) => Ok(cells.map(|&cell| field.get(cell)).collect()),
            Err(Status::NoPath(NoPath::StartIsWall)) => Ok(cells.map(|_| None).collect()),
            Err(stopped) => Err(stopped.into()),
        }
    }

    /// A breadth-first search that stores no distance, and ends at the last of the row's cells.
    fn by_wave(&self, row: usize) -> Result<Vec<Option<Cost>>, Halt> {
        let (cells, layout) = (&self.cells[self.columns(row)], self.grid.layout());
        let (wanted, limits) = (Ends::new(layout, cells), self.like.limits(Instant::now(), None));
        let mut waiting: Vec<usize> =
            (0..cells.len()).filter(|&at| self.grid.is_open(cells[at])).collect();
        let (mut wave, mut costs) =
            (Wave::new(self.grid, &[self.cells[row]])?, vec![None; cells.len()]);
        for steps in 0..=self.like.max_cost.unwrap_or(f64::INFINITY) as u64 {
            if wave.level().iter().any(|patch| patch.cells & wanted.in_tile(patch.tile) != 0) {
                let reached =
                    waiting.extract_if(.., |at| wave.has_reached(layout.locate(cells[*at])));
                reached.for_each(|at| costs[at] = Some(Cost::Whole(steps.into())));
            }
            if waiting.is_empty() || wave.level().is_empty() {
                break;
            } else if steps.is_multiple_of(64) {
                limits.check()?;
            }
            wave.advance();
        }
        Ok(costs)
    }
}
