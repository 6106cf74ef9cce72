//! Settling a tile of 16×16 cells with vectors.
//!
//! A *pass* goes down the rows and then up them. Each row takes the steps from the row before, all
//! sixteen cells at once, so a pass follows any path that goes only down and then only up. Passes
//! alternate between the tile and its transpose, until one changes nothing.
//!
//! That is enough. The pass before it left no step of its own to take but those down from a cell that
//! it had reached diagonally upwards, and those two steps cost no less than one step sideways.

use super::ground;
use super::scale::Scale;
use crate::simd::rows::{Number, Row, Rows, SIDE, Square};
use crate::{Corners, Grid, Point};

/// The prices of the steps between two rows, one way. A step is in the lane of its lower cell.
#[derive(Clone, Copy)]
struct Steps<T> {
    straight: Row<T>,
    /// To or from the cell above and to the left, and the one above and to the right.
    left: Row<T>,
    right: Row<T>,
}

/// The tile as it is, or transposed.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct View<T> {
    totals: Square<T>,
    costs: Square<T>,
    /// By the lower row. Where a step pays for both cells, `down` serves both ways.
    down: [Steps<T>; SIDE],
    up: [Steps<T>; SIDE],
}

/// A worker's copy of the tile that it is settling.
pub(super) struct Tile<T> {
    upright: View<T>,
    transposed: View<T>,
}

/// The cells along the top, the bottom, the left and the right of a tile.
pub(super) type Borders<T> = [Row<T>; 4];

impl<T: Number> Tile<T> {
    pub(super) fn new() -> Box<Self> {
        let (row, square) = ([T::NEVER; SIDE], [[T::NEVER; SIDE]; SIDE]);
        let steps = [Steps { straight: row, left: row, right: row }; SIDE];
        let view = View { totals: square, costs: square, down: steps, up: steps };
        Box::new(Self { upright: view, transposed: view })
    }

    #[inline(always)]
    pub(super) fn totals(&mut self) -> &mut Square<T> {
        &mut self.upright.totals
    }

    #[inline(always)]
    pub(super) fn borders(&self) -> Borders<T> {
        let (rows, columns) = (&self.upright.totals, &self.transposed.totals);
        [rows[0], rows[SIDE - 1], columns[0], columns[SIDE - 1]]
    }

    /// Lowers the totals until no step inside the tile lowers any. Returns the borders as they were,
    /// and the count of passes. `first` is the tile's first cell.
    #[inline(always)]
    pub(super) fn settle<R: Rows, const DIAGONAL: bool>(
        &mut self,
        grid: &Grid,
        first: Point,
        scale: &Scale<T>,
    ) -> (Borders<T>, u64) {
        let open = ground::Open::read(grid, first);
        ground::read_costs::<T, R>(grid, first, open.as_ref(), &mut self.upright.costs);
        R::transpose(&self.upright.costs, &mut self.transposed.costs);
        R::transpose(&self.upright.totals, &mut self.transposed.totals);
        let before = self.borders();

        let corners = scale.corners.filter(|_| open.is_some()).unwrap_or(Corners::Squeeze);
        let (mut view, mut other) = (&mut self.transposed, &mut self.upright);
        let mut passes = 0;
        loop {
            if passes < 2 {
                view.price::<R, DIAGONAL>(scale, corners);
            }
            passes += 1;
            if view.pass::<R, DIAGONAL>(scale.pays_both) {
                R::transpose(&view.totals, &mut other.totals);
            } else if passes > 1 {
                return (before, passes);
            }
            (view, other) = (other, view);
        }
    }
}

/// What a row's cells add to the price of a step.
#[derive(Clone, Copy)]
struct Shares<T> {
    straight: Row<T>,
    diagonal: Row<T>,
    /// `NEVER` for a wall, and 0 for an open cell.
    walls: Row<T>,
}

impl<T: Number> Shares<T> {
    #[inline(always)]
    fn new<R: Rows, const DIAGONAL: bool>(costs: Row<T>, scale: &Scale<T>) -> Self {
        let never = [T::NEVER; SIDE];
        let walls = R::never_if_equal(costs, never);
        if !DIAGONAL {
            return Self { straight: costs, diagonal: never, walls };
        }
        // A wall's product may wrap round to anything.
        let straight = R::least(R::most(R::times(costs, [scale.straight; SIDE]), walls), never);
        let diagonal = R::least(R::most(R::times(costs, [scale.diagonal; SIDE]), walls), never);
        Self { straight, diagonal, walls }
    }
}

/// `NEVER` where a diagonal step is barred by the two cells beside it, or by the tile's `edge`.
#[inline(always)]
fn barred<T: Number, R: Rows>(corners: Corners, beside: [Row<T>; 2], edge: Row<T>) -> Row<T> {
    match corners {
        Corners::Strict => R::most(R::most(beside[0], beside[1]), edge),
        Corners::Cut => R::most(R::least(beside[0], beside[1]), edge),
        Corners::Squeeze => edge,
    }
}

impl<T: Number> View<T> {
    /// Works out the steps from the costs.
    #[inline(always)]
    fn price<R: Rows, const DIAGONAL: bool>(&mut self, scale: &Scale<T>, corners: Corners) {
        let never = [T::NEVER; SIDE];
        let (left_edge, right_edge) = (R::never_unless(!1), R::never_unless(u16::MAX >> 1));
        let mut upper = Shares::new::<R, DIAGONAL>(self.costs[0], scale);
        for y in 1..SIDE {
            let lower = Shares::new::<R, DIAGONAL>(self.costs[y], scale);
            let (down, up) = (&mut self.down[y], &mut self.up[y]);
            if scale.pays_both {
                down.straight = R::least(R::plus(upper.straight, lower.straight), never);
            } else {
                (down.straight, up.straight) = (lower.straight, upper.straight);
            }
            if DIAGONAL {
                let left =
                    barred::<T, R>(corners, [upper.walls, R::from_left(lower.walls)], left_edge);
                let right =
                    barred::<T, R>(corners, [upper.walls, R::from_right(lower.walls)], right_edge);
                let (up_left, up_right) =
                    (R::from_left(upper.diagonal), R::from_right(upper.diagonal));
                if scale.pays_both {
                    down.left = R::most(R::least(R::plus(up_left, lower.diagonal), never), left);
                    down.right = R::most(R::least(R::plus(up_right, lower.diagonal), never), right);
                } else {
                    (down.left, down.right) =
                        (R::most(lower.diagonal, left), R::most(lower.diagonal, right));
                    (up.left, up.right) = (R::most(up_left, left), R::most(up_right, right));
                }
            }
            upper = lower;
        }
    }

    /// Goes down and up, and tells whether that lowered a total.
    #[inline(always)]
    fn pass<R: Rows, const DIAGONAL: bool>(&mut self, pays_both: bool) -> bool {
        let unchanged = [T::zeroed(); SIDE];
        let (mut changes, mut last) = (unchanged, self.totals[0]);
        for y in 1..SIDE {
            let (steps, before) = (&self.down[y], self.totals[y]);
            let mut row = R::least(before, R::plus(last, steps.straight));
            if DIAGONAL {
                row = R::least(row, R::plus(R::from_left(last), steps.left));
                row = R::least(row, R::plus(R::from_right(last), steps.right));
            }
            changes = R::note_changes(changes, before, row);
            (self.totals[y], last) = (row, row);
        }
        let up = if pays_both { &self.down } else { &self.up };
        for y in (1..SIDE).rev() {
            let (steps, before) = (&up[y], self.totals[y - 1]);
            let mut row = R::least(before, R::plus(last, steps.straight));
            if DIAGONAL {
                row = R::least(row, R::from_right(R::plus(last, steps.left)));
                row = R::least(row, R::from_left(R::plus(last, steps.right)));
            }
            changes = R::note_changes(changes, before, row);
            (self.totals[y - 1], last) = (row, row);
        }
        R::equal(changes, unchanged) != u16::MAX
    }
}
