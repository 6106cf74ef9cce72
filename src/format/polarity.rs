//! Noticing that a file's walls and corridors may be the other way round from how it was read.

use super::cells::Cells;
use super::outer_wall::{Bounds, OuterWall, Outline};
use super::{EndSource, Ends};
use crate::{Direction, Point};

/// How thick a border is looked through for the corridors inside it.
const THICKEST_BORDER: u64 = 8;

/// Whether a matrix looks like corridors of 1 in a ground of 0. `ends` are those that are stated.
pub(super) fn ones_look_open(grid: &dyn Cells, ends: &[&Ends]) -> bool {
    let Some(ring) = Ring::within_open_border(grid) else { return false };
    let touches_wall = |end: &&Ends| neighbours(grid, end).any(|cell| !grid.is_open(cell));
    let is_outer_wall = ring.gaps <= 2 && ring.has_corners && !ring.reaches_out;
    ring.is_mostly_wall && !is_outer_wall && ends.iter().all(touches_wall)
        || ends.len() == 2 && ends.iter().all(|end| is_buried(grid, end))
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
            let (mut length, mut walls, mut gaps, mut was_open) = (0, 0, 0, false);
            for cell in Outline::from(ring).border() {
                let is_open = grid.is_open(cell);
                length += 1;
                walls += u64::from(!is_open);
                gaps += u64::from(is_open && !was_open);
                was_open = is_open;
            }
            if walls > (length / 8).max(2) {
                return (depth > 0).then(|| Self {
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
struct Inverted<'a>(&'a dyn Cells);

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
}
