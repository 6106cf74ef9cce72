//! Cost maps: a grid whose open cells each have a cost.

use super::store::{Store, Width};
use super::{Grid, Point, cells};
use crate::Error;
use crate::base::names::named;

/// What a cost of 0 means. Other tools disagree about it, so there is no default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zero {
    /// `wall`: the cell cannot be entered.
    Wall,
    /// `free`: entering it costs nothing.
    Free,
}

named!(Zero, "a meaning of 0", Wall = "wall", Free = "free");

/// From here on, a float no longer holds every integer.
const WHOLE_BELOW: f64 = (1u64 << 53) as f64;

/// The costs of a grid's cells. A cell keeps its cost while it is walled up, and one that has
/// always been a wall has 1.
pub(crate) struct Costs {
    store: Store,
    zero: Option<Zero>,
    summary: Summary,
}

/// What is known of some costs. A change of a cell widens the bounds, and never narrows them.
#[derive(Clone, Copy)]
struct Summary {
    /// Of the open cells.
    least: f64,
    most: f64,
    /// Of all cells, as they were made.
    sum: f64,
    fractions: u64,
}

impl Costs {
    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// No open cell costs less.
    pub(crate) fn least(&self) -> f64 {
        self.summary.least.min(self.summary.most)
    }

    /// No cell costs more.
    pub(crate) fn most(&self) -> f64 {
        self.summary.most
    }

    /// About the mean cost.
    pub(crate) fn typical(&self) -> f64 {
        (self.summary.sum / self.store.len() as f64).clamp(self.least(), self.most())
    }

    /// Whether all are integers below 2⁵³.
    pub(crate) fn are_whole(&self) -> bool {
        self.summary.fractions == 0
    }

    pub(super) fn copied(&self) -> Result<Self, Error> {
        Ok(Self { store: self.store.copied(self.store.width(), 0..self.store.len())?, ..*self })
    }

    /// Tells that a cell has been opened.
    pub(super) fn admit(&mut self, index: usize) {
        self.summary.least = self.summary.least.min(self.store.get(index));
    }

    /// Makes room for numbers of this width. Only the first `used` values are kept.
    fn widen(&mut self, width: Width, used: usize) -> Result<(), Error> {
        if width > self.store.width() {
            self.store = self.store.copied(width, 0..used)?;
        }
        Ok(())
    }

    /// Takes the next row, whose first cell is `first`, and sets the bits of its open cells.
    fn push_row(&mut self, first: Point, row: &mut [f64], open: &mut [u64]) -> Result<(), Error> {
        let zero = self.zero;
        if row.iter().fold(false, |any, &value| any | is_refused(value, zero)) {
            let at = row.iter().position(|&value| is_refused(value, zero)).unwrap_or(0);
            return Err(refusal(Point::new(at as u64, first.y), row[at]));
        }
        let mut are_f32 = true;
        for (word, values) in open.iter_mut().zip(row.chunks_mut(64)) {
            *word = cells::pack(values.iter().map(|&value| is_open(value, zero)));
            are_f32 &= self.summary.add(values, *word);
        }
        let index = first.y as usize * row.len();
        self.widen(Width::holding(self.summary.most, self.are_whole(), are_f32), index)?;
        self.store.write(index, row);
        Ok(())
    }
}

impl Summary {
    /// Takes up to 64 costs, of which those in `open` count, and gives the walls a cost of 1. Tells
    /// whether an `f32` holds each.
    #[inline]
    fn add(&mut self, values: &mut [f64], open: u64) -> bool {
        // Comparisons in four columns, since `f64::min` and a plain sum do not work in vectors.
        let (mut least, mut most, mut sum) = ([self.least; 4], [self.most; 4], [0.0; 4]);
        let mut padded = [f64::NAN; 64];
        padded[..values.len()].copy_from_slice(values);
        let mut walls = !open & u64::MAX >> (64 - values.len());
        while walls != 0 {
            let at = walls.trailing_zeros() as usize;
            (padded[at], values[at]) = (f64::NAN, 1.0);
            most[0] = most[0].max(1.0);
            walls &= walls - 1;
        }
        for four in padded.as_chunks::<4>().0 {
            for (column, &value) in four.iter().enumerate() {
                least[column] = if value < least[column] { value } else { least[column] };
                most[column] = if value > most[column] { value } else { most[column] };
                sum[column] += if value > 0.0 { value } else { 0.0 };
            }
        }
        self.least = least.into_iter().fold(f64::INFINITY, f64::min);
        self.most = most.into_iter().fold(0.0, f64::max);
        self.sum += sum.into_iter().sum::<f64>();
        self.fractions += values.iter().map(|&value| u64::from(!is_whole(value))).sum::<u64>();
        values.iter().fold(true, |all, &value| all & is_f32(value))
    }
}

#[inline(always)]
fn is_whole(cost: f64) -> bool {
    // The sum has no bits left for a fraction.
    let shift = WHOLE_BELOW / 2.0;
    (cost < WHOLE_BELOW) & ((cost >= shift) | (cost + shift - shift == cost))
}

#[inline(always)]
fn is_f32(cost: f64) -> bool {
    f64::from(cost as f32) == cost
}

#[inline(always)]
fn is_open(cost: f64, zero: Option<Zero>) -> bool {
    (cost.abs() < f64::INFINITY) & ((cost != 0.0) | (zero == Some(Zero::Free)))
}

#[inline(always)]
fn is_refused(cost: f64, zero: Option<Zero>) -> bool {
    let is_too_large = (cost > Grid::MAX_COST) & (cost < f64::INFINITY);
    (cost < 0.0) | is_too_large | (cost == 0.0) & zero.is_none()
}

fn refusal(cell: Point, cost: f64) -> Error {
    match cost {
        0.0 => Error::ZeroCost { cell },
        _ => Error::Cost { cell, value: format!("{cost:?}") },
    }
}

impl Grid {
    /// The greatest cost of an open cell. With it, no total can overflow.
    pub const MAX_COST: f64 = 1e280;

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
        let summary = Summary { least: f64::INFINITY, most: 0.0, sum: 0.0, fractions: 0 };
        let mut costs = Costs { store: Store::new(Width::U8, width * height)?, zero, summary };
        let mut row = crate::base::pages::zeroed_vec(width)?;
        let grid = Self::from_rows(width, height, |y, open| {
            fill(y, &mut row)?;
            Ok::<_, E>(costs.push_row(Point::new(0, y), &mut row, open)?)
        })?;
        Ok(Self { costs: Some(Box::new(costs)), ..grid })
    }

    /// Whether it is a cost map.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// What a cost of 0 means in this cost map, if that was said.
    pub fn zero(&self) -> Option<Zero> {
        self.costs()?.zero
    }

    /// A cell's cost, which is 1 unless this is a cost map. None for a wall or a cell outside.
    #[inline]
    pub fn cost(&self, cell: Point) -> Option<f64> {
        self.is_open(cell).then(|| self.cost_at(cell))
    }

    /// Gives a cell of a cost map a new cost, under the rules of [`from_costs`](Self::from_costs).
    /// That opens it, or walls it up.
    ///
    /// It takes constant time. Costs are held in 1, 2, 4 or 8 bytes, so up to three calls in a
    /// grid's life copy them all, each for the first cost that needs more.
    ///
    /// ```
    /// use mazerace::{Grid, Point};
    /// let mut grid = Grid::from_costs(2, 1, &[3, 4], None)?;
    /// grid.set_cost(Point::new(0, 0), 0.25)?;
    /// grid.set_cost(Point::new(1, 0), f64::INFINITY)?;
    /// assert_eq!([0, 1].map(|x| grid.cost(Point::new(x, 0))), [Some(0.25), None]);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn set_cost(&mut self, cell: Point, cost: f64) -> Result<(), Error> {
        self.require("cell", cell)?;
        let index = self.index(cell);
        let no_costs = || Error::Invalid("this maze has no costs: make it from costs".into());
        let costs = self.costs.as_mut().ok_or_else(no_costs)?;
        if is_refused(cost, costs.zero) {
            return Err(refusal(cell, cost));
        }
        let open = is_open(cost, costs.zero);
        if open {
            costs.widen(Width::holding(cost, is_whole(cost), is_f32(cost)), costs.store.len())?;
            costs.summary.fractions += u64::from(!is_whole(cost));
            costs.summary.fractions -= u64::from(!is_whole(costs.store.get(index)));
            costs.summary.most = costs.summary.most.max(cost);
            costs.store.write(index, &[cost]);
        }
        self.set_open(cell, open)
    }

    #[inline]
    pub(crate) fn costs(&self) -> Option<&Costs> {
        self.costs.as_deref()
    }

    /// The cost of a cell in the grid, open or not.
    #[inline]
    pub(crate) fn cost_at(&self, cell: Point) -> f64 {
        self.costs().map_or(1.0, |costs| costs.store.get(self.index(cell)))
    }

    /// No open cell costs less.
    pub(crate) fn least_cost(&self) -> f64 {
        self.costs().map_or(1.0, Costs::least)
    }

    /// The bytes that its cells and costs take.
    pub(crate) fn bytes(&self) -> u64 {
        let each = self.costs().map_or(0, |costs| costs.store.width().bytes());
        8 * self.tiles().len() as u64 + each * self.width * self.height
    }

    /// A cell's place, row after row.
    #[inline]
    pub(crate) fn index(&self, cell: Point) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    /// Whether each open cell costs the same in a grid with the same walls.
    pub(super) fn has_costs_of(&self, other: &Self) -> bool {
        let mut cells =
            (0..self.height).flat_map(|y| (0..self.width).map(move |x| Point::new(x, y)));
        self.has_costs() == other.has_costs()
            && (!self.has_costs() || cells.all(|cell| self.cost(cell) == other.cost(cell)))
    }
}
