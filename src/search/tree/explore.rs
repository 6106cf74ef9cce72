//! The tree search's kernel: flood a piece, timing each cell, and make a task of each way out.
//!
//! One plane serves for both claims and parents. A task records its door with one `fetch_or`, and
//! has won its piece if the piece had no door before.
//!
//! The kernel is written for a [`Batch`]: eight tasks in vectors, or one in plain words. Plain words
//! keep the vectors' order of tasks, so a search visits the same cells on every instruction set.

use crate::Direction;
use crate::base::list::List;
use crate::engine::Probe;
use crate::engine::planes::Plane;
use crate::engine::walk::doors;
use crate::grid::flood::{Lanes, Terrain};
use crate::grid::layout::{Layout, Patch, STRIP};
use crate::grid::tile::{self, EAST_EDGE, RIM, WEST_EDGE};
use crate::simd::{Batch, Kernel, LANES, Vector};

/// A step into a tile. The first word holds the tile, the cell's bit and the move's code. The
/// second, its *origin*, holds the cell's distance from its end, and which end that is.
pub(super) type Task = [u64; 2];

pub(super) fn entry([place, _]: Task) -> Patch {
    Patch { tile: (place >> 8) as usize, cells: (place >> 2).bit() }
}

pub(super) fn way([place, _]: Task) -> Direction {
    Direction::from_code(place)
}

pub(super) fn distance([_, origin]: Task) -> u64 {
    origin >> 1
}

/// 0 for the start's tree, 1 for the exit's.
pub(super) fn side([_, origin]: Task) -> usize {
    (origin & 1) as usize
}

#[derive(Clone, Copy)]
pub(super) struct Collision {
    pub(super) task: Task,
    /// What the task added to the doors before it knew that it had lost.
    pub(super) stray_bits: u64,
}

#[derive(Default)]
pub(super) struct Findings {
    /// The tasks past their side's bound.
    pub(super) deferred: List<Task>,
    pub(super) collisions: Vec<Collision>,
    /// The tasks that each side has run.
    pub(super) tasks: [u64; 2],
    pub(super) cells: u64,
}

impl Findings {
    /// The tasks, the collisions and the cells.
    pub(super) fn counts(&self) -> [u64; 3] {
        [self.tasks[0] + self.tasks[1], self.collisions.len() as u64, self.cells]
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.deferred.extend(other.deferred.as_slice().iter().copied());
        self.collisions.extend(other.collisions);
        self.tasks = [0, 1].map(|side| self.tasks[side] + other.tasks[side]);
        self.cells += other.cells;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trees<'a> {
    pub(super) layout: Layout,
    pub(super) open: &'a [u64],
    pub(super) doors: Plane<'a>,
    /// For each side, the distance from which tasks wait for a later round.
    pub(super) bounds: [u64; 2],
}

/// Flooded pieces.
#[derive(Clone, Copy, Default)]
struct Pieces<B> {
    cells: B,
    /// A plane for each bit of the cells' distances from where the flood began.
    digits: [B; 6],
    /// The cells from which a step leads to an open cell of another tile.
    sideways: B,
    vertical: B,
    /// The four next tiles, by the codes of their directions.
    next: [B; 4],
}

/// Counts kept lane by lane, and added up once a burst.
struct Tally<B> {
    cells: B,
    tasks: B,
    from_exit: B,
}

impl<B: Batch> Tally<B> {
    #[inline(always)]
    fn new() -> Self {
        Self { cells: B::splat(0), tasks: B::splat(0), from_exit: B::splat(0) }
    }

    #[inline(always)]
    fn add_to(self, findings: &mut Findings) {
        let [cells, tasks, from_exit] =
            [self.cells.lanes(), self.tasks.lanes(), self.from_exit.lanes()];
        for lane in 0..B::WIDTH {
            findings.cells += cells[lane];
            findings.tasks[0] += tasks[lane] - from_exit[lane];
            findings.tasks[1] += from_exit[lane];
        }
    }
}

/// The piece round `seeds`, and a plane for each bit of its cells' distances from them.
#[inline(always)]
fn timed_flood<L: Lanes>(open: L, seeds: L) -> (L, [L; 6]) {
    // Each step flips one bit of a Gray code in the cells that are not reached yet.
    let (terrain, mut digits, mut reached) = (Terrain::new(open), [L::splat(0); 6], seeds);
    for fours in 1..16u64 {
        let one = terrain.grow(reached);
        let two = terrain.grow(one);
        let three = terrain.grow(two);
        digits[0] = digits[0] ^ reached ^ two;
        digits[1] = digits[1] ^ !one;
        match fours.trailing_zeros() {
            0 => digits[2] = digits[2] ^ !three,
            1 => digits[3] = digits[3] ^ !three,
            2 => digits[4] = digits[4] ^ !three,
            _ => digits[5] = digits[5] ^ !three,
        }
        reached = terrain.grow(three);
        if !(reached ^ three).any() {
            break;
        }
    }
    for digit in (0..5).rev() {
        digits[digit] = digits[digit] ^ digits[digit + 1];
    }
    (reached, digits)
}

impl Trees<'_> {
    /// The mask of tasks that are within their side's bound.
    #[inline(always)]
    fn due<B: Batch>(&self, origin: B) -> B {
        let [start, exit] = self.bounds;
        origin.shr::<1>().below(origin.meets(B::splat(1)).select(B::splat(exit), B::splat(start)))
    }

    /// Claims the pieces of one or two ends, and defers the ways out of them.
    pub(super) fn plant(&self, ends: &[Patch], findings: &mut Findings, probe: &mut impl Probe) {
        for (origin, &end) in (0..).zip(ends) {
            let piece = self.flood(end.tile as u64, end.cells);
            self.doors.insert::<false>(end.tile, piece.cells & RIM);
            findings.cells += piece.cells.ones();
            probe.record(Patch { cells: piece.cells, ..end });
            piece.leave(origin, &mut findings.deferred);
        }
    }

    #[inline(always)]
    fn flood<B: Batch>(&self, tile: B, seeds: B) -> Pieces<B> {
        let (row, across) = self.layout.strides();
        let (one, last) = (B::splat(1), B::splat(STRIP as u64 - 1));
        let (down, across) = (B::splat(row as u64), B::splat(across as u64));
        let east = tile.plus((!tile).meets(last).select(one, across));
        let west = tile.minus(tile.meets(last).select(one, across));
        let next = [east, tile.plus(down), west, tile.minus(down)];

        let (tiles, easts, wests) = (tile.lanes(), east.lanes(), west.lanes());
        let mut open = [[0; LANES]; 5];
        for lane in 0..B::WIDTH {
            let tile = tiles[lane] as usize;
            B::prefetch(self.doors.bits().words(), tile);
            let column = &self.open[tile - row..=tile + row];
            (open[0][lane], open[1][lane]) = (self.open[easts[lane] as usize], column[2 * row]);
            (open[2][lane], open[3][lane]) = (self.open[wests[lane] as usize], column[0]);
            open[4][lane] = column[row];
        }
        let (cells, digits) = timed_flood(B::from_lanes(open[4]), seeds);
        let to_east = B::from_lanes(open[0]).shl::<7>() & B::splat(EAST_EDGE);
        let to_west = B::from_lanes(open[2]).shr::<7>() & B::splat(WEST_EDGE);
        let vertical = B::from_lanes(open[1]).shl::<56>() | B::from_lanes(open[3]).shr::<56>();
        Pieces {
            cells,
            digits,
            sideways: cells & (to_east | to_west),
            vertical: cells & vertical,
            next,
        }
    }

    /// Runs a task and its successors for as long as they cross their tiles in a straight corridor,
    /// which needs no flood. Returns the first that it did not run.
    #[inline(always)]
    fn sprint<const SHARED: bool>(
        &self,
        mut task: Task,
        tally: &mut Tally<u64>,
        probe: &mut impl Probe,
    ) -> Task {
        let (Patch { mut tile, cells }, way) = (entry(task), way(task));
        let vertical = task[0].meets(1);
        let Some(line) = tile::straight_corridor(cells, vertical != 0, self.open[tile]) else {
            return task;
        };
        let (record, walls) = (doors::record(cells, vertical), line | tile::around(line));
        for _ in 0..64 {
            let next = self.layout.around(tile);
            let (ahead, sides) =
                (next[way as usize], [way as u64 + 1, way as u64 + 3].map(Direction::from_code));
            let side_doors =
                sides.map(|side| tile::spill(line, side) & self.open[next[side as usize]]);
            let goes_on = self.open[tile] & walls == line && self.open[ahead] & cells != 0;
            if !goes_on || side_doors != [0; 2] || self.due(task[1]) == 0 {
                break;
            }
            if !self.doors.insert_unless::<SHARED>(tile, record, line & RIM) {
                break;
            }
            (tally.cells, tally.tasks) = (tally.cells + 8, tally.tasks + 1);
            tally.from_exit += task[1] & 1;
            probe.record(Patch { tile, cells: line });
            (tile, task) = (ahead, [(ahead as u64) << 8 | task[0] & 0xff, task[1] + 2 * 8]);
        }
        task
    }

    /// Runs a batch of tasks, and pushes those that follow from them.
    #[inline(always)]
    fn run<const SHARED: bool, B: Batch>(
        &self,
        tasks: &[Task],
        next: &mut List<Task>,
        findings: &mut Findings,
        tally: &mut Tally<B>,
        probe: &mut impl Probe,
    ) {
        let (pieces, origin) = self.claim::<SHARED, B>(tasks, findings, tally, probe);
        pieces.leave(origin, next);
    }

    /// Runs a vector's worth of tasks in plain words. As a vector does, it pushes the first way out
    /// of each piece, then the second of each, and so on.
    #[inline(always)]
    fn run_as_vector<const SHARED: bool>(
        &self,
        tasks: &[Task],
        next: &mut List<Task>,
        findings: &mut Findings,
        tally: &mut Tally<u64>,
        probe: &mut impl Probe,
    ) {
        let (mut waiting, mut count) = ([(Pieces::<u64>::default(), 0); LANES], 0);
        for &task in tasks {
            let (mut piece, origin) = self.claim::<SHARED, u64>(&[task], findings, tally, probe);
            let has_more = piece.leave_once(origin, next);
            waiting[count] = (piece, origin);
            count += usize::from(has_more);
        }
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let (mut piece, origin) = waiting[index];
                let has_more = piece.leave_once(origin, next);
                waiting[count] = (piece, origin);
                count += usize::from(has_more);
            }
        }
    }

    /// Floods and claims the pieces of a batch of tasks. Returns them, and the tasks' origins.
    #[inline(always)]
    fn claim<const SHARED: bool, B: Batch>(
        &self,
        tasks: &[Task],
        findings: &mut Findings,
        tally: &mut Tally<B>,
        probe: &mut impl Probe,
    ) -> (Pieces<B>, B) {
        let ([place, origin], one) = (B::unzip(tasks), B::splat(1));
        let (present, due) = (place.meets(place), self.due(origin));
        if (present & !due).any() {
            push(&mut findings.deferred, [place, origin], present & !due);
        }
        // An idle lane floods nothing, in a tile that is sure to have neighbours.
        let live = present & due;
        let tile = live.select(place.shr::<8>(), B::splat(self.layout.tile_at(1, 1) as u64));
        let entry = (place.shr::<2>() & B::splat(63)).bit() & live;
        let came_vertically = place.meets(one);
        let mut pieces = self.flood(tile, entry);

        let records = doors::record(entry, came_vertically);
        let (tiles, bits, mut before) = (tile.lanes(), records.lanes(), [0; LANES]);
        for lane in 0..tasks.len().min(B::WIDTH) {
            before[lane] = self.doors.insert::<SHARED>(tiles[lane] as usize, bits[lane]);
        }
        let lost = B::from_lanes(before).meets(pieces.cells & B::splat(RIM));
        if lost.any() {
            let lost = lost.lanes();
            for (lane, &task) in tasks.iter().enumerate().filter(|&(lane, _)| lost[lane] != 0) {
                findings
                    .collisions
                    .push(Collision { task, stray_bits: bits[lane] & !before[lane] });
            }
        }
        if probe.records() {
            for (tile, cells) in
                tiles.into_iter().zip((pieces.cells & !lost).lanes()).take(B::WIDTH)
            {
                probe.record(Patch { tile: tile as usize, cells });
            }
        }
        tally.cells = tally.cells.plus((pieces.cells & !lost).ones());
        tally.tasks = tally.tasks.plus(live & one);
        tally.from_exit = tally.from_exit.plus(live & origin & one);
        pieces.sideways = pieces.sideways & !(lost | entry & !came_vertically);
        pieces.vertical = pieces.vertical & !(lost | entry & came_vertically);
        (pieces, origin)
    }
}

impl<B: Batch> Pieces<B> {
    /// Pushes a task for each way out of pieces that were entered at `origin`.
    #[inline(always)]
    fn leave(mut self, origin: B, tasks: &mut List<Task>) {
        while self.leave_once(origin, tasks) {}
    }

    /// Pushes a task for one way out of each piece that has any. Returns whether there are more.
    #[inline(always)]
    fn leave_once(&mut self, origin: B, tasks: &mut List<Task>) -> bool {
        let Self { digits, sideways, vertical, next: [east, south, west, north], .. } = *self;
        let (zero, one) = (B::splat(0), B::splat(1));
        let is_sideways = sideways.meets(sideways);
        let ways = is_sideways.select(sideways, vertical);
        let cell = ways & zero.minus(ways);
        self.sideways = sideways & !cell;
        self.vertical = vertical & !(cell & !is_sideways);

        let mut steps = zero;
        for (digit, plane) in digits.into_iter().enumerate() {
            steps = steps | (cell.meets(plane) & B::splat(2 << digit));
        }
        // Each next tile has its direction's code in the low bits.
        let across =
            cell.meets(B::splat(EAST_EDGE)).select(east.shl::<8>(), west.shl::<8>() | B::splat(2));
        let along = cell
            .meets(B::splat(0xff))
            .select(north.shl::<8>() | B::splat(3), south.shl::<8>() | one);
        let mirror = is_sideways.select(B::splat(7), B::splat(56));
        let place =
            is_sideways.select(across, along) | (cell.minus(one).ones() ^ mirror).shl::<2>();
        push(tasks, [place, origin.plus(B::splat(2)).plus(steps)], cell.meets(cell));
        (self.sideways | self.vertical).any()
    }
}

#[inline(always)]
fn push<B: Batch>(list: &mut List<Task>, tasks: [B; 2], keep: B) {
    let kept = B::zip(tasks, keep, list.scrap());
    list.keep(kept);
}

/// A burst of about `tasks` tasks. It takes the stack a whole generation at a time, which keeps the
/// lanes full and never holds up the longest corridor.
pub(super) struct Explore<'a, P, const SHARED: bool> {
    pub(super) trees: Trees<'a>,
    pub(super) stack: &'a mut List<Task>,
    pub(super) spare: &'a mut List<Task>,
    pub(super) findings: &'a mut Findings,
    pub(super) tasks: usize,
    pub(super) probe: &'a mut P,
}

/// Past this, only the newest tasks make a generation, so that a burst stays short.
const LARGEST_GENERATION: usize = 1 << 11;

impl<P: Probe, const SHARED: bool> Kernel for Explore<'_, P, SHARED> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { trees, stack, spare, findings, mut tasks, probe } = self;
        let (mut batched, mut single) = (Tally::<V::Batch>::new(), Tally::<u64>::new());
        while tasks > 0 && !stack.is_empty() && findings.collisions.len() <= 2 {
            stack.move_newest(LARGEST_GENERATION, spare);
            tasks = tasks.saturating_sub(spare.len());
            for batch in spare.as_slice().chunks(LANES) {
                if batch.len() > 2 && V::Batch::WIDTH == 1 {
                    trees.run_as_vector::<SHARED>(batch, stack, findings, &mut single, probe);
                } else if batch.len() > 2 {
                    trees.run::<SHARED, _>(batch, stack, findings, &mut batched, probe);
                } else {
                    for &task in batch {
                        let task = trees.sprint::<SHARED>(task, &mut single, probe);
                        trees.run::<SHARED, _>(&[task], stack, findings, &mut single, probe);
                    }
                }
            }
        }
        batched.add_to(findings);
        single.add_to(findings);
    }
}
