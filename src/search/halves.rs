//! Reading a path back from its middle, a worker for each half.

use super::{Context, Halt, Problem};
use crate::grid::layout::Patch;
use crate::grid::moves::Moves;
use crate::sync::Mutex;
use crate::{Direction, Path};

/// The moves from the middle to an end, and that end.
pub(super) type Half = Result<(Moves, Patch), Halt>;

/// Joins `walk(0)`, which leads to the start, and `walk(1)`, which leads to the exit. They set out
/// from one cell, or from two with the move `between` them, and take about `steps` steps each.
pub(super) fn join(
    problem: &Problem,
    context: &mut Context,
    steps: [u64; 2],
    between: Option<Direction>,
    walk: impl Fn(usize) -> Half + Sync,
) -> Result<Path, Halt> {
    let both_long = steps[0].min(steps[1]) >= context.tuning.long_path;
    let workers = if both_long { context.tuning.in_step().min(2) } else { 1 };
    let theirs: Mutex<Option<Half>> = Mutex::new(None);
    let ours: Mutex<Option<Half>> = Mutex::new(None);
    context.crew.run(workers, &|worker| {
        let half = walk(worker);
        *[&ours, &theirs][worker].lock() = Some(half);
    })?;
    let (back, start) = ours.lock().take().unwrap_or_else(|| walk(0))?;
    let (onward, exit) = theirs.lock().take().unwrap_or_else(|| walk(1))?;
    let mut moves = back.reversed();
    between.into_iter().for_each(|direction| moves.push(direction));
    moves.append(&onward);
    let layout = problem.grid.layout();
    Ok(Path::between(layout.point(start), layout.point(exit), moves))
}
