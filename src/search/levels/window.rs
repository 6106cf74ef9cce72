//! Eight BFS levels of a 64×64 window, in vector registers.
//!
//! In eight levels nothing travels more than eight cells. So a window can advance its 48×48 *core*
//! by eight levels from what it reads at the outset, and workers meet once a round, not once a level.
//!
//! A level has one chessboard colour, so the window is split by colour. Two neighbouring rows have
//! their cells of one colour in different columns, and fold into one word. A step then computes one
//! colour from the other: four vectors for 4,096 cells.

use std::array::from_fn;

use super::ball::{Ball, mark_of};
use crate::Point;
use crate::grid::layout::{CORE, Layout, STRIP};
use crate::simd::{Batch, LANES, Vector};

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
        self.gaps(window).iter().sum::<u64>() <= self.distance
    }

    /// The columns and the rows from the rectangle to the nearest cell of the window's core.
    #[inline(always)]
    pub(super) fn gaps(self, window: Window) -> [u64; 2] {
        const SIDE: u64 = 8 * CORE as u64;
        let gap = |index: u32, low: u64, high: u64| {
            let first = u64::from(index) * SIDE;
            low.saturating_sub(first + SIDE - 1) + first.saturating_sub(high)
        };
        [gap(window.column, self.low.x, self.high.x), gap(window.row, self.low.y, self.high.y)]
    }
}

/// What a round adds to one tile.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub(super) tile: usize,
    pub(super) fresh: u64,
    pub(super) marks: u64,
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

/// The two colours of a frame, given how to read a row of tiles in a strip.
macro_rules! by_colour {
    ($frame:expr, $upper:expr, |$strip:ident, $row:ident| $read:expr) => {{
        let [a, b, c, d] = quarters!(i => {
            let [top_left, top_right, left, right] = quarters!(line => {
                let ($strip, $row) = (line % 2, 2 * i + line / 2);
                $read
            });
            let tiles = [$frame.merge(top_left, top_right), $frame.merge(left, right)];
            fold($upper, V::tiles_to_rows(tiles, $frame.first))
        });
        [[a[0], b[0], c[0], d[0]], [a[1], b[1], c[1], d[1]]]
    }};
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(layout: Layout, window: Window) -> Self {
        let (column, row) = window.corner();
        let line = |column: usize| layout.tile_at(column - column % STRIP, row);
        Self { lines: [line(column), line(column + STRIP - 1)], first: column % STRIP }
    }

    #[inline(always)]
    pub(super) fn prefetch<B: Batch>(self, ball: &Ball) {
        for line in self.lines {
            for row in 0..8 {
                B::prefetch(ball.open, line + LANES * row);
                B::prefetch(ball.visited.bits().words(), line + LANES * row);
            }
        }
    }

    /// The window's eight rows in each of its two strips.
    #[inline(always)]
    fn strips<T>(self, plane: &[T]) -> [&[[T; LANES]]; 2] {
        let [left, right] = self.lines;
        [plane[left..][..8 * LANES].as_chunks().0, plane[right..][..8 * LANES].as_chunks().0]
    }

    #[inline(always)]
    fn merge<V: Vector>(self, left: V, right: V) -> V {
        V::new(FROM_LANE[self.first]).choose(left, right)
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
        gains: &mut Vec<Gain>,
    ) -> u16 {
        // The columns in which the first colour lies in the upper row of a pair.
        let upper = V::splat(EVEN_COLUMNS << colour);
        let (open, visited) = (self.strips(ball.open), self.strips(ball.visited.bits().words()));
        let open = by_colour!(self, upper, |strip, row| V::new(open[strip][row]));
        // SAFETY: passed on to the caller.
        let before = by_colour!(self, upper, |strip, row| unsafe { V::load(&visited[strip][row]) });

        // Each colour has four of the levels. The xor of its four stages leaves the second and the
        // fourth level, which have the opposite mark to the first and the third.
        let level_0 = step(&before[1], &open[0], upper);
        let level_1 = step(&level_0, &open[1], !upper);
        let level_2 = step(&level_1, &open[0], upper);
        let level_3 = step(&level_2, &open[1], !upper);
        let level_4 = step(&level_3, &open[0], upper);
        let level_5 = step(&level_4, &open[1], !upper);
        let level_6 = step(&level_5, &open[0], upper);
        let level_7 = step(&level_6, &open[1], !upper);
        let core = quarters!(i => V::new(core_rows(i)) & V::splat(CORE_COLUMNS));
        let new = quarters!(i => {
            [level_6[i] & !before[0][i] & core[i], level_7[i] & !before[1][i] & core[i]]
        });
        let [a, b, c, d] = quarters!(i => new[i][0] | new[i][1]);
        if !(a | b | c | d).any() {
            return 0;
        }

        let (mut fresh, mut marks) = ([[0; LANES]; 8], [[0; LANES]; 8]);
        let (mut frontier, mut grown) = ([V::splat(0); 4], [0; 8]);
        // A thin frontier leaves most quarters as they were.
        quarters!(i => if [a, b, c, d][i].any() {
            let alternate = [
                level_0[i] ^ level_2[i] ^ level_4[i] ^ level_6[i],
                level_1[i] ^ level_3[i] ^ level_5[i] ^ level_7[i],
            ];
            let marked = [
                alternate[0] ^ V::splat(mark_of(level)),
                alternate[1] ^ V::splat(mark_of(level + 1)),
            ];
            let new = V::rows_to_tiles(fold(upper, new[i]), self.first);
            let marked = V::rows_to_tiles(fold(upper, marked), self.first);
            for half in 0..2 {
                let row = 2 * i + half;
                if (1..=CORE).contains(&row) {
                    (fresh[row], marks[row]) = (new[half].words(), marked[half].words());
                    grown[row] = new[half].occupied();
                }
            }
            frontier[i] = level_7[i] & !level_5[i] & core[i];
        });

        let mut grown = u64::from_le_bytes(grown);
        while grown != 0 {
            let index = grown.trailing_zeros() as usize % 64;
            grown &= grown - 1;
            let fresh = fresh.as_flattened()[index];
            let tile = self.lines[usize::from(index % LANES < self.first)] + index;
            gains.push(Gain { tile, fresh, marks: marks.as_flattened()[index] & fresh });
        }
        within_reach(frontier)
    }
}

/// Turns even and odd rows into the two colours, and back.
#[inline(always)]
fn fold<V: Vector>(upper: V, [a, b]: [V; 2]) -> [V; 2] {
    [upper.select(a, b), upper.select(b, a)]
}

/// The open cells of one colour that are next to the other's. `upper` has the columns in which this
/// colour lies in the upper row of a pair.
#[inline(always)]
fn step<V: Vector>(other: &Colour<V>, open: &Colour<V>, upper: V) -> Colour<V> {
    let zero = V::splat(0);
    let padded = [zero, other[0], other[1], other[2], other[3], zero];
    quarters!(i => {
        let (above, below) = (other[i].previous(padded[i]), other[i].following(padded[i + 2]));
        let same_pair = other[i].shl::<1>() | other[i].shr::<1>() | other[i];
        (same_pair | upper.select(above, below)) & open[i]
    })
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
