//! Eight BFS levels of a 64×64 window, in vector registers.
//!
//! In eight levels nothing travels more than eight cells. So a window can advance its 48×48 *core*
//! by eight levels from what it reads at the outset, and workers meet once a round, not once a level.
//!
//! A level has one chessboard colour, so the window is split by colour. Rows `y` and `63 - y` have
//! their cells of one colour in different columns, and fold into one word. A step then computes one
//! colour from the other: four vectors for 4,096 cells. Neighbouring rows lie in the same lane of
//! neighbouring vectors, so most of a step needs no shuffle.

use std::hint::black_box;

use super::ball::{Ball, mark_of};
use super::place::Window;
use crate::base::list::List;
use crate::grid::flood::Lanes;
use crate::grid::layout::{CORE, Layout, STRIP};
use crate::grid::tile;
use crate::simd::{Batch, LANES, Vector};

/// The levels in a round.
pub(super) const LEVELS: u64 = 8;

/// What a round adds to one tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    pub(super) tile: usize,
    pub(super) fresh: u64,
    pub(super) marks: u64,
}

/// Where a window's tiles lie: the top of each of its four pairs of columns. No pair spans two strips.
#[derive(Clone, Copy)]
pub(super) struct Frame([usize; 4]);

const _: () = assert!(CORE.is_multiple_of(2) && STRIP.is_multiple_of(2));

const CORE_COLUMNS: u64 = 0x00ff_ffff_ffff_ff00;
/// The core's cells in each vector of a colour.
const IN_CORE: Words = {
    let mut cells = [CORE_COLUMNS; LANES];
    (cells[0], cells[1]) = (0, 0);
    cells
};
const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// One colour of a window. A lane of vector `i` has row `4 * lane + i`, and the row as far from the
/// bottom.
type Colour<V> = [V; 4];

/// A worker's memory for the window in hand. Each part of a round goes from here to here, with
/// [`black_box`] between them: a compiler that mixes the parts runs out of registers.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Desk {
    open: [Colour<Words>; 2],
    /// The visited cells of each colour: at the outset, and after each two levels.
    stages: [[Colour<Words>; 2]; 5],
    /// See [`tiles_of`].
    fresh: [[Words; 4]; 2],
    marks: [[Words; 4]; 2],
}

type Words = [u64; LANES];

/// The body's value for each of a colour's four vectors. Written out, because a loop or a closure
/// would keep the vectors in memory.
macro_rules! quarters {
    ($i:ident => $body:expr) => {
        [
            {
                let $i = 0;
                $body
            },
            {
                let $i = 1;
                $body
            },
            {
                let $i = 2;
                $body
            },
            {
                let $i = 3;
                $body
            },
        ]
    };
}

/// The two colours of a plane, given how to read four pairs of its words.
macro_rules! by_colour {
    ($frame:expr, $plane:expr, $upper:expr, |$pairs:ident| $read:expr) => {{
        let tiles = quarters!(i => $frame.columns($plane, i));
        let top = V::tiles_to_rows::<false>(quarters!(i => {
            let $pairs = quarters!(row => pair(tiles[i], row));
            $read
        }));
        let bottom = V::tiles_to_rows::<true>(quarters!(i => {
            let $pairs = quarters!(row => pair(tiles[i], 7 - row));
            $read
        }));
        fold($upper, [top, bottom])
    }};
}

/// The tiles in memory from the top of a pair of columns to its bottom.
const COLUMNS: usize = 7 * STRIP + 2;

#[inline(always)]
fn pair<T>(columns: &[T; COLUMNS], row: usize) -> &[T; 2] {
    &columns.as_chunks().0[row * STRIP / 2]
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(layout: Layout, window: Window) -> Self {
        let (column, row) = window.corner();
        Self(quarters!(i => layout.tile_at(column + 2 * i, row)))
    }

    #[inline(always)]
    pub(super) fn prefetch<B: Batch>(self, ball: &Ball) {
        for top in [self.0[0], self.0[3]] {
            for row in 0..8 {
                B::prefetch(ball.open, top + STRIP * row);
                B::prefetch(ball.visited.bits().words(), top + STRIP * row);
            }
        }
    }

    #[inline(always)]
    fn columns<T>(self, plane: &[T], pair: usize) -> &[T; COLUMNS] {
        plane[self.0[pair]..].first_chunk().expect("whole windows cover the grid")
    }

    /// Advances the core through the eight levels from `level`, whose cells have this `colour`.
    /// Appends what it adds, and returns which windows the frontier can reach in the next round:
    /// bit `3 * row + column` of the three by three round this one.
    ///
    /// # Safety
    /// No thread may be writing the ball's visited plane.
    #[inline(always)]
    pub(super) unsafe fn advance<V: Vector>(
        self,
        ball: &Ball,
        level: u64,
        colour: u64,
        desk: &mut Desk,
        gains: &mut List<Gain>,
    ) -> u16 {
        // The columns in which the first colour lies in the top row.
        let upper = V::splat(EVEN_COLUMNS << colour);
        let visited = &ball.visited.bits().words()[..ball.open.len()];
        desk.open = words(by_colour!(self, ball.open, upper, |pairs| V::of_pairs(pairs)));
        black_box(&mut *desk);
        // SAFETY: passed on to the caller.
        desk.stages[0] = words(by_colour!(self, visited, upper, |pairs| unsafe { V::load(pairs) }));
        black_box(&mut *desk);

        let mut last = quarters!(i => V::new(desk.stages[0][1][i]));
        for stage in 1..desk.stages.len() {
            for colour in 0..2 {
                last = step(last, &desk.open[colour]);
                desk.stages[stage][colour] = quarters!(i => last[i].words());
                black_box(&mut *desk);
            }
        }

        let core = V::new(IN_CORE);
        let [before, .., after] = &desk.stages;
        let new = [
            quarters!(i => V::new(after[0][i]) & !V::new(before[0][i]) & core),
            quarters!(i => last[i] & !V::new(before[1][i]) & core),
        ];
        let [a, b, c, d] = quarters!(i => new[0][i] | new[1][i]);
        if !(a | b | c | d).any() {
            return 0;
        }
        let frontier = quarters!(i => last[i] & !V::new(desk.stages[3][1][i]));
        let reachable = within_reach(frontier, EVEN_COLUMNS << colour);
        let [top, bottom] = tiles_of(upper, new);
        let grown = [quarters!(i => top[i].occupied()), quarters!(i => bottom[i].occupied())];
        desk.fresh = words([top, bottom]);
        black_box(&mut *desk);

        // Each colour has four of the levels. The xor of its four stages leaves the second and the
        // fourth level, which have the opposite mark to the first and the third.
        let [_, a, b, c, d] = &desk.stages;
        let alternate = [
            quarters!(i => V::new(a[0][i]) ^ V::new(b[0][i]) ^ V::new(c[0][i]) ^ V::new(d[0][i])),
            quarters!(i => V::new(a[1][i]) ^ V::new(b[1][i]) ^ V::new(c[1][i]) ^ V::new(d[1][i])),
        ];
        desk.marks = words(tiles_of(upper, alternate));
        let first_marks = tile::of_colour(colour).select(mark_of(level), mark_of(level + 1));
        self.keep(desk, u64::from_le_bytes(bytemuck::cast(grown)), first_marks, gains);
        reachable
    }

    /// Appends the tiles that have a bit in `grown`.
    #[inline(always)]
    fn keep(self, desk: &Desk, mut grown: u64, first_marks: u64, gains: &mut List<Gain>) {
        let [fresh, marks] = [&desk.fresh, &desk.marks].map(bytemuck::cast_ref::<_, [u64; 64]>);
        let count = grown.count_ones() as usize;
        for gain in &mut gains.scrap::<{ CORE * CORE }>()[..count] {
            let index = grown.trailing_zeros() as usize % 64;
            grown &= grown - 1;
            let tile = self.0[index / LANES % 4] + usize::from(FROM_TOP[index]);
            let fresh = fresh[index];
            *gain = Gain { tile, fresh, marks: (marks[index] ^ first_marks) & fresh };
        }
        gains.keep(count);
    }
}

#[inline(always)]
fn words<V: Vector>([a, b]: [[V; 4]; 2]) -> [[Words; 4]; 2] {
    [quarters!(i => a[i].words()), quarters!(i => b[i].words())]
}

/// For each word of [`tiles_of`], how far its tile lies from the top of its pair of columns.
static FROM_TOP: [u8; 64] = {
    let (mut places, mut index) = ([0; 64], 0);
    while index < 64 {
        let row = if index < 32 { index % LANES / 2 } else { 7 - index % LANES / 2 };
        places[index] = (row * STRIP + index % 2) as u8;
        index += 1;
    }
    places
};

/// Turns the top and the bottom rows into the two colours, and back.
#[inline(always)]
fn fold<V: Vector>(upper: V, [a, b]: [[V; 4]; 2]) -> [[V; 4]; 2] {
    let swapped = quarters!(i => (a[i] ^ b[i]) & [upper, !upper][i % 2]);
    [quarters!(i => b[i] ^ swapped[i]), quarters!(i => a[i] ^ swapped[i])]
}

/// The tiles of the top half, and those of the bottom half from the bottom up.
#[inline(always)]
fn tiles_of<V: Vector>(upper: V, colours: [Colour<V>; 2]) -> [[V; 4]; 2] {
    let [top, bottom] = fold(upper, colours);
    [V::rows_to_tiles::<false>(top), V::rows_to_tiles::<true>(bottom)]
}

/// The open cells of one colour that are next to the other's.
#[inline(always)]
fn step<V: Vector>([a, b, c, d]: Colour<V>, open: &Colour<Words>) -> Colour<V> {
    // The two middle rows are neighbours, and share the last word.
    let (zero, middle) = (V::splat(0), d & V::new([0, 0, 0, 0, 0, 0, 0, u64::MAX]));
    let rows = [d.previous(zero), a, b, c, d, a.following(zero) | middle];
    quarters!(i => {
        (rows[i + 1].shl::<1>() | rows[i + 1].shr::<1>() | rows[i] | rows[i + 2]) & V::new(open[i])
    })
}

/// The windows whose cores may be within eight cells of the frontier, which has the second colour.
#[inline(always)]
fn within_reach<V: Vector>([a, b, c, d]: Colour<V>, upper: u64) -> u16 {
    let (even, odd, all) = ((a | c).words(), (b | d).words(), (a | b | c | d).words());
    // Lanes 2 and 3 have the core's outer rows of tiles.
    let (even, odd) = (even[2] | even[3], odd[2] | odd[3]);
    let all = all[2..].iter().fold(0, |all, cells| all | cells);
    let mut windows = 0;
    for (row, cells) in [upper.select(odd, even), all, upper.select(even, odd)].iter().enumerate() {
        for (column, edge) in [0xff << 8, CORE_COLUMNS, 0xff << 48].into_iter().enumerate() {
            windows |= u16::from(cells & edge != 0) << (3 * row + column);
        }
    }
    windows
}
