//! The cell that is farthest from another, in a maze whose corridors are one cell wide and have no loop.
//!
//! The tree search's rounds go out until no task is left. The farthest cell then follows from a task
//! that was waiting two rounds before, and a walk over single cells finds it.

use super::explore::{Findings, Task, Trees, distance, entry, way};
use super::{PAST_A_PIECE, round};
use crate::engine::{Context, Halt, Observer, Problem};
use crate::{Direction, Point};

/// The cell, and its distance. None unless the tree that it finds holds all the `open` cells. The maze
/// must have one link fewer than those, so that a loop would leave some cell out.
pub(crate) fn farthest(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    from: Point,
    open_cells: u64,
) -> Result<Option<(Point, u64)>, Halt> {
    let (layout, open, tuning) = (problem.grid.layout(), problem.grid.tiles(), context.tuning);
    let mut trees = Trees { layout, open, doors: context.plane(0), bounds: [0; 2] };
    let mut all = Findings::default();
    trees.plant(&[layout.locate(from)], &mut all, context.observer.leader());
    // The tasks that waited for the last two rounds. None stands for the first cell.
    let mut waited: [Option<Vec<Task>>; 2] = [None, None];
    let (mut stride, mut work) = (PAST_A_PIECE, 0);
    while !all.deferred.is_empty() {
        problem.limits.check_at(all.cells)?;
        waited = [waited[1].take(), Some(all.deferred.as_slice().to_vec())];
        trees.bounds[0] += stride;
        let useful = 2 + all.deferred.len() / tuning.tasks_per_worker;
        let workers = if work < tuning.shared_round { 1 } else { useful.min(tuning.in_step()) };
        let (is_finished, [tasks, _]) = round(problem, context, trees, workers, &mut all)?;
        if !is_finished || !all.collisions.is_empty() {
            problem.limits.check()?;
            return Ok(None);
        }
        work += tasks;
        let aim = (work / 256).max(8 * tuning.shared_round);
        stride = (stride.saturating_mul(aim) / (tasks + 1)).clamp(PAST_A_PIECE, 2 * stride);
    }
    if all.cells != open_cells {
        return Ok(None);
    }

    let step = |&task: &Task| (layout.point(entry(task)), Some(way(task)), distance(task));
    let mut stack =
        waited[0].as_ref().map_or(vec![(from, None, 0)], |tasks| tasks.iter().map(step).collect());
    let (mut best, mut taken) = ((0, from), 0u64);
    while let Some((cell, came, steps)) = stack.pop() {
        best = best.max((steps, cell));
        let onward = Direction::ALL.into_iter().filter(|way| Some(way.opposite()) != came);
        let onward = onward.map(|way| (cell.step(way), Some(way), steps + 1));
        stack.extend(onward.filter(|&(next, ..)| problem.grid.is_open(next)));
        taken += 1;
        if taken.is_multiple_of(1 << 14) {
            problem.limits.check()?;
        }
    }
    Ok(Some((best.1, best.0)))
}
