//! `bi-bfs`: the parallel BFS from both ends.
//!
//! Two balls of half the radius hold about half the cells of one, and a sealed exit is found out
//! at once. The side with the narrower frontier moves next, and all workers share its wide levels.
//! Exits of both chessboard colours cannot grow as one ball, so then only the starts' ball grows.
//!
//! Guarantee: a shortest path.

use super::levels::{self, Growth};
use crate::Path;
use crate::engine::{Context, Halt, Handover, Observer, Problem};

/// None if it handed over.
pub(crate) fn search<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    levels::search_while_wide(problem, context, Growth::FromBothEnds, handover)
}
