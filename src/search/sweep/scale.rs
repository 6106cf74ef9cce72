//! Costs in the units that a sweep adds up, and the choice of a type to add them in.

use std::f64::consts::SQRT_2;

use crate::engine::Problem;
use crate::simd::rows::{Kind, Number};
use crate::{Corners, Heading};

/// A straight and a diagonal step as integers. Their ratio is √2 and 1.5 parts in a million.
const LENGTHS: [f64; 2] = [408.0, 577.0];

/// The share by which a float's estimate is too high. Otherwise, as sums are rounded, the many paths
/// that tie on even ground would each seem a little cheaper than the one that was found.
const TIE: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Scale<T> {
    pub(super) corners: Option<Corners>,
    /// Whether a step pays for both of its cells, which doubles the units.
    pub(super) pays_both: bool,
    /// The units that a step pays for each unit of a cell's cost.
    pub(super) straight: T,
    pub(super) diagonal: T,
    /// The units in a cost of 1.
    pub(super) unit: f64,
    /// What is left costs at least so much for each step on the longer axis, and on the shorter.
    pub(super) estimate: [T; 2],
}

impl<T: Number> Scale<T> {
    /// None if the type cannot add these costs exactly, or if a total is likely to overflow it.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let Problem { grid, movement, .. } = *problem;
        let corners = movement.corners();
        let [straight, diagonal] = match (corners, T::KIND) {
            (None, _) => [1.0, 2.0],
            (Some(_), Kind::U32) => LENGTHS,
            (Some(_), Kind::U64) => return None,
            (Some(_), Kind::F64) => [1.0, SQRT_2],
        };
        let pays_both = movement.takes_means() && grid.has_costs();
        let cells = if pays_both { 2.0 } else { 1.0 };
        let unit = cells * straight;
        let never = T::NEVER.to_f64();
        if let Some(costs) = grid.costs().filter(|_| T::KIND != Kind::F64) {
            let crossing = costs.typical() * (grid.width() + grid.height()) as f64;
            let likely = crossing.min(problem.max_cost).max(4.0 * costs.most());
            if !costs.are_whole() || T::KIND == Kind::U32 && likely * unit >= never {
                return None;
            }
        }
        let mut least = if problem.exits.is_empty() { 0.0 } else { cells * grid.least_cost() };
        if T::KIND == Kind::F64 {
            least *= 1.0 + TIE;
        } else if least * diagonal * grid.width().max(grid.height()) as f64 >= never / 2.0 {
            // An estimate would take most of the room for totals.
            least = 0.0;
            if T::KIND == Kind::U32 {
                return None;
            }
        }
        let estimate = [least * straight, least * (diagonal - straight)];
        let [straight, diagonal] = [straight, diagonal].map(T::of_cost);
        Some(Self {
            corners,
            pays_both,
            straight,
            diagonal,
            unit,
            estimate: estimate.map(T::of_cost),
        })
    }

    /// Whether [`least_across`](Self::least_across) is ever above 0.
    #[inline(always)]
    pub(super) fn has_estimate(&self) -> bool {
        self.estimate[0] > T::zeroed()
    }

    /// The least total that is too dear to be wanted.
    pub(super) fn bound(&self, problem: &Problem) -> T {
        T::above(problem.max_cost * self.unit)
    }

    /// A step between cells of these costs, exactly as a tile works it out.
    #[inline]
    pub(super) fn price(&self, heading: Heading, left: f64, entered: f64) -> T {
        let length = if heading.is_diagonal() { self.diagonal } else { self.straight };
        let entering = T::of_cost(entered).times(length);
        if self.pays_both { entering.plus(T::of_cost(left).times(length)) } else { entering }
    }

    /// The least that it can cost to cross so many columns and rows.
    #[inline(always)]
    pub(super) fn least_across(&self, columns: T, rows: T) -> T {
        let [long, short] = self.estimate;
        long.times(columns.most(rows)).plus(short.times(columns.least(rows)))
    }

    /// Whether nothing can have overflowed in a search whose greatest total is this.
    pub(super) fn has_held(&self, problem: &Problem, greatest: T) -> bool {
        let grid = problem.grid;
        let side = T::of_cost(grid.width().max(grid.height()) as f64);
        let step = 2.0 * self.unit * grid.costs().map_or(1.0, |costs| costs.most());
        greatest.to_f64() + step + self.least_across(side, side).to_f64() < T::NEVER.to_f64()
    }
}
