//! Eight BFS levels of a 64×64 window, in vector registers.
//!
//! In eight levels nothing travels more than eight cells. So a window can advance its 48×48 *core*
//! by eight levels from what it reads at the outset, and workers meet once a round, not once a level.
//!
//! A level has one chessboard colour, so the window is split by colour. Two neighbouring rows have
//! their cells of one colour in different columns, and fold into one word. A step then computes one
//! colour from the other: four vectors for 4,096 cells.

use std::array::from_fn;

use super::mark_of;
use super::side::Ball;
use crate::Point;
use crate::grid::layout::{CORE, Layout, STRIP};
use crate::simd::{LANES, Vector};
use crate::sync::Bitmap;

/// The levels in a round.
pub(super) const LEVELS: u64 = 8;

/// A window's place among the others. It orders them as their tiles lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Window {
    pub(super) column: u32,
    pub(super) row: u32,
}

impl Window {
    /// The column and row of the top left tile. The core begins one tile further in.
    #[inline(always)]
    pub(super) fn corner(self) -> (usize, usize) {
        (self.column as usize * CORE, self.row as usize * CORE)
    }
}

/// The cells within some distance of a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    low: Point,
    high: Point,
    distance: u64,
}

impl Extent {
    pub(super) fn of(cells: &[Point]) -> Self {
        let corner = |pick: fn(u64, u64) -> u64| {
            cells.iter().fold(cells[0], |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        Self { low: corner(u64::min), high: corner(u64::max), distance: 0 }
    }

    pub(super) fn widened(self, distance: u64) -> Self {
        Self { distance, ..self }
    }

    /// Whether any cell of the window's core is in it.
    #[inline(always)]
    pub(super) fn touches(self, window: Window) -> bool {
        const SIDE: u64 = 8 * CORE as u64;
        let gap = |index: u32, low: u64, high: u64| {
            let first = u64::from(index) * SIDE;
            low.saturating_sub(first + SIDE - 1) + first.saturating_sub(high)
        };
        gap(window.column, self.low.x, self.high.x) + gap(window.row, self.low.y, self.high.y)
            <= self.distance
    }
}

/// What a round adds to a window's core, row of tiles by row of tiles.
#[repr(align(64))]
pub(super) struct Growth {
    fresh: [[u64; LANES]; CORE],
    marks: [[u64; LANES]; CORE],
}

/// Where a window's tiles lie: each of its rows spans two strips. A tile keeps the lane that it has
/// in its strip, so the leftmost is in lane `first` and the rest follow round the vector.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The top line of the window in each of the two strips.
    lines: [usize; 2],
    first: usize,
}

/// Ones in the lanes from `first` up.
static FROM_LANE: [[u64; LANES]; LANES] = {
    let mut masks = [[0; LANES]; LANES];
    let mut case = 0;
    while case < LANES * LANES {
        masks[case / LANES][case % LANES] = if case % LANES >= case / LANES { u64::MAX } else { 0 };
        case += 1;
    }
    masks
};

const CORE_COLUMNS: u64 = 0x00ff_ffff_ffff_ff00;
const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// One colour of a window: 32 folded pairs of rows.
type Colour<V> = [V; 4];

impl Frame {
    #[inline(always)]
    pub(super) fn new(layout: Layout, window: Window) -> Self {
        let (column, row) = window.corner();
        let line = |column: usize| layout.tile_at(column - column % STRIP, row);
        Self { lines: [line(column), line(column + STRIP - 1)], first: column % STRIP }
    }

    /// The window's eight rows in each of its two strips.
    #[inline(always)]
    fn strips<T>(self, plane: &[T]) -> [&[[T; LANES]]; 2] {
        let [left, right] = self.lines;
        [plane[left..][..8 * LANES].as_chunks().0, plane[right..][..8 * LANES].as_chunks().0]
    }

    #[inline(always)]
    fn merge<V: Vector>(self, left: V, right: V) -> V {
        V::new(FROM_LANE[self.first]).select(left, right)
    }

    /// # Safety
    /// No thread may be writing the plane.
    #[inline(always)]
    unsafe fn row<V: Vector>(self, plane: Bitmap, row: usize) -> V {
        let [left, right] = self.strips(plane.words());
        // SAFETY: passed on to the caller.
        unsafe { self.merge(V::load(&left[row]), V::load(&right[row])) }
    }

    /// Advances the core through the eight levels from `level`, whose cells have this `colour`.
    /// Returns what it adds, if anything, and which windows the frontier can reach in the next
    /// round: bit `3 * row + column` of the three by three round this one.
    ///
    /// # Safety
    /// No thread may be writing the ball's visited plane.
    #[inline(always)]
    pub(super) unsafe fn advance<V: Vector>(
        self,
        ball: &Ball,
        level: u64,
        colour: u64,
    ) -> Option<(Growth, u16)> {
        // The columns in which the first colour lies in the upper row of a pair.
        let upper = V::splat(EVEN_COLUMNS << colour);
        let zero = V::splat(0);
        let (mut open, mut reached) = ([[zero; 4]; 2], [[zero; 4]; 2]);
        let [left, right] = self.strips(ball.open);
        for i in 0..4 {
            let (mut open_tiles, mut visited_tiles) = ([zero; 2], [zero; 2]);
            for half in 0..2 {
                let row = 2 * i + half;
                open_tiles[half] = self.merge(V::new(left[row]), V::new(right[row]));
                // SAFETY: passed on to the caller.
                visited_tiles[half] = unsafe { self.row(ball.visited, row) };
            }
            [open[0][i], open[1][i]] = fold(upper, V::tiles_to_rows(open_tiles, self.first));
            [reached[0][i], reached[1][i]] =
                fold(upper, V::tiles_to_rows(visited_tiles, self.first));
        }

        // Each colour has four of the levels. The xor of its four stages leaves the second and the
        // fourth level, which have the opposite mark to the first and the third.
        let (before, mut alternate, mut frontier) = (reached, [[zero; 4]; 2], [zero; 4]);
        for _ in 0..LEVELS / 2 {
            frontier = reached[1];
            reached[0] = step(reached[0], reached[1], open[0], upper);
            reached[1] = step(reached[1], reached[0], open[1], !upper);
            for i in 0..4 {
                alternate[0][i] = alternate[0][i] ^ reached[0][i];
                alternate[1][i] = alternate[1][i] ^ reached[1][i];
            }
        }

        let (mut fresh, mut marks, mut any) = ([[0; LANES]; 8], [[0; LANES]; 8], zero);
        for i in 0..4 {
            let core = V::new(core_rows(i)) & V::splat(CORE_COLUMNS);
            let new =
                [(reached[0][i] ^ before[0][i]) & core, (reached[1][i] ^ before[1][i]) & core];
            let marked = [
                new[0] & (alternate[0][i] ^ V::splat(mark_of(level))),
                new[1] & (alternate[1][i] ^ V::splat(mark_of(level + 1))),
            ];
            let [top, bottom] = V::rows_to_tiles(fold(upper, new), self.first);
            (fresh[2 * i], fresh[2 * i + 1]) = (top.words(), bottom.words());
            let [top, bottom] = V::rows_to_tiles(fold(upper, marked), self.first);
            (marks[2 * i], marks[2 * i + 1]) = (top.words(), bottom.words());
            frontier[i] = (frontier[i] ^ reached[1][i]) & core;
            any = any | new[0] | new[1];
        }
        if !any.any() {
            return None;
        }
        let growth =
            Growth { fresh: from_fn(|row| fresh[row + 1]), marks: from_fn(|row| marks[row + 1]) };
        Some((growth, within_reach(frontier)))
    }

    /// Whether the growth holds a cell of the plane.
    ///
    /// # Safety
    /// No thread may be writing the plane.
    #[inline(always)]
    pub(super) unsafe fn meets<V: Vector>(self, growth: &Growth, plane: Bitmap) -> bool {
        let mut met = V::splat(0);
        for row in 0..CORE {
            // SAFETY: passed on to the caller.
            met = met | (V::new(growth.fresh[row]) & unsafe { self.row(plane, row + 1) });
        }
        met.any()
    }

    /// Writes the growth into the ball and returns the number of its cells.
    ///
    /// # Safety
    /// No other thread may be touching this window's core in the visited plane or the marks.
    #[inline(always)]
    pub(super) unsafe fn commit<V: Vector>(self, growth: &Growth, ball: &Ball) -> u64 {
        let lanes = (0b0111_1110u16 << self.first).to_le_bytes();
        let (visited, marks) = (self.strips(ball.visited.words()), self.strips(ball.marks.words()));
        for strip in 0..2 {
            for (plane, rows) in [(visited, &growth.fresh), (marks, &growth.marks)] {
                let core = plane[strip][1..].first_chunk().expect("a window has a border");
                // SAFETY: `lanes` covers the core alone, which the caller vouches for.
                unsafe { V::insert(rows, core, lanes[strip]) };
            }
        }
        growth.fresh.as_flattened().iter().map(|cells| u64::from(cells.count_ones())).sum()
    }
}

/// Turns even and odd rows into the two colours, and back.
#[inline(always)]
fn fold<V: Vector>(upper: V, [a, b]: [V; 2]) -> [V; 2] {
    [upper.select(a, b), upper.select(b, a)]
}

/// Adds to one colour the open cells next to the other's. `upper` has the columns in which this
/// colour lies in the upper row of a pair.
#[inline(always)]
fn step<V: Vector>(mut own: Colour<V>, other: Colour<V>, open: Colour<V>, upper: V) -> Colour<V> {
    let zero = V::splat(0);
    for i in 0..4 {
        let above = other[i].previous(if i > 0 { other[i - 1] } else { zero });
        let below = other[i].following(if i < 3 { other[i + 1] } else { zero });
        let same_pair = other[i].shl::<1>() | other[i].shr::<1>() | other[i];
        own[i] = (own[i] | same_pair | upper.select(above, below)) & open[i];
    }
    own
}

/// Ones in the pairs of rows of a colour's vector `i` that belong to the core.
#[inline(always)]
fn core_rows(i: usize) -> [u64; LANES] {
    from_fn(|lane| if (4..28).contains(&(LANES * i + lane)) { u64::MAX } else { 0 })
}

/// The windows whose cores may be within eight cells of the frontier.
#[inline(always)]
fn within_reach<V: Vector>([top, upper, lower, bottom]: Colour<V>) -> u16 {
    let mut windows = 0;
    for (row, cells) in [top, top | upper | lower | bottom, bottom].into_iter().enumerate() {
        for (column, edge) in [0xff << 8, u64::MAX, 0xff << 48].into_iter().enumerate() {
            windows |= u16::from((cells & V::splat(edge)).any()) << (3 * row + column);
        }
    }
    windows
}
