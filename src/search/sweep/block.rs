//! A block's totals, and what blocks tell each other.
//!
//! A tile *waits* while a cell of it has been lowered from outside. Its *key* is the least that a
//! path through such a cell can cost.

use super::plan::{MOST_TILES, PITCH, Place, Plan, Spot};
use super::scale::Scale;
use crate::engine::Target;
use crate::simd::rows::Number;
use crate::{Grid, Point};

/// What is the same for every block of a search.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, T> {
    pub(super) grid: &'a Grid,
    pub(super) plan: Plan,
    pub(super) scale: Scale<T>,
    pub(super) target: Target,
}

impl<T: Number> Setting<'_, T> {
    /// The least that a path from a cell to an exit can cost.
    pub(super) fn estimate(&self, cell: Point) -> T {
        let gaps = [self.target.columns_to(cell.x), self.target.rows_to(cell.y)];
        let [columns, rows] = gaps.map(|gap| T::of_cost(gap as f64));
        self.scale.least_across(columns, rows)
    }
}

pub(super) struct Block<'a, T> {
    pub(super) place: Place,
    /// Row after row. They are rubbish until its first turn.
    pub(super) totals: &'a mut [T],
    pub(super) is_new: bool,
    /// The cells in a row, and the rows.
    pub(super) size: [usize; 2],
    /// The columns and the rows of the cells whose home it is.
    pub(super) home: [usize; 2],
    /// By `MOST_TILES * row + column`; `NEVER` for a tile that does not wait.
    pub(super) keys: [T; MOST_TILES * MOST_TILES],
    /// Those whose home it is.
    pub(super) exits: Vec<Spot>,
    /// A bit for each tile that holds one of them, by the index of its key.
    pub(super) exit_tiles: u64,
}

/// New totals for cells of a block.
pub(super) type News<T> = Vec<(Spot, T)>;

/// News for a block, and the least that a path through those cells can cost.
pub(super) struct Letter<T> {
    pub(super) to: Place,
    pub(super) key: T,
    pub(super) news: News<T>,
}

/// What a turn has found.
pub(super) struct Findings<T> {
    pub(super) letters: Vec<Letter<T>>,
    /// The cheapest of the block's exits, if one is reached.
    pub(super) exit: Option<(T, Point)>,
    /// The cells that are reached for the first time, of those whose home it is.
    pub(super) cells: u64,
}

impl<'a, T: Number> Block<'a, T> {
    /// Takes its memory from the front of `arena`.
    pub(super) fn new(plan: Plan, place: Place, arena: &mut &'a mut [T], exits: Vec<Spot>) -> Self {
        let size = [plan.across.cells(place.column), plan.down.cells(place.row)];
        let totals = arena.split_off_mut(..size[0] * size[1]).expect("every block has room");
        let home = [plan.across.home_cells(place.column), plan.down.home_cells(place.row)];
        // The first of the tiles that hold a cell.
        let tile = |cell: u8| usize::from(cell.saturating_sub(1)) / PITCH;
        let exit_tiles = exits
            .iter()
            .fold(0, |tiles, exit| tiles | 1 << (MOST_TILES * tile(exit.y) + tile(exit.x)));
        let keys = [T::NEVER; MOST_TILES * MOST_TILES];
        Self { place, totals, is_new: true, size, home, keys, exits, exit_tiles }
    }

    /// The least key of its tiles.
    pub(super) fn key(&self) -> T {
        self.keys.into_iter().fold(T::NEVER, T::least)
    }

    #[inline(always)]
    pub(super) fn get(&self, spot: Spot) -> T {
        self.totals[usize::from(spot.y) * self.size[0] + usize::from(spot.x)]
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[T] {
        &self.totals[y * self.size[0]..][..self.size[0]]
    }

    /// The total of a cell that no other block holds, if it is one. `first` is the block's first cell.
    #[inline(always)]
    pub(super) fn inner(&self, first: Point, cell: Point) -> Option<T> {
        let (x, y) = (cell.x.wrapping_sub(first.x), cell.y.wrapping_sub(first.y));
        let is_inner = |at: u64, cells: usize| (1..cells as u64 - 1).contains(&at);
        (is_inner(x, self.size[0]) && is_inner(y, self.size[1]))
            .then(|| self.get(Spot { x: x as u8, y: y as u8 }))
    }

    /// Its greatest total.
    pub(super) fn greatest(&self) -> T {
        self.totals.iter().copied().filter(|&total| total < T::NEVER).fold(T::zeroed(), T::most)
    }

    /// The last column and row of tiles.
    #[inline(always)]
    pub(super) fn last_tile(&self) -> [usize; 2] {
        self.size.map(|cells| cells / PITCH - 1)
    }

    /// Makes a tile wait, if the block has one there.
    #[inline(always)]
    pub(super) fn wake(&mut self, column: usize, row: usize, key: T) {
        let [last_column, last_row] = self.last_tile();
        if column <= last_column && row <= last_row {
            let known = &mut self.keys[MOST_TILES * row + column];
            *known = known.least(key);
        }
    }
}
