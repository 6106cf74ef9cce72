//! Reading a path back from its middle, a worker for each half.

use crate::engine::{Context, Halt, Observer, Probe, Problem, Work};
use crate::grid::layout::Patch;
use crate::path::moves::Moves;
use crate::sync::{Mutex, Step};
use crate::{Direction, Path};

/// The moves from the middle to an end, and that end.
pub(crate) type Half = Result<(Moves, Patch), Halt>;

/// Joins `walk(0)`, which leads to the start, and `walk(1)`, which leads to the exit. They set out
/// from one cell, or from two with the move `between` them, and take about `steps` steps each.
pub(crate) fn join<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    steps: [u64; 2],
    between: Option<Direction>,
    walk: impl Fn(usize) -> Half + Sync,
) -> Result<Path, Halt> {
    context.afford_path(steps[0] + steps[1])?;
    let both_long = steps[0].min(steps[1]) >= context.tuning.long_path;
    let workers = if both_long { context.tuning.in_step().min(2) } else { 1 };
    let walk = |half: usize, probe: &mut O::Probe| {
        walk(half).inspect(|(moves, _)| probe.count(Work::PathStep, moves.len(), 0, 0))
    };
    let halves = [Mutex::new(None), Mutex::new(None)];
    let shift = |worker: usize| {
        let (walk, half) = (&walk, &halves[worker]);
        move |probe: &mut O::Probe| {
            let walked = walk(worker, probe);
            *half.lock() = Some(walked);
            Step::Left
        }
    };
    context.together(workers, shift, drop)?;
    let ([ours, theirs], probe) = (halves.map(Mutex::into_inner), context.observer.leader());
    let (back, start) = ours.unwrap_or_else(|| walk(0, probe))?;
    let (onward, exit) = theirs.unwrap_or_else(|| walk(1, probe))?;
    let mut moves = back.reversed();
    between.into_iter().for_each(|direction| moves.push(direction));
    moves.append(&onward);
    let layout = problem.grid.layout();
    Ok(Path::between(layout.point(start), layout.point(exit), moves))
}
