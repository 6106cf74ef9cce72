//! Making a cost map from a caller's numbers, which vectors sort into walls and costs.

use crate::base::pages::zeroed_vec;
use crate::grid::clearance::{Clearance, Proceed};
use crate::grid::costs::{Costs, Summary, WHOLE_BELOW};
use crate::simd::rows::{Rows, SIDE};
use crate::simd::{Isa, RowKernel};
use crate::{Error, Grid, Point, Zero};

impl Grid {
    /// A cost map from `width * height` costs, row after row. Infinity and NaN are walls. It fails
    /// at a negative cost, and at a cost of 0 unless `zero` says what that means.
    ///
    /// ```
    /// use mazerace::{Cost, Grid, Point, Query, Solver, Zero};
    /// let grid = Grid::from_costs(3, 2, &[1, 9, 1,
    ///                                     2, 2, 2], None)?;
    /// let outcome = Solver::new().solve(&grid, &Query::new(Point::new(0, 0), Point::new(2, 0)))?;
    /// assert_eq!(outcome.path().unwrap().compass(), "SEEN");
    /// assert_eq!(outcome.cost(), Some(Cost::Whole(7)));
    ///
    /// assert!(Grid::from_costs(2, 1, &[0.0, 1.5], None).is_err());
    /// assert_eq!(Grid::from_costs(2, 1, &[0.0, 1.5], Some(Zero::Wall))?.open_cells(), 1);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn from_costs<T: Copy + Into<f64>>(
        width: u64,
        height: u64,
        costs: &[T],
        zero: Option<Zero>,
    ) -> Result<Self, Error> {
        Self::check_count(width, height, costs.len())?;
        Self::from_cost_rows(width, height, zero, |y, row| {
            let costs = &costs[(y * width) as usize..];
            row.iter_mut().zip(costs).for_each(|(place, &cost)| *place = cost.into());
            Ok(())
        })
    }

    /// As [`from_costs`](Self::from_costs), for costs of any type and layout. `fill` gets each row's
    /// number, from the top down, and writes all of its costs.
    ///
    /// ```
    /// use mazerace::{Error, Grid, Point};
    /// let columns: [[u64; 2]; 3] = [[1, 2], [3, 4], [5, 6]];
    /// let grid = Grid::from_cost_rows(3, 2, None, |y, row| {
    ///     row.iter_mut().zip(columns).for_each(|(cost, column)| *cost = column[y as usize] as f64);
    ///     Ok::<_, Error>(())
    /// })?;
    /// assert_eq!(grid.cost(Point::new(2, 0)), Some(5.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_cost_rows<E: From<Error>>(
        width: u64,
        height: u64,
        zero: Option<Zero>,
        mut fill: impl FnMut(u64, &mut [f64]) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self::layout_for(width, height)?;
        let (mut costs, mut summary) = (Costs::new(width * height, zero)?, Summary::EMPTY);
        let (mut row, isa) = (zeroed_vec(width.next_multiple_of(SIDE as u64))?, Isa::best());
        let grid = Self::from_rows(width, height, |y, open| {
            let (cells, padding) = row.split_at_mut(width as usize);
            padding.fill(f64::INFINITY);
            fill(y, cells)?;
            let (costs, summary, row) = (&mut costs, &mut summary, &mut row[..]);
            Ok::<_, E>(isa.run_rows(Intake { costs, summary, zero, row, width, y, open })?)
        })?;
        Ok(grid.with_costs(costs))
    }

    /// A cost map on which the cheapest route keeps to the middle of corridors, however wide. A
    /// cell's cost, or 1, is divided by the square of its distance from the nearest wall. Price a route
    /// on the first grid to learn what it costs there.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let corridor = Grid::from_walls_fn(30, 7, |cell| cell.y % 6 == 0)?;
    /// let query = Query::new(Point::new(0, 1), Point::new(29, 1));
    /// let path = Solver::new().solve(&corridor.centred()?, &query)?.into_path().unwrap();
    /// assert!(path.cells().any(|cell| cell == Point::new(15, 3)));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn centred(&self) -> Result<Self, Error> {
        self.centred_while(&|| Ok(()))
    }

    pub(crate) fn centred_while(&self, proceed: Proceed) -> Result<Self, Error> {
        let mut clearance = Clearance::new(self, proceed)?;
        Self::from_cost_rows(self.width(), self.height(), Some(Zero::Free), |y, row| {
            proceed()?;
            for (x, (cost, &square)) in (0..).zip(row.iter_mut().zip(clearance.row(y))) {
                // Rounding the share halves the memory.
                let share = if square == u64::MAX { 1.0 } else { f64::from(1.0 / square as f32) };
                *cost = if square == 0 { share } else { share * self.cost_at(Point::new(x, y)) };
            }
            Ok(())
        })
    }
}

/// Takes in one row.
struct Intake<'a> {
    costs: &'a mut Costs,
    summary: &'a mut Summary,
    zero: Option<Zero>,
    /// With walls after it, up to a multiple of [`SIDE`].
    row: &'a mut [f64],
    width: u64,
    y: u64,
    /// Gets a bit for each open cell.
    open: &'a mut [u64],
}

impl RowKernel for Intake<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<R: Rows>(self) -> Result<(), Error> {
        let Self { costs, summary, zero, row, width, y, open } = self;
        let [zeros, ones, walls, not_whole] =
            [0.0, 1.0, f64::INFINITY, WHOLE_BELOW].map(|value| [value; SIDE]);
        // A sum with this has no bits left for a fraction.
        let shift = [WHOLE_BELOW / 2.0; SIDE];
        let (mut least, mut most, mut sum) = (walls, zeros, zeros);
        for (index, cells) in row.as_chunks_mut().0.iter_mut().enumerate() {
            // These turn NaN into infinity, and a negative zero into zero.
            let mut given = R::plus(R::least(*cells, walls), zeros);
            if zero == Some(Zero::Wall) {
                given = R::plus(given, R::never_if_equal(given, zeros));
            }
            open[index / 4] |= u64::from(!R::equal(given, walls)) << (index % 4 * SIDE);
            let unless_wall = R::never_if_equal(R::never_if_equal(given, walls), zeros);
            *cells = R::least(given, R::most(unless_wall, ones));
            (least, most, sum) =
                (R::least(least, given), R::most(most, *cells), R::plus(sum, *cells));

            let small = R::least(*cells, shift);
            let rounded = R::plus(R::plus(small, shift), [-shift[0]; SIDE]);
            let too_large = R::equal(R::least(*cells, not_whole), not_whole);
            summary.fractions += u64::from((!R::equal(rounded, small) | too_large).count_ones());
        }
        summary.least = summary.least.min(R::minimum(least));
        summary.most = most.into_iter().fold(summary.most, f64::max);
        summary.sum += sum.into_iter().sum::<f64>() - (row.len() as u64 - width) as f64;
        costs.push_row(Point::new(0, y), &row[..width as usize], *summary)
    }
}
