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
use crate::simd::rows::{Kind, Number, Row, Rows, SIDE, Square};
use crate::{Corners, Grid, Point};

/// The prices of the steps into a row from the one before it, in the lanes of the cells that they enter.
#[derive(Clone, Copy)]
struct Steps<T> {
    straight: Row<T>,
    /// From the column on the left, and from that on the right.
    left: Row<T>,
    right: Row<T>,
}

/// The tile as it is, or transposed.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct View<T> {
    totals: Square<T>,
    costs: Square<T>,
    /// By the row that is entered. `down` serves both ways, unless steps pay for the cell that they
    /// enter and walls bar some of them.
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

        let barring =
            scale.corners.filter(|&rule| DIAGONAL && open.is_some() && rule != Corners::Squeeze);
        let (mut view, mut other) = (&mut self.transposed, &mut self.upright);
        let mut passes = 0;
        loop {
            if passes < 2 {
                view.price::<R, DIAGONAL>(scale);
                if let Some(corners) = barring {
                    view.bar::<R>(corners, scale.pays_both);
                }
            }
            passes += 1;
            if view.pass::<R, DIAGONAL>(scale.pays_both, barring.is_some()) {
                R::transpose(&view.totals, &mut other.totals);
            } else if passes > 1 {
                return (before, passes);
            }
            (view, other) = (other, view);
        }
    }
}

/// What a row's cells add to the price of a straight step, and of a diagonal one.
#[inline(always)]
fn shares<T: Number, R: Rows, const DIAGONAL: bool>(
    costs: Row<T>,
    scale: &Scale<T>,
) -> [Row<T>; 2] {
    let never = [T::NEVER; SIDE];
    if !DIAGONAL {
        return [costs, never];
    }
    let straight = R::times(costs, [scale.straight; SIDE]);
    let diagonal = R::times(costs, [scale.diagonal; SIDE]);
    if T::KIND == Kind::F64 {
        return [straight, diagonal];
    }
    // A wall's product may wrap round to any integer.
    let walls = R::never_if_equal(costs, never);
    [R::least(R::most(straight, walls), never), R::least(R::most(diagonal, walls), never)]
}

/// The price of a step that pays for both its cells. A float's `NEVER` is infinity, and needs no cap.
#[inline(always)]
fn both<T: Number, R: Rows>(a: Row<T>, b: Row<T>) -> Row<T> {
    if T::KIND == Kind::F64 { R::plus(a, b) } else { R::least(R::plus(a, b), [T::NEVER; SIDE]) }
}

impl<T: Number> Steps<T> {
    /// The lowest totals of a row, after these steps from the `last`.
    #[inline(always)]
    fn take<R: Rows, const DIAGONAL: bool>(&self, last: Row<T>, before: Row<T>) -> Row<T> {
        let row = R::least(before, R::plus(last, self.straight));
        if !DIAGONAL {
            return row;
        }
        let row = R::least(row, R::plus(R::from_left(last), self.left));
        R::least(row, R::plus(R::from_right(last), self.right))
    }

    /// The same for these steps backwards, from the row that they enter.
    #[inline(always)]
    fn take_back<R: Rows, const DIAGONAL: bool>(&self, last: Row<T>, before: Row<T>) -> Row<T> {
        let row = R::least(before, R::plus(last, self.straight));
        if !DIAGONAL {
            return row;
        }
        let row = R::least(row, R::from_right(R::plus(last, self.left)));
        R::least(row, R::from_left(R::plus(last, self.right)))
    }

    /// Without the diagonals that walls bar. Those of the two rows are `NEVER`, and other cells 0.
    #[inline(always)]
    fn barred<R: Rows>(&self, corners: Corners, last: Row<T>, entered: Row<T>) -> Self {
        let (left, right) = (R::from_left(entered), R::from_right(entered));
        let (left, right) = match corners {
            Corners::Strict => (R::most(last, left), R::most(last, right)),
            _ => (R::least(last, left), R::least(last, right)),
        };
        Self { left: R::most(self.left, left), right: R::most(self.right, right), ..*self }
    }
}

impl<T: Number> View<T> {
    /// Works out the steps down from the costs, as if no wall barred a diagonal.
    #[inline(always)]
    fn price<R: Rows, const DIAGONAL: bool>(&mut self, scale: &Scale<T>) {
        let (left_edge, right_edge) = (R::never_unless(!1), R::never_unless(u16::MAX >> 1));
        if !scale.pays_both {
            for (steps, &costs) in self.down.iter_mut().zip(&self.costs) {
                let [straight, diagonal] = shares::<T, R, DIAGONAL>(costs, scale);
                steps.straight = straight;
                if DIAGONAL {
                    steps.left = R::most(diagonal, left_edge);
                    steps.right = R::most(diagonal, right_edge);
                }
            }
            return;
        }
        let mut upper = shares::<T, R, DIAGONAL>(self.costs[0], scale);
        for (steps, &costs) in self.down.iter_mut().zip(&self.costs).skip(1) {
            let lower = shares::<T, R, DIAGONAL>(costs, scale);
            steps.straight = both::<T, R>(upper[0], lower[0]);
            if DIAGONAL {
                steps.left = R::most(both::<T, R>(R::from_left(upper[1]), lower[1]), left_edge);
                steps.right = R::most(both::<T, R>(R::from_right(upper[1]), lower[1]), right_edge);
            }
            upper = lower;
        }
    }

    /// Takes away the diagonals that cut a corner which they may not.
    #[inline(always)]
    fn bar<R: Rows>(&mut self, corners: Corners, pays_both: bool) {
        let never = [T::NEVER; SIDE];
        let mut lower = R::never_if_equal(self.costs[SIDE - 1], never);
        for y in (1..SIDE).rev() {
            let upper = R::never_if_equal(self.costs[y - 1], never);
            self.down[y] = self.down[y].barred::<R>(corners, upper, lower);
            if !pays_both {
                self.up[y - 1] = self.down[y - 1].barred::<R>(corners, lower, upper);
            }
            lower = upper;
        }
    }

    /// Goes down and up, and tells whether that lowered a total.
    #[inline(always)]
    fn pass<R: Rows, const DIAGONAL: bool>(&mut self, pays_both: bool, is_barred: bool) -> bool {
        let unchanged = [T::zeroed(); SIDE];
        let (mut changes, mut last) = (unchanged, self.totals[0]);
        macro_rules! go {
            ($rows:expr, |$y:ident| $steps:expr, $take:ident) => {
                for $y in $rows {
                    let before = self.totals[$y];
                    last = $steps.$take::<R, DIAGONAL>(last, before);
                    changes = R::note_changes(changes, before, last);
                    self.totals[$y] = last;
                }
            };
        }
        go!(1..SIDE, |y| self.down[y], take);
        if pays_both {
            go!((0..SIDE - 1).rev(), |y| self.down[y + 1], take_back);
        } else {
            let up = if is_barred { &self.up } else { &self.down };
            go!((0..SIDE - 1).rev(), |y| up[y], take);
        }
        R::equal(changes, unchanged) != u16::MAX
    }
}
