//! Thinning a block: removing cells that no shortest path between the others needs.
//!
//! A *dead end* has at most one open neighbour. A *corner* has two, at a right angle, and the cell
//! between those is open too, so that a path can as well go by that one. Removing either changes no
//! distance between the cells that are left. Repeated, it takes away side branches and wears wide
//! corridors down to lines.
//!
//! The block is cut into 512 *slices*, 64 cells wide, and one vector holds the same cell of each. A
//! cell's neighbours are then whole vectors, with no shift. A sweep visits the cells of a slice in
//! order and sees its own removals, so one sweep follows a branch for as long as that leads its way.

use std::ops::RangeInclusive;

use crate::grid::flood::Lanes;
use crate::simd::{LANES, Vector};

const SLICES: usize = 64 * LANES;

/// One cell of every slice. Slices are numbered row by row.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Cell([u64; LANES]);

impl Cell {
    #[inline(always)]
    fn get<V: Vector>(&self) -> V {
        V::new(self.0)
    }

    #[inline(always)]
    fn of<V: Vector>(slices: V) -> Self {
        Self(slices.words())
    }

    fn insert(&mut self, slice: usize) {
        self.0[slice / 64] |= 1 << (slice % 64);
    }
}

/// One row of every slice.
type Row = [Cell; 64];

const EMPTY_ROW: Row = [Cell([0; LANES]); 64];

pub(super) struct Slices {
    /// The slices across the block: a power of two, up to 16.
    across: usize,
    rows: Vec<Row>,
    /// The cells that must stay. Most rows share the first entry, which has only whole columns.
    pins: Vec<Row>,
    pins_of_row: Vec<usize>,
}

/// The cells that must stay, counted from the block's first.
pub(super) struct Pins<'a> {
    pub(super) columns: &'a [usize],
    pub(super) rows: &'a [usize],
    pub(super) cells: &'a [[usize; 2]],
}

/// What is left to walk, by a sample.
#[derive(Clone, Copy)]
pub(super) struct Remains {
    pub(super) cells: u64,
    /// The open squares of 2×2 cells.
    pub(super) squares: u64,
}

impl Slices {
    /// For blocks of so many words across, and up to so many rows.
    pub(super) fn new(across: usize, rows: usize) -> Self {
        let height = rows.div_ceil(SLICES / across).max(2);
        Self {
            across,
            rows: vec![EMPTY_ROW; height],
            pins: Vec::new(),
            pins_of_row: vec![0; height],
        }
    }

    /// The words of the rows that it has room for.
    pub(super) fn words(&self) -> usize {
        SLICES * self.rows.len()
    }

    /// Where the word for a slice's first row lies among a block's rows.
    #[inline(always)]
    fn places(&self) -> [usize; SLICES] {
        let column = self.across - 1;
        std::array::from_fn(|slice| (slice & !column) * self.rows.len() + (slice & column))
    }

    #[inline(always)]
    pub(super) fn load<V: Vector>(&mut self, words: &[u64]) {
        let places = self.places();
        for (y, row) in self.rows.iter_mut().enumerate() {
            let words = &words[y * self.across..];
            for (slice, &place) in places.iter().enumerate() {
                row[slice % 64].0[slice / 64] = words[place];
            }
            transpose::<V>(row);
        }
    }

    /// Writes the rows back, and leaves itself scrambled.
    #[inline(always)]
    pub(super) fn unload<V: Vector>(&mut self, words: &mut [u64]) {
        let places = self.places();
        for (y, row) in self.rows.iter_mut().enumerate() {
            let words = &mut words[y * self.across..];
            transpose::<V>(row);
            for (slice, &place) in places.iter().enumerate() {
                words[place] = row[slice % 64].0[slice / 64];
            }
        }
    }

    /// The slices in a column of slices.
    fn column_of(&self, x: usize) -> Cell {
        Cell([(u64::MAX / ((1 << self.across) - 1)) << (x / 64); LANES])
    }

    /// The slices that hold some of row `y` of the block.
    fn band_of(&self, y: usize) -> Cell {
        let (mut band, first) = (Cell::default(), y / self.rows.len() * self.across);
        band.0[first / 64] = ((1 << self.across) - 1) << (first % 64);
        band
    }

    #[inline(always)]
    pub(super) fn pin<V: Vector>(&mut self, pins: Pins) {
        let (height, mut columns) = (self.rows.len(), EMPTY_ROW);
        for &x in pins.columns {
            columns[x % 64] = Cell::of(columns[x % 64].get::<V>() | self.column_of(x).get());
        }
        self.pins.clear();
        self.pins.push(columns);
        self.pins_of_row.fill(0);
        for &y in pins.rows {
            let band = self.band_of(y).get::<V>();
            for cell in self.own_pins(y % height) {
                *cell = Cell::of(cell.get::<V>() | band);
            }
        }
        for &[x, y] in pins.cells {
            let slice = y / height * self.across + x / 64;
            self.own_pins(y % height)[x % 64].insert(slice);
        }
    }

    fn own_pins(&mut self, y: usize) -> &mut Row {
        if self.pins_of_row[y] == 0 {
            self.pins_of_row[y] = self.pins.len();
            self.pins.push(self.pins[0]);
        }
        &mut self.pins[self.pins_of_row[y]]
    }

    /// Makes walls of all but a rectangle.
    #[inline(always)]
    pub(super) fn clip<V: Vector>(
        &mut self,
        columns: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) {
        let (height, mut kept_columns) = (self.rows.len(), EMPTY_ROW);
        for x in columns {
            kept_columns[x % 64] =
                Cell::of(kept_columns[x % 64].get::<V>() | self.column_of(x).get());
        }
        for y in 0..height {
            let mut kept = V::splat(0);
            for y in (y..=*rows.end()).step_by(height).filter(|y| rows.contains(y)) {
                kept = kept | self.band_of(y).get();
            }
            for (cell, columns) in self.rows[y].iter_mut().zip(&kept_columns) {
                *cell = Cell::of(cell.get::<V>() & kept & columns.get());
            }
        }
    }

    #[inline(always)]
    pub(super) fn remains<V: Vector>(&self) -> Remains {
        let (mut cells, mut squares) = (0, 0);
        // Two cells of each column, on a slant: any one row might be a wall in every slice.
        for x in 0..64 {
            let y = x * (self.rows.len() - 1) / 64;
            let (upper, lower) = (&self.rows[y], &self.rows[y + 1]);
            let (above, below) = (upper[x].get::<V>(), lower[x].get::<V>());
            let beside =
                if x < 63 { upper[x + 1].get::<V>() & lower[x + 1].get() } else { V::splat(0) };
            cells += ones(above) + ones(below);
            squares += ones(above & below & beside);
        }
        let height = self.rows.len() as u64;
        Remains { cells: cells * height / 2, squares: squares * height }
    }

    /// Sweeps each of the four ways. Corners go too if `CORNERS`.
    #[inline(always)]
    pub(super) fn thin<V: Vector, const CORNERS: bool>(&mut self) {
        for southwards in [true, false] {
            self.sweep::<V, CORNERS, true>(southwards);
            self.sweep::<V, CORNERS, false>(!southwards);
        }
    }

    #[inline(always)]
    fn sweep<V: Vector, const CORNERS: bool, const EASTWARDS: bool>(&mut self, southwards: bool) {
        let last = self.rows.len() - 1;
        let nth = |step: usize| if southwards { step } else { last - step };
        let mut beyond = EMPTY_ROW;
        for step in 0..=last {
            // Past a slice's first or last row lies the other end of the next slice.
            if step == 0 || step == last {
                let from_above = southwards == (step == 0);
                shift_band::<V>(&self.rows[nth(last - step)], &mut beyond, self.across, from_above);
            }
            let (above, rest) = self.rows.split_at_mut(nth(step));
            let (row, below) = rest.split_first_mut().expect("a row at each step");
            let (above, below) =
                (above.last().unwrap_or(&beyond), below.first().unwrap_or(&beyond));
            let (behind, ahead) = if southwards { (above, below) } else { (below, above) };
            let pins = &self.pins[self.pins_of_row[nth(step)]];
            sweep_row::<V, CORNERS, EASTWARDS>(row, [behind, ahead], pins);
        }
    }
}

/// Thins one row of every slice. The names are those of a sweep to the south-east.
#[inline(always)]
fn sweep_row<V: Vector, const CORNERS: bool, const EASTWARDS: bool>(
    row: &mut Row,
    [behind, ahead]: [&Row; 2],
    pins: &Row,
) {
    let nth = |step: usize| if EASTWARDS { step } else { 63 - step };
    // The block's last column is wall, so nothing comes round from one edge to the other.
    let (first, last, first_ahead) =
        (row[nth(0)].get::<V>(), row[nth(63)].get::<V>(), ahead[nth(0)].get::<V>());
    let (mut west, last_east, last_diagonal) = match EASTWARDS {
        true => (last.shl::<1>(), first.shr::<1>(), first_ahead.shr::<1>()),
        false => (last.shr::<1>(), first.shl::<1>(), first_ahead.shl::<1>()),
    };
    let (mut cell, mut south) = (first, first_ahead);
    for step in 0..63 {
        let (x, next) = (nth(step), nth(step + 1));
        let (east, diagonal) = (row[next].get(), ahead[next].get());
        west =
            kept::<V, CORNERS>(cell, [west, behind[x].get(), east, south], diagonal, pins[x].get());
        row[x] = Cell::of(west);
        (cell, south) = (east, diagonal);
    }
    let x = nth(63);
    row[x] = Cell::of(kept::<V, CORNERS>(
        cell,
        [west, behind[x].get(), last_east, south],
        last_diagonal,
        pins[x].get(),
    ));
}

/// The cells that stay. Only two instructions wait for `west`, which the last call gave.
#[inline(always)]
fn kept<V: Lanes, const CORNERS: bool>(
    cell: V,
    [west, north, east, south]: [V; 4],
    diagonal: V,
    pinned: V,
) -> V {
    let (either, both) = (east | south, east & south);
    let bend = if CORNERS { both & !diagonal } else { both };
    let regardless = cell & (north & either | bend | pinned);
    west & (cell & (north | either)) | regardless
}

/// Gives each slice the row of the slice above it, or below.
#[inline(always)]
fn shift_band<V: Vector>(row: &Row, shifted: &mut Row, across: usize, from_above: bool) {
    #[inline(always)]
    fn by<V: Vector, const BITS: u32, const REST: u32>(
        row: &Row,
        shifted: &mut Row,
        from_above: bool,
    ) {
        for (cell, shifted) in row.iter().zip(shifted) {
            let (slices, none) = (cell.get::<V>(), V::splat(0));
            *shifted = Cell::of(match from_above {
                true => slices.shl::<BITS>() | slices.previous(none).shr::<REST>(),
                false => slices.shr::<BITS>() | slices.following(none).shl::<REST>(),
            });
        }
    }
    match across {
        1 => by::<V, 1, 63>(row, shifted, from_above),
        2 => by::<V, 2, 62>(row, shifted, from_above),
        4 => by::<V, 4, 60>(row, shifted, from_above),
        8 => by::<V, 8, 56>(row, shifted, from_above),
        _ => by::<V, 16, 48>(row, shifted, from_above),
    }
}

/// Transposes each lane of the row as a matrix of 64×64 bits.
#[inline(always)]
fn transpose<V: Vector>(row: &mut Row) {
    #[inline(always)]
    fn exchange<V: Vector, const SPAN: u32>(row: &mut Row) {
        let (span, mask) = (SPAN as usize, V::splat(u64::MAX / ((1 << SPAN) + 1)));
        for pair in 0..32 {
            let low = pair / span * 2 * span + pair % span;
            let (first, second) = (row[low].get::<V>(), row[low + span].get::<V>());
            let swap = (first.shr::<SPAN>() ^ second) & mask;
            row[low] = Cell::of(first ^ swap.shl::<SPAN>());
            row[low + span] = Cell::of(second ^ swap);
        }
    }
    exchange::<V, 32>(row);
    exchange::<V, 16>(row);
    exchange::<V, 8>(row);
    exchange::<V, 4>(row);
    exchange::<V, 2>(row);
    exchange::<V, 1>(row);
}

#[inline(always)]
fn ones<V: Vector>(slices: V) -> u64 {
    slices.words().iter().map(|word| u64::from(word.count_ones())).sum()
}
