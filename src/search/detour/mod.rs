//! `detour`: goal-directed search by detour levels (Hadlock's algorithm), a tile at a time.
//!
//! A path's length is the Manhattan distance between its ends, plus twice its steps *away* from the
//! exit. So level `k` is all that `k` such steps reach, and it is a flood: steps towards the exit
//! are free. A level is flooded depth-first along the diagonal, so on open ground the search
//! touches little but the path. The cells it visits are some of those that BFS would visit.
//!
//! With a few starts or exits it takes the pairs in order of Manhattan distance, and searches each
//! only for a path shorter than the best so far. No pair costs more than it would alone.
//!
//! Guarantee: a shortest path, or it gives up. It runs on one thread.

mod pair;
mod patience;
mod pocket;
mod task;

use crate::engine::{Context, Halt, Observer, Probe, Problem, UNREACHABLE, Work};
use crate::{Path, Point};

/// With more pairs of a start and an exit, one BFS from all of them is the safer choice.
const MOST_PAIRS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    ToTheEnd,
    /// Give up once it is plain that walls, not distance, decide the path.
    WhileItPays,
}

/// Whether the ends are few enough for [`search`].
pub(crate) fn suits(problem: &Problem) -> bool {
    problem.starts.len().saturating_mul(problem.exits.len()) <= MOST_PAIRS
}

/// None if it gave up.
pub(crate) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    effort: Effort,
) -> Result<Option<Path>, Halt> {
    if let Some(ends) = problem.pair() {
        return pair::search(problem, context, ends, u64::MAX, effort);
    }
    // The shortest path so far, and the cells that its search visited.
    let mut best: Option<(Path, u64)> = None;
    let mut best_ran_last = false;
    for (index, ends @ [start, exit]) in nearest_first(problem).into_iter().enumerate() {
        let too_long = best.as_ref().map_or(u64::MAX, |(path, _)| path.steps());
        if start.distance(exit) >= too_long {
            break;
        }
        if index > 0 {
            problem.limits.check()?;
            context.start_again(problem)?;
        }
        best_ran_last = match pair::search(problem, context, ends, too_long, effort) {
            Ok(Some(path)) => {
                best = Some((path, context.visited));
                true
            }
            Err(UNREACHABLE) => false,
            ended => return ended,
        };
    }
    let (path, visited) = best.ok_or(UNREACHABLE)?;
    if !best_ran_last {
        // The counters and the replay describe the search that gave the result.
        context.start_again(problem)?;
        if context.observer.leader().records() {
            return pair::search(problem, context, [path.start(), path.end()], u64::MAX, effort);
        }
        context.visited = visited;
        context.observer.leader().count(Work::TimedTile, 0, 0, visited);
    }
    Ok(Some(path))
}

/// Every pair of a start and an exit, by Manhattan distance.
fn nearest_first(problem: &Problem) -> Vec<[Point; 2]> {
    let from = |&start: &Point| problem.exits.iter().map(move |&exit| [start, exit]);
    let mut pairs: Vec<_> = problem.starts.iter().flat_map(from).collect();
    pairs.sort_by_key(|&[start, exit]| start.distance(exit));
    pairs
}
