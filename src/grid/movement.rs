//! The rule of movement: which steps are legal, and what each costs.

use std::f64::consts::SQRT_2;

use super::{Grid, Heading, Point};
use crate::base::names::named;

/// Which steps are legal, and how a step is priced. The default is four moves, each at the cost of
/// the cell that it enters.
///
/// ```
/// use mazerace::{Corners, Grid, Movement, Point, Query, Solver};
/// let grid = Grid::from_open_fn(4, 3, |_| true)?;
/// let movement = Movement::new().diagonal(Corners::Strict);
/// let query = Query::new(Point::new(0, 0), Point::new(2, 2)).movement(movement);
/// let outcome = Solver::new().solve(&grid, &query)?;
/// assert_eq!(outcome.path().unwrap().compass(), "SE SE");
/// assert_eq!(outcome.cost().unwrap().to_f64(), 2.0 * 2f64.sqrt());
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Movement {
    /// None for four moves.
    corners: Option<Corners>,
    step_cost: StepCost,
}

/// How many of the two cells beside a diagonal step may be walls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// `strict`: neither, as in Moving AI's benchmarks.
    #[default]
    Strict,
    /// `cut`: one.
    Cut,
    /// `squeeze`: both.
    Squeeze,
}

named!(Corners, "a corner rule", Strict = "strict", Cut = "cut", Squeeze = "squeeze");

impl Corners {
    /// Whether a diagonal may pass between two cells, given which are open.
    #[inline]
    pub(crate) fn allow(self, one: bool, other: bool) -> bool {
        match self {
            Self::Strict => one && other,
            Self::Cut => one || other,
            Self::Squeeze => true,
        }
    }
}

/// What a step's length, 1 or √2, is multiplied by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// `enter`: the cost of the cell that it enters.
    #[default]
    Enter,
    /// `mean`: the mean of the costs of its two cells.
    Mean,
}

named!(StepCost, "a way to price a step", Enter = "enter", Mean = "mean");

impl Movement {
    /// Four moves, each at the cost of the cell that it enters.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows the four diagonal steps too, under a corner rule.
    pub fn diagonal(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Sets how a step is priced. On a grid without costs both ways are the same.
    pub fn step_cost(self, step_cost: StepCost) -> Self {
        Self { step_cost, ..self }
    }

    /// The corner rule, if diagonal steps are allowed.
    pub fn corners(self) -> Option<Corners> {
        self.corners
    }

    /// How a step is priced.
    pub fn pricing(self) -> StepCost {
        self.step_cost
    }

    /// Whether every step on this grid is straight and costs 1.
    pub fn is_plain_on(self, grid: &Grid) -> bool {
        self.corners.is_none() && !grid.has_costs()
    }

    /// Whether every path's cost on this grid is a whole number.
    pub(crate) fn is_whole_on(self, grid: &Grid) -> bool {
        let is_whole = |costs: &super::costs::Costs| costs.are_whole() && !self.takes_means();
        self.corners.is_none() && grid.costs().is_none_or(is_whole)
    }

    pub(crate) fn takes_means(self) -> bool {
        self.step_cost == StepCost::Mean
    }

    /// The ways that a step may go.
    pub(crate) fn headings(self) -> impl Iterator<Item = Heading> + Clone {
        Heading::ALL.into_iter().step_by(if self.corners.is_some() { 1 } else { 2 })
    }

    /// Whether the cells beside a step let it pass. It says nothing of the step's own two cells.
    #[inline]
    pub(crate) fn lets_pass(self, grid: &Grid, from: Point, heading: Heading) -> bool {
        let is_open = |eighths| grid.is_open(heading.turned(eighths).leads_from(from));
        match self.corners {
            _ if !heading.is_diagonal() => true,
            None => false,
            Some(corners) => corners.allow(is_open(1), is_open(7)),
        }
    }

    /// The legal steps from a cell, and the cells that they lead to.
    pub(crate) fn steps(self, grid: &Grid, from: Point) -> impl Iterator<Item = (Heading, Point)> {
        let steps = self.headings().map(move |heading| (heading, heading.leads_from(from)));
        steps.filter(move |&(heading, to)| grid.is_open(to) && self.lets_pass(grid, from, heading))
    }

    /// What a step between two open cells pays for each unit of its length.
    #[inline]
    pub(crate) fn rate(self, grid: &Grid, from: Point, to: Point) -> f64 {
        match self.step_cost {
            StepCost::Enter => grid.cost_at(to),
            StepCost::Mean => (grid.cost_at(from) + grid.cost_at(to)) / 2.0,
        }
    }

    /// The cost of a legal step.
    #[inline]
    pub(crate) fn price(self, grid: &Grid, from: Point, heading: Heading) -> f64 {
        let length = if heading.is_diagonal() { SQRT_2 } else { 1.0 };
        length * self.rate(grid, from, heading.leads_from(from))
    }

    /// The length of a shortest path across so many columns and rows, if no wall were in the way.
    pub(crate) fn least_length(self, columns: u64, rows: u64) -> f64 {
        let saved = if self.corners.is_some() { 2.0 - SQRT_2 } else { 0.0 };
        (columns + rows) as f64 - saved * columns.min(rows) as f64
    }
}
