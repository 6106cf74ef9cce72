//! The baseline: breadth-first search over a flat array of bytes.

use mazerace::{Grid, Point};

use crate::measure::{Run, fastest, timed};

// A visited cell holds the index of the move that entered it, from 0 to 3.
const START: u8 = 4;
const OPEN: u8 = 5;
const WALL: u8 = 6;

/// The length of the queue, which wraps round.
const QUEUE: usize = 1 << 20;

/// A grid with a border of walls, so that no move needs a test for the edge.
pub struct Flat {
    cells: Vec<u8>,
    stride: usize,
    queue: Box<[usize; QUEUE]>,
}

impl Flat {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() as usize + 2;
        let mut cells = vec![WALL; stride * (grid.height() as usize + 2)];
        for (y, row) in (0..grid.height()).zip(cells.chunks_mut(stride).skip(1)) {
            for (x, cell) in (0..grid.width()).zip(&mut row[1..]) {
                *cell = if grid.is_open(Point::new(x, y)) { OPEN } else { WALL };
            }
        }
        Self { cells, stride, queue: vec![0; QUEUE].try_into().unwrap() }
    }

    /// Times the search and the walk back along its path. Making the array is not timed.
    pub fn solve(&mut self, start: Point, exit: Point, repeats: u32) -> Run {
        let (ms, (steps, _)) = self.time(self.index(start), self.index(exit), repeats);
        Run { ms, steps }
    }

    /// Times a whole flood. Also gives the cells that it reached.
    pub fn flood(&mut self, start: Point, repeats: u32) -> (f64, u64) {
        let (ms, (_, visited)) = self.time(self.index(start), usize::MAX, repeats);
        (ms, visited)
    }

    /// Whether the last search reached this cell.
    pub fn reached(&self, cell: Point) -> bool {
        self.cells[self.index(cell)] <= START
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    fn time(&mut self, start: usize, exit: usize, repeats: u32) -> (f64, (Option<u64>, u64)) {
        fastest(repeats, || {
            self.cells.iter_mut().for_each(|cell| *cell = OPEN.max(*cell));
            timed(|| search(&mut self.cells, &mut self.queue, self.stride, start, exit))
        })
    }
}

/// The steps to the exit, if it is reached, and the cells visited.
#[inline(never)]
fn search(
    cells: &mut [u8],
    queue: &mut [usize; QUEUE],
    stride: usize,
    start: usize,
    exit: usize,
) -> (Option<u64>, u64) {
    let moves = [1, stride, 1usize.wrapping_neg(), stride.wrapping_neg()];
    assert_eq!(cells[start], OPEN, "the start is a wall");
    (cells[start], queue[0]) = (START, start);
    let (mut taken, mut added) = (0, 1);
    while taken < added {
        let mut cell = queue[taken % QUEUE];
        taken += 1;
        if cell == exit {
            let mut steps = 0;
            while cell != start {
                cell = cell.wrapping_sub(moves[usize::from(cells[cell] & 3)]);
                steps += 1;
            }
            return (Some(steps), taken as u64);
        }
        assert!(added - taken <= QUEUE - 4, "the queue is full");
        for (code, offset) in (0..4).zip(moves) {
            let next = cell.wrapping_add(offset);
            if cells[next] == OPEN {
                cells[next] = code;
                queue[added % QUEUE] = next;
                added += 1;
            }
        }
    }
    (None, taken as u64)
}
