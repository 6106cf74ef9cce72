//! Straight lines between the centres of cells.

use crate::{Corners, Grid, Point};

/// A line, turned so that it runs at least as far *along* as *across*, and both rise.
pub(super) struct Line {
    from: Point,
    along: u64,
    across: u64,
    /// The change of column and row for a step along, and for one across.
    steps: [[i64; 2]; 2],
}

/// Where a line is in one column along it.
struct Crossing {
    /// The cell by which it enters, and how many rows across that is.
    row: u64,
    /// The share of the column that it spends there, before it goes on into the next row.
    share: f64,
    /// Whether it leaves exactly through a corner.
    leaves_by_corner: bool,
}

impl Line {
    pub(super) fn new(from: Point, to: Point) -> Self {
        let (columns, rows) = (to.x as i64 - from.x as i64, to.y as i64 - from.y as i64);
        let (sideways, upright) = ([columns.signum(), 0], [0, rows.signum()]);
        let (columns, rows) = (columns.unsigned_abs(), rows.unsigned_abs());
        let steps = if columns >= rows { [sideways, upright] } else { [upright, sideways] };
        Self { from, along: columns.max(rows), across: columns.min(rows), steps }
    }

    #[inline(always)]
    fn cell(&self, along: u64, across: u64) -> Point {
        let [ahead, aside] = self.steps;
        let offset = |axis: usize| ahead[axis] * along as i64 + aside[axis] * across as i64;
        Point::new(
            self.from.x.wrapping_add_signed(offset(0)),
            self.from.y.wrapping_add_signed(offset(1)),
        )
    }

    /// For the columns from `first`, which is not 0. A row is `2 * along` high here, and the line
    /// climbs `2 * across` in each column, from the middle of the first cell.
    #[inline(always)]
    fn crossings(&self, first: u64) -> impl Iterator<Item = Crossing> {
        let (row_height, climb) = (2 * self.along, 2 * self.across);
        let entry = self.along + first * climb - self.across;
        let (mut row, mut room) = (entry / row_height, row_height - entry % row_height);
        std::iter::repeat_with(move || {
            let share = if room < climb { room as f64 / climb as f64 } else { 1.0 };
            let crossing = Crossing { row, share, leaves_by_corner: room == climb };
            if room <= climb {
                (row, room) = (row + 1, room + row_height);
            }
            room -= climb;
            crossing
        })
    }

    /// Whether it stays in open cells, and passes their corners as the rule allows. Both of its ends
    /// must be open.
    pub(super) fn is_clear(&self, grid: &Grid, corners: Corners) -> bool {
        let is_open = |along, across| grid.is_open(self.cell(along, across));
        let passes =
            |along, across| corners.allow(is_open(along + 1, across), is_open(along, across + 1));
        if self.across == self.along && self.along > 0 && !passes(0, 0) {
            return false;
        }
        let slope = self.across as f64 / self.along.max(1) as f64;
        (1..self.along).step_by(STRETCH as usize).all(|first| {
            let last = (first + STRETCH).min(self.along);
            // All that it touches in this stretch lies in a rectangle of at most two by two tiles.
            let low = ((first as f64 - 0.5) * slope + 0.499) as u64;
            let high = (((last as f64 - 0.5) * slope + 0.501) as u64).min(self.across);
            high - low <= 8 && grid.has_open_tiles(self.cell(first, low), self.cell(last, high))
                || (first..last).zip(self.crossings(first)).all(|(column, crossing)| {
                    is_open(column, crossing.row)
                        && (crossing.share == 1.0 || is_open(column, crossing.row + 1))
                        && (!crossing.leaves_by_corner || passes(column, crossing.row))
                })
        })
    }

    /// The sum over its cells of the length inside each, times that cell's cost.
    pub(super) fn cost(&self, grid: &Grid) -> f64 {
        let cost = |along, across| grid.cost_at(self.cell(along, across));
        let in_column = |(column, Crossing { row, share, .. })| match share {
            1.0 => cost(column, row),
            _ => share * cost(column, row) + (1.0 - share) * cost(column, row + 1),
        };
        let between: f64 = (1..self.along).zip(self.crossings(1)).map(in_column).sum();
        let ends = (cost(0, 0) + cost(self.along, self.across)) / 2.0;
        (between + ends) * (self.across as f64 / self.along as f64).hypot(1.0)
    }
}

/// The columns that are passed at once, where their tiles have no wall.
const STRETCH: u64 = 8;

impl Grid {
    /// Whether the tiles that hold the corners of a rectangle in the grid have no wall.
    #[inline(always)]
    fn has_open_tiles(&self, a: Point, b: Point) -> bool {
        let tile = |x, y| self.tiles()[self.layout().locate(Point::new(x, y)).tile];
        tile(a.x, a.y) & tile(a.x, b.y) & tile(b.x, a.y) & tile(b.x, b.y) == u64::MAX
    }
}
