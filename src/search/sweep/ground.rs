//! Reading a tile's walls and costs from the grid.

use crate::grid::store::{Stored, with_width};
use crate::grid::tile::WEST_EDGE;
use crate::simd::rows::{Number, Rows, SIDE, Square};
use crate::{Grid, Point};

/// The open cells of the three by three words that hold a tile, moved left to the tile's first column.
pub(super) struct Open {
    /// A byte for each row: of the tile's first eight columns, and of its last eight.
    halves: [[[u8; 8]; 3]; 2],
    top: usize,
}

impl Open {
    /// For the tile whose first cell is `first`. None if those words have no wall. Cells outside the
    /// grid are walls.
    #[inline(always)]
    pub(super) fn read(grid: &Grid, first: Point) -> Option<Self> {
        let (layout, tiles, shift) = (grid.layout(), grid.tiles(), first.x % 8);
        let (mut words, mut everywhere) = ([[0; 3]; 3], u64::MAX);
        for (row, words) in (first.y / 8..).zip(&mut words) {
            for (column, word) in (first.x / 8..).zip(words) {
                if grid.contains(Point::new(8 * column, 8 * row)) {
                    *word = tiles[layout.tile_at(column as usize + 1, row as usize + 1)];
                }
                everywhere &= *word;
            }
        }
        if everywhere == u64::MAX {
            return None;
        }
        // Each byte of a word is a row, and takes its last cells from the word on the right.
        let (kept, mut halves) = (WEST_EDGE * (0xff >> shift), [[[0; 8]; 3]; 2]);
        for (half, bands) in halves.iter_mut().enumerate() {
            for (band, words) in bands.iter_mut().zip(words) {
                *band = (words[half] >> shift & kept | words[half + 1] << (8 - shift) & !kept)
                    .to_le_bytes();
            }
        }
        Some(Self { halves, top: (first.y % 8) as usize })
    }

    /// A bit for each open cell of a row of the tile.
    #[inline(always)]
    fn row(&self, y: usize) -> u16 {
        let [left, right] = &self.halves;
        u16::from_le_bytes([left.as_flattened()[self.top + y], right.as_flattened()[self.top + y]])
    }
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
            with_width!(store.width(), S => convert::<T, R, S>(grid, first, store.values::<S>(), costs))
        }
        None => *costs = [[T::of_cost(1.0); SIDE]; SIDE],
    }
    if let Some(open) = open {
        for (y, row) in costs.iter_mut().enumerate() {
            *row = R::most(*row, R::never_unless(open.row(y)));
        }
    }
}

/// What it reads past the grid's edge is a wall's, and does not count.
#[inline(always)]
fn convert<T: Number, R: Rows, S: Stored>(
    grid: &Grid,
    first: Point,
    values: &[S],
    costs: &mut Square<T>,
) {
    for (y, row) in (first.y..).zip(costs) {
        let at = grid.index(Point::new(first.x, y.min(grid.height() - 1)));
        let stored: &[S; SIDE] = values[at..].first_chunk().expect("the store is padded");
        // The tiles to the right and below are likely to be next.
        R::prefetch(values, at + 2 * SIDE);
        R::prefetch(values, at + SIDE * grid.width() as usize);
        for x in 0..SIDE {
            row[x] = T::of_stored(stored[x]);
        }
    }
}
