//! `scout`: a beam finds some path, and its length fences in a parallel BFS.
//!
//! Among scattered obstacles the best path is hardly longer than the straight line, but a BFS
//! spreads every way. A cell can lie on a path of `n` steps only if its level and its distance from
//! the exit, as the crow walks, add up to at most `n`. The same then holds for every cell on the
//! way to it. So a BFS may drop all other windows, and still claims those cells at their true levels.
//!
//! The beam runs on one worker. Where many would wait for it, and its beginning is straight, the fence
//! is first set by a guess. A path that is no longer than its fence is shortest, whatever that fence.
//!
//! Guarantee: a shortest path, or it gives up. It needs one start and one exit.

use super::levels::{self, Growth, Length};
use crate::engine::{Context, Halt, Handover, Observer, Problem, UNREACHABLE};
use crate::{Path, Point};

/// None if the beam found no path that is nearly straight.
pub(crate) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    ends: [Point; 2],
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    let mut may_guess = context.tuning.in_step() >= context.tuning.guessing_workers;
    while let Some(length) = levels::some_length(problem, context, ends, may_guess, handover)? {
        context.start_again(problem)?;
        let (Length::Known(steps) | Length::Guessed(steps)) = length;
        match (levels::search(problem, context, Growth::Within(steps)), length) {
            (Err(UNREACHABLE), Length::Guessed(_)) => context.start_again(problem)?,
            (result, _) => return result.map(Some),
        }
        may_guess = false;
    }
    Ok(None)
}
