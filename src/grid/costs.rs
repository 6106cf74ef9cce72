//! Cost maps: a grid whose open cells each have a cost.

use super::store::{Store, Width};
use super::{Grid, Point};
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
pub(crate) const WHOLE_BELOW: f64 = (1u64 << 53) as f64;

/// The costs of a grid's cells. A cell keeps its cost while it is walled up, and one that has
/// always been a wall has 1.
pub(crate) struct Costs {
    store: Store,
    zero: Option<Zero>,
    summary: Summary,
}

/// What is known of some costs. A change of a cell widens the bounds, and never narrows them.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// Of the open cells.
    pub(crate) least: f64,
    pub(crate) most: f64,
    /// Of all cells, as they were made.
    pub(crate) sum: f64,
    /// The costs that are not integers below [`WHOLE_BELOW`].
    pub(crate) fractions: u64,
}

impl Summary {
    pub(crate) const EMPTY: Self = Self { least: f64::INFINITY, most: 0.0, sum: 0.0, fractions: 0 };
}

impl Costs {
    /// With no rows yet.
    pub(crate) fn new(cells: u64, zero: Option<Zero>) -> Result<Self, Error> {
        Ok(Self { store: Store::new(Width::U8, cells)?, zero, summary: Summary::EMPTY })
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// No open cell costs less.
    pub(crate) fn least(&self) -> f64 {
        self.summary.least.min(self.most())
    }

    /// No cell costs more.
    pub(crate) fn most(&self) -> f64 {
        if self.are_whole() { self.summary.most.min(WHOLE_BELOW) } else { self.summary.most }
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

    /// Takes the next row, whose first cell is `first`. Its walls cost 1, and `summary` is of all
    /// the rows so far.
    #[inline(always)]
    pub(crate) fn push_row(
        &mut self,
        first: Point,
        row: &[f64],
        summary: Summary,
    ) -> Result<(), Error> {
        if is_refused(summary.least, self.zero) || is_refused(summary.most, self.zero) {
            let at = row.iter().position(|&cost| is_refused(cost, self.zero)).unwrap_or(0);
            return Err(refusal(Point::new(at as u64, first.y), row[at]));
        }
        self.summary = summary;
        let mut width = Width::holding(summary.most, self.are_whole(), true);
        if width == Width::F32 && !row.iter().fold(true, |all, &cost| all & is_f32(cost)) {
            width = Width::F64;
        }
        let index = first.y as usize * row.len();
        self.widen(width, index)?;
        self.store.write(index, row);
        Ok(())
    }
}

#[inline(always)]
fn is_whole(cost: f64) -> bool {
    cost < WHOLE_BELOW && cost.fract() == 0.0
}

#[inline(always)]
fn is_f32(cost: f64) -> bool {
    f64::from(cost as f32) == cost
}

#[inline(always)]
fn is_open(cost: f64, zero: Option<Zero>) -> bool {
    cost.is_finite() && (cost != 0.0 || zero == Some(Zero::Free))
}

#[inline(always)]
fn is_refused(cost: f64, zero: Option<Zero>) -> bool {
    cost < 0.0 || cost.is_finite() && cost > Grid::MAX_COST || cost == 0.0 && zero.is_none()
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

    /// What a cell costs, or for a wall what it would if it were [opened](Self::set_open). None for a
    /// cell outside.
    #[inline]
    pub fn cost_if_open(&self, cell: Point) -> Option<f64> {
        self.contains(cell).then(|| self.cost_at(cell))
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
        // This turns a negative zero into zero.
        let cost = cost + 0.0;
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

    pub(crate) fn with_costs(self, costs: Costs) -> Self {
        Self { costs: Some(Box::new(costs)), ..self }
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
