//! One worker's turn at a block: it reads the news, settles the waiting tiles in order of their keys,
//! and writes to the blocks round it.

use std::ops::RangeInclusive;

use super::block::{Block, Findings, Letter, News, Setting};
use super::plan::{MOST_CELLS, MOST_TILES, PITCH, Spot};
use super::tile::{Borders, Tile};
use crate::Point;
use crate::engine::{Probe, Work};
use crate::simd::rows::{Kind, Number, Row, Rows, SIDE};
use crate::simd::{Isa, RowKernel};

/// The one or two tiles along an axis that hold a cell. The last may be past the block's end.
fn tiles_holding(cell: u8) -> RangeInclusive<usize> {
    usize::from(cell.saturating_sub(1)) / PITCH..=usize::from(cell) / PITCH
}

/// A worker's memory, which it keeps from turn to turn.
pub(super) struct Desk<T> {
    tile: Box<Tile<T>>,
    /// The columns from each of the block's columns to the target, and the rows from each row.
    gaps: [[T; MOST_CELLS]; 2],
    /// The cells of the top, the bottom, the left and the right that this turn has lowered.
    lowered: [u128; 4],
}

impl<T: Number> Desk<T> {
    pub(super) fn new() -> Self {
        Self { tile: Tile::new(), gaps: [[T::zeroed(); MOST_CELLS]; 2], lowered: [0; 4] }
    }
}

pub(super) struct Turn<'a, 'b, T, P> {
    pub(super) setting: &'a Setting<'a, T>,
    pub(super) block: &'a mut Block<'b, T>,
    pub(super) desk: &'a mut Desk<T>,
    pub(super) probe: &'a mut P,
    /// Only tiles whose keys are below this are settled.
    pub(super) limit: T,
}

impl<T: Number, P: Probe> Turn<'_, '_, T, P> {
    pub(super) fn take(mut self, news: &News<T>, isa: Isa) -> Findings<T> {
        let Setting { plan, scale, target, .. } = *self.setting;
        if std::mem::take(&mut self.block.is_new) {
            self.block.totals.fill(T::NEVER);
        }
        let first = plan.first(self.block.place);
        if scale.has_estimate() {
            for offset in 0..MOST_CELLS {
                self.desk.gaps[0][offset] =
                    T::of_cost(target.columns_to(first.x + offset as u64) as f64);
                self.desk.gaps[1][offset] =
                    T::of_cost(target.rows_to(first.y + offset as u64) as f64);
            }
        }
        self.desk.lowered = [0; 4];
        let mut cells: u64 = news.iter().map(|&(spot, total)| self.hear(spot, total)).sum();

        let mut tally = Tally::default();
        let mut exit = None;
        loop {
            let Self { setting, block, desk, limit, probe } = &mut self;
            let one_by_one = probe.records();
            let run = Run { setting, block, desk, limit: *limit, one_by_one, tally: &mut tally };
            let Some([column, row]) = isa.run_rows(run) else { break };
            if one_by_one {
                self.record(column, row);
            }
            exit = self.cheapest_exit().or(exit);
            self.limit = exit.map_or(self.limit, |(total, _)| total.least(self.limit));
        }
        cells += tally.cells;
        self.probe.count(Work::CostBlock, 1, 0, 0);
        self.probe.count(Work::CostPass, tally.passes, 0, 0);
        self.probe.count(Work::CostTile, tally.tiles, tally.idle_tiles, cells);
        Findings { letters: self.letters(), exit, cells }
    }

    /// The least that a path through a cell can cost.
    #[inline(always)]
    fn key(&self, spot: Spot, total: T) -> T {
        let [columns, rows] = &self.desk.gaps;
        let rest = self
            .setting
            .scale
            .least_across(columns[usize::from(spot.x)], rows[usize::from(spot.y)]);
        total.plus(rest).least(T::NEVER)
    }

    /// Takes a total from outside. Counts the cell if it is new, and at home here.
    #[inline(always)]
    fn hear(&mut self, spot: Spot, total: T) -> u64 {
        let (key, block) = (self.key(spot, total), &mut *self.block);
        let (x, y) = (usize::from(spot.x), usize::from(spot.y));
        let before = block.get(spot);
        if before <= total {
            return 0;
        }
        block.totals[y * block.size[0] + x] = total;
        for row in tiles_holding(spot.y) {
            tiles_holding(spot.x).for_each(|column| block.wake(column, row, key));
        }
        let [columns, rows] = block.home;
        let is_new = before == T::NEVER && x < columns && y < rows;
        if is_new && self.probe.records() {
            let cell = spot.in_grid(self.setting.plan.first(block.place));
            self.probe.record(self.setting.grid.layout().locate(cell));
        }
        u64::from(is_new)
    }

    fn cheapest_exit(&self) -> Option<(T, Point)> {
        let first = self.setting.plan.first(self.block.place);
        let exits = self.block.exits.iter().map(|&spot| (self.block.get(spot), spot));
        let (total, spot) =
            exits.filter(|exit| exit.0 < T::NEVER).min_by_key(|exit| exit.0.rank())?;
        Some((total, spot.in_grid(first)))
    }

    /// Shows a replay the reached cells of a tile that are at home in this block.
    fn record(&mut self, column: usize, row: usize) {
        let (first, layout) =
            (self.setting.plan.first(self.block.place), self.setting.grid.layout());
        let [columns, rows] = self.block.home;
        for y in PITCH * row..rows.min(PITCH * row + SIDE) {
            for x in PITCH * column..columns.min(PITCH * column + SIDE) {
                let spot = Spot { x: x as u8, y: y as u8 };
                if self.block.get(spot) < T::NEVER {
                    self.probe.record(layout.locate(spot.in_grid(first)));
                }
            }
        }
    }

    /// Tells each block round this one of the shared cells that were lowered.
    fn letters(&self) -> Vec<Letter<T>> {
        let (plan, place) = (self.setting.plan, self.block.place);
        let [right, bottom] = self.block.size.map(|cells| cells as u8 - 1);
        let [top_cells, bottom_cells, left_cells, right_cells] = self.desk.lowered;
        let mut letters = Vec::new();
        for (down, y, row_cells) in [(-1, 0, top_cells), (0, 0, 0), (1, bottom, bottom_cells)] {
            for (across, x, column_cells) in
                [(-1, 0, left_cells), (0, 0, 0), (1, right, right_cells)]
            {
                let cells = match (across, down) {
                    (0, _) => row_cells,
                    (_, 0) => column_cells,
                    _ => row_cells & 1 << x,
                };
                let Some(to) = plan.beside(place, across, down).filter(|_| cells != 0) else {
                    continue;
                };
                let mut letter = Letter {
                    to,
                    key: T::NEVER,
                    news: Vec::with_capacity(cells.count_ones() as usize),
                };
                let first = plan.first(place);
                for along in ones(cells) {
                    let spot = if down == 0 { Spot { x, y: along } } else { Spot { x: along, y } };
                    let total = self.block.get(spot);
                    letter.key = letter.key.least(self.key(spot, total));
                    letter.news.push((plan.spot(to, spot.in_grid(first)), total));
                }
                letters.push(letter);
            }
        }
        letters
    }
}

/// The places of the set bits.
fn ones(mut bits: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[derive(Default)]
struct Tally {
    tiles: u64,
    /// Those in which nothing changed.
    idle_tiles: u64,
    passes: u64,
    cells: u64,
}

/// Settles tiles until none is below the limit. It returns early, with a tile's column and row,
/// after one in which an exit may have been lowered, or after each if asked to.
struct Run<'a, 'b, T> {
    setting: &'a Setting<'a, T>,
    block: &'a mut Block<'b, T>,
    desk: &'a mut Desk<T>,
    limit: T,
    one_by_one: bool,
    tally: &'a mut Tally,
}

impl<T: Number> RowKernel for Run<'_, '_, T> {
    type Output = Option<[usize; 2]>;

    #[inline(always)]
    fn run<R: Rows>(mut self) -> Option<[usize; 2]> {
        loop {
            let index = self.next_tile::<R>()?;
            self.block.keys[index] = T::NEVER;
            let tile = [index % MOST_TILES, index / MOST_TILES];
            self.visit::<R>(tile);
            if self.one_by_one || self.block.exit_tiles >> index & 1 != 0 {
                return Some(tile);
            }
        }
    }
}

impl<T: Number> Run<'_, '_, T> {
    /// The tile with the least key, if that is below the limit.
    #[inline(always)]
    fn next_tile<R: Rows>(&self) -> Option<usize> {
        let keys: &[Row<T>] = self.block.keys.as_chunks().0;
        let least = R::minimum(R::least(R::least(keys[0], keys[1]), R::least(keys[2], keys[3])));
        let mut tiles = 0;
        for (index, &keys) in keys.iter().enumerate() {
            tiles |= u64::from(R::equal(keys, [least; SIDE])) << (SIDE * index);
        }
        (least < self.limit).then_some(tiles.trailing_zeros() as usize % 64)
    }

    #[inline(always)]
    fn visit<R: Rows>(&mut self, [column, row]: [usize; 2]) {
        let Setting { grid, plan, ref scale, .. } = *self.setting;
        let (width, tile) = (self.block.size[0], &mut *self.desk.tile);
        let spot = Spot { x: (PITCH * column) as u8, y: (PITCH * row) as u8 };
        let corner = PITCH * (row * width + column);
        for (y, totals) in tile.totals().iter_mut().enumerate() {
            *totals =
                *self.block.totals[corner + y * width..].first_chunk().expect("it is in the block");
        }
        let first = spot.in_grid(plan.first(self.block.place));
        let (before, passes) = match scale.corners {
            Some(_) if T::KIND != Kind::U64 => tile.settle::<R, true>(grid, first, scale),
            _ => tile.settle::<R, false>(grid, first, scale),
        };

        let [home_columns, home_rows] = self.block.home;
        let at_home = u16::MAX >> (PITCH * column + SIDE).saturating_sub(home_columns);
        let (never, mut changed) = ([T::NEVER; SIDE], 0);
        for (y, &totals) in tile.totals().iter().enumerate() {
            let place =
                self.block.totals[corner + y * width..].first_chunk_mut().expect("as above");
            let lowered = !R::equal(*place, totals);
            let fresh = lowered & R::equal(*place, never) & at_home;
            self.tally.cells +=
                u64::from(fresh.count_ones()) * u64::from(PITCH * row + y < home_rows);
            changed |= lowered;
            *place = totals;
        }
        self.tally.tiles += 1;
        self.tally.idle_tiles += u64::from(changed == 0);
        self.tally.passes += passes;
        let after = tile.borders();
        self.pass_on::<R>([column, row], before, after);
    }

    /// Wakes the tiles that share a lowered cell with this one, and notes those on the block's border.
    #[inline(always)]
    fn pass_on<R: Rows>(&mut self, tile: [usize; 2], before: Borders<T>, after: Borders<T>) {
        let (scale, last_tile) = (&self.setting.scale, self.block.last_tile());
        for side in 0..4 {
            let lowered = !R::equal(before[side], after[side]);
            if lowered == 0 {
                continue;
            }
            // The axis along the side, the axis across it, and whether it is the far one of the two.
            let (along, across, is_far) = (side / 2, 1 - side / 2, side % 2);
            let mut keys = after[side];
            if scale.has_estimate() {
                let gaps = &self.desk.gaps;
                let lengthways =
                    *gaps[along][PITCH * tile[along]..].first_chunk().expect("it fits");
                let sideways = [gaps[across][PITCH * (tile[across] + is_far)]; SIDE];
                let long = R::times(R::most(lengthways, sideways), [scale.estimate[0]; SIDE]);
                let short = R::times(R::least(lengthways, sideways), [scale.estimate[1]; SIDE]);
                keys = R::plus(keys, R::plus(long, short));
            }
            keys = R::most(keys, R::never_unless(lowered));
            if tile[across] == is_far * last_tile[across] {
                self.desk.lowered[side] |= u128::from(lowered) << (PITCH * tile[along]);
            }
            let mut next = tile;
            next[across] = (tile[across] + 2 * is_far).wrapping_sub(1);
            self.block.wake(next[0], next[1], R::minimum(keys));
            if along == 0 {
                self.block.wake(tile[0].wrapping_sub(1), next[1], keys[0]);
                self.block.wake(tile[0] + 1, next[1], keys[SIDE - 1]);
            }
        }
    }
}
