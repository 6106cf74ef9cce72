//! Reading a tile's walls and costs from the grid.

use crate::grid::store::{Stored, with_width};
use crate::grid::tile::WEST_EDGE;
use crate::simd::rows::{Number, Rows, SIDE, Square};
use crate::{Grid, Point};

/// The open cells of each row of a tile, from the lowest bit.
pub(super) type Open = [u16; SIDE];

/// For the tile whose first cell is `first`. Cells outside the grid are walls.
#[inline(always)]
pub(super) fn open_cells(grid: &Grid, first: Point) -> Open {
    let (layout, words) = (grid.layout(), grid.tiles());
    let (left, top, shift) = (first.x / 8, first.y / 8, first.x % 8);
    let word = |column: u64, row: u64| match grid.contains(Point::new(8 * column, 8 * row)) {
        true => words[layout.tile_at(column as usize + 1, row as usize + 1)],
        false => 0,
    };
    // Each byte of a word is a row, and takes its last cells from the word on the right.
    let kept = WEST_EDGE * (0xff >> shift);
    let joined =
        |own: u64, next: u64| (own >> shift & kept | next << (8 - shift) & !kept).to_le_bytes();
    let mut rows = [0; 24];
    for (band, rows) in rows.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let row = top + band as u64;
        let (a, b, c) = (word(left, row), word(left + 1, row), word(left + 2, row));
        let (low, high) = (joined(a, b), joined(b, c));
        for y in 0..8 {
            rows[y] = u16::from_le_bytes([low[y], high[y]]);
        }
    }
    *rows[(first.y % 8) as usize..].first_chunk().expect("there are 17 rows or more")
}

/// Writes the costs of a tile, with `NEVER` for the walls if it has any.
#[inline(always)]
pub(super) fn read_costs<T: Number, R: Rows>(
    grid: &Grid,
    first: Point,
    open: Option<&Open>,
    costs: &mut Square<T>,
) {
    match grid.costs().map(|costs| costs.store()) {
        Some(store) => {
            with_width!(store.width(), S => convert(grid, first, store.values::<S>(), costs))
        }
        None => *costs = [[T::of_cost(1.0); SIDE]; SIDE],
    }
    if let Some(open) = open {
        for y in 0..SIDE {
            costs[y] = R::most(costs[y], R::never_unless(open[y]));
        }
    }
}

/// What it reads past the grid's edge is a wall's, and does not count.
#[inline(always)]
fn convert<T: Number, S: Stored>(grid: &Grid, first: Point, values: &[S], costs: &mut Square<T>) {
    for (y, row) in (first.y..).zip(costs) {
        let at = grid.index(Point::new(first.x, y.min(grid.height() - 1)));
        let stored: &[S; SIDE] = values[at..].first_chunk().expect("the store is padded");
        for x in 0..SIDE {
            row[x] = T::of_stored(stored[x]);
        }
    }
}
