//! Noticing that a file's walls and corridors may be the other way round from how it was read.

use std::collections::{HashSet, VecDeque};

use foldhash::fast::RandomState;

use super::cells::Cells;
use super::outer_wall::{Bounds, OuterWall, Outline};
use super::{EndSource, Ends};
use crate::{Direction, Point};

/// How thick a border is looked through for the corridors inside it.
const THICKEST_BORDER: u64 = 8;

/// A region of so many cells is taken to reach everywhere.
const MOST_FLOODED: usize = 1 << 18;
/// An outer wall with more gaps may as well be a corridor along the edge.
const FEW_GAPS: usize = 4;

/// Whether a matrix looks like corridors of 1 in a ground of 0. `ends` are those that are stated.
pub(super) fn ones_look_open(grid: &dyn Cells, ends: &[&Ends]) -> bool {
    let Some(ring) = Ring::within_open_border(grid) else { return false };
    let touches_wall = |end: &&Ends| neighbours(grid, end).any(|cell| !grid.is_open(cell));
    let is_outer_wall = ring.gaps <= 2 && ring.has_corners && !ring.reaches_out;
    ring.is_mostly_wall
        && !is_outer_wall
        && ends.iter().all(touches_wall)
        && !is_border_a_corridor(grid, ends)
        || ends.len() == 2 && ends.iter().all(|end| is_buried(grid, end))
}

/// Whether a border of 0 is a corridor of a maze with no outer wall. Its corners then hold the ends, or
/// more 1s reach it than a maze has doors; and the 1s lead from none of these to another.
fn is_border_a_corridor(grid: &dyn Cells, ends: &[&Ends]) -> bool {
    let whole = Bounds::of_grid(grid);
    let marks: Vec<Point> = ends.iter().flat_map(|end| &end.cells).copied().collect();
    if marks.len() == 2 && marks.iter().all(|mark| whole.corners().contains(mark)) {
        return corridors_of_ones(grid, &marks[..1], &marks[1..]).is_none();
    }
    let stubs: Vec<Point> = Outline::from(whole).border().filter(|&at| !grid.is_open(at)).collect();
    stubs.len() > 2 && !Reach::new(&Inverted(grid), &stubs[..1], &stubs[1..]).arrives
}

/// The 1s that join the ends, unless they keep off the rooms of a maze, as its walls would. Rooms lie
/// at even steps from the start, both across and down.
fn corridors_of_ones(grid: &dyn Cells, starts: &[Point], exits: &[Point]) -> Option<Reach> {
    let parity = |cell: Point| (cell.x % 2, cell.y % 2);
    let is_room = |&cell: &Point| parity(cell) == parity(starts[0]) && !grid.is_open(cell);
    Some(Reach::new(&Inverted(grid), starts, exits))
        .filter(|ones| ones.arrives && ones.cells.iter().any(is_room))
}

/// Whether the 0s of a matrix with no outer wall do not join its ends, while the 1s do, and are as many
/// as a maze's corridors.
pub(super) fn only_ones_join(grid: &dyn Cells, ends: &[&Ends]) -> bool {
    let ([starts, exits], whole) = (ends, Bounds::of_grid(grid)) else { return false };
    let (starts, exits) = (&starts.cells, &exits.cells);
    let marks: HashSet<&Point> = starts.iter().chain(exits).collect();
    let is_zero = |cell: &Point| grid.is_open(*cell) && !marks.contains(cell);
    let has_corners = whole.corners().iter().all(|&corner| !grid.is_open(corner));
    let most_gaps = if has_corners { FEW_GAPS } else { 0 };
    if Outline::from(whole).border().filter(is_zero).nth(most_gaps).is_none() {
        return false;
    }
    let Some(ones) = corridors_of_ones(grid, starts, exits) else { return false };
    let unmarked = whole.width() * whole.height() - marks.len() as u64;
    let are_many = 7 * ones.cells.len().saturating_sub(marks.len()) as u64 > 3 * unmarked;
    (are_many || ones.cells.len() >= MOST_FLOODED)
        && !ones.is_clump()
        && !Reach::new(grid, starts, exits).arrives
}

/// What a flood from some cells comes to. They and its goals count as open.
struct Reach {
    cells: HashSet<Point, RandomState>,
    arrives: bool,
}

impl Reach {
    fn new(grid: &dyn Cells, from: &[Point], goals: &[Point]) -> Self {
        let whole = Bounds::of_grid(grid);
        let goals: HashSet<Point> = goals.iter().copied().collect();
        let mut reached: HashSet<Point, RandomState> = from.iter().copied().collect();
        let mut waiting: VecDeque<Point> = from.iter().copied().collect();
        while let Some(cell) = waiting.pop_front().filter(|_| reached.len() < MOST_FLOODED) {
            let beside = Direction::ALL.map(|way| cell.step(way));
            waiting.extend(beside.into_iter().filter(|&next| {
                whole.contains(next)
                    && (grid.is_open(next) || goals.contains(&next))
                    && reached.insert(next)
            }));
        }
        let arrives = reached.len() >= MOST_FLOODED || goals.iter().any(|at| reached.contains(at));
        Self { cells: reached, arrives }
    }

    /// Whether it may be a clump of walls that touches both ends by chance: small, and not a thin line.
    fn is_clump(&self) -> bool {
        const MOST_CELLS: usize = 12;
        let begins_block = |&Point { x, y }: &Point| {
            let others = [(x + 1, y), (x, y + 1), (x + 1, y + 1)];
            others.iter().all(|&(x, y)| self.cells.contains(&Point::new(x, y)))
        };
        self.cells.len() <= MOST_CELLS && self.cells.iter().any(begins_block)
    }
}

/// Whether an image looks like light walls on a dark ground.
pub(super) fn walls_look_light(grid: &dyn Cells, ends: &[&Ends]) -> bool {
    const MOST_DOORS: u64 = 8;
    if !is_mostly_wall(grid, Bounds::of_grid(grid)) {
        // Walls as wide as the corridors look the same either way, but for the outermost.
        return Ring::within_open_border(grid)
            .is_some_and(|ring| ring.is_mostly_wall && ring.gaps > MOST_DOORS && ring.is_thin);
    }
    OuterWall::find(&Inverted(grid), true).is_some_and(|wall| {
        wall.is_solid()
            && is_mostly_wall(grid, wall.outline.bounds())
            && ((1..=2).contains(&wall.doors.len()) || ends.iter().any(|end| is_buried(grid, end)))
    })
}

/// Whether an end is a wall, or a marker with nothing but walls round it.
fn is_buried(grid: &dyn Cells, end: &Ends) -> bool {
    match end.source {
        EndSource::Given => end.cells.iter().all(|&cell| !grid.is_open(cell)),
        _ => neighbours(grid, end).all(|cell| !grid.is_open(cell)),
    }
}

/// The cells beside an end.
fn neighbours(grid: &dyn Cells, end: &Ends) -> impl Iterator<Item = Point> {
    let (mut own, whole) = (end.cells.clone(), Bounds::of_grid(grid));
    own.sort_unstable();
    let beside = end.cells.iter().flat_map(|cell| Direction::ALL.map(|way| cell.step(way)));
    beside.filter(move |cell| whole.contains(*cell) && own.binary_search(cell).is_err())
}

/// Whether three fifths of the area are wall, by a sample.
fn is_mostly_wall(grid: &dyn Cells, area: Bounds) -> bool {
    const SAMPLES: usize = 1000;
    5 * area.sample(SAMPLES).filter(|&cell| !grid.is_open(cell)).count() >= 3 * SAMPLES
}

/// The outermost ring of cells with much wall in it.
struct Ring {
    gaps: u64,
    is_mostly_wall: bool,
    /// Whether its gaps are as narrow as the open border outside it.
    is_thin: bool,
    has_corners: bool,
    /// Whether there is some wall outside it, as where a corridor leads out through a door.
    reaches_out: bool,
}

impl Ring {
    /// None unless it lies within a border that is all but open.
    fn within_open_border(grid: &dyn Cells) -> Option<Self> {
        let (mut ring, mut reaches_out) = (Bounds::of_grid(grid), false);
        for depth in 0..=THICKEST_BORDER {
            let length = 2 * (ring.width() + ring.height()) - 4;
            let few = (length / 8).max(2);
            let (mut walls, mut gaps, mut was_open) = (0, 0, false);
            for cell in Outline::from(ring).border() {
                let is_open = grid.is_open(cell);
                walls += u64::from(!is_open);
                gaps += u64::from(is_open && !was_open);
                was_open = is_open;
                if depth == 0 && walls > few {
                    return None;
                }
            }
            if walls > few {
                return Some(Self {
                    gaps,
                    is_mostly_wall: 2 * walls > length,
                    is_thin: (length - walls).abs_diff(gaps * depth) <= 4 * depth,
                    has_corners: ring.corners().iter().all(|&corner| !grid.is_open(corner)),
                    reaches_out,
                });
            }
            reaches_out |= walls > 0;
            ring = ring.inset()?;
        }
        None
    }
}

/// The cells with walls and open ground exchanged.
pub(super) struct Inverted<'a>(pub(super) &'a dyn Cells);

impl Cells for Inverted<'_> {
    fn width(&self) -> u64 {
        self.0.width()
    }

    fn height(&self) -> u64 {
        self.0.height()
    }

    fn is_open(&self, cell: Point) -> bool {
        !self.0.is_open(cell)
    }

    fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
        self.0.read_tile_row(top, rows);
        rows.iter_mut().for_each(|cells| *cells = !*cells);
    }

    fn read_word(&self, top: u64, word: usize) -> Option<[u64; 8]> {
        Some(self.0.read_word(top, word)?.map(|cells| !cells))
    }
}
