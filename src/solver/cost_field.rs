//! Fields under any rule of movement: the least cost of reaching each cell.

use std::fmt;
use std::time::Instant;

use super::budget::Needs;
use super::query::open_ends;
use super::{Algorithm, Query, Solver};
use crate::engine::meter::Meter;
use crate::engine::observe::Unobserved;
use crate::engine::{Halt, Problem};
use crate::search::field::{self, Field};
use crate::search::owners;
use crate::search::sweep::{Sweep, Totals};
use crate::{Cost, Error, Grid, NoPath, Point, Status};

/// The least cost of a path from a start to each cell. [`Solver::cost_field`] has an example.
#[derive(Clone, PartialEq)]
pub struct CostField {
    width: u64,
    height: u64,
    reached: u64,
    farthest: Cost,
    values: CostValues,
    labels: Option<Vec<i32>>,
}

/// A total for each cell, row after row, with -1 for walls and cells that no start reaches. They
/// are integers where every total is [whole](Cost::Whole) and below 2⁶².
#[derive(Debug, Clone, PartialEq)]
pub enum CostValues {
    /// Whole totals that are known to fit.
    I32(Vec<i32>),
    /// Other whole totals.
    I64(Vec<i64>),
    /// Any others, each right to one part in 10⁵.
    F64(Vec<f64>),
}

impl CostField {
    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// None for a wall, a cell that no start reaches, or one outside the grid.
    pub fn get(&self, cell: Point) -> Option<Cost> {
        let inside = cell.x < self.width && cell.y < self.height;
        let index = inside.then(|| (cell.y * self.width + cell.x) as usize)?;
        match &self.values {
            CostValues::I32(values) => values[index].try_into().ok().map(Cost::Whole),
            CostValues::I64(values) => values[index].try_into().ok().map(Cost::Whole),
            CostValues::F64(values) => (values[index] >= 0.0).then(|| Cost::Real(values[index])),
        }
    }

    /// The number of cells that have a total, the starts included.
    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// The greatest total.
    pub fn farthest(&self) -> Cost {
        self.farthest
    }

    /// All the totals.
    pub fn values(&self) -> &CostValues {
        &self.values
    }

    /// Takes all the totals, without a copy.
    pub fn into_values(self) -> CostValues {
        self.values
    }

    /// For each cell, row after row, the place among the query's starts of the first that is nearest
    /// to it, or -1 where it has no total. None unless the query asked for that.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_walls(6, 1, &[0, 0, 0, 0, 0, 1])?;
    /// let query = Query::from_starts([Point::new(4, 0), Point::new(0, 0)]).label_starts(true);
    /// let field = Solver::new().cost_field(&grid, &query)?.expect("nothing stops it");
    /// assert_eq!(field.labels(), Some(&[1, 1, 0, 0, 0, -1][..]));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn labels(&self) -> Option<&[i32]> {
        self.labels.as_deref()
    }

    /// Takes the totals and the [labels](Self::labels), without a copy.
    pub fn into_parts(self) -> (CostValues, Option<Vec<i32>>) {
        (self.values, self.labels)
    }

    fn labelled(problem: &Problem, query: &Query, totals: Totals) -> Result<Self, Halt> {
        let starts = query.label_starts.then_some(&query.starts[..]);
        match totals {
            Totals::I32(field) => {
                Self::new(problem, starts, field, CostValues::I32, |most| Cost::Whole(most as u128))
            }
            Totals::I64(field) => {
                Self::new(problem, starts, field, CostValues::I64, |most| Cost::Whole(most as u128))
            }
            Totals::F64(field) => Self::new(problem, starts, field, CostValues::F64, Cost::Real),
        }
    }

    /// With `starts`, it labels the cells by them.
    fn new<T: owners::Total>(
        problem: &Problem,
        starts: Option<&[Point]>,
        field: Field<T>,
        wrap: fn(Vec<T>) -> CostValues,
        cost: fn(T) -> Cost,
    ) -> Result<Self, Halt> {
        let labels = starts.map(|starts| owners::label(problem, starts, &field)).transpose()?;
        let Field { values, reached, farthest } = field;
        let (width, height) = (problem.grid.width(), problem.grid.height());
        Ok(Self { width, height, reached, farthest: cost(farthest), values: wrap(values), labels })
    }
}

impl fmt::Debug for CostField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CostField({}x{}, up to {})", self.width, self.height, self.farthest)
    }
}

impl Solver {
    /// As [`distances`](Self::distances), under any rule of movement and for any costs.
    ///
    /// ```
    /// use mazerace::{Cost, Grid, Point, Query, Solver};
    /// let grid = Grid::from_costs(4, 1, &[1.0, 0.5, 2.0, 8.0], None)?;
    /// let query = Query::from_starts([Point::new(0, 0)]).max_cost(5.0);
    /// let field = Solver::new().cost_field(&grid, &query)?.expect("nothing stops it");
    /// assert_eq!(field.get(Point::new(2, 0)), Some(Cost::Real(2.5)));
    /// assert_eq!(field.get(Point::new(3, 0)), None);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn cost_field(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Result<Result<CostField, Status>, Error> {
        let began = Instant::now();
        let starts = open_ends(grid, "start", &query.starts)?;
        let meter = Meter::new(&query.progress, grid);
        let problem = query.problem(grid, [&starts, &[]], query.limits(began, meter.as_ref()))?;
        let cells = grid.width() * grid.height();
        let is_plain = query.movement.is_plain_on(grid);
        let is_narrow = is_plain && cells <= 1 << 31;
        let search = Needs::of(grid, Algorithm::Auto, query.movement).total();
        let each = if is_narrow { 4 } else { 8 } + if query.label_starts { 4 } else { 0 };
        self.afford(search.saturating_add(cells * each))?;
        if self.budget.is_some() {
            self.release_memory();
        }
        let totals = match is_plain {
            _ if starts.is_empty() => Err(Status::NoPath(NoPath::StartIsWall).into()),
            true => self.count_steps(&problem, is_narrow),
            false => {
                let (crew, arena) = (&mut self.crew, &mut self.arena);
                let tuning = &query.knobs.applied_to(self.tuning);
                let (observer, visited) = (&mut Unobserved, &mut 0);
                Sweep { problem: &problem, crew, arena, observer, tuning, visited }.field()
            }
        };
        Halt::sort(totals.and_then(|totals| CostField::labelled(&problem, query, totals)))
    }

    fn count_steps(&mut self, problem: &Problem, is_narrow: bool) -> Result<Totals, Halt> {
        let (crew, tuning) = (&mut self.crew, self.tuning);
        match is_narrow {
            true => field::measure(problem, crew, tuning, |steps| steps as i32).map(Totals::I32),
            false => field::measure(problem, crew, tuning, |steps| steps).map(Totals::I64),
        }
    }
}
