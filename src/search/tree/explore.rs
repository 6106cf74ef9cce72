//! The tree search's kernel: flood a piece, timing each cell, and make a task of each way out.
//!
//! One plane serves for both claims and parents. A task records its door with one `fetch_or`, and
//! has won its piece if the piece had no door before.

use std::hint::select_unpredictable as select;

use crate::Direction;
use crate::grid::flood::{Lanes, Terrain};
use crate::grid::layout::{Layout, Patch};
use crate::grid::tile::{self, RIM};
use crate::list::List;
use crate::search::doors;
use crate::simd::{Kernel, LANES, Vector};
use crate::sync::Bitmap;

/// A step into a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    /// The tile, the cell's bit, and the move's code.
    place: u64,
    /// The cell's distance from its end, and which end that is.
    origin: u64,
}

impl Task {
    #[inline(always)]
    pub(super) fn tile(self) -> usize {
        (self.place >> 8) as usize
    }

    #[inline(always)]
    pub(super) fn entry(self) -> Patch {
        Patch { tile: self.tile(), cells: 1 << (self.place >> 2 & 63) }
    }

    #[inline(always)]
    pub(super) fn way(self) -> Direction {
        Direction::from_code(self.place)
    }

    #[inline(always)]
    pub(super) fn distance(self) -> u64 {
        self.origin >> 1
    }

    /// 0 for the start's tree, 1 for the exit's.
    #[inline(always)]
    pub(super) fn side(self) -> usize {
        (self.origin & 1) as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Collision {
    pub(super) task: Task,
    /// What the task added to the doors before it knew that it had lost.
    pub(super) stray_bits: u64,
}

#[derive(Default)]
pub(super) struct Findings {
    /// For each side, the tasks past its bound.
    pub(super) deferred: [Vec<Task>; 2],
    pub(super) collisions: Vec<Collision>,
    /// The tasks that each side has run.
    pub(super) tasks: [u64; 2],
    pub(super) cells: u64,
}

impl Findings {
    pub(super) fn absorb(&mut self, other: Self) {
        for side in 0..2 {
            self.deferred[side].extend(&other.deferred[side]);
            self.tasks[side] += other.tasks[side];
        }
        self.collisions.extend(other.collisions);
        self.cells += other.cells;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trees<'a> {
    pub(super) layout: Layout,
    pub(super) open: &'a [u64],
    pub(super) doors: Bitmap<'a>,
    /// For each side, the distance from which tasks wait for a later round.
    pub(super) bounds: [u64; 2],
}

/// The bits of a distance inside a tile.
const DIGITS: usize = 6;

/// The piece round `seeds`, and a plane for each bit of its cells' distances from them.
#[inline(always)]
fn timed_flood<L: Lanes>(open: L, seeds: L) -> (L, [L; DIGITS]) {
    // Each step flips one bit of a Gray code in the cells that are not reached yet.
    let (terrain, mut digits, mut reached) = (Terrain::new(open), [L::splat(0); DIGITS], seeds);
    for fours in 1..16u32 {
        let one = terrain.grow(reached);
        let two = terrain.grow(one);
        let three = terrain.grow(two);
        digits[0] = digits[0] ^ reached ^ two;
        digits[1] = digits[1] ^ !one;
        let high = 2 + fours.trailing_zeros() as usize % 4;
        digits[high] = digits[high] ^ !three;
        reached = terrain.grow(three);
        if !(reached ^ three).any() {
            break;
        }
    }
    for digit in (0..DIGITS - 1).rev() {
        digits[digit] = digits[digit] ^ digits[digit + 1];
    }
    (reached, digits)
}

/// The cells from which a piece can be left, and where to.
#[derive(Clone, Copy, Default)]
struct WaysOut {
    /// Sideways, and up or down.
    cells: [u64; 2],
    tiles: [usize; 4],
}

impl Trees<'_> {
    #[inline(always)]
    pub(super) fn is_due(&self, task: Task) -> bool {
        task.distance() < self.bounds[task.side()]
    }

    /// Claims the pieces of the two ends, and defers the ways out of them.
    pub(super) fn plant(&self, ends: [Patch; 2], findings: &mut Findings) {
        for (side, end) in ends.into_iter().enumerate() {
            let (piece, digits) = timed_flood(self.open[end.tile], end.cells);
            self.doors.insert::<false>(end.tile, piece & RIM);
            findings.cells += u64::from(piece.count_ones());
            let mut ways = self.ways_out(end.tile);
            ways.cells = ways.cells.map(|cells| cells & piece);
            while ways.cells != [0; 2] {
                findings.deferred[side].push(ways.take(side as u64, |digit| digits[digit]));
            }
        }
    }

    /// The ways out of a whole tile.
    #[inline(always)]
    fn ways_out(&self, tile: usize) -> WaysOut {
        let tiles = self.layout.around(tile);
        let edge = |way: Direction| tile::spill(self.open[tiles[way as usize]], way.opposite());
        let sideways = edge(Direction::East) | edge(Direction::West);
        WaysOut { cells: [sideways, edge(Direction::South) | edge(Direction::North)], tiles }
    }

    /// Runs up to `N` tasks. `flood` is [`timed_flood`] for `N` tiles.
    #[inline(always)]
    fn run<const SHARED: bool, const N: usize>(
        &self,
        tasks: &[Task],
        next: &mut List<Task>,
        findings: &mut Findings,
        flood: impl Fn([u64; N], [u64; N]) -> ([u64; N], [[u64; N]; DIGITS]),
    ) {
        let (mut open, mut seeds, mut ways) = ([0; N], [0; N], [WaysOut::default(); N]);
        for (lane, task) in tasks.iter().enumerate().take(N) {
            (open[lane], seeds[lane]) = (self.open[task.tile()], task.entry().cells);
            ways[lane] = self.ways_out(task.tile());
        }
        let (pieces, digits) = flood(open, seeds);

        // The lanes with a way out left, as a queue of four-bit entries. One loop over all the ways
        // out of the batch mispredicts once, where a loop for each piece would for most pieces.
        let (mut queue, mut queued) = (0u64, 0);
        for (lane, &task) in tasks.iter().enumerate().take(N) {
            let (entry, mut piece) = (seeds[lane], pieces[lane]);
            let record = doors::record(entry, task.way() as u64);
            let before = self.doors.insert::<SHARED>(task.tile(), record);
            if before & piece & RIM != 0 {
                findings.collisions.push(Collision { task, stray_bits: record & !before });
                piece = 0;
            }
            findings.cells += u64::from(piece.count_ones());
            findings.tasks[task.side()] += 1;
            let came_vertically = (task.place & 1).wrapping_neg();
            let [sideways, vertical] = &mut ways[lane].cells;
            *sideways &= piece & !(entry & !came_vertically);
            *vertical &= piece & !(entry & came_vertically);
            let any = u64::from(*sideways | *vertical != 0);
            queue |= (lane as u64 * any) << (4 * queued);
            queued += any;
        }
        next.with_room(
            32 * N,
            #[inline(always)]
            |next| {
                while queued > 0 {
                    let lane = queue as usize % N;
                    let task = ways[lane].take(tasks[lane].origin, |digit| digits[digit][lane]);
                    if self.is_due(task) {
                        next.push_if(true, task);
                    } else {
                        findings.deferred[task.side()].push(task);
                    }
                    let any = u64::from(ways[lane].cells[0] | ways[lane].cells[1] != 0);
                    queue = queue >> 4 | (lane as u64 * any) << (4 * (queued - 1));
                    queued += any;
                    queued -= 1;
                }
            },
        );
    }
}

impl WaysOut {
    /// Removes one, and returns the task that takes it from a piece entered at `origin`.
    #[inline(always)]
    fn take(&mut self, origin: u64, digits: impl Fn(usize) -> u64) -> Task {
        let [sideways, vertical] = self.cells;
        let is_vertical = sideways == 0;
        let bit = select(is_vertical, vertical, sideways).trailing_zeros();
        self.cells[0] = sideways & sideways.wrapping_sub(1);
        self.cells[1] = vertical & vertical.wrapping_sub(is_vertical.into());
        let steps =
            (0..DIGITS).rev().fold(0, |steps, digit| 2 * steps + (digits(digit) >> (bit % 64) & 1));
        let (way, entry) = doors::leave(bit, is_vertical);
        let place = (self.tiles[way as usize] as u64) << 8 | u64::from(entry) << 2 | way as u64;
        Task { place, origin: origin + 2 * (steps + 1) }
    }
}

/// A burst of about `tasks` tasks. It takes the stack a whole generation at a time, which keeps the
/// lanes full and never holds up the longest corridor.
pub(super) struct Explore<'a, const SHARED: bool> {
    pub(super) trees: Trees<'a>,
    pub(super) stack: &'a mut List<Task>,
    pub(super) spare: &'a mut List<Task>,
    pub(super) findings: &'a mut Findings,
    pub(super) tasks: usize,
}

/// Past this, only the newest tasks make a generation, so that a burst stays short.
const LARGEST_GENERATION: usize = 1 << 11;

impl<const SHARED: bool> Kernel for Explore<'_, SHARED> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { trees, stack, spare, findings, mut tasks } = self;
        while tasks > 0 && !stack.is_empty() && findings.collisions.len() <= 2 {
            stack.move_newest(LARGEST_GENERATION, spare);
            tasks = tasks.saturating_sub(spare.len());
            let mut rest = spare.as_slice();
            while V::FLOODS && rest.len() > 2 {
                let batch;
                (batch, rest) = rest.split_at(rest.len().min(LANES));
                trees.run::<SHARED, LANES>(
                    batch,
                    stack,
                    findings,
                    #[inline(always)]
                    |open, seeds| {
                        let (pieces, digits) = timed_flood(V::new(open), V::new(seeds));
                        (
                            pieces.words(),
                            std::array::from_fn(
                                #[inline(always)]
                                |digit| digits[digit].words(),
                            ),
                        )
                    },
                );
            }
            for &task in rest {
                trees.run::<SHARED, 1>(
                    &[task],
                    stack,
                    findings,
                    #[inline(always)]
                    |[open], [seed]| {
                        let (piece, digits) = timed_flood(open, seed);
                        ([piece], std::array::from_fn(|digit| [digits[digit]]))
                    },
                );
            }
        }
    }
}
