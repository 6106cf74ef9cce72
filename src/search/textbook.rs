//! The searches as a textbook gives them: one cell at a time, a byte a cell, one thread.
//!
//! They share nothing with the tuned searches but the grid, which makes them the oracle.

use std::collections::VecDeque;

use super::{Halt, Problem, UNREACHABLE};
use crate::grid::moves::Moves;
use crate::{Direction, Error, Order, Path, Point};

/// Depth-first, in the order of the recursive algorithm. The frames are on the heap, so no maze
/// overflows the stack.
pub(super) fn recursive(problem: &Problem, order: Order, visited: &mut u64) -> Result<Path, Halt> {
    let mut notes = Notes::new(problem, visited)?;
    for &start in problem.starts {
        if !notes.visit(start, START) {
            continue;
        }
        // A frame is a cell and the number of its neighbours tried so far.
        let mut frames = vec![(start, 0)];
        while let Some((cell, tried)) = frames.last_mut() {
            notes.tick()?;
            if *tried == 0 && problem.is_exit(*cell) {
                return notes.path_to(*cell);
            }
            let Some(&direction) = order.0.get(*tried) else {
                frames.pop();
                continue;
            };
            *tried += 1;
            let next = cell.step(direction);
            if notes.visit(next, came_by(direction)) {
                frames.push((next, 0));
            }
        }
    }
    Err(UNREACHABLE)
}

/// Depth-first with a stack. Neighbours go on in reverse, so the first in `order` comes off first.
pub(super) fn dfs(problem: &Problem, mut order: Order, visited: &mut u64) -> Result<Path, Halt> {
    order.0.reverse();
    search(problem, order, visited, VecDeque::pop_back)
}

/// Breadth-first with a queue. Cells come off in order of distance, so the path is shortest.
pub(super) fn bfs(problem: &Problem, order: Order, visited: &mut u64) -> Result<Path, Halt> {
    search(problem, order, visited, VecDeque::pop_front)
}

/// `take` makes the waiting cells a stack or a queue.
fn search(
    problem: &Problem,
    order: Order,
    visited: &mut u64,
    take: impl Fn(&mut VecDeque<Point>) -> Option<Point>,
) -> Result<Path, Halt> {
    let mut notes = Notes::new(problem, visited)?;
    let mut waiting: VecDeque<Point> =
        problem.starts.iter().copied().filter(|&start| notes.visit(start, START)).collect();
    while let Some(cell) = take(&mut waiting) {
        notes.tick()?;
        if problem.is_exit(cell) {
            return notes.path_to(cell);
        }
        for direction in order.0 {
            let next = cell.step(direction);
            if notes.visit(next, came_by(direction)) {
                waiting.push_back(next);
            }
        }
    }
    Err(UNREACHABLE)
}

const UNSEEN: u8 = 0;
const START: u8 = 1;

fn came_by(direction: Direction) -> u8 {
    4 | direction as u8
}

/// How each cell was reached.
struct Notes<'a> {
    problem: &'a Problem<'a>,
    notes: Vec<u8>,
    visited: &'a mut u64,
    ticks: u64,
}

impl<'a> Notes<'a> {
    fn new(problem: &'a Problem<'a>, visited: &'a mut u64) -> Result<Self, Error> {
        let bytes = problem.grid.width() * problem.grid.height();
        let notes = usize::try_from(bytes)
            .ok()
            .and_then(|len| bytemuck::allocation::try_zeroed_vec(len).ok())
            .ok_or(Error::OutOfMemory { bytes })?;
        Ok(Self { problem, notes, visited, ticks: 0 })
    }

    fn of(&mut self, cell: Point) -> &mut u8 {
        &mut self.notes[(cell.y * self.problem.grid.width() + cell.x) as usize]
    }

    /// Notes a cell, unless it is a wall or was seen before.
    fn visit(&mut self, cell: Point, note: u8) -> bool {
        let fresh = self.problem.grid.is_open(cell) && *self.of(cell) == UNSEEN;
        if fresh {
            *self.of(cell) = note;
            *self.visited += 1;
        }
        fresh
    }

    fn tick(&mut self) -> Result<(), Halt> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(512) {
            self.problem.limits.check_at(*self.visited)?;
        }
        Ok(())
    }

    fn path_to(&mut self, exit: Point) -> Result<Path, Halt> {
        let (mut cell, mut back) = (exit, Moves::default());
        while *self.of(cell) != START {
            self.tick()?;
            let direction = Direction::from_code((*self.of(cell)).into()).opposite();
            back.push(direction);
            cell = cell.step(direction);
        }
        Ok(Path::between(cell, exit, back.reversed()))
    }
}
