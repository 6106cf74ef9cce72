//! `scout`: a beam finds some path, and its length fences in a parallel BFS.
//!
//! Among scattered obstacles the best path is hardly longer than the straight line, but a BFS
//! spreads every way. A cell can lie on a path of `n` steps only if its level and its distance from
//! the exit, as the crow walks, add up to at most `n`. The same then holds for every cell on the
//! way to it. So a BFS may drop all other windows, and still claims those cells at their true levels.
//!
//! Guarantee: a shortest path, or it gives up. It needs one start and one exit.

use super::levels::{self, Growth};
use crate::engine::{Context, Halt, Handover, Observer, Problem};
use crate::{Path, Point};

/// None if the beam found no path that is nearly straight.
pub(crate) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    ends: [Point; 2],
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    let Some(steps) = levels::some_length(problem, context, ends, handover)? else {
        return Ok(None);
    };
    context.start_again(problem)?;
    levels::search(problem, context, Growth::Within(steps)).map(Some)
}
