//! Straight scans along the grid's [lines](Lines), and the exits that they pass.

use std::hint::select_unpredictable as select;

use crate::Point;
use crate::grid::lines::Lines;

/// A cell. A grid's sides are short enough for this, with room for a border.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Cell {
    pub(super) fn of(point: Point) -> Self {
        Self { x: point.x as i32, y: point.y as i32 }
    }

    pub(super) fn point(self) -> Point {
        Point::new(self.x as u64, self.y as u64)
    }

    /// The cell so many steps away, for the code of a heading.
    #[inline(always)]
    pub(super) fn moved(self, heading: usize, steps: i32) -> Self {
        const ACROSS: [i32; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
        const DOWN: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Self { x: self.x + steps * ACROSS[heading % 8], y: self.y + steps * DOWN[heading % 8] }
    }

    /// The codes of the headings, and the steps, of the way to a cell: diagonal, and then straight.
    #[inline(always)]
    pub(super) fn runs_to(self, to: Self) -> [(usize, i32); 2] {
        let (across, down) = (to.x - self.x, to.y - self.y);
        let (columns, rows) = (across.abs(), down.abs());
        let diagonal = [[1, 3], [7, 5]][usize::from(down < 0)][usize::from(across < 0)];
        let (sideways, upright) = (4 * usize::from(across < 0), 2 + 4 * usize::from(down < 0));
        let straight = select(columns > rows, sideways, upright);
        [(diagonal, columns.min(rows)), (straight, (columns - rows).abs())]
    }

    /// For the code of a direction: the line that holds it, and a place on that line which grows
    /// that way.
    #[inline(always)]
    fn on_line(self, direction: usize) -> (i32, i32) {
        let (line, place) = select(direction % 2 == 1, (self.x, self.y), (self.y, self.x));
        (line, select(direction < 2, place, !place))
    }
}

/// A set of headings, a bit for each code.
pub(super) type Ways = u8;

/// The ways on from the end of a scan, by its direction and by the sides that open there.
const ONWARD: [[Ways; 4]; 4] = {
    let (mut table, mut direction) = ([[0; 4]; 4], 0);
    while direction < 4 {
        let ahead = 1u8 << (2 * direction);
        let left = ahead | ahead.rotate_right(1) | ahead.rotate_right(2);
        let right = ahead | ahead.rotate_left(1) | ahead.rotate_left(2);
        // The line before is on the left when going east or north.
        let (before, after) = if direction % 3 == 0 { (left, right) } else { (right, left) };
        table[direction] = [ahead, before, after, before | after];
        direction += 1;
    }
    table
};

/// How a scan ended.
pub(super) struct Leap {
    /// The open cells that it crossed.
    pub(super) steps: i32,
    /// None if it met a wall.
    pub(super) ways: Ways,
}

/// Goes straight on to a wall, to a cell where a wall beside it ends, or to the first edge of a block
/// that is `reach` cells or more away.
#[inline(always)]
pub(super) fn scan(lines: &Lines, from: Cell, direction: usize, reach: i32) -> Leap {
    let (line, place) = from.on_line(direction);
    let (line, place) = ((line & 63) as usize, place & 63);
    let mut block = lines.holding(from.x, from.y);
    let (mut ahead, mut passed, mut carried) = (!1u64 << place, -place, [0, 0]);
    loop {
        let words = &lines.block(block).0[direction % 4];
        let (before, open, after) = (words[line], words[line + 1], words[line + 2]);
        let opens_before = before & !(before << 1 | carried[0]);
        let opens_after = after & !(after << 1 | carried[1]);
        let stops = (opens_before | opens_after | !open) & ahead;
        if stops != 0 {
            let stop = stops.trailing_zeros();
            let is_open = open >> stop & 1;
            let sides = (opens_before >> stop & 1) + 2 * (opens_after >> stop & 1);
            let ways = ONWARD[direction % 4][sides as usize] * is_open as Ways;
            return Leap { steps: passed + stop as i32 - 1 + is_open as i32, ways };
        }
        passed += 64;
        if passed > reach {
            return Leap { steps: passed - 1, ways: ONWARD[direction % 4][0] };
        }
        (block, ahead) = (lines.after(block, direction), u64::MAX);
        carried = [before >> 63, after >> 63];
    }
}

/// Whether the diagonal step between two cells is legal, given that the first is open.
#[inline(always)]
pub(super) fn may_cross(lines: &Lines, from: Cell, to: Cell) -> bool {
    let (row, next_row) = ((from.y & 63) + 1, (from.y & 63) + 1 + to.y - from.y);
    let both = |x: i32| {
        let rows = &lines.block(lines.holding(x, from.y)).0[0];
        (rows[row as usize] & rows[next_row as usize]) >> (x & 63)
    };
    both(from.x) & both(to.x) & 1 == 1
}

/// The exits, in the form that scans ask about.
pub(super) struct Exits {
    /// Each exit's direction, line and place, for all four directions, sorted.
    places: Vec<(u8, i32, i32)>,
    /// A bit for each row and each column modulo 2048, so that nearly every question ends at one test.
    filter: [u64; 64],
}

impl Exits {
    pub(super) fn new(exits: &[Point]) -> Self {
        let (mut places, mut filter) = (Vec::with_capacity(4 * exits.len()), [0; 64]);
        for direction in 0..4 {
            for &exit in exits {
                let (line, place) = Cell::of(exit).on_line(direction);
                places.push((direction as u8, line, place));
                let (word, bit) = Self::mark(line, direction);
                filter[word] |= bit;
            }
        }
        places.sort_unstable();
        Self { places, filter }
    }

    #[inline(always)]
    fn mark(line: i32, direction: usize) -> (usize, u64) {
        let index = 2 * line as usize + direction % 2;
        (index / 64 % 64, 1 << (index % 64))
    }

    /// The steps to the next exit that way, whatever walls are between. They may be none.
    #[inline(always)]
    pub(super) fn ahead(&self, from: Cell, direction: usize) -> Option<i32> {
        let (line, place) = from.on_line(direction);
        let (word, bit) = Self::mark(line, direction);
        if self.filter[word] & bit == 0 { None } else { self.look_up(direction as u8, line, place) }
    }

    #[cold]
    fn look_up(&self, direction: u8, line: i32, place: i32) -> Option<i32> {
        let next = self.places.partition_point(|&exit| exit < (direction, line, place));
        let exit = self.places.get(next).filter(|exit| (exit.0, exit.1) == (direction, line))?;
        Some(exit.2 - place)
    }
}
