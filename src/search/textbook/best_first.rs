//! Dijkstra's search and A*, for any rule of movement: a binary heap, and a float for each cell.
//!
//! The cell with the least *bound* is settled next. In Dijkstra's search that is its cost from the
//! starts. A* adds an estimate of the rest that is never too high, and so settles fewer cells.
//!
//! Guarantee: a path of least cost, to the precision of an `f64`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::pages::zeroed_vec;
use crate::engine::{Halt, Probe, Problem, Target, UNREACHABLE, Work};
use crate::{Heading, Path, Point};

/// What is known of a cell. Zero is a cell that has not been seen.
type Note = u8;
const START: Note = 1;
/// With the heading of the last step in the low three bits.
const ENTERED: Note = 8;
const SETTLED: Note = 16;

pub(crate) fn dijkstra(
    problem: &Problem,
    visited: &mut u64,
    probe: &mut impl Probe,
) -> Result<Path, Halt> {
    search(problem, visited, probe, |_| 0.0)
}

pub(crate) fn astar(
    problem: &Problem,
    visited: &mut u64,
    probe: &mut impl Probe,
) -> Result<Path, Halt> {
    let (target, least_cost) = (Target::round(problem.exits), problem.grid.least_cost());
    search(problem, visited, probe, |cell| {
        least_cost
            * problem.movement.least_length(target.columns_to(cell.x), target.rows_to(cell.y))
    })
}

fn search(
    problem: &Problem,
    visited: &mut u64,
    probe: &mut impl Probe,
    estimate: impl Fn(Point) -> f64,
) -> Result<Path, Halt> {
    let Problem { grid, movement, .. } = *problem;
    let mut costs: Vec<f64> = zeroed_vec(grid.width() * grid.height())?;
    let mut notes: Vec<Note> = zeroed_vec(grid.width() * grid.height())?;
    // Floats that are not negative sort as their bits do. Of equal bounds, the nearer to an exit wins.
    let entry = |cell, cost: f64| {
        let rest = estimate(cell);
        Reverse(((cost + rest).to_bits(), rest.to_bits(), cell))
    };
    let mut heap: BinaryHeap<_> = problem.starts.iter().map(|&start| entry(start, 0.0)).collect();
    problem.starts.iter().for_each(|&start| notes[grid.index(start)] = START);

    while let Some(Reverse((_, _, cell))) = heap.pop() {
        let here = grid.index(cell);
        if notes[here] & SETTLED != 0 {
            continue;
        }
        notes[here] |= SETTLED;
        *visited += 1;
        probe.record(grid.layout().locate(cell));
        probe.count(Work::Settled, 1, 0, 1);
        if visited.is_multiple_of(512) {
            problem.limits.check_at(*visited)?;
        }
        if problem.is_exit(cell) {
            return path_to(problem, &notes, cell);
        }
        for (heading, next) in movement.steps(grid, cell) {
            let (there, cost) =
                (grid.index(next), costs[here] + movement.price(grid, cell, heading));
            let is_better = notes[there] == 0 || notes[there] & SETTLED == 0 && cost < costs[there];
            if is_better && cost <= problem.max_cost {
                (costs[there], notes[there]) = (cost, ENTERED | heading as Note);
                heap.push(entry(next, cost));
            }
        }
    }
    Err(UNREACHABLE)
}

fn path_to(problem: &Problem, notes: &[Note], exit: Point) -> Result<Path, Halt> {
    let (mut cell, mut back) = (exit, Vec::new());
    while let note = notes[problem.grid.index(cell)]
        && note & ENTERED != 0
    {
        let heading = Heading::ALL[usize::from(note % 8)];
        back.push(heading);
        cell = heading.opposite().leads_from(cell);
        if back.len().is_multiple_of(1 << 14) {
            problem.limits.check()?;
        }
    }
    Ok(Path::under(problem.movement, cell, back.into_iter().rev()))
}
