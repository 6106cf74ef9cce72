//! The searches as a textbook gives them: one cell at a time, on one thread.
//!
//! They share nothing with the tuned searches but the grid, which makes them the oracle.

mod best_first;
mod notes;

use std::collections::VecDeque;

use crate::engine::{Halt, Probe, Problem, UNREACHABLE};
use crate::{Order, Path, Point};
pub(crate) use best_first::{astar, dijkstra};
use notes::{Notes, START, came_by};

/// Depth-first, in the order of the recursive algorithm. The frames are on the heap, so no maze
/// overflows the stack.
pub(crate) fn recursive(
    problem: &Problem,
    order: Order,
    visited: &mut u64,
    probe: &mut impl Probe,
) -> Result<Path, Halt> {
    let mut notes = Notes::new(problem, visited, probe)?;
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
pub(crate) fn dfs(
    problem: &Problem,
    mut order: Order,
    visited: &mut u64,
    probe: &mut impl Probe,
) -> Result<Path, Halt> {
    order.0.reverse();
    search(Notes::new(problem, visited, probe)?, order, VecDeque::pop_back)
}

/// Breadth-first with a queue. Cells come off in order of distance, so the path is shortest.
pub(crate) fn bfs(
    problem: &Problem,
    order: Order,
    visited: &mut u64,
    probe: &mut impl Probe,
) -> Result<Path, Halt> {
    search(Notes::new(problem, visited, probe)?.by_levels(), order, VecDeque::pop_front)
}

/// `take` makes the waiting cells a stack or a queue.
fn search(
    mut notes: Notes<impl Probe>,
    order: Order,
    take: impl Fn(&mut VecDeque<Point>) -> Option<Point>,
) -> Result<Path, Halt> {
    let problem = notes.problem;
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
